//! What a person needs to know of a finding besides its message: what it holds, what else it concerns, and
//! what to do. These are not fields of [`Finding`], because released programs build that by its fields.

use std::time::Duration;

use jiff::Timestamp;
use serde::Serialize;

use super::{Finding, Plan, Timing};
use crate::{
    model::{LONGEST_NAME, ObjectRef, OwnerRef, Quantity, Resources, Str, Uid, time::after},
    text::excerpt,
};

#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Details {
    pub holds: Option<Holding>,
    /// What its writes give back, where that is not what it holds.
    pub releases: Option<Resources>,
    pub related: Vec<Related>,
    /// A command, or else a sentence.
    pub next: Option<String>,
    /// Reports with one reason and one cause are a single row of an audit.
    pub cause: Option<String>,
    pub listing: Listing,
}

/// Whether an audit lists a finding.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Listing {
    #[default]
    Listed,
    /// Its objects do not say when it began, so it must still be there a little later.
    AfterSecondLook,
    /// Tidying up that does no harm if it is left undone.
    Unlisted,
}

/// Quota that nothing uses.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Holding {
    /// A Volcano queue or a ClusterQueue. It is empty if several share the amounts.
    pub queue: Str,
    pub resources: Resources,
}

impl Holding {
    /// `None` if every amount is zero.
    pub fn new<'a>(queue: &Str, amounts: impl IntoIterator<Item = (&'a Str, Quantity)>) -> Option<Self> {
        let resources = Resources::sum(amounts.into_iter().filter(|(_, amount)| *amount != Quantity::ZERO));
        let is_empty = resources.iter().next().is_none();
        (!is_empty).then(|| Self { queue: queue.clone(), resources })
    }

    /// See [`Resources::in_words`].
    pub fn amounts(&self) -> String {
        self.resources.in_words().unwrap_or_default()
    }
}

/// Another object that a finding concerns. It need not exist.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[non_exhaustive]
pub struct Related {
    pub kind: String,
    pub namespace: String,
    pub name: String,
}

impl Related {
    pub fn new(kind: &str, namespace: &str, name: &str) -> Self {
        let [kind, namespace, name] = [kind, namespace, name].map(|text| excerpt(text, LONGEST_NAME));
        Self { kind, namespace, name }
    }

    pub fn owner(owner: &OwnerRef, namespace: &str) -> Self {
        Self::new(&owner.kind, namespace, &owner.name)
    }
}

impl From<&ObjectRef> for Related {
    fn from(object: &ObjectRef) -> Self {
        Self::new(object.kind.kind, &object.namespace, &object.name)
    }
}

/// A finding with its details. Start one with [`Finding::detailed`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Diagnosis {
    pub finding: Finding,
    pub details: Details,
}

impl Finding {
    pub fn detailed(self) -> Diagnosis {
        Diagnosis { finding: self, details: Details::default() }
    }
}

impl Diagnosis {
    pub fn holds(mut self, holding: Option<Holding>) -> Self {
        self.details.holds = holding;
        self
    }

    pub fn releases(mut self, resources: Resources) -> Self {
        self.details.releases = Some(resources);
        self
    }

    pub fn related<R: Into<Related>>(mut self, objects: impl IntoIterator<Item = R>) -> Self {
        let itself = Related::from(&self.finding.object);
        self.details.related.extend(objects.into_iter().map(Into::into).filter(|other| *other != itself));
        self.details.related.sort();
        self.details.related.dedup();
        self
    }

    /// What to do, where no command does it.
    pub fn advice(mut self, sentence: impl Into<String>) -> Self {
        self.details.next = Some(sentence.into());
        self
    }

    /// A command to paste, with its risk as a comment. Some shells take no comments at their prompt, so the
    /// command is ended first, and the risk holds no quote or other character that a shell would act on.
    pub fn command(self, command: impl std::fmt::Display, risk: &'static str) -> Self {
        debug_assert!(risk.chars().all(|c| c.is_alphanumeric() || " ,.-".contains(c)), "{risk}");
        self.advice(format!("{command}; # {risk}"))
    }

    pub fn cause(mut self, cause: impl Into<String>) -> Self {
        self.details.cause = Some(cause.into());
        self
    }

    pub fn listing(mut self, listing: Listing) -> Self {
        self.details.listing = listing;
        self
    }

    /// Its message and what to do, for an output that has room for only one text.
    pub fn in_full(finding: &Finding, details: &Details) -> String {
        details.next.iter().fold(finding.message.clone(), |message, next| format!("{message} Next: {next}"))
    }
}

/// A plan, with the details of its findings.
#[derive(Debug, Default)]
pub struct Assessment {
    pub plan: Plan,
    details: Vec<(&'static str, Uid, Details)>,
}

impl Assessment {
    pub fn details(&self, finding: &Finding) -> Option<&Details> {
        let is_its = |(reason, uid, _): &&(&str, Uid, Details)| *reason == finding.reason && *uid == finding.object.uid;
        self.details.iter().find(is_its).map(|(.., details)| details)
    }

    /// Removes the findings from the plan, and returns each with its details.
    pub fn take_diagnoses(&mut self) -> Vec<Diagnosis> {
        let findings = std::mem::take(&mut self.plan.findings).into_iter();
        findings
            .map(|finding| Diagnosis { details: self.details(&finding).cloned().unwrap_or_default(), finding })
            .collect()
    }

    /// Adds another's findings, timer and probes. Its note counts only if there is none yet.
    pub fn and(mut self, other: impl Into<Self>) -> Self {
        let Self { plan, details } = other.into();
        self.details.extend(details);
        self.plan.probes.extend(plan.probes);
        self.plan.note = self.plan.note.take().or(plan.note);
        self.plan = plan.look_again.into_iter().fold(self.plan, Plan::until).and(plan.findings);
        self
    }
}

impl From<Plan> for Assessment {
    fn from(plan: Plan) -> Self {
        Self { plan, details: Vec::new() }
    }
}

impl From<Finding> for Assessment {
    fn from(finding: Finding) -> Self {
        Plan::from(finding).into()
    }
}

impl From<Diagnosis> for Assessment {
    fn from(Diagnosis { finding, details }: Diagnosis) -> Self {
        Self { details: vec![(finding.reason, finding.object.uid.clone(), details)], plan: finding.into() }
    }
}

impl<T: Into<Assessment>> From<Option<T>> for Assessment {
    fn from(part: Option<T>) -> Self {
        part.map(Into::into).unwrap_or_default()
    }
}

/// Decides whether work has stood still for `--stall-time`.
#[derive(Clone, Copy)]
pub struct Stall {
    time: Duration,
    now: Timestamp,
}

impl Stall {
    pub fn new(time: Duration, now: Timestamp) -> Self {
        Self { time, now }
    }

    pub fn now(self) -> Timestamp {
        self.now
    }

    pub fn time(self) -> Duration {
        self.time
    }

    pub fn has_passed(self, since: Timestamp) -> bool {
        self.end(since) <= self.now
    }

    /// Objects' times are cut to whole seconds, so the state may have begun up to a second later.
    fn end(self, since: Timestamp) -> Timestamp {
        after(since, self.time + if self.time.is_zero() { Duration::ZERO } else { Duration::from_secs(1) })
    }

    /// For a state that is known to have begun at `since`. There is no finding until it has lasted.
    pub fn once_passed(self, since: Timestamp, report: impl FnOnce() -> Diagnosis) -> Assessment {
        if !self.has_passed(since) {
            return self.wait_for(since);
        }
        let mut diagnosis = report();
        diagnosis.finding.since = since;
        diagnosis.into()
    }

    /// For a state that began at `earliest` or at any later time. The manager reports it once it has seen it
    /// last. An audit does so if it can have lasted, and is still there at a second look.
    pub fn if_it_lasts(self, earliest: Timestamp, mut diagnosis: Diagnosis) -> Assessment {
        (diagnosis.finding.since, diagnosis.finding.timing) = (earliest, Timing::After(self.time));
        diagnosis.listing(Listing::AfterSecondLook).into()
    }

    /// No finding, and another plan when a state that began at `since` has lasted.
    pub fn wait_for(self, since: Timestamp) -> Assessment {
        Plan::default().until(self.end(since)).into()
    }

    /// No finding, and another plan later, for a state whose end no wake rule reports.
    pub fn look_again(self) -> Assessment {
        self.wait_for(after(self.now, Duration::from_secs(1)))
    }
}
