//! What makes two findings the same. A finding's message plays no part in that.

use std::hash::{DefaultHasher, Hash, Hasher};

use json_patch::PatchOperation;
use serde_json::Value;

use super::finding::Finding;
use crate::action::Action;

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Tells a finding from the others of its subject, so that its settle time keeps running from plan to
/// plan: its reason, its object, and the object that it ends by writing, if that is another.
pub fn identity(finding: &Finding) -> u64 {
    let last_target = finding.writes().last().and_then(Action::target).unwrap_or(&finding.object);
    hash((finding.reason.name, &finding.object.uid, &last_target.uid))
}

/// Identifies a repair across its attempts. Attempts with one key share a back-off, and a key that
/// succeeds three times in five minutes means that another writer keeps undoing the repair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RepairKey(u64);

impl RepairKey {
    /// The finding's reason and object, and which objects it writes in which way. Those count by name,
    /// so that deleting a pod that keeps coming back is one repair.
    pub fn of(finding: &Finding) -> Self {
        finding.writes().fold(Self::ignoring_writes(finding), |key, action| match action {
            Action::Create { name, .. } => key.and((action.verb(), name)),
            Action::Patch(patch) => key.and((action.verb(), &patch.target().name, patch.is_on_status())),
            _ => key.and((action.verb(), action.target().map(|target| &target.name))),
        })
    }

    /// Only the finding's reason and object, for a repair whose attempts write different objects.
    pub fn ignoring_writes(finding: &Finding) -> Self {
        Self(hash((finding.reason.name, &finding.object.uid)))
    }

    /// Makes it a new repair whenever `value` differs.
    pub fn and(self, value: impl Hash) -> Self {
        Self(hash((self.0, value)))
    }

    /// Makes it a new repair whenever the finding's patches set other values. Timestamps do not count.
    pub fn and_values(self, finding: &Finding) -> Self {
        const TIMESTAMP: &str = "lastTransitionTime";
        let patches = finding.writes().filter_map(|action| match action {
            Action::Patch(patch) | Action::ApplyAs { patch, .. } => Some(patch),
            _ => None,
        });
        let mut key = self;
        for operation in patches.flat_map(|patch| patch.ops()) {
            let PatchOperation::Add(add) = operation else { continue };
            key = match &add.value {
                _ if add.path.as_str().ends_with(TIMESTAMP) => key,
                Value::Object(fields) => fields.iter().filter(|(name, _)| *name != TIMESTAMP).fold(key, Self::and),
                value => key.and(value),
            };
        }
        key
    }
}
