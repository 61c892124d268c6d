//! Turns each action into its request, and each failure into an [`Outcome`].

use std::time::Duration;

use batchguard_core::{Action, FIELD_MANAGER, Guard, Kind, ObjectRef, Patch, Probe, Str, could_be_name};
use futures::{StreamExt, future::BoxFuture, stream};
use http::{Method, Request, header};
use kube::api::{DeleteParams, Preconditions};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    Writer,
    live::{has_version, metadata},
    outcome::{Outcome, Report, Version},
    owned,
};
use crate::api::{ApiError, JSON, METADATA_ONLY};

/// The longest that an [`Action::Attempt`] runs.
const ATTEMPT: Duration = Duration::from_secs(4);

/// The part of a write's reply that matters.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Receipt {
    metadata: Stamp,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Stamp {
    resource_version: String,
}

/// A request that changes something.
pub(super) struct Write<'a, B> {
    pub method: Method,
    pub url: String,
    pub content_type: &'a str,
    pub body: B,
}

/// Outcomes other than [`Outcome::Done`] travel as errors, so that `?` ends a sequence of steps.
pub(super) type Step<T = ()> = Result<T, Outcome>;

impl Report {
    pub(super) fn saw(&mut self, kind: &'static Kind, namespace: &Str, version: &str) {
        let seen = |version| Version { kind, namespace: namespace.clone(), version, object: None };
        self.versions.extend(version.parse().map(seen));
    }
}

impl Writer {
    pub(super) async fn perform(&self, action: &Action, report: &mut Report) -> Outcome {
        let step = match action {
            Action::Confirm(check) => self.confirm(check, report).await,
            Action::Create { kind, namespace, body, .. } => self.create(kind, namespace, body, report).await,
            Action::Patch(patch) => self.patch(patch, report).await,
            Action::ApplyAs { manager, patch } => self.apply_as(manager, patch, report).await,
            Action::Delete { target, version, is_forced } => self.delete(target, *version, *is_forced, report).await,
            Action::Post { probe, guard, path, body } => self.post(probe, guard, path, body, report).await,
            Action::Attempt(sequences) => self.attempt(sequences).await,
        };
        step.err().unwrap_or_default()
    }

    pub(super) async fn send(&self, write: Write<'_, impl Serialize>) -> Step<Result<Receipt, ApiError>> {
        let body = escaped_as_go_does(serde_json::to_string(&write.body).map_err(ApiError::transport)?).into_bytes();
        let deadline = self.write_deadline().await?;
        // The server gives up when we do, so that a late write cannot outlive our Lease.
        let separator = if write.url.contains('?') { '&' } else { '?' };
        let url = format!("{}{separator}timeout={}ms", write.url, deadline.as_millis().max(1));
        let request = Request::builder()
            .method(write.method)
            .uri(url)
            .header(header::CONTENT_TYPE, write.content_type)
            .header(header::ACCEPT, METADATA_ONLY)
            .body(body);
        #[expect(clippy::disallowed_methods, reason = "this is the writer")]
        Ok(self.api.exchange(request, deadline).await)
    }

    async fn create(&self, kind: &'static Kind, namespace: &Str, body: &Value, report: &mut Report) -> Step {
        let url = format!("{}?fieldManager={FIELD_MANAGER}", kind.collection(namespace));
        match self.send(Write { method: Method::POST, url, content_type: JSON, body }).await? {
            Ok(receipt) => report.saw(kind, namespace, &receipt.metadata.resource_version),
            // Everything in that namespace is being deleted, so this refusal is not worth reporting.
            Err(error) if error.is_namespace_terminating() => return Err(Outcome::Gone),
            Err(error) => return Err(error.into()),
        }
        Ok(())
    }

    async fn patch(&self, patch: &Patch, report: &mut Report) -> Step {
        let target = patch.target();
        let subresource = if patch.is_on_status() { "/status" } else { "" };
        let url = format!("{}{subresource}?fieldManager={FIELD_MANAGER}", target.path());
        let write =
            Write { method: Method::PATCH, url, content_type: "application/json-patch+json", body: patch.ops() };
        // A failed test and a refusal are both a 422, so the live object must tell them apart.
        self.change(target, write, report, |live| patch.applied_to(live).is_some()).await?;
        if !patch.is_on_status() {
            // Removing the last finalizer deletes the object, and the reply then has the old version.
            report.versions.push(Version::next_of(target, patch.version));
        }
        Ok(())
    }

    async fn apply_as(&self, manager: &str, patch: &Patch, report: &mut Report) -> Step {
        let target = patch.target();
        let live = self.read(target, report).await?;
        let wanted = patch.applied_to(&live).ok_or(Outcome::Stale)?;
        let Some(body) = owned::configuration(manager, &live, &wanted) else {
            return self.patch(patch, report).await;
        };
        let url = format!("{}/status?fieldManager={manager}&force=true", target.path());
        let write = Write { method: Method::PATCH, url, content_type: "application/apply-patch+yaml", body };
        self.change(target, write, report, |live| has_version(live, patch.version)).await
    }

    async fn delete(&self, target: &ObjectRef, version: u64, is_forced: bool, report: &mut Report) -> Step {
        let preconditions =
            Preconditions { uid: Some(target.uid.to_string()), resource_version: Some(version.to_string()) };
        let body = DeleteParams::background().preconditions(preconditions);
        let body = if is_forced { body.grace_period(0) } else { body };
        let write = Write { method: Method::DELETE, url: target.path(), content_type: JSON, body };
        self.change(target, write, report, |live| has_version(live, version)).await?;
        // The reply to a delete may carry no resourceVersion, but the deletion's is higher than the one it tested.
        report.versions.push(Version::next_of(target, version));
        Ok(())
    }

    /// Sends a guarded write. If it fails, `guards_hold` says whether the guards were the cause.
    async fn change(
        &self,
        target: &ObjectRef,
        write: Write<'_, impl Serialize>,
        report: &mut Report,
        guards_hold: impl Fn(&Value) -> bool,
    ) -> Step {
        let error = match self.send(write).await? {
            Ok(receipt) => {
                report.saw(target.kind, &target.namespace, &receipt.metadata.resource_version);
                return Ok(());
            }
            Err(error) => error,
        };
        match error.code() {
            Some(404 | 409 | 422) if !guards_hold(&self.read(target, report).await?) => Err(Outcome::Stale),
            // The write may have landed. If so, the next plan should wait to see it.
            None | Some(500 | 502 | 504) => {
                let _ = self.read(target, report).await;
                Err(error.into())
            }
            _ => Err(error.into()),
        }
    }

    /// Whichever object has this name. A name from a user's annotation or spec can be any text.
    pub(super) async fn find(&self, kind: &Kind, namespace: &str, name: &str, accept: &str) -> Step<Option<Value>> {
        if !could_be_name(name) || !(namespace.is_empty() || could_be_name(namespace)) {
            return Ok(None);
        }
        Ok(self.api.get_as(&kind.path(namespace, name), accept).await?)
    }

    /// The live object, if it is still the same one.
    pub(super) async fn read(&self, target: &ObjectRef, report: &mut Report) -> Step<Value> {
        let live = self.find(target.kind, &target.namespace, &target.name, JSON).await?.ok_or(Outcome::Gone)?;
        report.saw(target.kind, &target.namespace, metadata(&live, "resourceVersion"));
        if target.uid == *metadata(&live, "uid") { Ok(live) } else { Err(Outcome::Replaced) }
    }

    /// The future is boxed because this and [`Self::perform`] call each other.
    fn attempt<'a>(&'a self, sequences: &'a [Vec<Action>]) -> BoxFuture<'a, Step> {
        let all =
            stream::iter(sequences).for_each_concurrent(self.dialer.calls_per_subject(), move |sequence| async move {
                let mut report = Report::default();
                for action in sequence {
                    if self.perform(action, &mut report).await != Outcome::Done {
                        return;
                    }
                }
            });
        Box::pin(async move {
            let _ = tokio::time::timeout(ATTEMPT, all).await;
            Ok(())
        })
    }

    async fn post(&self, probe: &Probe, guard: &Guard, path: &str, body: &Value, report: &mut Report) -> Step {
        let permit = self.dialer.permit().await;
        let before = permit.ask(probe).await;
        report.answers.push(before.clone());
        if !guard.passes(&before.result.map_err(Outcome::Retry)?) {
            return Err(Outcome::Stale);
        }
        let deadline = self.write_deadline().await?;
        #[expect(clippy::disallowed_methods, reason = "this is the writer")]
        let call = permit.call(Method::POST, probe.address, path, body.to_string().into_bytes());
        let posted = tokio::time::timeout(deadline, call).await.map_err(|_| ApiError::Timeout(deadline))?;
        // The pod has just answered a GET, so it is reachable, and a failure means that it refused this request.
        posted.map_err(Outcome::Refused)?;
        report.answers.push(permit.ask(probe).await);
        Ok(())
    }
}

/// The API server's JSON Patch `test` compares strings in their encoded form, so ours must escape the
/// same characters as Go's encoder does.
fn escaped_as_go_does(json: String) -> String {
    ['<', '>', '&', '\u{2028}', '\u{2029}'].into_iter().fold(json, |json, special| match json.contains(special) {
        true => json.replace(special, &format!("\\u{:04x}", u32::from(special))),
        false => json,
    })
}
