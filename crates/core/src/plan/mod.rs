//! Plans: what a controller concludes from records and the time, with no side effects.

mod details;
mod finding;
mod key;
mod reason;
mod stall;

use std::borrow::Cow;

use jiff::Timestamp;

use crate::{
    model::{Kind, Meta, Str, Uid},
    probe::Probe,
};

pub use self::{details::*, finding::*, key::*, reason::*, stall::*};

/// The reason of the note that says that `batchguard.io/ignore` holds work back.
const IGNORED: &str = "Ignored";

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

/// What a controller concludes about one subject.
#[derive(Debug, Default, PartialEq)]
pub struct Plan {
    pub findings: Vec<Finding>,
    /// Why nothing, or nothing more, is due.
    pub note: Option<Note>,
    /// When time alone may change the plan.
    pub look_again: Option<Timestamp>,
    /// The pods whose answers the next plan needs.
    pub probes: Vec<Probe>,
    /// The kinds that were not read, and for want of which something is left undecided.
    pub unseen: Vec<&'static Kind>,
}

/// Why a controller leaves a subject alone. `explain` shows it.
#[derive(Debug, PartialEq)]
pub struct Note {
    pub reason: &'static str,
    pub message: Cow<'static, str>,
    /// Whether the `batchguard_kept` metric counts it.
    pub counted: bool,
}

impl Note {
    /// Whether it says that `batchguard.io/ignore` holds work back.
    pub fn is_about_ignore(&self) -> bool {
        self.reason == IGNORED
    }
}

impl Plan {
    /// A plan with nothing to do, and the reason for that.
    pub fn idle(reason: &'static str, message: impl Into<Cow<'static, str>>) -> Self {
        Self::default().note(reason, message)
    }

    /// Like [`Self::idle`], for an object that is spared on purpose and counted as such.
    pub fn keep(reason: &'static str, message: impl Into<Cow<'static, str>>) -> Self {
        Self { note: Some(Note { reason, message: message.into(), counted: true }), ..Self::default() }
    }

    /// Like [`Self::idle`], for work that `batchguard.io/ignore` holds back. `place` is where that is set.
    pub fn ignored(place: &str) -> Self {
        Self::idle(IGNORED, format!("batchguard.io/ignore is set on {place}"))
    }

    /// For a subject of which nothing can be said, since this kind was not read.
    pub fn not_seen(kind: &'static Kind) -> Self {
        Self::idle("NotSeen", format!("{kind} could not be seen")).missing(kind)
    }

    pub fn missing(mut self, kind: &'static Kind) -> Self {
        self.unseen.push(kind);
        self
    }

    pub fn note(self, reason: &'static str, message: impl Into<Cow<'static, str>>) -> Self {
        Self { note: Some(Note { reason, message: message.into(), counted: false }), ..self }
    }

    /// Adds another's findings, timer and probes. Its note counts only if there is none yet.
    pub fn and(mut self, other: impl Into<Self>) -> Self {
        let Self { findings, note, look_again, probes, unseen } = other.into();
        self.unseen.extend(unseen);
        self.findings.extend(findings);
        self.probes.extend(probes);
        self.note = self.note.or(note);
        look_again.into_iter().fold(self, Self::until)
    }

    pub fn and_all(mut self, findings: impl IntoIterator<Item = Finding>) -> Self {
        self.findings.extend(findings);
        self
    }

    /// Has the subject planned again at this time, or at an earlier one that was already asked for.
    pub fn until(mut self, time: Timestamp) -> Self {
        self.look_again = Some(self.look_again.map_or(time, |known| known.min(time)));
        self
    }
}

impl From<Finding> for Plan {
    fn from(finding: Finding) -> Self {
        Self::default().and_all([finding])
    }
}

impl<T: Into<Plan>> From<Option<T>> for Plan {
    fn from(part: Option<T>) -> Self {
        part.map(Into::into).unwrap_or_default()
    }
}
