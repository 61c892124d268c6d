//! How a controller describes itself: its gates, permissions, settings and reasons. The manager builds its
//! command line from this, and `cargo xtask generate` the chart's RBAC and the manual's tables.

mod brakes;
pub mod common;
mod config;
pub mod format;
mod setting;

use crate::{model::Kind, plan::Reason};

pub use self::{brakes::*, config::*, setting::*};

pub struct Descriptor {
    pub name: &'static str,
    pub gates: &'static [&'static Gate],
    /// Its own, and those of the reports that it passes on.
    pub reasons: &'static [&'static [Reason]],
    /// The `declare` function that [`crate::settings!`] writes.
    pub settings: fn() -> Vec<Setting>,
    pub sections: &'static [Section],
}

/// A feature gate, with the permissions to write that it needs. What it may read follows from
/// the needs of its controller.
#[derive(Debug)]
pub struct Gate {
    pub name: &'static str,
    pub default: bool,
    /// For the manual, in Markdown.
    pub does: &'static str,
    pub writes: &'static [Permission],
    /// A gate that must be on too.
    pub requires: Option<&'static Gate>,
    /// A gate of whose work this is a part. If that is off, so is this, with no error.
    pub part_of: Option<&'static Gate>,
    /// Events about cluster-scoped objects are stored in the namespace `default`, which takes a Role there.
    pub reports_on_cluster_objects: bool,
}

impl Gate {
    pub const fn on_by_default(name: &'static str, does: &'static str) -> Self {
        Self {
            name,
            default: true,
            does,
            writes: &[],
            requires: None,
            part_of: None,
            reports_on_cluster_objects: false,
        }
    }

    pub const fn off_by_default(name: &'static str, does: &'static str) -> Self {
        Self { default: false, ..Self::on_by_default(name, does) }
    }

    pub const fn writes(self, writes: &'static [Permission]) -> Self {
        Self { writes, ..self }
    }

    pub const fn requires(self, gate: &'static Gate) -> Self {
        Self { requires: Some(gate), ..self }
    }

    pub const fn part_of(self, gate: &'static Gate) -> Self {
        Self { part_of: Some(gate), ..self }
    }

    /// A sentence to end a finding's message with, while the gate is off.
    pub fn would_mend(&self) -> String {
        format!(" The feature gate {} would mend this.", self.name)
    }

    pub const fn reports_on_cluster_objects(self) -> Self {
        Self { reports_on_cluster_objects: true, ..self }
    }
}

/// One RBAC rule.
#[derive(Debug)]
pub struct Permission {
    pub kind: &'static Kind,
    pub subresource: Option<&'static str>,
    pub verbs: &'static [&'static str],
}

impl Permission {
    pub const fn new(kind: &'static Kind, verbs: &'static [&'static str]) -> Self {
        Self { kind, subresource: None, verbs }
    }

    /// On a subresource, such as `status`, and not on the object itself.
    pub const fn on(self, subresource: &'static str) -> Self {
        Self { subresource: Some(subresource), ..self }
    }
}
