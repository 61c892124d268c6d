//! What the cache calls absent comes back just before the write.

use super::*;

/// Holds the first request that fits `pattern`, freezes the caches, and makes `change`. No write may then land.
async fn is_stopped(scene: &Scene<'_>, pattern: &str, change: impl Future<Output = Result<Value>>) -> Result<()> {
    let mut held = scene.proxy.hold(pattern);
    let manager = scene.start().await?;
    held.arrived().await?;
    scene.proxy.pause_watch("");
    let jobs = manager.metric("reconcile_duration_seconds_count").await.unwrap_or(0.0);
    change.await?;
    drop(held);
    eventually("the job to end", async || {
        (manager.metric("reconcile_duration_seconds_count").await? > jobs).then_some(()).context("not yet")
    })
    .await?;
    ensure!(!scene.writes().iter().any(|write| write.ends_with(" 200")), "{pattern}: {:?}", scene.writes());
    Ok(())
}

#[test]
fn a_node_that_comes_back_keeps_its_pod() -> Result<()> {
    block_on(async {
        for by_lease in [true, false] {
            let scene = scene(&["PodReaping", "StuckPodRelease"]).await?;
            dead_node(&scene).await?;
            doomed_pod(&scene, "doomed", opted_in()).await?;
            let (name, leases) = (&scene.namespace, scene.within("kube-node-lease"));
            let returns = async {
                let renewed = json!({"spec": {"renewTime": objects::time(0).replace('Z', ".000000Z")}});
                let ready = json!({"conditions": [objects::condition("Ready", "True", "KubeletReady")]});
                if by_lease {
                    leases.patch("lease", name, renewed).await
                } else {
                    scene.set_status("node", name, ready).await
                }
            };
            is_stopped(&scene, "GET /nodes/", returns).await?;
        }
        Ok(())
    })
}

#[test]
fn a_pool_that_is_recreated_or_a_pod_that_is_still_there_keeps_its_sandbox() -> Result<()> {
    block_on(async {
        for (kind, object) in [("pool", objects::pool("warm")), ("pod", objects::pod("warm-0", "none"))] {
            let scene = scene(&["BatchSandboxFinalizer"]).await?;
            pooled_sandbox(&scene).await?;
            is_stopped(&scene, "GET /pods/warm-0", scene.create(kind, object)).await?;
        }
        Ok(())
    })
}

#[test]
fn a_pod_that_arrives_keeps_its_group() -> Result<()> {
    block_on(async {
        let scene = scene(&["PodGroupBinding", "OrphanedGroupRelease"]).await?;
        group(&scene).await?;
        // The cache's own list comes first.
        scene.proxy.pass("GET /pods", 1);
        let pod = objects::pod("late", "volcano").annotated(json!({objects::GROUP_NAME: GROUP}));
        is_stopped(&scene, "GET /pods", scene.create("pod", pod)).await
    })
}

const KUEUE: &[&str] = &["WorkloadReassignment", "OrphanedWorkloadRelease"];

#[test]
fn a_pod_that_arrives_or_a_recreated_owner_that_adopts_it_keeps_a_workload() -> Result<()> {
    block_on(async {
        let first = scene(KUEUE).await?;
        workload(&first).await?;
        let pod = objects::pod("late", "none").annotated(json!({"kueue.x-k8s.io/workload": "orphan"}));
        is_stopped(&first, "GET /jobs/gone", first.create("pod", pod)).await?;

        let second = scene(KUEUE).await?;
        workload(&second).await?;
        is_stopped(&second, "WRITE", adopt(&second, "workload", "orphan")).await
    })
}

async fn adopt(kube: &Kube, kind: &str, name: &str) -> Result<Value> {
    let successor = kube.create("job", objects::job("gone", objects::template("none"))).await?;
    kube.patch(kind, name, json!({}).owned_by(&successor)).await
}

#[test]
fn a_recreated_job_or_workload_keeps_the_pod_that_it_can_count() -> Result<()> {
    block_on(async {
        let first = scene(&["PodReaping", "StuckPodRelease"]).await?;
        job_pod(&first).await?;
        is_stopped(&first, "WRITE", adopt(&first, "pod", "tracked")).await?;

        let second = scene(KUEUE).await?;
        kueue_pod(&second).await?;
        let set = json!({"name": "main", "count": 1, "template": {"spec": objects::template("none")["spec"]}});
        let returned = second.create("workload", named("lost").with(json!({"spec": {"podSets": [set]}})));
        is_stopped(&second, "GET /workloads/lost", returned).await
    })
}

#[test]
fn a_pod_that_comes_and_goes_while_fix_waits_keeps_its_group() -> Result<()> {
    block_on(async {
        let scene = scene(&["PodGroupBinding", "OrphanedGroupRelease"]).await?;
        group(&scene).await?;
        eventually("the group to be old enough", async || scene.audit(&["--stall-time=4s"]).await?.pop().context("no"))
            .await?;
        let mut command = scene.install.command("audit");
        command.env("KUBECONFIG", &scene.cluster.kubeconfig).args(["--fix", "--yes", "--stall-time=4s"]);
        let log = scene.install.scratch.path().join("fix.log");
        let mut fixing = batchguard_testbed::process::Process::spawn(&mut command, &log)?;
        until("its wait", || std::fs::read_to_string(&log).is_ok_and(|text| text.contains("end by themselves")))
            .await?;
        scene.create("pod", objects::pod("brief", "none").annotated(json!({objects::GROUP_NAME: GROUP}))).await?;
        // Nothing shows from outside when it has looked, which it does ten times a second.
        tokio::time::sleep(SETTLE).await;
        scene.destroy("pod", "brief").await?;
        fixing.ended().await?;
        assert!(!scene.get("pg", GROUP).await?.is_terminating());
        Ok(())
    })
}
