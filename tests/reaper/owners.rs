//! No pod is taken from an owner that has yet to read it, or that would make it again.

use std::time::Instant;

use super::*;

const ARGO_COMPLETED: &str = "workflows.argoproj.io/completed";

async fn nebula_sandbox(scene: &Kube, name: &str) -> Result<Value> {
    scene.create("sandbox", named(name).with(json!({"spec": {"nodePoolRef": "pool"}}))).await
}

/// A Job that the Job controller leaves alone.
async fn idle_job(scene: &Kube, name: &str, annotations: Value) -> Result<Value> {
    let managed_elsewhere = json!({"spec": {"managedBy": "example.com/other"}});
    scene
        .create("job", objects::job(name, objects::template("none")).annotated(annotations).with(managed_elsewhere))
        .await
}

#[test]
fn owners_that_would_run_the_work_again_keep_their_pods_until_they_finish() -> Result<()> {
    block_on(async {
        let scene = Scene::new(REAPING).await?;
        let manager = scene.start().await?;
        // This owner is not in the cache yet, which must not be taken for its absence.
        scene.proxy.pause_watch("jobs");
        let owners = [
            scene.create("vcjob", objects::vcjob("train")).await?,
            scene.create("bsbx", objects::sandbox("box", 1)).await?,
        ];
        for owner in &owners {
            scene.finished_pod(pod_of(owner, owner.name()), "Succeeded").await?;
        }
        only_these_stay(&scene, &["train", "box"]).await?;
        scene.proxy.resume_watches();
        manager.wait_metric("kept OwnerUnfinished", 2).await?;
        scene.set_status("vcjob", "train", json!({"state": {"phase": "Completed"}})).await?;
        scene
            .set_status(
                "bsbx",
                "box",
                json!({
                    "replicas": 1,
                    "allocated": 1,
                    "ready": 0,
                    "taskRunning": 0,
                    "taskSucceed": 1,
                    "taskFailed": 0,
                    "taskPending": 0,
                    "taskUnknown": 0,
                }),
            )
            .await?;
        // OpenSandbox makes a missing pod again even now, but not one beyond its replicas.
        manager.wait_metric("kept WouldBeReplaced", 1).await?;
        only_these_stay(&scene, &["box"]).await?;
        scene.finished_pod(pod_of(&owners[1], "box-1"), "Succeeded").await?;
        only_these_stay(&scene, &["box"]).await
    })
}

#[test]
fn a_nebula_sandboxs_pod_stays_until_the_sandbox_has_ended() -> Result<()> {
    block_on(async {
        let scene = Scene::new(REAPING).await?;
        let manager = scene.start().await?;
        for name in ["failed", "expired", "gone", "unread"] {
            scene.finished_pod(pod_of(&nebula_sandbox(&scene, name).await?, name), "Failed").await?;
        }
        only_these_stay(&scene, &["failed", "expired", "gone", "unread"]).await?;
        manager.wait_metric("kept OwnerUnfinished", 4).await?;
        scene.set_status("sandbox", "failed", json!({"phase": "Failed"})).await?;
        scene.set_status("sandbox", "expired", json!({"phase": "Expired"})).await?;
        scene.delete("sandbox", "gone").await?;
        only_these_stay(&scene, &["unread"]).await
    })
}

#[test]
fn a_live_pod_under_an_ended_nebula_sandbox_is_reported() -> Result<()> {
    block_on(async {
        let scene = Scene::new(REAPING).await?;
        let _manager = scene.start().await?;
        for (name, phase) in [("healthy", "Ready"), ("leaked", "Failed")] {
            scene.create("pod", pod_of(&nebula_sandbox(&scene, name).await?, name)).await?;
            scene.set_status("pod", name, json!({"phase": "Running"})).await?;
            scene.set_status("sandbox", name, json!({"phase": phase})).await?;
        }
        says(&scene.warning("leaked", "PodOutlivesSandbox").await?, &["is Failed", "Delete the pod"]);
        assert_eq!((scene.audit(&[]).await?, scene.writes().len()), (vec!["PodOutlivesSandbox leaked".to_owned()], 0));
        Ok(())
    })
}

#[test]
fn an_argo_pod_and_its_claim_stay_until_argo_has_the_result() -> Result<()> {
    block_on(async {
        let scene = Scene::new(REAPING).await?;
        let (manager, workflow) = (scene.start().await?, idle_owner(&scene, "workflow").await?);
        let step = scene
            .finished_pod(pod_of(&workflow, "step").labelled(json!({ARGO_COMPLETED: "false"})), "Succeeded")
            .await?;
        let claim = scene.create("claim", objects::claim(&step)).await?;
        only_these_stay(&scene, &["step"]).await?;
        assert_eq!((manager.metric("kept NotRead").await?, scene.writes().len()), (1.0, 0));
        scene.patch("pod", "step", json!({"metadata": {"labels": {ARGO_COMPLETED: "true"}}})).await?;
        scene.wait_gone("pod", "step").await?;
        scene.wait("claim", claim.name(), Object::is_terminating).await.map(drop)
    })
}

#[test]
fn an_unknown_owner_gets_the_settle_time_whatever_the_rule() -> Result<()> {
    block_on(async {
        let scene = Scene::configured(REAPING, json!({"reaperRules": [{"name": "all", "retention": "0s"}]})).await?;
        let mut manager = scene.start_with(&["--settle-time=1h"]).await?;
        let (unknown, job) = (idle_owner(&scene, "owner").await?, idle_job(&scene, "job", json!({})).await?);
        scene.finished_pod(pod_of(&unknown, "failed"), "Failed").await?;
        scene
            .finished_pod(pod_of(&unknown, "hurried").annotated(json!({"batchguard.io/reap-after": "0s"})), "Succeeded")
            .await?;
        scene.finished_pod(pod_of(&job, "counted"), "Failed").await?;
        only_these_stay(&scene, &["failed", "hurried"]).await?;
        manager.stop().await?;
        let _manager = scene.start().await?;
        only_these_stay(&scene, &[]).await?;
        // The time counts from when we see the pod ended, not from the time that its status gives.
        scene.create("pod", pod_of(&unknown, "backdated")).await?;
        let start = Instant::now();
        scene.set_status("pod", "backdated", objects::finished("Failed", -600)).await?;
        scene.wait_gone("pod", "backdated").await?;
        assert!(start.elapsed() >= SETTLE);
        Ok(())
    })
}

#[test]
fn a_succeeded_pod_stays_while_volcano_counts_it_towards_its_jobs_gang() -> Result<()> {
    block_on(async {
        let rules = json!([{"name": "all", "retention": "0s", "include": ["SucceededJobPods"]}]);
        let scene = Scene::configured(REAPING, json!({"reaperRules": rules})).await?;
        let manager = scene.start().await?;
        for (name, size) in [("gang", "3"), ("single", "1")] {
            let job = idle_job(&scene, name, json!({"scheduling.volcano.sh/group-min-member": size})).await?;
            scene
                .finished_pod(
                    pod_of(&job, name).annotated(json!({objects::GROUP_NAME: objects::group_of(&job)})),
                    "Succeeded",
                )
                .await?;
        }
        only_these_stay(&scene, &["gang"]).await?;
        manager.wait_metric("kept GangUnfinished", 1).await?;
        let conditions =
            ["SuccessCriteriaMet", "Complete"].map(|name| objects::condition(name, "True", "CompletionsReached"));
        scene
            .set_status(
                "job",
                "gang",
                json!({"startTime": objects::time(-1), "completionTime": objects::time(0), "conditions": conditions}),
            )
            .await?;
        only_these_stay(&scene, &[]).await
    })
}

#[test]
fn a_daemon_sets_failed_pod_is_left_to_its_back_off() -> Result<()> {
    block_on(async {
        // With no controller manager, nothing else removes the pods.
        let cluster = Cluster::start_api_only(Edition::Stock).await?;
        let scene = Scene::on(&cluster, REAPING, json!({})).await?;
        let _manager = scene.start().await?;
        let daemons = scene
            .create(
                "ds",
                objects::replicated("agent", 0, objects::template("none")).with(json!({"spec": {"replicas": null}})),
            )
            .await?;
        scene.finished_pod(pod_of(&daemons, "failed"), "Failed").await?;
        scene.finished_pod(pod_of(&daemons, "succeeded"), "Succeeded").await?;
        only_these_stay(&scene, &["failed"]).await
    })
}
