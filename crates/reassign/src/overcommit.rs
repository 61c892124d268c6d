//! Reports a node that is promised more than it has.

use batchguard_cluster::{Node, World, kueue::Workload};
use batchguard_core::{Plan, some_of};

use crate::{
    capacity::{self, Users},
    reason,
};

pub fn plan(node: &Node, world: &World) -> Plan {
    let workloads: Vec<&Workload> =
        node.host().into_iter().flat_map(|host| Workload::assigned_to(host, world)).collect();
    let short = if workloads.is_empty() { Vec::new() } else { capacity::over_committed(node, world, Users::Staying) };
    if short.is_empty() {
        return Plan::idle("WithinCapacity", "Kueue has not promised more of it than it has");
    }
    let pods = workloads.iter().flat_map(|workload| workload.pods(world));
    let pending = pods.filter(|pod| pod.is_active() && pod.node.is_none() && pod.pinned_to() == node.host());
    let mut pending: Vec<_> = pending.map(|pod| format!("{}/{}", pod.meta.id.namespace, pod.meta.id.name)).collect();
    pending.sort();
    let waiting = if pending.is_empty() {
        "No pod waits for it yet.".into()
    } else {
        format!("Pending on it: {}.", some_of(pending))
    };
    let fix = "Delete a pending pod that is its Workload's only one and create it again; \
        for any other, set its Workload's spec.active to false and back.";
    reason::NodeOverAdmitted
        .fault(&node.meta, format!("It is promised more {} than it has. {waiting} {fix}", some_of(short)))
        .into()
}
