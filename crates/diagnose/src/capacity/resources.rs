//! Puts each unit of each resource on the nodes into one of four states.

use std::collections::BTreeMap;

use batchguard_cluster::{ContainerTrouble, Node, Phase, Pod, Trouble, World};
use batchguard_core::{Quantity, Resources, Stall, Str, is_device};
use serde::{Serialize, Serializer, ser::SerializeMap};

use crate::{
    fit::taken_by,
    problem::{idle::idle_since, leftover::outlives_its_job},
};

#[derive(Default)]
pub enum Grouping {
    #[default]
    None,
    ByLabel(String),
    ByNode,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ResourceUse {
    pub name: Str,
    pub total: Quantity,
    pub running: Quantity,
    pub held: Quantity,
    pub unavailable: Quantity,
    pub free: Quantity,
    pub largest_free: Quantity,
}

#[derive(Serialize)]
pub struct NodeGroup {
    /// A node's name, or the value of a label. It is empty for the nodes that lack the label.
    pub name: Str,
    pub nodes: usize,
    pub resources: Vec<ResourceUse>,
}

#[derive(Serialize)]
pub struct NamespaceUse {
    pub name: Str,
    pub running: Resources,
    pub held: Resources,
}

impl ResourceUse {
    /// A node can be charged for more than it offers, as when a device has failed. Only what it offers counts.
    fn of_one_node(name: &Str, total: Quantity, [running, held]: [i128; 2], is_usable: bool) -> Self {
        let running = running.clamp(0, total.nanos().max(0));
        let held = held.clamp(0, total.nanos().max(0) - running);
        let left = total.nanos() - running - held;
        let [running, held, unavailable, free] =
            [running, held, if is_usable { 0 } else { left }, if is_usable { left } else { 0 }]
                .map(Quantity::from_nanos);
        Self { name: name.clone(), total, running, held, unavailable, free, largest_free: free }
    }

    fn add(&mut self, other: &Self) {
        let sum = |a: Quantity, b: Quantity| Quantity::from_nanos(a.nanos().saturating_add(b.nanos()));
        *self = Self {
            name: other.name.clone(),
            total: sum(self.total, other.total),
            running: sum(self.running, other.running),
            held: sum(self.held, other.held),
            unavailable: sum(self.unavailable, other.unavailable),
            free: sum(self.free, other.free),
            largest_free: self.largest_free.max(other.largest_free),
        };
    }

    pub fn states(&self) -> [(&'static str, Quantity); 4] {
        [("running", self.running), ("held", self.held), ("unavailable", self.unavailable), ("free", self.free)]
    }
}

impl Serialize for ResourceUse {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut map = to.serialize_map(None)?;
        map.serialize_entry("name", &self.name)?;
        for (key, amount) in
            [("total", self.total)].into_iter().chain(self.states()).chain([("largestFree", self.largest_free)])
        {
            map.serialize_entry(key, &amount.plainly(&self.name))?;
        }
        map.end()
    }
}

/// Whether a pod that has a node does no work: its job has ended, or it cannot start, or it cannot go.
pub(crate) fn is_held(pod: &Pod, stall: Stall, world: &World) -> bool {
    let is_initialising = matches!(pod.status.trouble, Some(Trouble { state: ContainerTrouble::StillRuns(_), .. }));
    idle_since(pod, stall.now(), world).is_some()
        || pod.meta.deleted().is_some_and(|deadline| deadline < stall.now())
        || (pod.phase == Phase::Pending && !is_initialising && stall.has_passed(pod.last_change()))
        || outlives_its_job(pod, world)
}

/// What these pods take: those that work, and those that do not.
fn split<'a>(pods: impl Iterator<Item = &'a Pod>, stall: Stall, world: &World) -> [Resources; 2] {
    let is_unreachable = |pod: &Pod| {
        pod.node.as_ref().and_then(|name| Node::named(name, world)).is_some_and(|it| it.state.is_unreachable)
    };
    let (held, running): (Vec<_>, Vec<_>) =
        pods.filter(|pod| pod.is_placed()).partition(|pod| is_unreachable(pod) || is_held(pod, stall, world));
    [running, held].map(taken_by)
}

pub(crate) fn of_node(node: &Node, stall: Stall, world: &World) -> Vec<ResourceUse> {
    let taken = split(Pod::on_node(&node.meta.id.name, world), stall, world);
    let offered = node.state.allocatable.iter().filter(|(_, total)| total.nanos() > 0);
    offered
        .map(|(name, total)| {
            ResourceUse::of_one_node(name, total, taken.each_ref().map(|it| it.nanos(name)), node.is_usable())
        })
        .collect()
}

/// Accelerators come first, and then cpu and memory.
pub(super) fn on_nodes(grouping: &Grouping, stall: Stall, world: &World) -> (Vec<ResourceUse>, Vec<NodeGroup>) {
    type Totals = BTreeMap<(bool, bool, Str), ResourceUse>;
    let (mut all, mut groups) = (Totals::new(), BTreeMap::<Str, (usize, Totals)>::new());
    for node in world.all::<Node>() {
        let mut group = match grouping {
            Grouping::None => None,
            Grouping::ByLabel(label) => {
                Some(groups.entry(node.meta.labels.get(label).cloned().unwrap_or_default()).or_default())
            }
            Grouping::ByNode => Some(groups.entry(node.meta.id.name.clone()).or_default()),
        };
        group.iter_mut().for_each(|(nodes, _)| *nodes += 1);
        for used in of_node(node, stall, world) {
            let key = (!is_device(&used.name), !matches!(&*used.name, "cpu" | "memory"), used.name.clone());
            group
                .iter_mut()
                .map(|(_, totals)| totals)
                .chain([&mut all])
                .for_each(|totals| totals.entry(key.clone()).or_default().add(&used));
        }
    }
    let group = |(name, (nodes, totals)): (Str, (usize, Totals))| NodeGroup {
        name,
        nodes,
        resources: totals.into_values().collect(),
    };
    (all.into_values().collect(), groups.into_iter().map(group).collect())
}

pub(super) fn by_namespace(
    is_home: impl Fn(&str) -> bool,
    is_wanted: impl Fn(&str) -> bool,
    stall: Stall,
    world: &World,
) -> Vec<NamespaceUse> {
    let mut pods = BTreeMap::<_, Vec<&Pod>>::new();
    world
        .all::<Pod>()
        .filter(|pod| is_home(&pod.meta.id.namespace))
        .for_each(|pod| pods.entry(&pod.meta.id.namespace).or_default().push(pod));
    let of = |(name, pods): (&Str, Vec<&Pod>)| {
        let [running, held] = split(pods.into_iter(), stall, world).map(|it| it.only(&is_wanted));
        NamespaceUse { name: name.clone(), running, held }
    };
    pods.into_iter().map(of).collect()
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn the_four_states_add_up_to_the_total(
            nodes in vec((0..20_i128, -2..25_i128, -2..25_i128, any::<bool>()), 0..8),
        ) {
            let mut all = ResourceUse::default();
            for (total, running, held, is_usable) in &nodes {
                let total = Quantity::from_nanos(*total);
                all.add(&ResourceUse::of_one_node(&"gpu".into(), total, [*running, *held], *is_usable));
            }
            prop_assert_eq!(all.total.nanos(), nodes.iter().map(|node| node.0).sum::<i128>());
            prop_assert_eq!(all.states().iter().map(|(_, amount)| amount.nanos()).sum::<i128>(), all.total.nanos());
            prop_assert!(all.largest_free <= all.free);
        }
    }
}
