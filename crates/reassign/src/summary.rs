//! What plans need to know about all nodes, kept up to date from one change to the next.

use std::collections::{BTreeSet, HashMap, HashSet};

use batchguard_cluster::{Change, Node, Pod, Summary, World, kueue::Workload};
use batchguard_core::{Str, Timestamp, Uid};

use crate::capacity::{self, Free};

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

    /// Only the difference is applied, since a user can bind any number of pods to one node.
    fn update_pod(&mut self, before: Option<&Pod>, after: Option<&Pod>, world: &World) {
        for (pod, count) in [(before, -1), (after, 1)] {
            let Some((pod, node)) = pod.and_then(|pod| Some((pod, Node::named(pod.node.as_ref()?, world)?))) else {
                continue;
            };
            if let Some(free) =
                self.free.get_mut(&node.meta.id.uid).filter(|_| capacity::takes_own_room(pod, node, world))
            {
                free.charge(pod, count);
                self.version += u64::from(count < 0);
            }
        }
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
        if change
            .differing(|pod: &Pod| (&pod.node, pod.is_terminal(), &pod.shape.demand, pod.workload_name()))
            .next()
            .is_some()
        {
            self.update_pod(change.before(), change.after(), world);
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

#[cfg(test)]
mod tests {
    use batchguard_cluster::{RawObject, kueue::WORKLOAD};
    use batchguard_core::{NODE, POD};
    use proptest::{prelude::*, test_runner::RngSeed};
    use serde_json::{Value, json};

    use super::*;

    /// One of a few Nodes, pods and Workloads, in one of many states.
    fn object(kind: usize, name: usize, state: usize) -> (&'static batchguard_core::Kind, Value) {
        let (node, cpu, flag) = (format!("object-{}", state % 2), state % 5, state.is_multiple_of(3));
        let template = json!({"nodeName": node, "containers": [{"resources": {"requests": {"cpu": cpu}}}]});
        let assignment = json!({"levels": ["kubernetes.io/hostname"], "domains": [{"values": [node], "count": 2}]});
        let admission = json!({"podSetAssignments": [{"name": "main", "topologyAssignment": assignment}]});
        let (kind, spec, status) = match kind {
            0 => (&NODE, json!({}), json!({"allocatable": {"cpu": 10 + cpu, "pods": 9}})),
            1 => (&POD, template, json!({"phase": if flag { "Failed" } else { "Running" }})),
            _ => {
                let spec = json!({"podSets": [{"name": "main", "template": {"spec": template}}]});
                (&WORKLOAD, spec, json!({"admission": (!flag).then_some(admission)}))
            }
        };
        let metadata = json!({
            "name": format!("object-{name}"),
            "uid": format!("{kind}-{name}-{}", state / 50),
            "labels": {"kubernetes.io/hostname": node},
            "annotations": {"kueue.x-k8s.io/workload": format!("object-{}", state % 7)},
        });
        (kind, json!({"metadata": metadata, "spec": spec, "status": status}))
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 100, ..ProptestConfig::default() })]

        #[test]
        fn free_capacity_equals_the_sum_after_any_changes(
            changes in prop::collection::vec((0..3_usize, 0..3_usize, 0..70_usize), 60),
        ) {
            let (loader, mut world) = crate::empty_cluster();
            for (kind, name, state) in changes {
                let (kind, json) = object(kind, name, state);
                let object: RawObject = serde_json::from_str(&json.to_string()).unwrap();
                let entry = if state < 8 { object.removal(kind) } else { loader.entry(kind, object) };
                world.put(entry, None, &mut |_, _| {});
                let added_up = world.all().map(|node: &Node| (node.meta.id.uid.clone(), capacity::free(node, &world)));
                prop_assert_eq!(&world.summary::<NodeSummary>().unwrap().free, &added_up.collect());
            }
        }
    }
}
