use std::time::Instant;

use batchguard_cluster::{
    Loader, RawObject,
    kueue::{Assignment, FLAVOR, TOPOLOGY, WORKLOAD},
};
use batchguard_core::POD;
use batchguard_core::{Kind, NODE};
use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::{Value, json};

use super::*;

struct Cluster(World, Loader);

impl Cluster {
    fn new() -> Self {
        let (loader, world) = crate::empty_cluster();
        let mut cluster = Self(world, loader);
        cluster.add(
            &TOPOLOGY,
            "t",
            json!({
                "spec": {
                    "levels": [{"nodeLabel": "block"}, {"nodeLabel": "rack"}, {"nodeLabel": "kubernetes.io/hostname"}],
                },
            }),
        );
        cluster.add(&FLAVOR, "f", json!({"spec": {"topologyName": "t"}}));
        cluster
    }

    fn add(&mut self, kind: &'static Kind, name: &str, mut object: Value) {
        object["metadata"]["name"] = name.into();
        object["metadata"]["uid"] = format!("{}-{name}", kind.plural).into();
        let object: RawObject = serde_json::from_str(&object.to_string()).unwrap();
        self.0.put(self.1.entry(kind, object), None, &mut |_, _| {});
    }

    fn node(&mut self, index: usize, rack: usize, cpu: u32) {
        let labels = json!({
            "block": format!("b{}", rack / 16),
            "rack": format!("r{rack}"),
            "kubernetes.io/hostname": host(index),
        });
        let status = json!({
            "allocatable": {"cpu": cpu, "memory": "1Ti", "pods": 110},
            "conditions": [{"type": "Ready", "status": "True"}],
        });
        self.add(&NODE, &format!("node-{index}"), json!({"metadata": {"labels": labels}, "status": status}));
    }

    /// Each set is its CPUs for a pod, its topology request, and the node of each rank.
    fn workload(&mut self, name: &str, sets: &[(u32, Value, Vec<usize>)]) {
        let (mut pod_sets, mut assignments) = (Vec::new(), Vec::new());
        for (index, (cpu, request, ranks)) in sets.iter().enumerate() {
            let host_counts: Vec<_> = ranks
                .chunk_by(|a, b| a == b)
                .map(|run| HostCount { host: host(run[0]), count: run.len() as u32 })
                .collect();
            pod_sets.push(json!({
                "name": index.to_string(),
                "topologyRequest": request,
                "template": {"spec": {"containers": [{"resources": {"requests": {"cpu": cpu, "memory": "1Gi"}}}]}},
            }));
            assignments.push(json!({
                "name": index.to_string(),
                "flavors": {"cpu": "f"},
                "topologyAssignment": Assignment::encode(&host_counts, "v1beta2"),
            }));
        }
        self.add(
            &WORKLOAD,
            name,
            json!({"spec": {"podSets": pod_sets}, "status": {"admission": {"podSetAssignments": assignments}}}),
        );
    }

    /// The node of each rank of each set, after moving the Workload `w` off `failed`.
    fn solve(&self, failed: &[usize]) -> Result<Vec<Vec<usize>>, NoPlace> {
        let solution =
            solve(self.0.named("", "w").unwrap(), &failed.iter().map(|index| host(*index)).collect(), &self.0)?;
        let ranks = |host_counts: &Vec<HostCount>| {
            host_counts
                .iter()
                .flat_map(|entry| vec![entry.host.strip_prefix('h').unwrap().parse().unwrap(); entry.count as usize])
                .collect()
        };
        Ok(solution.host_counts.iter().map(ranks).collect())
    }
}

fn host(index: usize) -> Str {
    format!("h{index}").into()
}

/// Up to six nodes in two racks, and two pod sets that may be tied by a group, a rack or slices.
#[derive(Clone, Debug)]
struct Case {
    /// The rack and the spare CPUs of each node.
    nodes: Vec<(usize, u32)>,
    /// CPUs for a pod, `required: rack`, slices of two in a rack, and the node of each rank.
    sets: Vec<(u32, bool, bool, Vec<usize>)>,
    grouped: bool,
    failed: Vec<usize>,
}

impl Case {
    fn load(&self, ranks: &[Vec<usize>], node: usize) -> u32 {
        self.sets
            .iter()
            .zip(ranks)
            .map(|(set, ranks)| set.0 * ranks.iter().filter(|at| **at == node).count() as u32)
            .sum()
    }

    fn before(&self) -> Vec<Vec<usize>> {
        self.sets.iter().map(|set| set.3.clone()).collect()
    }

    fn keeps_topology(&self, ranks: &[Vec<usize>]) -> bool {
        let one_rack = |nodes: &[usize]| nodes.windows(2).all(|pair| self.nodes[pair[0]].0 == self.nodes[pair[1]].0);
        let each = self.sets.iter().zip(ranks).all(|((_, required, sliced, _), ranks)| {
            (!required || one_rack(ranks)) && (!sliced || ranks.chunks(2).all(one_rack))
        });
        each && (!self.grouped || one_rack(&ranks.concat()))
    }

    fn allows(&self, ranks: &[Vec<usize>]) -> bool {
        let fits = |node: usize| {
            self.load(ranks, node)
                <= if self.failed.contains(&node) { 0 } else { self.load(&self.before(), node) + self.nodes[node].1 }
        };
        (0..self.nodes.len()).all(fits) && self.keeps_topology(ranks)
    }

    fn brute_force(&self, ranks: &mut Vec<Vec<usize>>) -> bool {
        let displaced = ranks
            .iter()
            .enumerate()
            .find_map(|(set, ranks)| Some((set, ranks.iter().position(|node| self.failed.contains(node))?)));
        let Some((set, rank)) = displaced else { return self.allows(ranks) };
        let old = ranks[set][rank];
        let found = (0..self.nodes.len()).filter(|node| !self.failed.contains(node)).any(|node| {
            ranks[set][rank] = node;
            self.brute_force(ranks)
        });
        ranks[set][rank] = old;
        found
    }
}

fn cases() -> impl Strategy<Value = Case> {
    let set = (1..4_u32, any::<bool>(), any::<bool>(), prop::collection::vec(0..4_usize, 1..5));
    let parts = (
        prop::collection::vec((0..2_usize, 0..6_u32), 4..7),
        prop::collection::vec(set, 1..3),
        any::<bool>(),
        prop::collection::vec(0..4_usize, 1..3),
    );
    let case = parts.prop_map(|(mut nodes, mut sets, grouped, failed)| {
        nodes[..4].sort();
        for (_, required, sliced, ranks) in &mut sets {
            ranks.sort();
            *required |= grouped;
            *sliced &= ranks.len() % 2 == 0;
        }
        Case { nodes, sets, grouped, failed }
    });
    case.prop_filter("a valid start", |case| case.keeps_topology(&case.before()))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 2000, ..ProptestConfig::default() })]

    #[test]
    fn finds_a_valid_placement_exactly_when_brute_force_does(case in cases()) {
        let mut cluster = Cluster::new();
        for (index, (rack, spare)) in case.nodes.iter().enumerate() {
            cluster.node(index, *rack, case.load(&case.before(), index) + spare);
        }
        let request = |required: bool, sliced: bool| json!({
            "required": required.then_some("rack"),
            "podSetGroupName": case.grouped.then_some("g"),
            "podSetSliceRequiredTopology": sliced.then_some("rack"),
            "podSetSliceSize": 2,
        });
        let pod_sets: Vec<_> = case.sets.iter()
            .map(|(cpu, required, sliced, ranks)| (*cpu, request(*required, *sliced), ranks.clone()))
            .collect();
        cluster.workload("w", &pod_sets);
        match cluster.solve(&case.failed) {
            Err(why) => prop_assert!(why == NoPlace::NoRoom && !case.brute_force(&mut case.before()), "{:?}", why),
            Ok(after) => {
                prop_assert!(case.allows(&after), "over-committed or out of its domain: {:?}", after);
                for (old, new) in case.before().iter().zip(&after) {
                    prop_assert_eq!(old.len(), new.len());
                    let count = |ranks: &[usize], node| ranks.iter().filter(|at| **at == node).count();
                    for survivor in old.iter().filter(|node| !case.failed.contains(node)) {
                        prop_assert!(count(new, *survivor) >= count(old, *survivor), "a survivor moved");
                    }
                }
            }
        }
    }
}

#[test]
fn prefers_the_nearest_domain_then_the_tightest_fit() {
    let mut cluster = Cluster::new();
    for (index, (rack, cpu)) in [(0, 2), (0, 1), (0, 8), (0, 3), (1, 2), (0, 1)].into_iter().enumerate() {
        cluster.node(index, rack, cpu);
    }
    cluster.workload("w", &[(1, json!({}), vec![0, 0, 1])]);
    assert_eq!(cluster.solve(&[0]).unwrap(), [[3, 3, 1]]);
}

/// `cargo test --release -p batchguard-reassign -- --ignored --nocapture`
#[test]
#[ignore = "a benchmark"]
fn benchmark_one_replacement_among_5000_nodes() {
    for (name, request, spare) in [
        ("within the required rack", json!({"required": "rack"}), 3),
        ("the only spare node is the farthest", json!({}), 4999),
    ] {
        let mut cluster = Cluster::new();
        for index in 0..5000 {
            cluster.node(index, index / 20, 8);
            for pod in 0..5 {
                cluster.add(
                    &POD,
                    &format!("daemon-{index}-{pod}"),
                    json!({
                        "spec": {
                            "nodeName": format!("node-{index}"),
                            "containers": [{"resources": {"requests": {"cpu": "100m"}}}],
                        },
                    }),
                );
            }
            if index > 1 && index != spare {
                cluster.workload(&format!("other-{index}"), &[(7, json!({}), vec![index])]);
            }
        }
        cluster.workload("w", &[(7, request, vec![0, 1])]);
        let mut times: Vec<_> = (0..51)
            .map(|_| {
                let start = Instant::now();
                assert_eq!(cluster.solve(&[0]).unwrap(), [[spare, 1]]);
                start.elapsed()
            })
            .collect();
        times.sort();
        println!("{name}: median {:?}, worst {:?}", times[25], times[50]);
    }
}
