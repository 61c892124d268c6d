//! Actions: comparable values that say what to write and what must hold first. One on an existing
//! object is built from that object's [`Meta`], so it cannot lack the UID.

mod check;

use std::fmt;

use serde::Serialize;
use serde_json::Value;

use crate::{
    model::{Kind, Meta, ObjectRef, Str},
    patch::{Patch, json},
    probe::{Guard, Probe},
    text::some_of,
};

pub use check::{Check, PresentCheck};

/// One step of a finding: a check or a write. Planners build these, and only the writer sends them.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// Asks the API server, and stops the actions after it unless the check holds.
    Confirm(Check),
    Create {
        kind: &'static Kind,
        namespace: Str,
        name: Str,
        body: Value,
    },
    Patch(Patch),
    /// A status patch sent as a forced apply by another controller's field manager, so that this
    /// controller can still clear the fields afterwards. Guarded by version.
    ApplyAs {
        manager: &'static str,
        patch: Patch,
    },
    /// Deletes this UID at this version, and nothing else.
    Delete {
        target: ObjectRef,
        version: u64,
        /// With no grace period, and so without waiting for a pod's kubelet.
        is_forced: bool,
    },
    /// Posts to the pod that `probe` reads, if its answer just before passes `guard`: pod IPs are reused.
    Post {
        probe: Probe,
        guard: Guard,
        path: &'static str,
        body: Value,
    },
    /// Runs these sequences side by side for a few seconds at most, and succeeds whatever comes of them.
    Attempt(Vec<Vec<Action>>),
}

impl Action {
    pub fn create(kind: &'static Kind, namespace: &Str, name: &Str, object: impl Serialize) -> Self {
        let mut body = json(object);
        let identity = serde_json::json!({
            "apiVersion": kind.api_version(),
            "kind": kind.kind,
            "metadata": { "namespace": namespace, "name": name },
        });
        json_patch::merge(&mut body, &identity);
        Self::Create { kind, namespace: namespace.clone(), name: name.clone(), body }
    }

    pub fn delete(meta: &Meta) -> Self {
        Self::Delete { target: meta.id.clone(), version: meta.version, is_forced: false }
    }

    /// Deletes a pod with no grace period, and so without waiting for its kubelet.
    pub fn force_delete(meta: &Meta) -> Self {
        Self::Delete { target: meta.id.clone(), version: meta.version, is_forced: true }
    }

    pub fn apply_as(manager: &'static str, meta: &Meta, patch: Patch) -> Self {
        Self::ApplyAs { manager, patch: patch.require_version(meta) }
    }

    pub fn post(probe: &Probe, guard: Guard, path: &'static str, body: impl Serialize) -> Self {
        Self::Post { probe: probe.clone(), guard, path, body: json(body) }
    }

    /// The existing object that it changes, if there is just one.
    pub fn target(&self) -> Option<&ObjectRef> {
        match self {
            Self::Patch(patch) | Self::ApplyAs { patch, .. } => Some(patch.target()),
            Self::Delete { target, .. } => Some(target),
            Self::Post { probe, .. } => Some(&probe.pod),
            Self::Confirm(_) | Self::Create { .. } | Self::Attempt(_) => None,
        }
    }

    /// Its description in the past tense.
    pub fn as_done(&self) -> String {
        let text = self.to_string();
        let (verb, rest) = text.split_once(' ').unwrap_or_default();
        let stem = if verb == "try" { "tri" } else { verb.trim_end_matches('e') };
        format!("{stem}ed {rest}")
    }

    /// The kind of write, as a metric label. `None` if it only reads.
    pub fn verb(&self) -> Option<&'static str> {
        match self {
            Self::Confirm(_) => None,
            Self::Create { .. } => Some("create"),
            Self::Patch(_) => Some("patch"),
            Self::ApplyAs { .. } => Some("apply"),
            Self::Delete { .. } => Some("delete"),
            Self::Post { .. } => Some("post"),
            Self::Attempt(_) => Some("attempt"),
        }
    }
}

impl From<Patch> for Action {
    fn from(patch: Patch) -> Self {
        Self::Patch(patch)
    }
}

impl From<Check> for Action {
    fn from(check: Check) -> Self {
        Self::Confirm(check)
    }
}

impl From<PresentCheck> for Action {
    fn from(check: PresentCheck) -> Self {
        Self::Confirm(check.into())
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Confirm(Check::Absent { kind, namespace, name, .. }) => {
                write!(f, "confirm that {} is gone", kind.describe(namespace, name))
            }
            Self::Confirm(Check::Present { target, .. }) => write!(f, "confirm {target}"),
            Self::Confirm(Check::NoMatch { kind, .. }) => write!(f, "confirm that no {} matches", kind.kind),
            Self::Attempt(sequences) => {
                write!(f, "try to {}", some_of(sequences.iter().filter_map(|sequence| sequence.last())))
            }
            Self::Create { kind, namespace, name, .. } => write!(f, "create {}", kind.describe(namespace, name)),
            Self::Patch(patch) | Self::ApplyAs { patch, .. } => patch.fmt(f),
            Self::Delete { target, is_forced: true, .. } => write!(f, "delete {target} with no grace period"),
            Self::Delete { target, .. } => write!(f, "delete {target}"),
            Self::Post { probe, path, .. } => write!(f, "post {path} to {}", probe.pod),
        }
    }
}
