//! One gang against the nodes: which nodes each of its constraints allows, and whether it fits on those.

use std::collections::{HashMap, HashSet};

use batchguard_cluster::{HostPort, Node, Pod, PodSet, PodTerm, Pods, Shape, Taint};
use batchguard_core::{Quantity, Resources, Str, StringMap, is_device};

use super::{
    nodes::{Level, Nodes},
    packing::{Domains, Item, Packing, room},
};

/// What keeps a pod set from a node, besides its size.
#[derive(Clone, Copy, PartialEq)]
pub enum Constraint<'a> {
    Name(&'a Str),
    Label(&'a Str, &'a Str),
    /// One that its queue adds.
    AddedLabel(&'a Str, &'a Str),
    Affinity,
    Taints,
    Health,
}

impl<'a> Constraint<'a> {
    /// Those by which a pod set picks its nodes.
    pub fn selecting(set: &'a PodSet) -> impl Iterator<Item = Self> {
        let own = set.shape.node_selector.iter().map(|(key, value)| Self::Label(key, value));
        let added = set.added_labels.iter().flat_map(StringMap::iter).map(|(key, value)| Self::AddedLabel(key, value));
        set.node
            .iter()
            .map(Self::Name)
            .chain(own)
            .chain(added)
            .chain(set.shape.node_terms.iter().map(|_| Self::Affinity))
    }

    pub fn allows(self, set: &PodSet, node: &Node, level: Level<'_>) -> bool {
        match self {
            Self::Name(name) => node.meta.id.name == *name,
            Self::Label(key, value) | Self::AddedLabel(key, value) => node.meta.labels.get(key) == Some(value),
            Self::Affinity => set.shape.has_affinity_for(&node.meta),
            Self::Taints => lasting_taint(set, node, level).is_none(),
            Self::Health => level.is_mended() || ailment(set, node).is_none(),
        }
    }
}

/// A taint that someone has set on purpose, and that keeps the pods away.
pub fn lasting_taint<'n>(set: &PodSet, node: &'n Node, level: Level<'_>) -> Option<&'n Taint> {
    let may_be_tolerated =
        |taint: &Taint| !set.exists && matches!(level, Level::Mended(gained) if gained.contains(&taint));
    // A pod that names its node passes no scheduler.
    node.state
        .taints
        .iter()
        .find(|it| set.node.is_none() && !it.is_passing() && !set.tolerates(it) && !may_be_tolerated(it))
}

/// What is wrong with a node, if that keeps the pods away.
pub fn ailment(set: &PodSet, node: &Node) -> Option<String> {
    match node.state.taints.iter().find(|taint| taint.is_passing() && !set.tolerates(taint)) {
        _ if node.state.ready == Some(false) => Some("not Ready".into()),
        _ if set.node.is_some() => None,
        _ if node.state.cordoned && !set.tolerates(&Taint::cordon()) => Some("cordoned".into()),
        taint => taint.map(|taint| format!("tainted {taint}")),
    }
}

/// What only one pod can have on a node, or in a domain.
#[derive(Clone, Copy, PartialEq)]
enum Slot<'a> {
    Port(&'a HostPort),
    Apart(&'a PodTerm),
}

pub struct Trial<'a, 'w> {
    pub gang: &'a Pods,
    pub nodes: &'a Nodes<'w>,
    pub level: Level<'a>,
    /// The dimensions of `packing`, with devices first.
    pub resources: Vec<Str>,
    pub packing: Packing,
}

impl<'a, 'w> Trial<'a, 'w> {
    pub fn new(gang: &'a Pods, namespace: &Str, nodes: &'a Nodes<'w>, level: Level<'a>) -> Self {
        let asked = Resources::sum(gang.sets.iter().flat_map(|set| set.demand.requests.iter()));
        let counted = asked.only(|name| name != "pods" && !nodes.is_waived(name));
        let mut resources: Vec<_> = counted.iter().map(|(name, _)| name.clone()).chain(["pods".into()]).collect();
        resources.sort_by_key(|name| !is_device(name));
        let (mut slots, mut items) = (Vec::new(), Vec::new());
        for set in &gang.sets {
            let apart = set.repels_itself.iter().filter_map(|at| set.shape.repels.get(*at)).map(Slot::Apart);
            let position = |slot| {
                slots.iter().position(|other| *other == slot).unwrap_or_else(|| {
                    slots.push(slot);
                    slots.len() - 1
                })
            };
            let amount =
                |name: &Str| if name == "pods" { Quantity::ONE.nanos() } else { set.demand.requests.nanos(name) };
            items.push(Item {
                size: resources.iter().map(amount).collect(),
                count: set.count,
                min: set.min,
                allowed: allowed(set, namespace, nodes, level),
                slots: set.shape.host_ports.iter().map(Slot::Port).chain(apart).map(position).collect(),
                within: set.within_one.as_ref().filter(|label| !label.is_empty()).map(|label| domains(label, nodes)),
            });
        }
        let domains_of = |slot| match slot {
            Slot::Port(_) => (0..nodes.all().len()).map(Some).collect(),
            Slot::Apart(term) => domains(&term.topology_key, nodes),
        };
        let (bins, slots) = (nodes.free(&resources, level), slots.into_iter().map(domains_of).collect());
        Self {
            gang,
            nodes,
            level,
            resources,
            packing: Packing { items, together: gang.together.unwrap_or(1), bins, slots },
        }
    }

    pub fn sets(&self) -> impl Iterator<Item = (&'a PodSet, &Item)> {
        self.gang.sets.iter().zip(&self.packing.items)
    }

    /// The set that falls short, or else the one that has least room to spare.
    pub fn tightest(&self) -> Option<(&'a PodSet, &Item)> {
        let spare = |item: &Item| self.packing.most(item) * 1000 / u64::from(item.min.max(1));
        self.sets().min_by_key(|(_, item)| (self.packing.most(item) >= item.min.into(), spare(item)))
    }

    /// Each node that an item may use, with what it has left.
    pub fn usable(&self, item: &Item) -> Vec<(&'a Node, &[i128])> {
        let all = self.nodes.all().iter().zip(&*self.packing.bins).zip(&item.allowed);
        all.filter(|(_, is_allowed)| **is_allowed).map(|((node, free), _)| (*node, &free[..])).collect()
    }

    /// The dimension that by itself lets fewest of an item's pods in, with its name and what one pod needs.
    pub fn scarcest(&self, item: &Item) -> Option<(usize, &Str, i128)> {
        let (usable, needs) = (self.usable(item), self.resources.iter().zip(&item.size).enumerate());
        let fitting = |at: usize, size| {
            usable.iter().map(|(_, free)| room(&[size], free.get(at..).unwrap_or_default())).sum::<u64>()
        };
        needs
            .map(|(at, (name, size))| (at, name, *size))
            .filter(|(.., size)| *size > 0)
            .min_by_key(|(at, _, size)| fitting(*at, *size))
    }
}

fn domains(label: &str, nodes: &Nodes<'_>) -> Domains {
    let mut numbers = HashMap::new();
    let number = |node: &&Node| {
        let next = numbers.len();
        node.meta.labels.get(label).map(|value| *numbers.entry(value.clone()).or_insert(next))
    };
    nodes.all().iter().map(number).collect()
}

fn allowed(set: &PodSet, namespace: &Str, nodes: &Nodes<'_>, level: Level<'_>) -> Vec<bool> {
    let constraints: Vec<_> = Constraint::selecting(set).chain([Constraint::Taints, Constraint::Health]).collect();
    let occupied = occupied(set, namespace, nodes, level);
    let is_allowed = |node: &&Node| {
        constraints.iter().all(|constraint| constraint.allows(set, node, level))
            && !occupied.contains(&("", &node.meta.id.name))
            && set.shape.repels.iter().all(|term| {
                node.meta
                    .labels
                    .get(&term.topology_key)
                    .is_none_or(|value| !occupied.contains(&(&term.topology_key, value)))
            })
    };
    nodes.all().iter().map(is_allowed).collect()
}

/// The labels of the domains where other pods are in the way. A node whose port is taken has an empty key.
fn occupied<'a>(
    set: &'a PodSet,
    namespace: &Str,
    nodes: &'a Nodes<'_>,
    level: Level<'_>,
) -> HashSet<(&'a str, &'a Str)> {
    let (mut occupied, Shape { host_ports, repels, .. }) = (HashSet::new(), &*set.shape);
    let is_there = |pod: &&Pod| match level {
        Level::Now(ended) => !ended.contains(&pod.meta.id.uid),
        _ => pod.is_daemon(),
    };
    for node in nodes.all().iter().filter(|_| !(level.is_mended() || host_ports.is_empty() && repels.is_empty())) {
        for pod in nodes.pods_on(node).filter(is_there) {
            occupied.extend(
                pod.shape.host_ports.iter().any(|port| host_ports.contains(port)).then_some(("", &node.meta.id.name)),
            );
            let terms =
                repels.iter().filter(|term| pod.meta.id.namespace == *namespace && term.covers(&pod.meta.labels));
            occupied.extend(
                terms.filter_map(|term| Some((&*term.topology_key, node.meta.labels.get(&term.topology_key)?))),
            );
        }
    }
    occupied
}
