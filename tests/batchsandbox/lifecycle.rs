//! Pods and tasks, in place of OpenSandbox's controller.

use std::time::Instant;

use batchguard_testbed::executor::Behaviour;

use test_case::test_case;

use super::*;

/// A sandbox whose tasks run these scripts.
fn running(name: &str, scripts: &[&str]) -> Value {
    let patches: Value = scripts
        .iter()
        .map(|script| json!({"spec": {"process": {"command": ["sh", "-c"], "args": [script]}}}))
        .collect();
    objects::sandbox(name, scripts.len() as u32).with(json!({"spec": {"shardTaskPatches": patches}}))
}

async fn replaced(scene: &Scene<'_>, pod: &str) -> Result<Arc<Executor>> {
    let old = scene.delete("pod", pod).await?;
    scene.wait("pod", pod, |pod| pod.uid() != old.uid()).await?;
    executor(scene, pod).await
}

#[test_case(Edition::Stock; "stock")]
#[test_case(Edition::Alternate; "alternate")]
fn pods_and_tasks_follow_the_spec(edition: Edition) -> Result<()> {
    block_on(async {
        let scene = Scene::of(edition, LIFECYCLE).await?;
        let _manager = scene.start_with(&["--settle-time=1h"]).await?;
        let patch = json!({
            "metadata": {"labels": {"role": "second"}},
            "spec": {"containers": [{"name": "main", "env": [{"name": "RANK", "value": "1"}]}]},
        });
        let sandbox = scene
            .create(
                "bsbx",
                running("box", &["exit 0", "exit 3", "exec sleep 600"])
                    .with(json!({"spec": {"shardPatches": [{}, patch]}})),
            )
            .await?;
        let status = tasks(&scene, [1, 1, 1]).await?;
        let pods = scene.pods_of(&sandbox, 3, "Running").await?;
        assert_eq!(
            status.annotation("sandbox.opensandbox.io/endpoints"),
            json!(pods.iter().map(|pod| pod.text_or_empty("/status/podIP")).collect::<Vec<_>>()).to_string()
        );
        assert_eq!(
            (
                status.phase(),
                &status["status"]["ready"],
                &status["status"]["allocated"],
                status.condition("Ready").text_or_empty("/status")
            ),
            ("Succeed", &json!(3), &json!(3), "True")
        );
        assert_eq!(
            pods[1]["metadata"]["labels"],
            json!({
                "role": "second",
                "batch-sandbox.sandbox.opensandbox.io/pod-index": "1",
                "batch-sandbox.sandbox.opensandbox.io/name": "box",
            })
        );
        assert_eq!(
            (pods[1].text("/spec/containers/0/env/0/name"), pods[1].text("/spec/containers/0/image")),
            ("RANK", objects::EXECUTOR_IMAGE)
        );
        for pod in &pods {
            assert_eq!(
                scene.cluster.executor(pod)?.started().iter().map(|task| task.text("/name")).collect::<Vec<_>>(),
                [pod.name()]
            );
        }
        scene.stays_quiet().await?;

        let successor = replaced(&scene, "box-2").await?;
        until("the unfinished task to start again", || successor.started().len() == 1).await?;
        scene.patch("bsbx", "box", json!({"spec": {"replicas": 4}})).await?;
        tasks(&scene, [2, 1, 1]).await?;
        let crashing = json!([
            {
                "name": "main",
                "image": "x",
                "imageID": "",
                "ready": false,
                "restartCount": 3,
                "state": {"waiting": {"reason": "CrashLoopBackOff"}},
            },
        ]);
        scene.set_status("pod", "box-3", json!({"containerStatuses": crashing})).await?;
        scene
            .wait("bsbx", "box", |sandbox| {
                sandbox.phase() == "Failed"
                    && sandbox.condition("PodFailed")["reason"] == "CrashLoopBackOff"
                    && sandbox.condition("Ready").is_null()
            })
            .await?;
        scene.patch("bsbx", "box", json!({"spec": {"replicas": 3}})).await?;
        scene.wait_gone("pod", "box-3").await?;
        scene
            .wait("bsbx", "box", |sandbox| sandbox.phase() == "Succeed" && sandbox.condition("PodFailed").is_null())
            .await?;

        delete_keeping_pods(&scene, "box").await?;
        scene.wait_gone("bsbx", "box").await?;
        assert!(successor.tasks().is_empty());
        Ok(())
    })
}

#[test_case(Edition::Stock; "stock")]
#[test_case(Edition::Alternate; "alternate")]
fn a_finished_task_never_runs_again(edition: Edition) -> Result<()> {
    block_on(async {
        let scene = Scene::of(edition, LIFECYCLE).await?;
        let runs = scene.install.scratch.write("runs", "")?;
        let mut manager = scene.start().await?;
        scene.create("bsbx", running("box", &[&format!("echo kept >> {runs}")])).await?;
        let release = json!({"spec": {"taskResourcePolicyWhenCompleted": "Release"}});
        scene.create("bsbx", running("free", &[&format!("echo freed >> {runs}; exit 1")]).with(release)).await?;
        tasks(&scene, [0, 1, 0]).await?;
        scene
            .wait("bsbx", "free", |sandbox| sandbox["status"]["taskFailed"] == 1 && sandbox["status"]["replicas"] == 0)
            .await?;
        manager.stop().await?;
        let _manager = scene.start().await?;
        let successor = replaced(&scene, "box-0").await?;
        scene
            .wait("bsbx", "box", |sandbox| {
                sandbox["status"]["ready"] == 1
                    && sandbox.annotation("sandbox.opensandbox.io/endpoints").contains(&successor.ip.to_string())
            })
            .await?;
        scene.stays_quiet().await?;
        assert_eq!((std::fs::read_to_string(runs)?.lines().count(), scene.exists("pod", "free-0").await?), (2, false));
        tasks(&scene, [0, 1, 0]).await.map(drop)
    })
}

#[test]
fn results_are_collected_while_invalid_and_do_not_pass_to_a_copy() -> Result<()> {
    block_on(async {
        let scene = Scene::new(LIFECYCLE).await?;
        let _manager = scene.start().await?;
        let signal = scene.install.scratch.path().join("go");
        let sandbox = running("box", &[&format!("until [ -e {} ]; do sleep 0.1; done", signal.display())]);
        scene.create("bsbx", sandbox.clone()).await?;
        tasks(&scene, [1, 0, 0]).await?;
        scene.patch("bsbx", "box", json!({"spec": {"shardPatches": [3]}})).await?;
        scene.warning("box", "InvalidShardPatch").await?;
        std::fs::write(signal, "")?;
        let finished = scene
            .wait("bsbx", "box", |sandbox| sandbox.annotation("batchguard.io/tasks").contains("succeeded"))
            .await?;
        scene
            .create("bsbx", sandbox.with(named("copy")).annotated(finished["metadata"]["annotations"].clone()))
            .await?;
        let copy = executor(&scene, "copy-0").await?;
        until("the copy to run its own task", || copy.started().len() == 1).await
    })
}

#[test]
fn a_task_that_the_executor_refuses_shows_in_an_event() -> Result<()> {
    block_on(async {
        let scene = Scene::new(LIFECYCLE).await?;
        let _manager = scene.start().await?;
        scene
            .create(
                "bsbx",
                objects::sandbox("box", 1)
                    .with(json!({"spec": {"taskTemplate": {"spec": {"process": {"command": ["/nonexistent"]}}}}})),
            )
            .await?;
        says(&scene.warning("box", "WriteRefused").await?, &["/setTasks", "HTTP 500"]);
        Ok(())
    })
}

#[test_case(Edition::Stock; "stock")]
#[test_case(Edition::Alternate; "alternate")]
fn a_predecessors_pod_is_not_adopted_and_a_quota_shows(edition: Edition) -> Result<()> {
    block_on(async {
        let scene = Scene::of(edition, LIFECYCLE).await?;
        let predecessor = scene.create("bsbx", objects::sandbox("box", 1)).await?;
        let old = pod_with_task(&scene, &predecessor, "box-0", "box-0").await?;
        delete_keeping_pods(&scene, "box").await?;
        scene.create("quota", named("one").with(json!({"spec": {"hard": {"pods": "1"}}}))).await?;
        scene.wait("quota", "one", |quota| quota["status"]["used"]["pods"] == "1").await?;
        let _manager = scene.start().await?;
        let sandbox = scene.create("bsbx", objects::sandbox("box", 2)).await?;
        says(&scene.warning("box", "WriteRefused").await?, &["box-1", "exceeded quota"]);
        says(&scene.warning("box", "PodNameTaken").await?, &["box-0"]);
        assert_eq!((old.requests(""), &scene.get("bsbx", "box").await?["status"]["replicas"]), (0, &json!(0)));
        scene.delete("quota", "one").await?;
        scene.destroy("pod", "box-0").await?;
        scene.pods_of(&sandbox, 2, "Running").await?;
        tasks(&scene, [2, 0, 0]).await.map(drop)
    })
}

#[test_case(Edition::Stock; "stock")]
#[test_case(Edition::Alternate; "alternate")]
fn invalid_pooled_and_paused_sandboxes_get_no_pods(edition: Edition) -> Result<()> {
    block_on(async {
        let scene = Scene::of(edition, LIFECYCLE).await?;
        let _manager = scene.start().await?;
        scene.create("bsbx", objects::invalid_sandbox("invalid")).await?;
        for (name, spec) in [("pooled", json!({"poolRef": "pool"})), ("paused", json!({"pause": true}))] {
            scene.create("bsbx", objects::sandbox(name, 1).with(json!({"spec": spec}))).await?;
            says(&scene.warning(name, "NeedsOpenSandbox").await?, &["OpenSandbox's controller"]);
            scene.wait("bsbx", name, |sandbox| sandbox.has_finalizer(TASK_CLEANUP)).await?;
        }
        scene.stays_quiet().await?;
        assert_eq!((scene.list("pod").await?.len(), scene.events("pooled", "NeedsOpenSandbox").await?.len()), (0, 1));
        Ok(())
    })
}

#[test_case(Edition::Stock; "stock")]
#[test_case(Edition::Alternate; "alternate")]
fn expiry_deletes_unless_it_was_just_renewed(edition: Edition) -> Result<()> {
    block_on(async {
        let scene = Scene::of(edition, LIFECYCLE).await?;
        let manager = scene.start().await?;
        let mut held = scene.proxy.hold("DELETE /batchsandboxes/box");
        let expiry = |seconds| json!({"spec": {"expireTime": objects::time(seconds)}});
        scene.create("bsbx", objects::sandbox("box", 0).with(expiry(1))).await?;
        held.arrived().await?;
        scene.patch("bsbx", "box", expiry(3600)).await?;
        drop(held);
        manager.wait_metric("writes_total delete stale", 1).await?;
        assert!(!scene.get("bsbx", "box").await?.is_terminating());
        scene.patch("bsbx", "box", expiry(1)).await?;
        scene.wait_gone("bsbx", "box").await
    })
}

#[test]
fn a_sandbox_of_hung_executors_delays_no_other() -> Result<()> {
    block_on(async {
        let scene = Scene::new(LIFECYCLE).await?;
        let _manager = scene.start_with(&["--executor-max-calls=8", "--workers=2"]).await?;
        let slow = scene.create("bsbx", objects::sandbox("slow", 24)).await?;
        scene.wait("bsbx", "slow", |sandbox| sandbox["status"]["taskRunning"] == 24).await?;
        let hung: Vec<_> = scene
            .pods_of(&slow, 24, "Running")
            .await?
            .iter()
            .map(|pod| scene.cluster.executor(pod))
            .collect::<Result<_>>()?;
        hung.iter().for_each(|executor| executor.behave(Behaviour::Hang));
        let asked = || hung.iter().map(|executor| executor.requests("")).sum::<usize>();
        let (before, start) = (asked(), Instant::now());
        scene.create("bsbx", running("box", &["exit 0"])).await?;
        tasks(&scene, [0, 1, 0]).await?;
        // Its share is one call, and each hangs for 3 s.
        assert!(asked() - before <= 2 + start.elapsed().as_secs() as usize / 3, "it made {} calls", asked() - before);
        Ok(())
    })
}
