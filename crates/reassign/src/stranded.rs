//! Pods that Kueue pinned to a node which their assignment no longer names. They can never be
//! scheduled, so they are failed and their owner makes new ones.

use batchguard_core::{
    Check, Context, Finding, Patch,
    model::{pod::Phase, time::whole_seconds},
};
use serde::Serialize;

use crate::{reason, record::Workload};

/// Tells a Job's `podFailurePolicy` that the pod is not to blame.
const DISRUPTION: &str = "DisruptionTarget";
const REASON: &str = "NodeReplaced";

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PodCondition<'a> {
    r#type: &'a str,
    status: &'a str,
    reason: &'a str,
    message: &'a str,
    last_transition_time: batchguard_core::Timestamp,
}

pub fn find(workload: &Workload, cx: Context<'_>) -> Vec<Finding> {
    let waiting = workload.pods(cx.world).into_iter().filter(|pod| pod.node.is_none() && pod.is_active() && !pod.gated);
    let stranded = waiting.filter_map(|pod| {
        let (host, placement) = (pod.pinned_to.as_ref()?, workload.placement_of(pod)?);
        (placement.count_on(host) == 0).then_some((pod, host))
    });
    let fail = stranded.map(|(pod, host)| {
        let message =
            format!("It is pinned to {host}, which {} no longer has, and was never scheduled.", workload.meta.id);
        let condition = PodCondition {
            r#type: DISRUPTION,
            status: "True",
            reason: REASON,
            message: &message,
            last_transition_time: whole_seconds(cx.now),
        };
        let patch = Patch::on_status(&pod.meta)
            .require_version(&pod.meta)
            .set(&["status", "phase"], Phase::Failed)
            .set(&["status", "reason"], REASON);
        let patch = patch.condition(&pod.meta, &mut pod.conditions.to_vec(), DISRUPTION, Some(condition));
        // The pod may be newer than our view of the assignment.
        reason::PodStranded.warning(&pod.meta, &message).then(Check::unchanged(&workload.meta)).then(patch)
    });
    fail.take(64).collect()
}
