//! Pods that Kueue pinned to a node which their assignment no longer names. They can never be
//! scheduled, so they are failed and their owner makes new ones.

use batchguard_cluster::{Context, kueue::Workload};
use batchguard_core::{Check, Finding};

use crate::reason;

pub fn find(workload: &Workload, cx: Context<'_>) -> Vec<Finding> {
    let waiting =
        workload.pods(cx.world).into_iter().filter(|pod| pod.node.is_none() && pod.is_active() && !pod.is_gated());
    let stranded = waiting.filter_map(|pod| {
        let (host, placement) = (pod.pinned_to()?, workload.placement_of(pod)?);
        (placement.count_on(host) == 0).then_some((pod, host))
    });
    let fail = stranded.map(|(pod, host)| {
        let message =
            format!("It is pinned to {host}, which {} no longer has, and was never scheduled.", workload.meta.id);
        let patch = pod.disrupt("NodeReplaced", &message, cx.now);
        // The pod may be newer than our view of the assignment.
        reason::PodStranded.warning(&pod.meta, &message).then(Check::unchanged(&workload.meta)).then(patch)
    });
    fail.take(64).collect()
}
