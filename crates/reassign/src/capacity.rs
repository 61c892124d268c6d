//! How much of a node is in use or assigned.

use batchguard_core::{
    Key, Str, World,
    model::{Pod, Quantity, Resources},
};

use crate::record::{Node, Workload};

/// Whose use of a node counts.
#[derive(Clone, Copy, PartialEq)]
pub enum Users {
    /// All that take room now, even if they are on their way out.
    Present,
    /// Assignments and other pods that are there to stay.
    Staying,
    /// Only such assignments.
    StayingAssignments,
}

/// Calls `charge` with what each admitted assignment and each other pod takes of `node`.
fn each_use(node: &Node, world: &World, users: Users, mut charge: impl FnMut(&str, i128)) {
    let counts = |pod: &Pod| {
        if users == Users::Present { !pod.is_terminal() } else { users == Users::Staying && pod.is_active() }
    };
    let mut add = |resources: &Resources, count: u32| {
        resources.iter().for_each(|(name, amount)| charge(name, amount.nanos().saturating_mul(count.into())))
    };
    let assigned: Vec<&Workload> =
        node.host().into_iter().flat_map(|host| Workload::assigned_to(host, world)).collect();
    let counted = assigned.iter().filter(|workload| users == Users::Present || !workload.is_leaving(world));
    if let Some(host) = node.host() {
        for placement in counted.flat_map(|workload| &workload.placements) {
            placement.per_pod.iter().for_each(|per_pod| add(per_pod, placement.count_on(host)));
        }
    }
    // A pod of one of those Workloads has already been charged through its assignment.
    let covered = |pod: &Pod| assigned.iter().any(|workload| workload.includes(pod));
    let mut others = 0;
    for pod in world.by::<Pod>(Key::Node(node.meta.id.name.clone())).filter(|pod| counts(pod) && !covered(pod)) {
        pod.demand.iter().for_each(|demand| add(&demand.requests, 1));
        others += Quantity::ONE.nanos();
    }
    charge("pods", others);
}

/// What is left of each of `resources`, in billionths.
pub fn free(node: &Node, resources: &[&Str], world: &World) -> Vec<i128> {
    let mut free: Vec<_> =
        resources.iter().map(|name| node.state.allocatable.get(name).unwrap_or_default().nanos()).collect();
    each_use(node, world, Users::Present, |name, amount| {
        if let Some((left, _)) = free.iter_mut().zip(resources).find(|(_, resource)| **resource == name) {
            *left = left.saturating_sub(amount);
        }
    });
    free
}

/// The resources of which `node` is promised more than it has.
pub fn over_committed<'a>(node: &'a Node, world: &World, users: Users) -> Vec<&'a Str> {
    let mut left: Vec<_> = node.state.allocatable.iter().map(|(name, amount)| (name, amount.nanos())).collect();
    each_use(node, world, users, |name, amount| {
        if let Some((_, left)) = left.iter_mut().find(|(resource, _)| *resource == name) {
            *left = left.saturating_sub(amount);
        }
    });
    left.into_iter().filter(|(_, left)| *left < 0).map(|(name, _)| name).collect()
}
