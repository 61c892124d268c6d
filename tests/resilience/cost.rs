//! The records that plans read grow with the work, and no faster. These need no cluster.

use std::time::Duration;

use batchguard_cluster::{Build, Loader, RawObject, World};
use batchguard_core::{Action, Config, Finding, Timestamp};
use batchguard_engine::{Lane, LaneOptions, Mode, Report};

use super::*;

/// One controller's lane and caches. Its jobs succeed and change nothing.
struct Bench {
    world: World,
    loader: Loader,
    lane: Lane,
    now: Timestamp,
    plans: usize,
}

impl Bench {
    fn new(build: Build, gates: &[&'static str], reaper_rules: Option<Value>) -> Self {
        let mut config = Config { stall_time: Duration::from_secs(300), ..Config::default() };
        config.gates.extend(gates.iter().map(|gate| (*gate, true)));
        config.sections.extend(reaper_rules.map(|rules| ("reaperRules", rules)));
        let controller = build(&config).unwrap().unwrap();
        let (loader, world) = Loader::empty_cluster(std::slice::from_ref(&controller));
        let options = LaneOptions { settle: Duration::ZERO, workers: 32, mode: Mode::Live, seed: 0 };
        Self {
            world,
            loader,
            lane: Lane::new(controller, options),
            now: Timestamp::constant(1_800_000_000, 0),
            plans: 0,
        }
    }

    /// Stores an object, whose UID is its name.
    fn put(&mut self, kind: &str, name: &str, object: Value) {
        let kind = batchguard_cluster::catalog::kinds().find(|other| other.kind == kind).unwrap();
        let namespace = (kind.scope == batchguard_core::Scope::Namespaced).then_some("team");
        let object = object.with(json!({"metadata": {"name": name, "uid": name, "namespace": namespace}}));
        let object: RawObject = serde_json::from_str(&object.to_string()).unwrap();
        self.world.put(self.loader.entry(kind, object), None, &mut |world, change| self.lane.notice(change, world));
    }

    /// Lets time pass, plans what is due, and returns the findings that were carried out.
    fn run(&mut self, seconds: u64) -> Vec<Finding> {
        self.now += Duration::from_secs(seconds);
        self.lane.advance(&self.world, self.now);
        let mut findings = Vec::new();
        while let Some(pass) = self.lane.pass(&self.world, self.now) {
            self.plans += 1;
            for (ticket, job) in pass.jobs {
                self.lane.finish(ticket, Report::default(), self.now);
                findings.push(job.finding);
            }
            self.lane.advance(&self.world, self.now);
        }
        findings
    }
}

fn owned_by(kind: &str, api_version: &str) -> Value {
    let owner = json!({"apiVersion": api_version, "kind": kind, "name": "owner", "uid": "owner", "controller": true});
    json!({"metadata": {"ownerReferences": [owner]}})
}

#[test]
fn ten_times_the_failed_pods_cost_ten_times_as_much() {
    let reads = |count: usize| {
        let rules = json!([{"name": "all", "retention": "0s", "keepLastFailed": 3}]);
        let mut bench = Bench::new(batchguard_reaper::build, &[], Some(rules));
        let failed = owned_by("ReplicaSet", "apps/v1").with(json!({"status": {"phase": "Failed"}}));
        (0..count).for_each(|index| bench.put("Pod", &format!("pod-{index}"), failed.clone()));
        assert_eq!(bench.run(0).len(), count - 3);
        bench.world.reads()
    };
    let (few, many) = (reads(sized(100, 1000)), reads(sized(1000, 10_000)));
    assert!(many < 11 * few, "{few} and {many} reads");
}

#[test]
fn one_event_costs_the_same_in_a_gang_of_any_size_that_names_a_users_group() {
    let reads = |count: usize| {
        let mut bench = Bench::new(batchguard_podgroup::build, &[], None);
        let member = owned_by("ReplicaSet", "apps/v1")
            .annotated(json!({objects::GROUP_NAME: "theirs"}))
            .with(json!({"spec": {"schedulerName": "volcano"}}));
        bench.put("ReplicaSet", "owner", json!({"spec": {"replicas": count}}));
        bench.put("PodGroup", "theirs", json!({}));
        (0..count).for_each(|index| bench.put("Pod", &format!("pod-{index}"), member.clone()));
        bench.run(0);
        let (reads, plans) = (bench.world.reads(), bench.plans);
        bench.put("Pod", "one-more", member);
        assert!(bench.run(0).is_empty() && bench.plans > plans);
        bench.world.reads() - reads
    };
    assert_eq!(reads(100), reads(sized(1000, 10_000)));
}

/// Full nodes, and Workloads that have each lost a node.
fn waiting_for_a_node(nodes: usize, waiting: usize) -> Bench {
    let mut bench = Bench::new(batchguard_reassign::build, &["FailedNodeReplacement"], None);
    let hostname = "kubernetes.io/hostname";
    bench.put("Topology", "flat", json!({"spec": {"levels": [{"nodeLabel": hostname}]}}));
    bench.put("ResourceFlavor", "gpu", json!({"spec": {"topologyName": "flat"}}));
    for index in 0..nodes {
        let name = format!("node-{index}");
        let status =
            json!({"allocatable": {"cpu": 1, "pods": 110}, "conditions": [{"type": "Ready", "status": "True"}]});
        bench.put("Node", &name, json!({"status": status}).labelled(json!({hostname: name})));
        bench.put("Pod", &format!("pod-{index}"), pod_on(&name, "Running"));
    }
    for index in 0..waiting {
        let assignment = json!({"levels": [hostname], "domains": [{"values": [format!("gone-{index}")], "count": 1}]});
        let admitted = json!({"name": "main", "flavors": {"cpu": "gpu"}, "topologyAssignment": assignment});
        let workload = json!({
            "spec": {"podSets": [{"name": "main", "template": pod_on("", "")}]},
            "status": {
                "admission": {"podSetAssignments": [admitted]},
                "conditions": [{"type": "Admitted", "status": "True"}],
            },
        });
        bench.put("Workload", &format!("workload-{index}"), workload);
    }
    assert_eq!(bench.run(0).iter().filter(|finding| finding.reason.name == "NoReplacement").count(), waiting);
    bench.run(1);
    bench
}

fn pod_on(node: &str, phase: &str) -> Value {
    let containers = json!([{"resources": {"requests": {"cpu": 1}}}]);
    json!({"spec": {"nodeName": node, "containers": containers}, "status": {"phase": phase}})
}

#[test]
fn workloads_that_wait_for_a_node_cost_nothing_until_capacity_changes() {
    let mut bench = waiting_for_a_node(sized(200, 5000), sized(15, 150));
    let (reads, plans) = (bench.world.reads(), bench.plans);
    (0..60).for_each(|_| drop(bench.run(2)));
    assert_eq!((bench.world.reads(), bench.plans), (reads, plans));
    bench.put("Pod", "pod-7", pod_on("node-7", "Succeeded"));
    let moved = [bench.run(2), bench.run(3)].concat();
    says(&moved.first().unwrap().message, &["goes to node-7"]);
}

#[test]
fn caching_ten_times_the_pods_of_one_node_costs_ten_times_as_much() {
    let reads = |count: usize| {
        let mut bench = waiting_for_a_node(1, 0);
        (0..count).for_each(|index| bench.put("Pod", &format!("more-{index}"), pod_on("node-0", "Pending")));
        bench.world.reads()
    };
    assert!(reads(500) < 11 * reads(50));
}

#[test]
fn a_plan_that_finds_no_room_reads_no_full_node() {
    let reads = |nodes| {
        let mut bench = waiting_for_a_node(nodes, 1);
        let before = bench.world.reads();
        bench.put("ResourceFlavor", "other", json!({}));
        bench.run(0);
        bench.world.reads() - before
    };
    assert_eq!(reads(20), reads(200));
}

#[test]
fn the_results_of_ten_thousand_ipv6_replicas_fit_without_their_endpoints() {
    let mut bench = Bench::new(batchguard_batchsandbox::build, &["BatchSandboxLifecycle"], None);
    let pod = owned_by("BatchSandbox", "sandbox.opensandbox.io/v1alpha1");
    for index in 0..10_000 {
        let status = json!({"phase": "Running", "podIP": format!("2001:db8:1234:5678:9abc:def0:1234:{index}")});
        bench.put("Pod", &format!("owner-{index}"), pod.with(json!({"status": status})));
    }
    let sandbox = objects::sandbox("owner", 10_000)
        .annotated(json!({"batchguard.io/tasks": r#"{"uid":"owner","succeeded":"0,1,2"}"#}))
        .with(json!({"metadata": {"finalizers": [objects::TASK_CLEANUP]}}));
    bench.put("BatchSandbox", "owner", sandbox);
    let findings = bench.run(0);
    assert_eq!(
        Vec::from_iter(findings.iter().map(|finding| finding.reason.name)),
        ["RecordOutdated", "EndpointsTooLarge"]
    );
    let Some(Action::Patch(patch)) = findings[0].writes().next() else { panic!("{findings:?}") };
    let patch = json!(patch.ops()).to_string();
    assert!(patch.len() < 1000 && patch.contains("0-2"), "{patch:.1000}");
}
