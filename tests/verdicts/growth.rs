//! What verdicts cost as the cluster grows.

use batchguard_testbed::process::Scratch;
use test_case::test_case;

use super::*;
use crate::{explain::growth::cpu_of, resilience::sized};

/// So many full nodes, and a tenth as many pods that wait. Half of those can never run.
fn full_cluster(nodes: usize) -> String {
    let stored = |kind: &str, object: Value| {
        let metadata = json!({"uid": format!("{kind}-{}", object.name()), "creationTimestamp": "2026-01-01T00:00:00Z"});
        object.with(json!({"apiVersion": "v1", "kind": kind, "metadata": metadata})).to_string()
    };
    let pod = |name: String, gpus: usize, rest: Value| {
        let pod = gpu_template("all", 0).with(objects::resources(json!({"requests": {GPU: gpus}})));
        stored("Pod", pod.with(json!({"metadata": {"name": name, "namespace": "team"}})).with(rest))
    };
    let full = (0..nodes).map(|index| format!("node-{index}")).flat_map(|name| {
        let runs = json!({"spec": {"nodeName": name}, "status": {"phase": "Running"}});
        [stored("Node", gpu_node(&name, "all", 8)), pod(name, 8, runs)]
    });
    let unschedulable = json!({"status": {"conditions": [{"type": "PodScheduled", "status": "False"}]}});
    full.chain((0..nodes / 10).map(|index| pod(format!("waits-{index}"), 4 + index % 10, unschedulable.clone())))
        .collect()
}

#[test_case("audit")]
#[test_case("capacity")]
fn ten_times_the_cluster_costs_at_most_fifteen_times_the_cpu(command: &str) -> Result<()> {
    block_on(async {
        let (folder, mut seconds) = (Scratch::new()?, Vec::new());
        for nodes in [sized(200, 1000), sized(2000, 10_000)] {
            let dump = folder.write("dump.json", full_cluster(nodes))?;
            let (cpu, text) = cpu_of(&[command, "-o=wide", "--now=2026-01-01T01:00:00Z", "-f", &dump]).await?;
            assert_eq!(text.matches("Never").count(), nodes / 20);
            seconds.push(cpu);
        }
        println!("{command} took {seconds:?} s");
        ensure!(seconds[1] <= 15.0 * seconds[0], "it took {seconds:?} s");
        Ok(())
    })
}
