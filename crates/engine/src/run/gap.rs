//! What a controller cannot see.

use std::fmt;

use batchguard_cluster::{Controller, State, World};
use batchguard_core::{Finding, Kind, common, excerpt};

/// A kind that a controller cannot see.
#[derive(Clone, Debug)]
pub struct Gap {
    pub controller: &'static str,
    pub kind: &'static Kind,
    pub state: State,
    /// If not, the kind has no objects, or no plan needed it.
    pub may_hide_findings: bool,
}

impl Gap {
    /// The gap that keeps `controller` from running.
    pub fn blocking(controller: &dyn Controller, world: &World) -> Option<Self> {
        controller.obstacle(world).map(|(kind, state)| Self {
            controller: controller.name(),
            kind,
            state: state.clone(),
            may_hide_findings: *state != State::Absent,
        })
    }

    /// Like its `Display`, with the error behind a list that has not ended.
    pub fn with_cause(&self, world: &World) -> String {
        world.failure(self.kind).map_or_else(|| self.to_string(), |cause| format!("{self}: {cause}"))
    }
}

impl fmt::Display for Gap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.state {
            State::Synced => write!(f, "{} could not be kept up to date", self.kind),
            State::Partial => write!(f, "the dump has only part of the list of {}", self.kind),
            State::NotInDump => write!(f, "the dump has no {}, nor an empty list of them", self.kind),
            State::Absent => write!(f, "the CRD {} is not installed", self.kind),
            State::Syncing => write!(f, "{} have not been listed yet", self.kind),
            State::Forbidden(why) => write!(f, "missing permission: {why}"),
        }
    }
}

/// The controller name under which unreadable objects are reported.
pub(crate) const CORE: &str = "core";

pub(crate) fn unreadable(object: &batchguard_cluster::Unreadable) -> Finding {
    let message = format!("It is left alone because it does not decode: {}", excerpt(&object.error, 200));
    common::Unreadable.warning(&object.meta, message)
}
