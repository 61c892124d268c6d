//! Beside OpenSandbox's controller, with its task executor in each pod.

mod wedges;

use batchguard_testbed::peers::opensandbox::OpenSandbox;

use super::*;

/// A sandbox whose tasks each add a line to the file `<name>.runs`, and then run `script`.
fn sandbox(scene: &Scene<'_>, name: &str, replicas: u32, script: &str) -> Value {
    let script = format!("cd '{}' && echo ran >> {name}.runs && {script}", scene.install.scratch.path().display());
    let tasks = json!({"spec": {"process": {"command": ["sh", "-c"], "args": [script]}}});
    let template = of_work(name, objects::executor_template());
    objects::sandbox(name, replicas).with(json!({"spec": {"template": template, "taskTemplate": tasks}}))
}

/// A task that runs until it is stopped, or until the scenario's files are removed.
const SERVE: &str = r#"while [ -d "$PWD" ]; do sleep 0.2; done"#;

fn runs(scene: &Scene<'_>, name: &str) -> usize {
    std::fs::read_to_string(scene.install.scratch.path().join(format!("{name}.runs")))
        .unwrap_or_default()
        .lines()
        .count()
}

async fn counts(kube: &Kube, name: &str, field: &str, count: u32) -> Result<Value> {
    kube.wait("bsbx", name, |sandbox| sandbox["status"][field] == count).await
}

async fn working_day(gates: &[&str]) -> Result<day::Results> {
    let upstream = OpenSandbox::start().await?;
    let mut day = Day::begin(&upstream.cluster, gates).await?;

    // The second pod is a canary, with an environment of its own.
    let canary = json!({
        "spec": {
            "shardPatches": [
                {},
                {"spec": {"containers": [{"name": "main", "env": [{"name": "CANARY", "value": "1"}]}]}},
            ],
        },
    });
    day.create("bsbx", sandbox(&day, "batch", 2, "exit 0").with(canary)).await?;
    day.create(
        "bsbx",
        sandbox(&day, "broken", 1, "exit 3").with(json!({"spec": {"taskResourcePolicyWhenCompleted": "Release"}})),
    )
    .await?;
    day.create("bsbx", sandbox(&day, "server", 2, SERVE)).await?;
    for (name, field, count) in [("batch", "taskSucceed", 2), ("broken", "taskFailed", 1), ("server", "taskRunning", 2)]
    {
        counts(&day, name, field, count).await?;
    }
    // A pod that ends after its task is opted in to the reaper, and would be made again.
    day.finish("batch-0", "Succeeded").await?;

    let capacity = json!({"bufferMin": 1, "bufferMax": 1, "poolMin": 1, "poolMax": 2});
    let pool_template =
        |revision: &str| of_work("pool", objects::executor_template()).annotated(json!({"revision": revision}));
    day.create("pool", named("warm").with(json!({"spec": {"capacitySpec": capacity, "template": pool_template("1")}})))
        .await?;
    day.create("bsbx", sandbox(&day, "pooled", 1, SERVE).with(json!({"spec": {"template": null, "poolRef": "warm"}})))
        .await?;
    counts(&day, "pooled", "taskRunning", 1).await?;
    running(&day, "pool", 2).await?;
    day.patch("pool", "warm", json!({"spec": {"template": pool_template("2")}})).await?;
    day.wait_count("pod", 1, |pod| pod.annotation("revision") == "2" && pod.phase() == "Running").await?;

    day.create("node", objects::node("small", "1").labelled(json!({objects::POOL: "small"}))).await?;
    let on_small_node = |work| {
        of_work(work, asking(1, objects::template("default-scheduler")))
            .with(json!({"spec": {"nodeSelector": {objects::POOL: "small"}}}))
    };
    day.create("bsbx", named("low").with(json!({"spec": {"replicas": 1, "template": on_small_node("low")}}))).await?;
    running(&day, "low", 1).await?;
    priority_class(&day, "high", 9).await?;
    day.create("pod", on_small_node("high").with(named("high")).with(json!({"spec": {"priorityClassName": "high"}})))
        .await?;
    succeed(&day, "high", 1).await?;
    running(&day, "low", 1).await?;
    day.rest().await?;
    day.note("task runs", ["batch", "broken", "server", "pooled"].map(|name| runs(&day, name)).into());

    day.patch("bsbx", "server", json!({"spec": {"expireTime": objects::time(1)}})).await?;
    for name in ["batch", "broken", "pooled", "low"] {
        day.delete("bsbx", name).await?;
    }
    day.wait_count("bsbx", 0, |_| true).await?;
    day.delete("pool", "warm").await?;
    day.delete("pod", "high").await?;
    day.end().await
}

#[test]
#[ignore = "needs upstream's programs: cargo xtask e2e --peers DIR"]
fn a_working_day_is_the_same_with_and_without_batchguard() -> Result<()> {
    block_on(async {
        let alone = working_day(&[]).await.context("without batchguard")?;
        assert_eq!(working_day(&GATES).await.context("with the default gates")?, alone);
        Ok(())
    })
}

#[test]
#[ignore = "needs upstream's programs: cargo xtask e2e --peers DIR"]
fn a_sandbox_that_became_invalid_is_released_and_its_task_stopped() -> Result<()> {
    block_on(async {
        let upstream = OpenSandbox::start().await?;
        let scene = Scene::on(&upstream.cluster, &GATES, json!({})).await?;
        let _manager = scene.start_with(&[REAL_SETTLE]).await?;
        scene
            .create(
                "bsbx",
                sandbox(&scene, "box", 1, &format!("trap 'echo stopped >> box.runs; exit' TERM && {SERVE}")),
            )
            .await?;
        counts(&scene, "box", "taskRunning", 1).await?;
        scene
            .patch("bsbx", "box", json!({"spec": {"shardTaskPatches": [{"spec": {"process": {"args": 3600}}}]}}))
            .await?;
        scene.delete("bsbx", "box").await?;
        scene.wait_gone("bsbx", "box").await?;
        until("the task to note that it was stopped", || runs(&scene, "box") == 2).await
    })
}

#[test]
#[ignore = "needs upstream's programs: cargo xtask e2e --peers DIR"]
fn the_lifecycle_gate_waits_while_the_controller_renews_its_lease() -> Result<()> {
    block_on(async {
        let upstream = OpenSandbox::start().await?;
        let scene =
            Scene::on(&upstream.cluster, &["BatchSandboxFinalizer", "BatchSandboxLifecycle"], json!({})).await?;
        let manager = scene.start().await?;
        manager.wait_log("BatchSandboxLifecycle does nothing").await?;
        scene.create("bsbx", sandbox(&scene, "before", 2, SERVE)).await?;
        counts(&scene, "before", "taskRunning", 2).await?;
        assert_eq!(scene.proxy.calls("POST /pods").len(), 0);
        upstream.stop_controller();
        scene.create("bsbx", sandbox(&scene, "after", 1, "exit 0")).await?;
        counts(&scene, "after", "taskSucceed", 1).await?;
        assert_eq!((runs(&scene, "before"), runs(&scene, "after")), (2, 1));
        Ok(())
    })
}
