//! The writer: the only code that changes the cluster. It has no choices to make. It runs a
//! finding's actions, classifies the outcome, and records the log line, the metric and the Event.

mod confirm;
mod event;
mod fence;
mod live;
mod outcome;
mod owned;
mod send;
mod series;

use std::{sync::Arc, time::Duration};

use batchguard_cluster::World;
use batchguard_core::{
    Action, Finding, IGNORE, Invocation, LONGEST_NAME, OwnerRef, Severity, clip, common::WriteRefused, printable,
    some_of,
};
use parking_lot::Mutex;
use tracing::{debug, info, warn};

use self::series::EventLimiter;
use crate::{api::Api, metrics::Metrics, probe::Dialer};

pub use fence::{Fence, Permit};
pub use outcome::{Outcome, Report, Version};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Live,
    /// Raises Events and changes nothing else.
    ReportOnly,
    /// Sends no write at all.
    DryRun,
}

/// A finding that is due.
#[derive(Clone, Debug)]
pub struct Job {
    pub controller: &'static str,
    pub finding: Finding,
    /// Whether to log the finding and raise its Event. It is false once that was done for this message.
    pub announce: bool,
    /// The same, for a refusal of its writes.
    pub announce_refusal: bool,
}

impl Job {
    pub fn new(controller: &'static str, finding: Finding) -> Self {
        Self { controller, finding, announce: true, announce_refusal: true }
    }
}

#[derive(Clone)]
pub struct Writer {
    pub api: Api,
    pub(crate) dialer: Dialer,
    pub(crate) fence: Fence,
    pub(crate) metrics: Arc<Metrics>,
    mode: Mode,
    events: Arc<Mutex<EventLimiter>>,
    /// The controller of the object that the job is about. Its objects' Events are counted together.
    owner: Option<OwnerRef>,
}

impl Writer {
    pub fn new(api: Api, dialer: Dialer, fence: Fence, metrics: Arc<Metrics>, mode: Mode) -> Self {
        Self { api, dialer, fence, metrics, mode, events: Arc::default(), owner: None }
    }

    pub fn with_mode(&self, mode: Mode) -> Self {
        Self { mode, ..self.clone() }
    }

    /// A writer for this finding alone.
    pub(crate) fn for_finding(&self, finding: &Finding, world: &World) -> Self {
        let owner = world.meta(finding.object.kind, &finding.object.uid).and_then(|meta| meta.controller());
        // An owner reference holds whatever a user typed.
        let is_plausible = |owner: &&OwnerRef| {
            let texts = [owner.api_version.as_str(), &owner.kind, &owner.name, &owner.uid.to_string()];
            texts.iter().all(|text| text.len() <= LONGEST_NAME && printable(text) == *text)
        };
        Self {
            owner: owner
                .filter(is_plausible)
                .filter(|owner| !world.object(&owner.uid).is_some_and(|meta| meta.is_marked(IGNORE)))
                .cloned(),
            ..self.clone()
        }
    }

    pub async fn carry_out(&self, job: &Job) -> Report {
        let (mut report, mut actions) = (Report::default(), &job.finding.actions);
        let mut refused = self.run(job, actions, &mut report).await;
        if !refused.is_empty() && !job.finding.fallback.is_empty() {
            actions = &job.finding.fallback;
            refused = self.run(job, actions, &mut report).await;
        }
        self.record(job, actions, &refused, &mut report).await;
        report
    }

    /// Runs only the checks that lead a finding's actions, to tell a real fault from a stale cache.
    pub async fn verify(&self, actions: &[Action]) -> Outcome {
        let mut report = Report::default();
        for action in actions.iter().take_while(|action| action.verb().is_none()) {
            let outcome = self.perform(action, &mut report).await;
            if outcome != Outcome::Done {
                return outcome;
            }
        }
        Outcome::Done
    }

    /// Returns the actions that were refused, if that is the outcome.
    async fn run<'a>(&self, job: &Job, actions: &'a [Action], report: &mut Report) -> Vec<&'a Action> {
        let is_create = |action: &Action| matches!(action, Action::Create { .. });
        let (mut refused, mut first_refusal) = (Vec::new(), None);
        for action in actions {
            // Objects that are created together do not depend on each other, so a refusal stops only other actions.
            if (action.verb().is_some() && self.mode != Mode::Live) || (!refused.is_empty() && !is_create(action)) {
                break;
            }
            report.outcome = self.perform(action, report).await;
            if let Some(verb) = action.verb() {
                self.metrics.writes.with_label_values(&[job.controller, verb, report.outcome.label()]).inc();
                report.wrote |= report.outcome == Outcome::Done;
                report.unsure = matches!(report.outcome, Outcome::Retry(_));
            }
            match &report.outcome {
                Outcome::Done => {}
                Outcome::Refused(_) if is_create(action) => {
                    refused.push(action);
                    first_refusal.get_or_insert_with(|| report.outcome.clone());
                }
                Outcome::Refused(_) => return vec![action],
                _ => return Vec::new(),
            }
        }
        if let Some(refusal) = first_refusal {
            report.outcome = refusal;
        }
        refused
    }

    /// `tried` is the finding's actions, or its fallback.
    async fn record(&self, job: &Job, tried: &[Action], refused: &[&Action], report: &mut Report) {
        let Job { controller, finding, .. } = job;
        let (Finding { object, message, .. }, reason) = (finding, finding.reason.name);
        let writes = || tried.iter().filter(|action| action.verb().is_some());
        let actions = some_of(writes());
        // The cause is cut first, so that what was done always fits in an Event.
        let message = match report.outcome == Outcome::Done && report.wrote {
            true => format!(
                "{}. batchguard {}.",
                clip(message.trim_end_matches('.'), 700),
                some_of(writes().map(Action::as_done))
            ),
            false => message.clone(),
        };
        let next = finding.next.as_ref().map(|advice| advice.shown(&Invocation::default()));
        let line = next.as_ref().map_or_else(|| message.clone(), |next| next.after(&message));
        match &report.outcome {
            Outcome::Done if report.wrote => {
                self.metrics.repairs.with_label_values(&[*controller, reason]).inc();
                info!(controller, reason, %object, uid = %object.uid, actions, "{line}");
            }
            Outcome::Done if !job.announce => {}
            Outcome::Done if actions.is_empty() => warn!(controller, reason, %object, uid = %object.uid, "{line}"),
            Outcome::Done => info!(controller, reason, %object, uid = %object.uid, would = actions, "{line}"),
            Outcome::Refused(why) => {
                if job.announce_refusal {
                    let actions = some_of(refused);
                    warn!(controller, reason, %object, actions, "refused: {why}");
                    let text = format!("Could not {actions}: {why}");
                    self.raise(finding, Severity::Warning, WriteRefused.name, &text, None).await;
                }
            }
            Outcome::Retry(why) => warn!(controller, reason, %object, actions, "will try again: {why}"),
            stopped => {
                debug!(controller, reason, %object, actions, outcome = stopped.label(), "a guard stopped the write")
            }
        }
        // If a guard stopped the write, the finding rested on a stale cache and may be false.
        let is_confirmed = matches!(report.outcome, Outcome::Done | Outcome::Refused(_));
        let Some(severity) = finding.event.filter(|_| is_confirmed && job.announce) else { return };
        let message = match self.mode {
            Mode::ReportOnly if !actions.is_empty() => format!("{message} (Report only: nothing was changed.)"),
            _ => message,
        };
        let raised = self.raise(finding, severity, reason, &message, next).await;
        if matches!(raised, Outcome::Retry(_)) && !report.wrote && report.outcome == Outcome::Done {
            report.outcome = raised;
        }
    }

    /// Waits for the client rate limit, and returns how long the write may take. It must end before the
    /// Lease can pass to another process.
    async fn write_deadline(&self) -> Result<Duration, Outcome> {
        self.api.admit().await;
        let left = self.fence.remaining().ok_or_else(|| Outcome::Retry("this process is not the leader".into()))?;
        Ok(left.min(self.api.deadline))
    }
}
