//! How much of a node is in use or assigned.

use batchguard_cluster::{Node, Pod, World, kueue::Workload};
use batchguard_core::{Quantity, Resources, Str};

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
    for pod in Pod::on_node(&node.meta.id.name, world).filter(|pod| counts(pod) && !covered(pod)) {
        pod.shape.demand.iter().for_each(|demand| add(&demand.requests, 1));
        others += Quantity::ONE.nanos();
    }
    charge("pods", others);
}

/// What is left of each resource that a node offers, in billionths. It can be negative.
#[derive(Debug, PartialEq)]
pub struct Free(Vec<(Str, i128)>);

impl Free {
    pub fn of(&self, resource: &str) -> i128 {
        self.0.iter().find(|(name, _)| name == resource).map_or(0, |(_, left)| *left)
    }

    /// Takes a pod's requests, or gives them back if `count` is negative.
    pub fn charge(&mut self, pod: &Pod, count: i128) {
        for (name, left) in &mut self.0 {
            let requested = pod.shape.demand.iter().find_map(|demand| demand.requests.get(name)).unwrap_or_default();
            let place = if name == "pods" { Quantity::ONE } else { Quantity::ZERO };
            *left = left.saturating_sub(count * (requested.nanos() + place.nanos()));
        }
    }

    /// Whether there is more of any resource than in `other`.
    pub fn exceeds(&self, other: &Self) -> bool {
        self.0.iter().any(|(name, left)| *left > other.of(name))
    }
}

/// Whether a pod on `node` counts against its free capacity, and is not already charged through an assignment.
pub fn takes_own_room(pod: &Pod, node: &Node, world: &World) -> bool {
    let mut assigned = node.host().into_iter().flat_map(|host| Workload::assigned_to(host, world));
    !pod.is_terminal() && !assigned.any(|workload| workload.includes(pod))
}

fn left_after<'a>(node: &'a Node, world: &World, users: Users) -> Vec<(&'a Str, i128)> {
    let mut left: Vec<_> = node.state.allocatable.iter().map(|(name, amount)| (name, amount.nanos())).collect();
    each_use(node, world, users, |name, amount| {
        if let Some((_, left)) = left.iter_mut().find(|(resource, _)| *resource == name) {
            *left = left.saturating_sub(amount);
        }
    });
    left
}

/// Adds up one node. Plans read the result from `NodeSummary`.
pub fn free(node: &Node, world: &World) -> Free {
    Free(left_after(node, world, Users::Present).into_iter().map(|(name, left)| (name.clone(), left)).collect())
}

/// The resources of which `node` is promised more than it has.
pub fn over_committed<'a>(node: &'a Node, world: &World, users: Users) -> Vec<&'a Str> {
    left_after(node, world, users).into_iter().filter(|(_, left)| *left < 0).map(|(name, _)| name).collect()
}
