//! Each wedge is made, found by `audit`, and mended as its `next` says. Then the work runs.

use super::*;

fn pool_of_one() -> Value {
    let capacity = json!({"bufferMin": 1, "bufferMax": 1, "poolMin": 1, "poolMax": 1});
    named("warm").with(json!({"spec": {"capacitySpec": capacity, "template": objects::executor_template()}}))
}

#[test]
#[ignore = "needs upstream's programs: cargo xtask e2e --peers DIR"]
fn a_pool_is_missing_then_exhausted_and_then_loses_a_pod() -> Result<()> {
    block_on(async {
        let upstream = OpenSandbox::start().await?;
        let scene = Scene::on(&upstream.cluster, &GATES, json!({})).await?;
        let pooled = |name| {
            objects::sandbox(name, 1).with(json!({"spec": {"template": null, "taskTemplate": null, "poolRef": "warm"}}))
        };
        scene.create("bsbx", pooled("first")).await?;
        scene.stalled("PoolNotFound").await?;
        scene.create("pool", pool_of_one()).await?;
        let first = counts(&scene, "first", "ready", 1).await?;

        scene.create("bsbx", pooled("second")).await?;
        says(scene.stalled("PoolGivesNothing").await?.text("/message"), &["poolMax"]);
        scene.patch("pool", "warm", json!({"spec": {"capacitySpec": {"poolMax": 3}}})).await?;
        counts(&scene, "second", "ready", 1).await?;

        let allocation: Value = serde_json::from_str(first.annotation("sandbox.opensandbox.io/alloc-status"))?;
        scene.delete("pod", allocation.text("/pods/0")).await?;
        scene.follow(&scene.stalled("AllocationLost").await?).await?;
        scene.create("bsbx", pooled("first")).await?;
        counts(&scene, "first", "ready", 1).await.map(drop)
    })
}

#[test]
#[ignore = "needs upstream's programs: cargo xtask e2e --peers DIR"]
fn a_namespace_goes_though_its_sandbox_waits_for_a_pool_that_is_gone() -> Result<()> {
    block_on(async {
        let upstream = OpenSandbox::start().await?;
        let home = Scene::on(&upstream.cluster, &GATES, json!({"namespaces": []})).await?;
        let scene = home.new_namespace("tenant").await?;
        scene.create("pool", pool_of_one()).await?;
        let pooled = json!({"spec": {"template": null, "taskTemplate": null, "poolRef": "warm"}});
        scene.create("bsbx", objects::sandbox("box", 1).with(pooled)).await?;
        counts(&scene, "box", "ready", 1).await?;
        upstream.stop_controller();
        scene.delete("pool", "warm").await?;
        scene.wait_count("pod", 0, |_| true).await?;
        scene.delete("ns", &scene.namespace).await?;
        scene.wait("bsbx", "box", Object::is_terminating).await?;
        upstream.start_controller()?;
        home.stalled("StuckOnPoolFinalizer").await?;
        let manager = home.start_with(&[REAL_SETTLE]).await?;
        scene.wait_gone("ns", &scene.namespace).await?;
        manager.wait_metric("repairs_total StuckOnPoolFinalizer", 1).await
    })
}

#[test]
#[ignore = "needs upstream's programs: cargo xtask e2e --peers DIR"]
fn a_successor_never_gets_its_task() -> Result<()> {
    block_on(async {
        let upstream = OpenSandbox::start().await?;
        let scene = Scene::on(&upstream.cluster, &GATES, json!({})).await?;
        let _manager = scene.start_with(&[REAL_SETTLE]).await?;
        scene.create("bsbx", sandbox(&scene, "box", 1, SERVE)).await?;
        counts(&scene, "box", "taskRunning", 1).await?;
        scene
            .patch("bsbx", "box", json!({"spec": {"shardTaskPatches": [{"spec": {"process": {"args": 3600}}}]}}))
            .await?;
        scene.delete("bsbx", "box").await?;
        scene.wait_gone("bsbx", "box").await?;
        scene.wait_count("pod", 0, |_| true).await?;
        scene.create("bsbx", sandbox(&scene, "box", 1, SERVE)).await?;
        let found = scene.stalled("TaskNeverStarted").await;
        found.context(scene.get("bsbx", "box").await?["status"].to_string())?;
        assert_eq!(runs(&scene, "box"), 1);
        upstream.stop_controller();
        upstream.start_controller()?;
        until("the successor's task", || runs(&scene, "box") == 2).await
    })
}
