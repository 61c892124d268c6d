//! Reports Workloads that hold quota and run nothing, or that wait for a queue which does not exist.

mod gated;
pub mod idle;
mod queue;
pub mod reason;

use batchguard_cluster::{
    Change, Owner, Pod, World,
    kueue::{ClusterQueue, LocalQueue, WAITING_BY_QUEUE, Workload, pods},
};
use batchguard_core::{Plan, Stall};

pub fn stalled_workload(workload: &Workload, stall: Stall, world: &World) -> Plan {
    if let Some(name) = workload.waits_in().filter(|_| workload.parent().is_none()) {
        return queue::missing(workload, name, world).into();
    }
    // No pod is due while an admission check is pending, or where another cluster runs the Workload.
    let expects_pods = (workload.is("Admitted") || workload.is("Evicted")) && !workload.remote;
    let Some(quota) = workload.quota.as_deref().filter(|_| expects_pods && workload.holds_capacity()) else {
        return Plan::default();
    };
    match pods::of(workload, world).any(|pod| !pod.is_terminal()) {
        true => gated::assess(workload, quota, stall, world),
        false => idle::assess(workload, quota, stall, world),
    }
}

/// The Workloads for which a change may begin or end a stall, apart from their own changes.
pub fn affected_workloads<'a>(change: Change<'a>, world: &'a World) -> Vec<&'a Workload> {
    let pods = change
        .differing(|pod: &Pod| (pod.is_terminal(), pod.meta.is_terminating(), &pod.shape.gates, pod.workload_name()));
    let mut workloads: Vec<_> = pods.flat_map(|pod| pods::workloads_of(pod, world)).collect();
    workloads.extend(
        change
            .differing(|_: &Owner| ())
            .flat_map(|job| pods::owned_by(&job.meta.id.namespace, &job.meta.id.uid, world)),
    );
    let mut queues: Vec<_> = change.differing(|queue: &LocalQueue| &queue.cluster_queue).collect();
    for ClusterQueue { meta, .. } in change.differing(|_: &ClusterQueue| ()).filter(|_| !change.is_replay) {
        queues.extend(world.all::<LocalQueue>().filter(|queue| queue.cluster_queue == meta.id.name));
    }
    for LocalQueue { meta, .. } in queues {
        workloads.extend(world.lookup(&WAITING_BY_QUEUE, &meta.id.namespace, &meta.id.name));
    }
    workloads
}
