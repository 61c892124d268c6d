//! Reports Workloads that hold quota and run nothing, or that wait for a queue which does not exist.

mod gated;
pub mod idle;
pub mod pods;
mod queue;

use batchguard_core::{
    Change, Plan, World, metadata_record,
    model::{Pod, kinds},
    plan::Stall,
};
pub use pods::{BY_POD_GROUP, ORPHANED, UNATTRIBUTED};

use crate::record::{ClusterQueue, GatedPod, LocalQueue, WAITING_BY_QUEUE, Workload};

metadata_record!(Job, kinds::JOB);

pub fn assess(workload: &Workload, stall: Stall, world: &World) -> Plan {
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
pub fn affected<'a>(change: Change<'a>, world: &'a World) -> Vec<&'a Workload> {
    let pods =
        change.differing(|pod: &Pod| (pod.is_terminal(), pod.meta.is_terminating(), pod.gated, pod.workload_name()));
    let regated = change.differing(|pod: &GatedPod| &pod.kueue_gate).filter_map(|pod| world.get(&pod.meta.id.uid));
    let mut workloads: Vec<_> = pods.chain(regated).flat_map(|pod| pods::workloads_of(pod, world)).collect();
    workloads.extend(
        change.differing(|_: &Job| ()).flat_map(|Job(job)| pods::owned_by(&job.id.namespace, &job.id.uid, world)),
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
