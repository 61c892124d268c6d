//! Workloads that have been evicted.

use batchguard_cluster::{Context, kueue::Workload};
use batchguard_core::{Plan, Severity};

use crate::{reason, settings::Policy, write::Edit};

pub fn plan(policy: &Policy, workload: &Workload, cx: Context<'_>) -> Plan {
    let (meta, pods) = (&workload.meta, workload.pods(cx.world));
    // Kueue requeues at once for these reasons, and would admit it again for a pod that is going.
    let eviction =
        workload.condition("Evicted").filter(|evicted| matches!(evicted.reason.as_str(), "Preempted" | "NodeFailures"));
    let parked = workload.condition("Requeued").is_some_and(|requeued| requeued.status == "False");
    let dying = policy.pins(workload) && pods.iter().any(|pod| !pod.is_active());
    let park = eviction.filter(|_| dying && !parked).map(|evicted| {
        let edit = Edit::of(workload).condition("Requeued", false, &evicted.reason, &evicted.message, cx.now);
        let message = format!(
            "It was evicted ({}) and its only pod is ending, so it must not be admitted again.",
            evicted.reason
        );
        reason::PodOwnedEvicted
            .due(meta, message)
            .event(Severity::Normal)
            .since(evicted.since())
            .then_all(edit.into_action())
    });
    Plan::idle("Evicted", "it was evicted, and the rest is Kueue's").and(park)
}
