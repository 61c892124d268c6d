//! Tasks with the `lifecycle` hooks of newer executors.

use batchguard_testbed::executor::Behaviour;

use super::*;

fn with_process(sandbox: Value, process: Value) -> Value {
    sandbox.with(json!({"spec": {"taskTemplate": {"spec": {"process": process}}}}))
}

fn hook() -> Value {
    json!({"lifecycle": {"postStop": {"exec": {"command": ["upload"]}}}})
}

async fn has_ended_but_is_listed(executor: &Executor) -> Result<()> {
    until("the task to end", || {
        executor.requests("POST") > 0
            && executor.tasks().iter().any(|task| task["processStatus"]["terminated"].is_object())
    })
    .await
}

#[test]
fn a_task_that_has_ended_holds_the_finalizer_while_it_is_listed() -> Result<()> {
    block_on(async {
        let scene = Scene::new(FINALIZER).await?;
        let _manager = scene.start_with(&["--settle-time=0s"]).await?;
        for sandbox in [objects::sandbox("valid", 1), objects::invalid_sandbox("invalid")] {
            let sandbox = scene.create("bsbx", with_finalizer(sandbox)).await?;
            let pod = format!("{}-0", sandbox.name());
            let executor = pod_with_task(&scene, &sandbox, &pod, &pod).await?;
            executor.behave(Behaviour::InPostStop);
            scene.delete("bsbx", sandbox.name()).await?;
            has_ended_but_is_listed(&executor).await?;
            let polls = executor.requests("GET");
            until("two more looks", || executor.requests("GET") >= polls + 2).await?;
            assert!(scene.exists("bsbx", sandbox.name()).await?);
            executor.behave(Behaviour::Normal);
            scene.wait_gone("bsbx", sandbox.name()).await?;
        }
        Ok(())
    })
}

#[test]
fn a_hook_that_never_ends_holds_the_finalizer_only_until_the_timeout() -> Result<()> {
    block_on(async {
        let scene = Scene::new(FINALIZER).await?;
        let _manager = scene.start_with(&["--settle-time=0s", "--sandbox-cleanup-timeout=8s"]).await?;
        let sandbox = scene.create("bsbx", with_finalizer(objects::sandbox("box", 1))).await?;
        pod_with_task(&scene, &sandbox, "box-0", "box-0").await?.behave(Behaviour::InPostStop);
        scene.delete("bsbx", "box").await?;
        says(&scene.warning("box", "CleanupSkipped").await?, &["box-0"]);
        scene.wait_gone("bsbx", "box").await
    })
}

#[test]
fn fields_that_we_do_not_decode_reach_the_executor() -> Result<()> {
    block_on(async {
        let scene = Scene::new(LIFECYCLE).await?;
        let _manager = scene.start().await?;
        let newer = hook().with(json!({"execMode": "Local", "niceness": 5}));
        let patches = json!({"spec": {"shardTaskPatches": [{"spec": {"process": {"execMode": "Remote"}}}]}});
        scene.create("bsbx", with_process(objects::sandbox("box", 1), newer.clone()).with(patches)).await?;
        tasks(&scene, [1, 0, 0]).await?;
        let expected = newer
            .with(json!({"command": ["sleep"], "args": ["600"], "env": [], "workingDir": "", "execMode": "Remote"}));
        assert_eq!(executor(&scene, "box-0").await?.started()[0]["process"], expected);
        Ok(())
    })
}

#[test]
fn a_pod_that_is_released_or_scaled_away_stays_for_its_hook() -> Result<()> {
    block_on(async {
        let scene = Scene::new(LIFECYCLE).await?;
        let _manager = scene.start().await?;
        let signal = scene.install.scratch.path().join("go");
        let waits = json!({
            "command": ["sh", "-c"],
            "args": [format!("until [ -e {} ]; do sleep 0.1; done", signal.display())],
        });
        let release = json!({"spec": {"taskResourcePolicyWhenCompleted": "Release"}});
        scene.create("bsbx", with_process(objects::sandbox("box", 2), hook().with(waits)).with(release)).await?;
        tasks(&scene, [2, 0, 0]).await?;
        for pod in ["box-1", "box-0"] {
            let executor = executor(&scene, pod).await?;
            executor.behave(Behaviour::InPostStop);
            match pod {
                "box-1" => drop(scene.patch("bsbx", "box", json!({"spec": {"replicas": 1}})).await?),
                _ => std::fs::write(&signal, "")?,
            }
            until("the stop", || executor.requests("POST") > 1).await?;
            let polls = executor.requests("GET");
            until("two more looks", || executor.requests("GET") >= polls + 2).await?;
            assert!(!scene.get("pod", pod).await?.is_terminating());
            executor.behave(Behaviour::Normal);
            scene.wait_gone("pod", pod).await?;
        }
        tasks(&scene, [0, 1, 0]).await.map(drop)
    })
}
