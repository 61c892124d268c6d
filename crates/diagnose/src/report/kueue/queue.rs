//! A Workload that waits for a queue which does not exist.

use batchguard_cluster::{
    State, World,
    kueue::{CLUSTER_QUEUE, ClusterQueue, LOCAL_QUEUE, LocalQueue, Workload},
};
use batchguard_core::{Check, Finding, LONGEST_NAME, Related, Str, clip, nearest_name};

use super::reason;

pub fn missing(workload: &Workload, name: &Str, world: &World) -> Option<Finding> {
    let (meta, namespace, cluster) = (&workload.meta, &workload.meta.id.namespace, &Str::new());
    let (kind, scope, name, nearest, advice) = match world.named::<LocalQueue>(namespace, name) {
        None => {
            let others = world.all::<LocalQueue>().map(|queue| &queue.meta.id).filter(|id| id.namespace == *namespace);
            let advice = "Create that LocalQueue, or correct the label kueue.x-k8s.io/queue-name on its job.";
            (&LOCAL_QUEUE, namespace, name, nearest_name(name, others.map(|id| &id.name)), advice)
        }
        Some(LocalQueue { cluster_queue: name, .. }) if world.named::<ClusterQueue>(cluster, name).is_none() => {
            let others = world.all::<ClusterQueue>().map(|ClusterQueue { meta, .. }| &meta.id.name);
            let advice = "Create that ClusterQueue, or create its LocalQueue again with another.";
            (&CLUSTER_QUEUE, cluster, name, nearest_name(name, others), advice)
        }
        Some(_) => return None,
    };
    if *world.state(kind) == State::Absent {
        return None;
    }
    let message = format!(
        "Its {} {:?} does not exist, so Kueue will never admit it.{nearest}",
        kind.kind,
        clip(name, LONGEST_NAME)
    );
    let finding =
        reason::WorkloadQueueNotFound.stuck(meta, message).then(Check::vacant(world.served(kind), scope, name));
    let owners = meta.owners.iter().take(100).map(|owner| Related::owner(owner, namespace));
    Some(finding.related(owners).advice(advice).cause(kind.describe(scope, name)))
}
