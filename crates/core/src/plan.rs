//! Plans: what a controller concludes from records and the time, with no side effects.

use std::{borrow::Cow, time::Duration};

use jiff::Timestamp;

use crate::{
    Action, Change, Record, World,
    cache::{Decoder, State},
    model::{Kind, Meta, Namespace, ObjectRef, Str, Uid},
    probe::Probe,
};

/// What one plan is about. Work is keyed by UID, so a successor is another subject.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Subject {
    pub kind: &'static Kind,
    pub namespace: Str,
    pub uid: Uid,
}

impl From<&Meta> for Subject {
    fn from(meta: &Meta) -> Self {
        Self { kind: meta.id.kind, namespace: meta.id.namespace.clone(), uid: meta.id.uid.clone() }
    }
}

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub world: &'a World,
    pub now: Timestamp,
    pub settle: Duration,
}

/// A type of record that a controller reads.
#[derive(Clone, Copy)]
pub struct Need {
    pub decoder: Decoder,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// The controller's own kind. Until it is there, the other kinds are not even watched.
    Primary,
    Required,
    /// The controller also works where this kind is absent or forbidden.
    Optional,
}

impl Need {
    pub fn primary<R: Record>() -> Self {
        Self { decoder: Decoder::of::<R>(), role: Role::Primary }
    }

    pub fn required<R: Record>() -> Self {
        Self { role: Role::Required, ..Self::primary::<R>() }
    }

    pub fn optional<R: Record>() -> Self {
        Self { role: Role::Optional, ..Self::primary::<R>() }
    }
}

/// Bounds that a controller puts on its own writes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Limits {
    /// For findings marked [`Finding::paced`].
    pub per_second: Option<f64>,
    pub per_hour: Option<u32>,
    /// Plan nothing until the previous write shows in the cache, because plans compete for capacity.
    pub serial: bool,
}

/// Whether a client waits for this subject's next write.
pub type Urgency = fn(&Subject, &World) -> bool;

pub trait Controller: Send + Sync {
    fn name(&self) -> &'static str;

    fn needs(&self) -> Vec<Need>;

    /// Names the subjects whose plans a change may alter.
    fn wake(&self, change: Change<'_>, world: &World, wake: &mut dyn FnMut(Subject));

    fn plan(&self, subject: &Subject, cx: Context<'_>) -> Plan;

    /// Whether its plans rest on something that only watching can tell, and it has not watched for long
    /// enough. One-shot commands wait until this is false, so it must become so by itself.
    fn is_observing(&self, _cx: Context<'_>) -> bool {
        false
    }

    /// Lets some subjects go ahead of any backlog. The others then get fewer writes in flight.
    fn urgency(&self) -> Option<Urgency> {
        None
    }

    fn limits(&self) -> Limits {
        Limits::default()
    }
}

impl dyn Controller + '_ {
    /// Its own needs, and namespaces: without them the brake could not be seen.
    pub fn all_needs(&self) -> Vec<Need> {
        let mut needs = self.needs();
        needs.push(Need::required::<Namespace>());
        needs
    }

    /// The kind that keeps it from running, if any.
    pub fn obstacle<'w>(&self, world: &'w World) -> Option<(&'static Kind, &'w State)> {
        let needs = self.all_needs();
        let blocking =
            needs.iter().map(|need| (need, world.state(need.decoder.kind))).filter(|(need, state)| match need.role {
                Role::Optional => **state == State::Syncing,
                _ => **state != State::Synced,
            });
        blocking
            .max_by_key(|(need, state)| (need.role == Role::Primary, *state))
            .map(|(need, state)| (need.decoder.kind, state))
    }

    /// Every subject in the cache, possibly more than once.
    pub fn wake_all(&self, world: &World, wake: &mut dyn FnMut(Subject)) {
        for need in self.needs() {
            world.replay(&need.decoder).for_each(|change| self.wake(change, world, wake));
        }
    }

    /// [`Controller::plan`], less what `batchguard.io/ignore` forbids. Every caller goes through this.
    pub fn decide(&self, subject: &Subject, cx: Context<'_>) -> Plan {
        let mut plan = self.plan(subject, cx);
        let planned = plan.findings.len();
        plan.findings.retain(|finding| !finding.is_ignored(cx.world));
        if plan.findings.len() < planned {
            plan = plan.note("Ignored", "batchguard.io/ignore is set on an object involved or on its namespace");
        }
        plan
    }
}

#[derive(Debug, Default, PartialEq)]
pub struct Plan {
    pub findings: Vec<Finding>,
    /// Why nothing, or nothing more, is due.
    pub note: Option<Note>,
    /// When time alone may change the plan.
    pub look_again: Option<Timestamp>,
    /// The pods whose answers the next plan needs.
    pub probes: Vec<Probe>,
}

#[derive(Debug, PartialEq)]
pub struct Note {
    pub reason: &'static str,
    pub message: Cow<'static, str>,
    /// Whether the `batchguard_kept` metric counts it.
    pub counted: bool,
}

impl Plan {
    pub fn idle(reason: &'static str, message: impl Into<Cow<'static, str>>) -> Self {
        Self::default().note(reason, message)
    }

    /// Like [`Self::idle`], for an object that is spared on purpose and counted as such.
    pub fn keep(reason: &'static str, message: impl Into<Cow<'static, str>>) -> Self {
        Self { note: Some(Note { reason, message: message.into(), counted: true }), ..Self::default() }
    }

    pub fn note(self, reason: &'static str, message: impl Into<Cow<'static, str>>) -> Self {
        Self { note: Some(Note { reason, message: message.into(), counted: false }), ..self }
    }

    pub fn and(mut self, findings: impl IntoIterator<Item = Finding>) -> Self {
        self.findings.extend(findings);
        self
    }

    pub fn until(mut self, time: Timestamp) -> Self {
        self.look_again = Some(self.look_again.map_or(time, |known| known.min(time)));
        self
    }
}

impl From<Finding> for Plan {
    fn from(finding: Finding) -> Self {
        Self::default().and([finding])
    }
}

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Normal,
    Warning,
}

/// Something to mend or to report. With no writes among its actions, it is only a report.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub reason: &'static str,
    pub object: ObjectRef,
    pub generation: i64,
    /// The earliest that it can have begun.
    pub since: Timestamp,
    /// A sentence for a person. While it stays the same, so does the finding.
    pub message: String,
    /// Run in order, up to the first that fails.
    pub actions: Vec<Action>,
    /// Run instead if the API server refuses one of `actions`, or something keeps undoing them.
    pub fallback: Vec<Action>,
    pub timing: Timing,
    pub event: Option<Severity>,
    /// Ordinary work in progress: an audit lists it only once it is overdue.
    pub routine: bool,
    /// Counts against the controller's [`Limits`].
    pub paced: bool,
    /// May rightly come up again and again, so repeats are no sign of a fight.
    pub recurring: bool,
}

impl Finding {
    /// Work of our own that is due: done at once, with no Event.
    pub fn due(reason: &'static str, on: &Meta, message: impl Into<String>) -> Self {
        Self {
            reason,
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
        }
    }

    /// Like [`Self::due`], for a step that every healthy object goes through.
    pub fn routine(reason: &'static str, on: &Meta, message: impl Into<String>) -> Self {
        Self { routine: true, ..Self::due(reason, on, message) }
    }

    /// Something is wrong for sure: handled at once, with a Warning Event.
    pub fn warning(reason: &'static str, on: &Meta, message: impl Into<String>) -> Self {
        Self::due(reason, on, message).event(Severity::Warning)
    }

    /// Something is wrong if it lasts: handled after the settle time, with a Warning Event.
    pub fn fault(reason: &'static str, on: &Meta, message: impl Into<String>) -> Self {
        Self::warning(reason, on, message).timing(Timing::Settled)
    }

    /// A report that a deletion has been waiting for the settle time.
    pub fn stuck(reason: &'static str, on: &Meta, message: impl Into<String>) -> Self {
        Self { routine: true, ..Self::fault(reason, on, message) }
    }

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

    pub fn writes(&self) -> impl Iterator<Item = &Action> {
        self.actions.iter().filter(|action| action.verb().is_some())
    }

    /// Whether the brake is on an object that it is about or would change.
    pub fn is_ignored(&self, world: &World) -> bool {
        fn touches_ignored(action: &Action, world: &World) -> bool {
            match action {
                Action::Attempt(sequences) => sequences.iter().flatten().any(|action| touches_ignored(action, world)),
                _ => action.target().is_some_and(|target| world.is_ignored(target)),
            }
        }
        world.is_ignored(&self.object)
            || self.actions.iter().chain(&self.fallback).any(|action| touches_ignored(action, world))
    }
}
