//! `batchguard capacity`.

use super::*;
use crate::explain::{dump::example, habits::on_terminal};

#[test]
fn each_gpu_is_in_one_state_in_the_command_and_in_the_metrics() -> Result<()> {
    block_on(async {
        let cluster = Cluster::start_api_only(Edition::Stock).await?;
        let scene = Scene::on(&cluster, &DEFAULT_GATES, json!({"namespaces": []})).await?;
        for (name, pool, is_cordoned) in [("a", "a100", false), ("b", "a100", false), ("c", "h100", true)] {
            scene.create("node", gpu_node(name, pool, 8).with(json!({"spec": {"unschedulable": is_cordoned}}))).await?;
        }
        let no_image = json!([{"name": "main", "image": "app", "imageID": "", "ready": false, "restartCount": 0,
            "state": {"waiting": {"reason": "ErrImagePull"}}}]);
        for (node, gpus, status) in [
            ("a", 5, json!({"phase": "Running"})),
            ("b", 6, json!({"containerStatuses": no_image})),
            ("c", 1, json!({"phase": "Running"})),
        ] {
            scene
                .create("pod", gpu_template("any", gpus).with(named(node)).with(json!({"spec": {"nodeName": node}})))
                .await?;
            scene.set_status("pod", node, status).await?;
        }
        scene.create("queue", objects::queue("vision").with(json!({"spec": {"capability": {GPU: 4}}}))).await?;
        scene.create("pg", objects::idle_group("leaked", "vision", json!({GPU: 4}))).await?;
        let pending = json!({"status": {"phase": "Pending"}});
        scene.create("pg", objects::idle_group("greedy", "vision", json!({GPU: 5})).with(pending)).await?;

        let answer = scene.answer("capacity", &["--by", objects::POOL, "--resource", GPU]).await?;
        let states =
            json!({"total": "24", "running": "6", "held": "6", "unavailable": "7", "free": "5", "largestFree": "3"});
        assert_eq!(answer["resources"], json!([states.with(json!({"name": GPU}))]));
        assert_eq!((answer.text("/groups/1/name"), answer.text("/groups/1/resources/0/unavailable")), ("h100", "7"));
        assert_eq!((&answer["queues"][0]["held"][GPU], answer.text("/waiting/0/verdict")), (&json!("4"), "Never"));
        says(&scene.cli_as_admin("capacity", &["--queue=vison"]).await?.err, &["no queue \"vison\"", "vision"]);

        let manager = scene.start_with(&["--stall-time=1s"]).await?;
        for (series, value) in [
            ("node_resources nvidia.com/gpu held", 6),
            ("node_resources nvidia.com/gpu free", 5),
            ("held_resources GroupIdle vision nvidia.com/gpu", 4),
            ("waiting_jobs vision Never", 1),
        ] {
            manager.wait_metric(series, value).await?;
        }
        Ok(())
    })
}

#[test]
fn a_terminal_gets_bars_that_read_without_colour() -> Result<()> {
    let mut command = batchguard(&["capacity", "--nodes", "-f", &example()]);
    command.env("NO_COLOR", "1");
    says(&on_terminal(command, 100)?, &["#run !held xunavail", "#####", "gpu-1"]);
    Ok(())
}
