//! Each wedge is made, found by `audit`, and mended as its `next` says. Then the work runs.

use super::*;

#[test]
#[ignore = "needs upstream's programs: cargo xtask e2e --peers DIR"]
fn a_leaked_group_fills_the_queue() -> Result<()> {
    block_on(async {
        let volcano = Volcano::start(true).await?;
        let scene = Scene::on(&volcano.cluster, &GATES, json!({"namespaces": []})).await?;
        open_queue(&scene, 2).await?;
        let leaked = objects::idle_group("leaked", QUEUE, json!({"cpu": 2})).with(json!({"status": null}));
        scene.create("pg", leaked).await?;
        scene.wait("pg", "leaked", |group| group.phase() == "Inqueue").await?;
        scene.create("vcjob", vcjob("train", 2, template("train", 1))).await?;
        let finding = scene.stalled("GroupIdle").await?;
        assert_eq!(finding["holds"], json!({"queue": QUEUE, "resources": {"cpu": "2"}}));
        assert_eq!(scene.list("pod").await?.len(), 0);
        scene.follow(&finding).await?;
        running(&scene, "train", 2).await.map(drop)
    })
}

#[test]
#[ignore = "needs upstream's programs: cargo xtask e2e --peers DIR"]
fn no_node_fits_and_then_half_a_gang_runs() -> Result<()> {
    block_on(async {
        let volcano = Volcano::start(true).await?;
        let scene = Scene::on(&volcano.cluster, &GATES, json!({"namespaces": []})).await?;
        open_queue(&scene, 10).await?;
        let on_pool = json!({"spec": {"nodeSelector": {objects::POOL: "small"}}});
        let gang = objects::replicated("gang", 2, template("gang", 1).with(on_pool.clone()));
        scene.create("deploy", gang.annotated(json!({MIN_MEMBER: "2"}))).await?;
        says(scene.stalled("GroupUnschedulable").await?.text("/message"), &["The scheduler says"]);
        for name in ["one", "two"] {
            scene.create("node", objects::node(name, "1").labelled(json!({objects::POOL: "small"}))).await?;
        }
        let lost = running(&scene, "gang", 2).await?.remove(0);
        scene.patch("node", lost.text("/spec/nodeName"), json!({"spec": {"unschedulable": true}})).await?;
        scene.delete("pod", lost.name()).await?;
        scene.create("vcjob", vcjob("other", 1, template("other", 1).with(on_pool))).await?;
        says(scene.stalled("GangBroken").await?.text("/next"), &["restarting the job frees the rest"]);
        scene.delete("deploy", "gang").await?;
        running(&scene, "other", 1).await.map(drop)
    })
}

#[test]
#[ignore = "needs upstream's programs: cargo xtask e2e --peers DIR"]
fn a_queue_is_missing_and_then_closed() -> Result<()> {
    block_on(async {
        let volcano = Volcano::start(true).await?;
        let scene = Scene::on(&volcano.cluster, &GATES, json!({"namespaces": []})).await?;
        let _manager = scene.start().await?;
        scene.create("deploy", objects::replicated("web", 2, template("web", 1))).await?;
        scene.stalled("QueueNotFound").await?;
        open_queue(&scene, 10).await?;
        running(&scene, "web", 2).await?;
        // This is what `vcctl queue operate` sends.
        let operate = async |action: &str| {
            let queue = scene.get("queue", QUEUE).await?;
            let target = json!({"apiVersion": queue["apiVersion"], "kind": "Queue", "name": QUEUE, "uid": queue.uid()});
            let command =
                json!({"apiVersion": "bus.volcano.sh/v1alpha1", "kind": "Command", "action": action, "target": target});
            let path = "/apis/bus.volcano.sh/v1alpha1/namespaces/default/commands";
            scene.request("POST", path, "json", &command.with(named(&action.to_lowercase()))).await
        };
        operate("CloseQueue").await?;
        scene.wait("queue", QUEUE, |queue| queue.text_or_empty("/status/state") != "Open").await?;
        scene.create("pod", template("late", 1).with(named("late"))).await?;
        scene.stalled("QueueClosed").await?;
        operate("OpenQueue").await?;
        running(&scene, "late", 1).await.map(drop)
    })
}

#[test]
#[ignore = "needs upstream's programs: cargo xtask e2e --peers DIR"]
fn volcano_stops_moving_its_jobs() -> Result<()> {
    block_on(async {
        let volcano = Volcano::start(true).await?;
        let scene = Scene::on(&volcano.cluster, &GATES, json!({"namespaces": []})).await?;
        waiting_job(&scene).await?;
        volcano.stop_controller_manager();
        succeed(&scene, "first", 2).await?;
        eventually("both jobs to be reported", async || {
            let found = scene.audit(&["--stall-time=2s"]).await?;
            ensure!(found == ["JobStalled first", "JobStalled train"], "{found:?}");
            Ok(())
        })
        .await?;
        volcano.start_controller_manager()?;
        reaches(&scene, "first", "Completed").await?;
        running(&scene, "train", 2).await.map(drop)
    })
}

#[test]
#[ignore = "needs upstream's programs: cargo xtask e2e --peers DIR"]
fn a_misspelled_queue_annotation_has_no_effect() -> Result<()> {
    block_on(async {
        let volcano = Volcano::start(true).await?;
        let scene = Scene::on(&volcano.cluster, &GATES, json!({"namespaces": []})).await?;
        open_queue(&scene, 10).await?;
        let wrong = json!({"scheduling.volcano.sh/queue-name": null, "volcano.sh/queue-name": QUEUE});
        scene.create("deploy", objects::replicated("web", 1, template("web", 1).annotated(wrong))).await?;
        running(&scene, "web", 1).await?;
        scene.stalled("AnnotationIgnored").await?;
        assert_eq!(scene.list("pg").await?[0]["spec"]["queue"], "default");
        roll_out(&scene, "deploy", "web", template("web", 1), 1).await?;
        scene.wait_count("pg", 1, |group| group["spec"]["queue"] == QUEUE).await.map(drop)
    })
}

#[test]
#[ignore = "needs upstream's programs: cargo xtask e2e --peers DIR"]
fn a_dead_node_keeps_a_job_from_restarting() -> Result<()> {
    block_on(async {
        let volcano = Volcano::start(true).await?;
        let scene = Scene::on(&volcano.cluster, &GATES, json!({"namespaces": []})).await?;
        open_queue(&scene, 10).await?;
        let in_pool = |node: Value| node.labelled(json!({objects::POOL: "small"}));
        scene.create("node", in_pool(objects::node("dead", "2"))).await?;
        let pod = json!({"spec": {"nodeSelector": {objects::POOL: "small"}, "terminationGracePeriodSeconds": 1}});
        scene.create("vcjob", vcjob("train", 2, template("train", 1).with(pod))).await?;
        let pods = running(&scene, "train", 2).await?;
        let silent = objects::condition("Ready", "Unknown", "NodeStatusUnknown");
        scene.set_status("node", "dead", json!({"conditions": [silent]})).await?;
        scene.create("node", in_pool(objects::node("spare", "2"))).await?;
        for pod in pods {
            scene.delete("pod", pod.name()).await?;
        }
        let finding = scene.stalled("NodeHoldsDeletedPods").await?;
        says(finding.text("/message"), &["Job train"]);
        scene.follow(&finding).await?;
        running(&scene, "train", 2).await.map(drop)
    })
}

#[test]
#[ignore = "needs upstream's programs: cargo xtask e2e --peers DIR"]
fn a_gang_on_a_dead_node_is_forced_and_restarts_within_its_quota() -> Result<()> {
    block_on(async {
        let volcano = Volcano::start(true).await?;
        let (scene, manager) = forcing(&volcano.cluster).await?;
        open_queue(&scene, 2).await?;
        let in_pool = |node: Value| node.labelled(json!({objects::POOL: "small"}));
        scene.create("node", in_pool(objects::node("dead", "2"))).await?;
        let pod = json!({"spec": {"nodeSelector": {objects::POOL: "small"}, "terminationGracePeriodSeconds": 1}});
        let restarts = json!({"spec": {"policies": [{"events": ["PodEvicted", "PodFailed"], "action": "RestartJob"}]}});
        scene.create("vcjob", vcjob("train", 2, template("train", 1).with(pod)).with(restarts)).await?;
        let pods = running(&scene, "train", 2).await?;
        let silent = objects::condition("Ready", "Unknown", "NodeStatusUnknown");
        scene.set_status("node", "dead", json!({"conditions": [silent]})).await?;
        // The node lifecycle controller, which does not run here, would taint the node and evict its pods.
        let taint = json!({"key": "node.kubernetes.io/unreachable", "effect": "NoSchedule"});
        scene.patch("node", "dead", json!({"spec": {"taints": [taint]}})).await?;
        scene.create("node", in_pool(objects::node("spare", "2"))).await?;
        for pod in pods {
            scene.delete("pod", pod.name()).await?;
        }
        manager.wait_metric("released_resources_total cpu", 2).await?;
        assert!(running(&scene, "train", 2).await?.iter().all(|pod| pod["spec"]["nodeName"] == "spare"));
        succeed(&scene, "train", 2).await?;
        scene.create("vcjob", vcjob("next", 2, template("next", 1))).await?;
        running(&scene, "next", 2).await.map(drop)
    })
}
