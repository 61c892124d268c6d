//! What a deleted pod waits for, and what waits for it.

use batchguard_cluster::{
    Lease, Namespace, Pod, Record, World,
    kueue::{CLUSTER_QUEUE, Workload},
};
use batchguard_core::{Holding, Related, Stall, Str, some_of};

/// The kubelet has finished with a terminal pod that only a finalizer still holds.
pub(super) fn needs_its_kubelet(pod: &Pod) -> bool {
    pod.node.is_some() && (!pod.is_terminal() || pod.meta.finalizers.is_empty())
}

/// Whether a node's Lease has been renewed within the stall time.
pub(super) fn was_heard(node: &Str, stall: Stall, world: &World) -> bool {
    Lease::of_node(node, world).is_some_and(|lease| !stall.has_passed(lease.last_renewal()))
}

pub(super) fn workload_of<'a>(pod: &Pod, world: &'a World) -> Option<&'a Workload> {
    let by_name =
        pod.workload_name().or(pod.pod_group_workload()).and_then(|name| world.named(&pod.meta.id.namespace, name));
    let owners = [Some(&pod.meta.id.uid), pod.meta.controller().map(|owner| &owner.uid)].into_iter().flatten();
    let mut owned = owners.flat_map(|uid| Workload::owned_by(&pod.meta.id.namespace, uid, world));
    by_name.or_else(|| owned.next())
}

/// The objects that cannot go on until the pod is gone. A ReplicaSet does not wait, so it is not among them.
pub(super) fn waiters(pod: &Pod, world: &World) -> Vec<Related> {
    let namespace = &pod.meta.id.namespace;
    let owner =
        pod.meta.controller().filter(|owner| owner.kind != "ReplicaSet").map(|owner| Related::owner(owner, namespace));
    let workload = workload_of(pod, world).map(|workload| (&workload.meta.id).into());
    let ending =
        world.named::<Namespace>(&Str::new(), namespace).map(Record::meta).filter(|meta| meta.is_terminating());
    [owner, workload, ending.map(|meta| (&meta.id).into())].into_iter().flatten().collect()
}

pub(super) fn who_waits(waiters: &[Related]) -> String {
    match some_of(waiters.iter().map(|waiter| format!("{} {}", waiter.kind, waiter.name))) {
        list if list.is_empty() => list,
        list => format!(" Waiting for that: {list}."),
    }
}

/// The requests of the pods for which Kueue still reserves quota.
pub fn held_quota(pods: &[&Pod], world: &World) -> Option<Holding> {
    let charged: Vec<_> = pods
        .iter()
        .filter_map(|pod| {
            Some((&workload_of(pod, world).filter(|it| !it.is("Finished"))?.quota.as_ref()?.cluster_queue, pod))
        })
        .collect();
    let queue = charged.first()?.0;
    let queue = if charged.iter().all(|(other, _)| *other == queue) { queue.clone() } else { Str::new() };
    Holding::new(CLUSTER_QUEUE.kind, &queue, charged.iter().flat_map(|(_, pod)| pod.requests()))
}
