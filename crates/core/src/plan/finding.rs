//! Findings: something to mend or to report.

use std::time::Duration;

use jiff::Timestamp;

use super::{
    details::{Holding, Listing, Related},
    reason::Reason,
};
use crate::{
    action::{Action, Check},
    advice::{Advice, Command},
    model::{Kind, Meta, ObjectRef, Resources},
};

/// When a finding is acted on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    Now,
    /// Once it has lasted the settle time: another controller would normally mend it.
    Settled,
    /// Once it has lasted this long.
    After(Duration),
    /// Once another finding's write is in the cache. Only dry runs and audits show it before.
    Blocked,
}

/// The type of a Kubernetes Event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Normal,
    Warning,
}

/// Something to mend or to report. With no writes among its actions, it is only a report.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub reason: Reason,
    pub object: ObjectRef,
    pub generation: i64,
    /// The earliest that it can have begun.
    pub since: Timestamp,
    /// A sentence for a person. When it changes, it is logged and raised as an Event again.
    pub message: String,
    /// Run in order, up to the first that fails. A refused create does not stop the creates right after it.
    pub actions: Vec<Action>,
    /// Run instead if the API server refuses one of `actions`, or something keeps undoing them.
    pub fallback: Vec<Action>,
    pub timing: Timing,
    pub event: Option<Severity>,
    /// Ordinary work in progress: an audit lists it only once it is overdue.
    pub routine: bool,
    /// Counts against the controller's [`crate::Limits`].
    pub paced: bool,
    /// May rightly be needed again and again, so a repeat does not mean that another writer undid it.
    pub recurring: bool,
    /// It keeps no work from running, so it plays no part in a verdict.
    pub is_remark: bool,
    pub holds: Option<Holding>,
    /// What its writes give back, where that is not what it holds.
    pub releases: Option<Resources>,
    pub related: Vec<Related>,
    pub next: Option<Advice>,
    /// Reports with one reason and one cause are a single row of an audit.
    pub cause: Option<String>,
    /// Its pods will never run, and still count against a ResourceQuota or a fair share.
    pub has_futile_pods: bool,
    pub listing: Listing,
    /// The kinds of which it takes some object to be absent, besides those that its checks name.
    pub rests_on: Vec<&'static Kind>,
}

impl Reason {
    /// Work of our own that is due: done at once, with no Event.
    pub fn due(self, on: &Meta, message: impl Into<String>) -> Finding {
        Finding {
            reason: self,
            object: on.id.clone(),
            generation: on.generation,
            since: on.deleted().unwrap_or(on.created()),
            message: message.into(),
            actions: Vec::new(),
            fallback: Vec::new(),
            timing: Timing::Now,
            event: None,
            routine: false,
            paced: false,
            recurring: false,
            is_remark: false,
            holds: None,
            releases: None,
            related: Vec::new(),
            next: None,
            cause: None,
            has_futile_pods: false,
            listing: Listing::Listed,
            rests_on: Vec::new(),
        }
    }

    /// Like [`Self::due`], for a step that every healthy object goes through. `audit` lists it only when overdue.
    pub fn routine(self, on: &Meta, message: impl Into<String>) -> Finding {
        Finding { routine: true, ..self.due(on, message) }
    }

    /// Something is wrong for sure: handled at once, with a Warning Event.
    pub fn warning(self, on: &Meta, message: impl Into<String>) -> Finding {
        self.due(on, message).event(Severity::Warning)
    }

    /// Something is wrong if it lasts: handled after the settle time, with a Warning Event.
    pub fn fault(self, on: &Meta, message: impl Into<String>) -> Finding {
        self.warning(on, message).timing(Timing::Settled)
    }

    /// A wait that is normal at first. Like [`Self::fault`], but `audit` lists it only when overdue.
    pub fn stuck(self, on: &Meta, message: impl Into<String>) -> Finding {
        Finding { routine: true, ..self.fault(on, message) }
    }
}

impl Finding {
    /// Adds the next action.
    pub fn then(mut self, action: impl Into<Action>) -> Self {
        self.actions.push(action.into());
        self
    }

    pub fn then_all<A: Into<Action>>(self, actions: impl IntoIterator<Item = A>) -> Self {
        actions.into_iter().fold(self, Self::then)
    }

    pub fn if_refused(mut self, action: impl Into<Action>) -> Self {
        self.fallback.push(action.into());
        self
    }

    pub fn timing(self, timing: Timing) -> Self {
        Self { timing, ..self }
    }

    pub fn event(self, severity: Severity) -> Self {
        Self { event: Some(severity), ..self }
    }

    /// Makes it [`Timing::Settled`] if `wait` is true.
    pub fn settled_if(self, wait: bool) -> Self {
        if wait { self.timing(Timing::Settled) } else { self }
    }

    pub fn since(self, since: Timestamp) -> Self {
        Self { since, ..self }
    }

    pub fn paced(self) -> Self {
        Self { paced: true, ..self }
    }

    pub fn recurring(self) -> Self {
        Self { recurring: true, ..self }
    }

    pub fn remark(self) -> Self {
        Self { is_remark: true, ..self }
    }

    pub fn holds(self, holds: Option<Holding>) -> Self {
        Self { holds, ..self }
    }

    pub fn releases(self, resources: Resources) -> Self {
        Self { releases: Some(resources), ..self }
    }

    pub fn related<R: Into<Related>>(mut self, objects: impl IntoIterator<Item = R>) -> Self {
        let itself = Related::from(&self.object);
        self.related.extend(objects.into_iter().map(Into::into).filter(|other| *other != itself));
        self.related.sort();
        self.related.dedup();
        self
    }

    pub fn advice(self, advice: impl Into<Advice>) -> Self {
        Self { next: Some(advice.into()), ..self }
    }

    /// Suggests a command. One that destroys something needs the evidence that a write of ours would.
    pub fn command(self, command: Command, risk: &'static str) -> Self {
        self.advice(command.at_risk(risk))
    }

    pub fn cause(self, cause: impl Into<String>) -> Self {
        Self { cause: Some(cause.into()), ..self }
    }

    pub fn listing(self, listing: Listing) -> Self {
        Self { listing, ..self }
    }

    /// Says that it would be false if an object of this kind had been overlooked.
    pub fn rests_on(mut self, kind: &'static Kind) -> Self {
        self.rests_on.push(kind);
        self
    }

    /// The kinds that must have been read whole for it to hold.
    pub fn absences(&self) -> impl Iterator<Item = &'static Kind> {
        let checked = self.actions.iter().filter_map(|action| match action {
            Action::Confirm(Check::Absent { kind, .. } | Check::NoMatch { kind, .. }) => Some(*kind),
            _ => None,
        });
        checked.chain(self.rests_on.iter().copied())
    }

    pub fn writes(&self) -> impl Iterator<Item = &Action> {
        self.actions.iter().filter(|action| action.verb().is_some())
    }

    /// The object that it is about, and those that it would change.
    pub fn objects(&self) -> impl Iterator<Item = &ObjectRef> {
        let steps = self.actions.iter().chain(&self.fallback).flat_map(|action| match action {
            Action::Attempt(sequences) => sequences.iter().flatten().collect(),
            _ => vec![action],
        });
        steps.filter_map(Action::target).chain([&self.object])
    }

    /// Whether it is a report that will stay until someone acts.
    pub fn needs_a_person(&self) -> bool {
        self.writes().next().is_none() && self.reason.by_hand.is_some()
    }
}
