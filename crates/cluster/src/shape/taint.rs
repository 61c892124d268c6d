//! Taints and tolerations.

use std::fmt;

use batchguard_core::Str;
use serde::Deserialize;

#[derive(Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(default)]
pub struct Taint {
    pub key: Str,
    value: Str,
    effect: Str,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Toleration {
    key: Str,
    operator: Str,
    value: Str,
    effect: Str,
    toleration_seconds: Option<i64>,
}

impl Toleration {
    pub fn is_understood(&self) -> bool {
        matches!(self.operator.as_str(), "" | "Equal" | "Exists")
    }

    /// Whether a pod with it may stay on a node with this taint for good.
    pub fn tolerates(&self, taint: &Taint) -> bool {
        self.admits(taint) && (self.toleration_seconds.is_none() || taint.effect != "NoExecute")
    }

    /// Whether the scheduler lets a pod with it onto a node with this taint.
    pub fn admits(&self, taint: &Taint) -> bool {
        let applies =
            (self.effect.is_empty() || self.effect == taint.effect) && (self.key.is_empty() || self.key == taint.key);
        // An operator that we do not know may well tolerate it, and a node must not fail on a guess.
        applies && (!matches!(self.operator.as_str(), "" | "Equal") || self.value == taint.value)
    }
}

impl Taint {
    /// What stands for `spec.unschedulable`.
    pub fn cordon() -> Self {
        Self { key: "node.kubernetes.io/unschedulable".into(), value: Str::new(), effect: "NoSchedule".into() }
    }

    pub fn keeps_pods_away(&self) -> bool {
        self.effect != "PreferNoSchedule"
    }

    /// Whether it follows from the state of a node, and goes when that is mended.
    pub fn is_passing(&self) -> bool {
        ["node.kubernetes.io/", "node.cloudprovider.kubernetes.io/", "ToBeDeletedBy"]
            .iter()
            .any(|it| self.key.starts_with(it))
            || self.key.ends_with("not-ready")
    }
}

impl fmt::Display for Taint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}:{}", self.key, if self.value.is_empty() { "" } else { "=" }, self.value, self.effect)
    }
}
