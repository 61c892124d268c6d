//! Many sandboxes at once: Ready must not wait behind the others' first steps.

use std::{
    collections::HashMap,
    time::{Duration, Instant},
};

use batchguard_testbed::wait::PATIENCE;
use futures::{StreamExt, future::try_join_all, stream::select};

use super::*;

fn is_ready(object: &Value) -> bool {
    object.condition("Ready")["status"] == "True"
}

/// Its pods are bound, and then stay Pending.
fn unstarted(name: &str, replicas: u32) -> Value {
    objects::sandbox(name, replicas)
        .with(json!({"spec": {"template": {"metadata": {"annotations": {objects::KUBELET: "off"}}}}}))
}

async fn create_many(scene: &Kube, count: usize) -> Result<Vec<Value>> {
    try_join_all((0..count).map(|index| scene.create("bsbx", objects::sandbox(&format!("many{index}"), 1)))).await
}

#[test]
fn a_ready_pod_goes_ahead_of_the_backlog() -> Result<()> {
    block_on(async {
        const BACKLOG: usize = 24;
        let scene = Scene::new(LIFECYCLE).await?;
        let manager = scene.start_with(&["--workers=1"]).await?;
        scene.create("bsbx", unstarted("box", 1)).await?;
        scene.wait("bsbx", "box", |sandbox| sandbox["status"]["allocated"] == 1).await?;
        let mut held = scene.proxy.hold("PATCH /batchsandboxes/many");
        create_many(&scene, 1 + BACKLOG).await?;
        held.arrived().await?;
        manager.wait_metric("queue_depth batchsandbox", BACKLOG).await?;
        scene
            .set_status("pod", "box-0", json!({"conditions": [objects::condition("Ready", "True", "Simulated")]}))
            .await?;
        manager.wait_metric("queue_depth batchsandbox", BACKLOG + 1).await?;
        let before = scene.writes().len();
        drop(held);
        scene.wait("bsbx", "box", is_ready).await?;
        let next = &scene.writes()[before];
        assert!(next.contains("/batchsandboxes/box/status"), "it first sent {next}");
        Ok(())
    })
}

#[test]
fn ready_and_tasks_do_not_wait_for_endpoints_to_stand_still() -> Result<()> {
    block_on(async {
        const PODS: u32 = 6;
        let scene = Scene::new(LIFECYCLE).await?;
        let _manager = scene.start().await?;
        scene.create("bsbx", unstarted("box", PODS)).await?;
        scene.wait("bsbx", "box", |sandbox| sandbox["status"]["allocated"] == PODS).await?;
        let start = async |index| {
            let pod = format!("box-{index}");
            scene.annotate("pod", &pod, json!({objects::KUBELET: null})).await?;
            executor(&scene, &pod).await
        };
        let mut held = scene.proxy.hold("PATCH /batchsandboxes/box");
        let first = start(0).await?;
        // Another pod gets its IP during each write.
        for index in 1..PODS {
            held.arrived().await?;
            start(index).await?;
            held = scene.proxy.hold("PATCH /batchsandboxes/box");
        }
        held.arrived().await?;
        let sandbox = scene.get("bsbx", "box").await?;
        assert!(is_ready(&sandbox), "{sandbox}");
        says(sandbox.annotation("sandbox.opensandbox.io/endpoints"), &[&first.ip.to_string()]);
        until("the first task to start", || first.started().len() == 1).await
    })
}

#[test]
fn writes_that_hang_delay_no_other_sandbox() -> Result<()> {
    block_on(async {
        let scene = Scene::new(LIFECYCLE).await?;
        let _manager = scene.start_with(&["--workers=8"]).await?;
        let mut held: Vec<_> = (0..7).map(|_| scene.proxy.hold("PATCH /batchsandboxes/many")).collect();
        create_many(&scene, held.len()).await?;
        try_join_all(held.iter_mut().map(|held| held.arrived())).await?;
        scene.create("bsbx", objects::sandbox("box", 1)).await?;
        scene.wait("bsbx", "box", is_ready).await?;
        // One that had timed out would have been sent again.
        assert_eq!(scene.proxy.calls("PATCH /batchsandboxes/many").len(), held.len());
        Ok(())
    })
}

#[test]
#[ignore = "timed: run it alone"]
fn ready_follows_a_pod_within_a_second_among_128_sandboxes() -> Result<()> {
    block_on(async {
        const COUNT: usize = 128;
        let scene = Scene::new(LIFECYCLE).await?;
        let _manager = scene.install.start(None, &[]).await?;
        let mut events = select(scene.watch("pod").await?.boxed(), scene.watch("bsbx").await?.boxed());
        let lags = async {
            let (mut first, mut lags) = (HashMap::new(), HashMap::new());
            while lags.len() < COUNT
                && let Some((_, object)) = events.next().await.transpose()?
            {
                if is_ready(&object) {
                    let name = object.name().trim_end_matches("-0").to_owned();
                    let since: Instant = *first.entry(name.clone()).or_insert_with(Instant::now);
                    if object["kind"] == "BatchSandbox" {
                        lags.entry(name).or_insert(since.elapsed());
                    }
                }
            }
            anyhow::Ok(lags.into_values().collect::<Vec<_>>())
        };
        let (start, both) = (Instant::now(), async { tokio::try_join!(create_many(&scene, COUNT), lags) });
        let (_, mut lags) =
            tokio::time::timeout(PATIENCE, both).await.context("not every sandbox was seen Ready")??;
        lags.sort();
        println!(
            "median {} ms, worst {} ms; all were Ready after {:.1?}",
            lags[COUNT / 2].as_millis(),
            lags[COUNT - 1].as_millis(),
            start.elapsed()
        );
        assert!(lags[COUNT - 1] < Duration::from_secs(1));
        Ok(())
    })
}
