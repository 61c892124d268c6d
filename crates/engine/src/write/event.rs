//! Kubernetes Events.

use batchguard_cluster::World;
use batchguard_core::{
    EVENT, FIELD_MANAGER, Finding, IGNORE, LONGEST_MESSAGE, OwnerRef, Severity, Shown, Timestamp, digest, excerpt,
    printable,
};
use http::Method;
use k8s_openapi::{
    api::core::v1::{Event, EventSource, ObjectReference},
    apimachinery::pkg::apis::meta::v1::{ObjectMeta, Time},
};
use serde_json::json;
use tracing::{debug, warn};

use super::{
    Mode, Writer,
    outcome::Outcome,
    send::{Receipt, Step, Write},
    series::{Occurrence, Series},
};
use crate::api::{ApiError, JSON};

impl Writer {
    pub(super) async fn raise(
        &self,
        finding: &Finding,
        severity: Severity,
        reason: &'static str,
        text: &str,
        next: Option<Shown>,
    ) -> Outcome {
        if self.mode == Mode::DryRun {
            return Outcome::Done;
        }
        let whole = next.as_ref().map_or_else(|| text.to_owned(), |next| next.after(text));
        let occurrence = Occurrence {
            object: finding.object.clone(),
            owner: self.owner.clone(),
            severity,
            reason,
            message: excerpt(text, LONGEST_MESSAGE),
            // The name is derived from the content, so the API server refuses a repeat after a restart.
            digest: digest(&(&finding.object.uid, finding.generation, reason, whole)),
            next,
        };
        let now = self.api.now();
        if !self.events.lock().admit(&occurrence, now) {
            return Outcome::Done;
        }
        self.create_event(&occurrence, &event(&occurrence, now)).await
    }

    pub(crate) fn hurry_series(&self) {
        self.events.lock().hurry();
    }

    /// Writes the series whose counts have grown. The future does not borrow `world`.
    pub(crate) fn write_series(&self, world: &World) -> impl Future<Output = ()> + use<> {
        let is_ignored = |latest: &Occurrence| {
            world.is_ignored(&latest.object)
                || latest
                    .owner
                    .as_ref()
                    .is_some_and(|owner| world.object(&owner.uid).is_some_and(|meta| meta.is_marked(IGNORE)))
        };
        let (writer, due) = (self.clone(), self.events.lock().take_due(self.api.now(), is_ignored));
        async move {
            for series in due {
                if matches!(writer.store_series(&series).await, Outcome::Retry(_)) {
                    writer.events.lock().retry(&series);
                }
            }
        }
    }

    async fn store_series(&self, series: &Series) -> Outcome {
        let event = series_event(series);
        if series.writes == 0 {
            return self.create_event(&series.latest, &event).await;
        }
        let url = EVENT.path(namespace_of(&series.latest), event.metadata.name.as_deref().unwrap_or_default());
        let body = json!({"count": event.count, "message": event.message, "lastTimestamp": event.last_timestamp});
        match self.send(Write { method: Method::PATCH, url, content_type: "application/merge-patch+json", body }).await
        {
            // The Event has expired, or its first write failed.
            Ok(Err(error)) if error.code() == Some(404) => self.create_event(&series.latest, &event).await,
            sent => logged(&series.latest, sent),
        }
    }

    async fn create_event(&self, occurrence: &Occurrence, body: &Event) -> Outcome {
        let url = EVENT.collection(namespace_of(occurrence));
        logged(occurrence, self.send(Write { method: Method::POST, url, content_type: JSON, body }).await)
    }
}

fn namespace_of(occurrence: &Occurrence) -> &str {
    if occurrence.object.namespace.is_empty() { "default" } else { &occurrence.object.namespace }
}

fn logged(Occurrence { object, reason, .. }: &Occurrence, sent: Step<Result<Receipt, ApiError>>) -> Outcome {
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

/// A command that is cut can name another object, so advice that does not fit is left out whole.
fn fitted(message: &str, next: Option<&Shown>) -> String {
    let whole = next.map(|next| printable(&next.after(message)).into_owned());
    whole.filter(|text| text.chars().count() <= LONGEST_MESSAGE).unwrap_or_else(|| excerpt(message, LONGEST_MESSAGE))
}

fn event(occurrence: &Occurrence, time: Timestamp) -> Event {
    let Occurrence { object, severity, reason, message, next, digest, .. } = occurrence;
    Event {
        metadata: ObjectMeta { name: Some(format!("batchguard.{digest}")), ..ObjectMeta::default() },
        involved_object: ObjectReference {
            api_version: Some(object.kind.api_version()),
            kind: Some(object.kind.kind.into()),
            namespace: Some(object.namespace.to_string()),
            name: Some(object.name.to_string()),
            uid: Some(object.uid.to_string()),
            ..ObjectReference::default()
        },
        type_: Some(if *severity == Severity::Warning { "Warning" } else { "Normal" }.into()),
        reason: Some((*reason).into()),
        message: Some(fitted(message, next.as_ref())),
        source: Some(EventSource { component: Some(FIELD_MANAGER.into()), host: None }),
        count: Some(1),
        first_timestamp: Some(Time(time)),
        last_timestamp: Some(Time(time)),
        ..Event::default()
    }
}

fn series_event(series: &Series) -> Event {
    let latest = &series.latest;
    let mut event = event(&Occurrence { digest: series.digest.clone(), ..latest.clone() }, series.last_time);
    (event.count, event.first_timestamp) = (Some(series.count), Some(Time(series.first_time)));
    let Some(OwnerRef { api_version, kind, name, uid, .. }) = &latest.owner else { return event };
    if series.count > 1 || series.is_on_owner {
        event.message = Some(fitted(&format!("Latest on {}: {}", latest.object, latest.message), latest.next.as_ref()));
    }
    if series.is_on_owner {
        let involved = &mut event.involved_object;
        (involved.api_version, involved.kind) = (Some(api_version.to_string()), Some(kind.to_string()));
        (involved.name, involved.uid) = (Some(name.to_string()), Some(uid.to_string()));
    }
    event
}

#[cfg(test)]
mod tests {
    use super::*;
    use batchguard_core::{Command, Invocation, Program};

    #[test]
    fn a_command_is_whole_or_absent() {
        let delete = Command::new(Program::Kubectl, "delete pods").word("worker-10").within("team");
        let next = delete.at_risk("It goes.").shown(&Invocation::default());
        let texts: Vec<_> = (900..1100).map(|length| fitted(&"x".repeat(length), Some(&next))).collect();
        let is_whole = |text: &&String| text.ends_with("kubectl delete pods worker-10 -n team; # It goes.");
        let (whole, others): (Vec<_>, Vec<_>) = texts.iter().partition(is_whole);
        assert!(!whole.is_empty() && others.iter().all(|text| !text.contains("Next")));
        assert!(texts.iter().all(|text| text.chars().count() <= LONGEST_MESSAGE));
    }
}
