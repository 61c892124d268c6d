//! What plans need to know about all nodes, kept up to date from one change to the next.

use std::collections::{BTreeSet, HashMap, HashSet};

use batchguard_core::{Change, Str, Timestamp, Uid, World, cache::Summary, model::Pod};

use crate::{
    capacity::{self, Free},
    record::{Node, Workload},
};

#[derive(Default)]
pub struct NodeSummary {
    /// For every node.
    pub free: HashMap<Uid, Free>,
    pub not_ready: usize,
    /// The nodes that are Ready again, by the time at which they became so.
    pub recovered: BTreeSet<(Timestamp, Uid)>,
    /// Grows with each change that may give a waiting Workload somewhere to go.
    pub version: u64,
}

impl NodeSummary {
    fn refresh(&mut self, node: &Node, world: &World) {
        let free = capacity::free(node, world);
        let has_grown = self.free.get(&node.meta.id.uid).is_none_or(|before| free.exceeds(before));
        self.version += u64::from(has_grown);
        self.free.insert(node.meta.id.uid.clone(), free);
    }

    fn update_node(&mut self, before: Option<&Node>, after: Option<&Node>, world: &World) {
        let recovery = |node: &Node| {
            let has_recovered = node.is_ready() && node.state.ready_changed > node.meta.created();
            has_recovered.then(|| (node.state.ready_changed, node.meta.id.uid.clone()))
        };
        self.version += 1;
        if let Some(node) = before {
            self.free.remove(&node.meta.id.uid);
            self.not_ready -= usize::from(!node.is_ready());
            recovery(node).inspect(|entry| _ = self.recovered.remove(entry));
        }
        if let Some(node) = after {
            self.refresh(node, world);
            self.not_ready += usize::from(!node.is_ready());
            self.recovered.extend(recovery(node));
        }
    }
}

impl Summary for NodeSummary {
    fn update(&mut self, change: Change<'_>, world: &World) {
        if change.differing(|node: &Node| (&node.meta.labels, &node.state)).next().is_some() {
            self.update_node(change.before(), change.after(), world);
        }
        let pods = change.differing(|pod: &Pod| (&pod.node, pod.is_terminal(), &pod.demand, pod.workload_name()));
        for node in pods.filter_map(|pod| Node::named(pod.node.as_ref()?, world)) {
            self.refresh(node, world);
        }
        let workloads = change.differing(|workload: &Workload| {
            (&workload.placements, workload.holds_capacity(), &workload.meta.owners, &workload.meta.annotations)
        });
        let hosts: HashSet<&Str> = workloads.flat_map(Workload::hosts).collect();
        for node in hosts.into_iter().flat_map(|host| Node::all_at(host, world)) {
            self.refresh(node, world);
        }
    }
}
