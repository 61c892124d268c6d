//! An assignment that names other nodes than those where the pods are.

use batchguard_cluster::{
    Node, World,
    kueue::{HostCount, Workload},
};
use batchguard_core::{Check, Finding, some_of};

use crate::{reason, write::Edit};

pub fn find(workload: &Workload, world: &World) -> Option<Finding> {
    let single = workload.only_pod().is_some();
    let assigned: std::collections::HashSet<_> = workload.hosts().collect();
    // A single pod still occupies its node while it drains. In any other Workload a terminating pod is
    // being replaced, so its old node is no sign of drift.
    let occupying = workload.pods(world).into_iter().filter(|pod| {
        if single { !pod.is_terminal() } else { pod.is_active() && workload.placement_of(pod).is_some() }
    });
    let placed = occupying.filter_map(|pod| {
        let node = Node::named(pod.node.as_ref()?, world)?;
        Some((pod, node, node.host()?))
    });
    let mut misplaced: Vec<_> =
        placed.filter(|(_, node, host)| !assigned.contains(host) && (single || node.is_ready())).collect();
    misplaced.sort_by_key(|(pod, ..)| &pod.meta.id.name);
    let (pod, node, host) = *misplaced.first()?;
    let places = some_of(misplaced.iter().map(|(pod, _, host)| format!("{} is on {host}", pod.meta.id.name)));
    let drift = |outlook: &str| {
        reason::AssignmentDrift
            .fault(&workload.meta, format!("It is assigned to {}, but {places}.{outlook}", some_of(workload.hosts())))
    };
    let ([placement], true) = (workload.placements.as_slice(), single) else {
        return Some(drift(" Kueue counts the wrong nodes until those pods are deleted."));
    };
    // On a node that is still unhealthy, an older Kueue would mark it again and might evict the pod.
    let marked = !workload.marks.is_empty() || workload.is_marked_by_annotation();
    if marked || !placement.set.terms(world).is_ok_and(|terms| terms.may_stay_on(node)) {
        return Some(drift(
            " It is restored once that node is Ready, tolerated and of its flavor, and no node is marked unhealthy.",
        ));
    }
    let restore = Edit::of(workload).assign(placement, &[HostCount { host: host.clone(), count: 1 }]);
    Some(drift("").then(Check::unchanged(&pod.meta)).then(Check::unchanged(&node.meta)).then_all(restore.into_action()))
}
