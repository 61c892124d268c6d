//! Each wedge is made, found by `audit`, and mended as its `next` says. Then the work runs.

use super::*;

/// Makes the node of the last rank of the Job `train` unreachable, deletes that rank's pod, and returns it.
///
/// Kueue sorts the nodes after a replacement. The spare here sorts last, so losing the last rank moves no other.
/// After losing another rank, 0.14.8 can pin the successor to an occupied node, with or without batchguard.
async fn delete_pod_on_dead_node(kube: &Kube) -> Result<Value> {
    let lost = running(kube, "train", 2).await?.remove(1);
    set_not_ready(kube, lost.text("/spec/nodeName")).await?;
    kube.delete("pod", lost.name()).await?;
    Ok(lost)
}

#[test]
#[ignore = "needs upstream's programs: cargo xtask e2e --peers DIR"]
fn an_admitted_job_makes_no_pod() -> Result<()> {
    block_on(async {
        let kueue = Kueue::start(&[]).await?;
        let scene = Scene::on(&kueue.cluster, &GATES, json!({})).await?;
        rack(&scene, 3, 2, json!({})).await?;
        let refused = json!({"spec": {"template": {"spec": {"serviceAccountName": "missing"}}}});
        scene.create("job", job("refused", 2).with(refused)).await?;
        let finding = scene.stalled("WorkloadIdle").await?;
        assert_eq!(finding["holds"], json!({"queue": "team", "resources": {"cpu": "2"}}));
        scene.create("job", job("next", 2)).await?;
        scene.follow(&finding).await?;
        running(&scene, "next", 2).await.map(drop)
    })
}

#[test]
#[ignore = "needs upstream's programs: cargo xtask e2e --peers DIR"]
fn an_evicted_workload_keeps_its_quota() -> Result<()> {
    block_on(async {
        let kueue = Kueue::start(&[]).await?;
        let scene = Scene::on(&kueue.cluster, &GATES, json!({})).await?;
        rack(&scene, 3, 2, json!({})).await?;
        scene.create("job", job("train", 2)).await?;
        running(&scene, "train", 2).await?;
        let workload = scene.list("workload").await?.remove(0);
        // Once another field manager owns a part of the admission, Kueue cannot clear it.
        let admission = json!({"admission": workload["status"]["admission"]});
        scene.apply_status("workload", workload.name(), "someone-else", admission).await?;
        priority_class(&scene, "high", 9).await?;
        let urgent = json!({"spec": {"template": {"spec": {"priorityClassName": "high"}}}});
        scene.create("job", job("high", 2).with(urgent)).await?;
        scene.follow(&scene.stalled("QuotaNotReleased").await?).await?;
        running(&scene, "high", 2).await.map(drop)
    })
}

#[test]
#[ignore = "needs upstream's programs: cargo xtask e2e --peers DIR"]
fn a_gate_was_copied_into_a_template() -> Result<()> {
    block_on(async {
        let kueue = Kueue::start(&[]).await?;
        let scene = Scene::on(&kueue.cluster, &GATES, json!({})).await?;
        rack(&scene, 3, 2, json!({})).await?;
        let gated =
            json!({"spec": {"template": {"spec": {"schedulingGates": [{"name": "kueue.x-k8s.io/admission"}]}}}});
        scene.create("job", job("train", 2).with(gated)).await?;
        says(scene.stalled("PodGateNotLifted").await?.text("/next"), &["pod template"]);
        scene.delete("job", "train").await?;
        scene.create("job", job("corrected", 2)).await?;
        running(&scene, "corrected", 2).await.map(drop)
    })
}

#[test]
#[ignore = "needs upstream's programs: cargo xtask e2e --peers DIR"]
fn a_queue_is_mistyped() -> Result<()> {
    block_on(async {
        let kueue = Kueue::start(&[]).await?;
        let scene = Scene::on(&kueue.cluster, &GATES, json!({})).await?;
        rack(&scene, 3, 2, json!({})).await?;
        scene.create("job", job("train", 2).labelled(json!({QUEUE_NAME: "tema"}))).await?;
        says(scene.stalled("WorkloadQueueNotFound").await?.text("/message"), &["The nearest that exists is \"team\""]);
        scene.patch("job", "train", queued(json!({}))).await?;
        running(&scene, "train", 2).await.map(drop)
    })
}

#[test]
#[ignore = "needs upstream's programs: cargo xtask e2e --peers DIR"]
fn a_dead_node_keeps_a_workloads_quota() -> Result<()> {
    block_on(async {
        let kueue = Kueue::start(&[]).await?;
        let scene = Scene::on(&kueue.cluster, &GATES, json!({})).await?;
        rack(&scene, 3, 2, json!({})).await?;
        scene.create("job", job_with_short_grace("train", 2)).await?;
        let lost = delete_pod_on_dead_node(&scene).await?;
        let finding = scene.stalled("NodeHoldsDeletedPods").await?;
        says(finding.text("/message"), &["Job train", "Workload job-train"]);
        scene.follow(&finding).await?;
        scene.wait_gone("pod", lost.name()).await?;
        running(&scene, "train", 2).await.map(drop)
    })
}

#[test]
#[ignore = "needs upstream's programs: cargo xtask e2e --peers DIR"]
fn a_gang_on_a_dead_node_is_forced_and_its_quota_returns() -> Result<()> {
    block_on(async {
        let kueue = Kueue::start(&[]).await?;
        let (scene, manager) = forcing(&kueue.cluster).await?;
        rack(&scene, 3, 2, json!({})).await?;
        scene.create("job", job_with_short_grace("train", 2)).await?;
        let lost = delete_pod_on_dead_node(&scene).await?;
        manager.wait_metric("released_resources_total cpu", 1).await?;
        scene.wait_gone("pod", lost.name()).await?;
        succeed(&scene, "train", 2).await?;
        quota_returns(&scene).await.map(drop)
    })
}

#[test]
#[ignore = "needs upstream's programs: cargo xtask e2e --peers DIR"]
fn the_next_job_is_admitted_once_an_orphan_has_finished() -> Result<()> {
    block_on(async {
        let kueue = Kueue::start(&[]).await?;
        let scene = Scene::on(&kueue.cluster, crate::releases::ALL_GATES, json!({})).await?;
        rack(&scene, 3, 2, json!({})).await?;
        scene.create("job", job("train", 2)).await?;
        let pods = running(&scene, "train", 2).await?;
        let workload = scene.list("workload").await?.remove(0);
        scene.delete_with("job", "train", json!({"propagationPolicy": "Orphan"})).await?;
        scene.wait_gone("job", "train").await?;
        for pod in pods {
            scene.destroy("pod", pod.name()).await?;
        }
        scene.create("job", job("next", 2)).await?;
        let _manager = scene.start_with(&["--stall-time=10s"]).await?;
        running(&scene, "next", 2).await?;
        // From 0.18, Kueue is first.
        println!("{}", scene.get("workload", workload.name()).await?.condition("Finished"));
        Ok(())
    })
}
