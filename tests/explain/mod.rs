//! `explain`, dumps, and kubectl's habits.

mod answers;
pub mod dump;
pub mod growth;
pub mod habits;

use crate::scene::*;

const QUEUE: &str = "scheduling.volcano.sh/queue-name";
/// Scenarios with the gate for Workloads would have to take turns.
const THREE_GATES: &[&str] = &["PodGroupBinding", "BatchSandboxFinalizer", "PodReaping"];

#[test]
fn a_deployment_is_followed_to_its_mistyped_queue() -> Result<()> {
    block_on(async {
        let scene = Scene::new(THREE_GATES).await?;
        let template = objects::template("volcano").annotated(json!({QUEUE: "defualt"}));
        scene.create("deploy", objects::replicated("web", 2, template)).await?;
        let parts = ["0 of 2 pods are running.", "The nearest that exists is \"default\"", "└─ 2 pods", "Pending for"];
        let text = scene.explained("deploy/web", &parts).await?;
        says(&text, &["\nNext   ", "queue/defualt", "does not exist"]);
        assert!(!text.contains("NotTerminal") && text.starts_with("Blocked: ") && !text.contains("Cause"), "{text}");
        let by_words = scene.cli_as_admin("explain", &["deployments.v1.apps", "web", "-o=yaml"]).await?;
        says(&by_words.out, &["healthy: false", "reason: QueueNotFound"]);
        Ok(())
    })
}

#[test]
fn a_healthy_object_gets_one_line_and_one_that_does_not_start_gets_its_cause() -> Result<()> {
    block_on(async {
        let scene = Scene::new(THREE_GATES).await?;
        let template = objects::template("default-scheduler");
        let nowhere = template.with(json!({"spec": {"nodeSelector": {"zone": "moon"}}}));
        let huge = template.with(objects::resources(json!({"requests": {"cpu": 1_000_000}})));
        let refused = template.with(json!({"spec": {"serviceAccountName": "missing"}}));
        for (name, template) in [("fine", template), ("nowhere", nowhere), ("huge", huge), ("refused", refused)] {
            scene.create("deploy", objects::replicated(name, 2, template)).await?;
        }
        let fine = scene.explained("deploy/fine", &["is healthy: 2 of 2 pods are running."]).await?;
        assert_eq!(fine.lines().count(), 1, "{fine}");
        scene.explained("deploy/nowhere", &["Never: ", "zone=moon, and no node has that label"]).await?;
        scene.explained("deploy/huge", &["Never: ", "and the largest node"]).await?;
        scene.explained("deploy/refused", &["Blocked: ", "serviceaccount \"missing\" not found"]).await?;
        for list in [format!("ns/{}", scene.namespace), "deployments".into()] {
            scene.explained(&list, &["deployment/fine", "zone=moon", "the largest node", "serviceaccount"]).await?;
        }
        says(&scene.cli_as_admin("explain", &["deploy/nowere"]).await?.err, &["did you mean nowhere?"]);
        scene.create("pod", objects::pod("unheard", "none")).await?;
        scene.explained("pod/unheard", &["No scheduler has looked at pod/unheard", "(NotTakenUp)"]).await.map(drop)
    })
}

#[test]
fn ownership_is_followed_through_kinds_that_no_controller_reads() -> Result<()> {
    block_on(async {
        let scene = Scene::new(THREE_GATES).await?;
        // These two stand for an operator's kinds, such as a RayJob and its RayCluster.
        let top = scene
            .create("rolebinding", named("top").with(json!({"roleRef": {"kind": "Role", "name": "none"}})))
            .await?;
        let middle = scene.create("role", named("middle").owned_by(&top)).await?;
        scene.create("pod", objects::pod("leaf", "none").owned_by(&middle)).await?;
        scene.create("pod", objects::pod("unrelated", "none")).await?;
        let text = scene.explained("rolebinding/top", &["0 of 1 pod", "└─ role/middle\n   └─ pod/leaf"]).await?;
        assert!(!text.contains("unrelated"), "{text}");
        Ok(())
    })
}

#[test]
fn another_namespaces_leaked_group_is_named_to_those_who_may_see_it() -> Result<()> {
    block_on(async {
        let (scene, other) = (Scene::new(THREE_GATES).await?, Scene::new(THREE_GATES).await?);
        let (queue, cpu) = (&scene.namespace, json!({"cpu": 2}));
        scene.create("queue", objects::queue(queue).with(json!({"spec": {"capability": cpu}}))).await?;
        let full = json!([{"type": "Unschedulable", "status": "True", "message": "queue resource quota insufficient"}]);
        let pending = json!({"status": {"phase": "Pending", "conditions": full}});
        scene.create("pg", objects::idle_group("next", queue, cpu.clone()).with(pending.clone())).await?;
        scene.create("pg", objects::idle_group("greedy", queue, json!({"cpu": 3})).with(pending)).await?;
        scene.explained("pg/greedy", &["Never: ", "needs 3 cpu at once", "allows at most 2 cpu"]).await?;

        other.create("pg", objects::idle_group("leaked", queue, cpu)).await?;
        let leaked = format!("podgroup/leaked in {}", other.namespace);
        scene.explained("pg/next", &["Blocked: ", "(BehindLeftovers)", &leaked, "kubectl delete podgroups"]).await?;
        let usage = ["2 cpu reserved, nothing running, 2 waiting.", &format!("Held by  {leaked}   2 cpu   GroupIdle")];
        let flags = [&format!("queue/{queue}"), "-A", "--stall-time=2s"];
        says(&scene.cli_as_admin("explain", &flags).await?.out, &usage);

        let tenant = scene.tenant().await?;
        scene.create("pod", objects::pod("lost", "volcano").annotated(json!({objects::GROUP_NAME: "none"}))).await?;
        let limited = scene.cli_as_admin("explain", &["pg/next", tenant]).await?;
        says(&limited.out, &["Unknown: ", "quota insufficient"]);
        says(&limited.err, &["Could not see: ", "nodes", "queues"]);
        assert!(!limited.out.contains("leaked"), "{limited:?}");
        says(&scene.cli_as_admin("explain", &["pod/lost", tenant]).await?.out, &["(GroupNotFound)"]);
        Ok(())
    })
}

#[test]
fn an_event_and_the_log_say_what_was_done() -> Result<()> {
    block_on(async {
        let scene = Scene::new(&["PodGroupBinding"]).await?;
        let manager = scene.start().await?;
        scene.pending_vcjob(objects::vcjob("train")).await?;
        let done = format!("batchguard created PodGroup {}/train-", scene.namespace);
        says(&scene.warning("train", "JobGroupLost").await?, &["It has no PodGroup", &done]);
        manager.wait_log(&done).await?;
        says(&scene.cli("audit", &["--settle-time=0s"]).await?.out, &["JobGroupRestored   waiting"]);
        Ok(())
    })
}
