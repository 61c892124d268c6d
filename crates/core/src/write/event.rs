//! Kubernetes Events.

use http::Method;
use jiff::Timestamp;
use k8s_openapi::{
    api::core::v1::{Event, EventSource, ObjectReference},
    apimachinery::pkg::apis::meta::v1::{ObjectMeta, Time},
};
use tracing::{debug, warn};

use super::{FIELD_MANAGER, Mode, Outcome, Writer, send::Write};
use crate::{
    Finding,
    api::JSON,
    model::kinds::EVENT,
    plan::Severity,
    text::{clip, digest},
};

impl Writer {
    pub(super) async fn raise(&self, finding: &Finding, severity: Severity, reason: &str, message: &str) -> Outcome {
        if self.mode == Mode::DryRun {
            return Outcome::Done;
        }
        let object = &finding.object;
        // The name is derived from the content, so the API server refuses a repeat after a restart.
        let name = format!("batchguard.{}", digest(&(&object.uid, finding.generation, reason, message)));
        let namespace = if object.namespace.is_empty() { "default" } else { &object.namespace };
        let now = Time(Timestamp::now());
        let body = Event {
            metadata: ObjectMeta { name: Some(name), ..ObjectMeta::default() },
            involved_object: ObjectReference {
                api_version: Some(object.kind.api_version()),
                kind: Some(object.kind.kind.into()),
                namespace: Some(object.namespace.to_string()),
                name: Some(object.name.to_string()),
                uid: Some(object.uid.to_string()),
                ..ObjectReference::default()
            },
            type_: Some(if severity == Severity::Warning { "Warning" } else { "Normal" }.into()),
            reason: Some(reason.into()),
            message: Some(clip(message, 1024).into()),
            source: Some(EventSource { component: Some(FIELD_MANAGER.into()), host: None }),
            count: Some(1),
            first_timestamp: Some(now.clone()),
            last_timestamp: Some(now),
            ..Event::default()
        };
        let sent =
            self.send(Write { method: Method::POST, url: EVENT.collection(namespace), content_type: JSON, body }).await;
        let namespace_is_going = matches!(&sent, Ok(Err(error)) if error.is_namespace_terminating());
        let outcome = sent.and_then(|reply| Ok(reply?)).err().unwrap_or_default();
        match &outcome {
            Outcome::Refused(why) | Outcome::Retry(why) if !namespace_is_going => {
                warn!(%object, reason, "cannot raise an Event: {why}")
            }
            _ => debug!(%object, reason, outcome = outcome.label(), "Event"),
        }
        outcome
    }
}
