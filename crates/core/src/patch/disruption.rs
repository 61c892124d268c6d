//! The patch that fails a pod through no fault of its own.

use jiff::Timestamp;
use serde::Serialize;

use super::Patch;
use crate::model::{Pod, pod::Phase, time::whole_seconds};

/// Tells a Job's `podFailurePolicy` that the pod is not to blame.
const DISRUPTION: &str = "DisruptionTarget";

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PodCondition<'a> {
    r#type: &'a str,
    status: &'a str,
    reason: &'a str,
    message: &'a str,
    last_transition_time: Timestamp,
}

impl Patch {
    /// Gives a pod the phase `Failed` and the condition `DisruptionTarget`, unless anything in it has changed.
    pub fn disrupt(pod: &Pod, reason: &str, message: &str, now: Timestamp) -> Self {
        let condition = PodCondition {
            r#type: DISRUPTION,
            status: "True",
            reason,
            message,
            last_transition_time: whole_seconds(now),
        };
        let patch = Self::on_status(&pod.meta)
            .require_version(&pod.meta)
            .set(&["status", "phase"], Phase::Failed)
            .set(&["status", "reason"], reason);
        patch.condition(&pod.meta, &mut pod.conditions.to_vec(), DISRUPTION, Some(condition))
    }
}
