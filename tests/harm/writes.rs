//! Deletes and removals of finalizers.

use super::*;
use crate::{
    releases::stage,
    scene::objects::{NEBULA_ENABLED, TASK_CLEANUP},
};

const FINALIZER: &[&str] = &["BatchSandboxFinalizer"];
const NO_PATIENCE: &str = "--sandbox-cleanup-timeout=1s";

fn micro_time(seconds_from_now: i64) -> String {
    objects::time(seconds_from_now).replace('Z', ".000000Z")
}

/// Renews a Lease until the future is dropped, by a clock that is a day behind.
async fn keep_renewing(home: &Kube, name: &str) -> Result<()> {
    for count in 0.. {
        home.patch("lease", name, json!({"spec": {"renewTime": micro_time(count - 86_400)}})).await?;
        tokio::time::sleep(SETTLE / 5).await;
    }
    Ok(())
}

async fn while_renewing<T>(home: &Kube, lease: &str, steps: impl Future<Output = Result<T>>) -> Result<T> {
    tokio::select! {
        failed = keep_renewing(home, lease) => failed.and(Err(anyhow::anyhow!("the renewals ended"))),
        result = steps => result,
    }
}

/// A deleted sandbox with a pod at whose address nothing listens.
async fn deleted_sandbox(scene: &Kube) -> Result<Value> {
    let sandbox = objects::sandbox("box", 1).with(json!({"metadata": {"finalizers": [TASK_CLEANUP]}}));
    let sandbox = scene.create("bsbx", sandbox).await?;
    scene.create("pod", objects::pod("box-0", "none").owned_by(&sandbox)).await?;
    scene.set_status("pod", "box-0", json!({"phase": "Running", "podIP": "127.255.255.254"})).await?;
    scene.delete("bsbx", "box").await
}

#[test]
fn a_running_jobs_succeeded_worker_stays_but_its_instance_is_released() -> Result<()> {
    block_on(async {
        let cluster = own_cluster().await?;
        cluster.install_crd(objects::crd("kubeflow.org/v1", "PyTorchJob", "pytorchjobs")).await?;
        let scene = Scene::on(&cluster, &["PodReaping"], json!({})).await?;
        let job = scene.create("pytorchjob", named("train")).await?;
        let worker = objects::pod("worker", "none").labelled(json!({NEBULA_ENABLED: "true"})).owned_by(&job);
        let claim = scene.create("claim", objects::claim(&scene.finished_pod(worker, "Succeeded").await?)).await?;
        let manager = scene.start().await?;
        scene.wait("claim", claim.name(), Object::is_terminating).await?;
        manager.wait_metric("kept OwnerUnfinished", 1).await?;
        scene.stays_quiet().await?;
        let conditions = [objects::condition("Succeeded", "True", "Done")];
        scene.patch("pytorchjob", "train", json!({"status": {"conditions": conditions}})).await?;
        scene.wait_gone("pod", "worker").await
    })
}

#[test]
fn a_deletion_is_left_to_a_controller_that_renews_its_lease() -> Result<()> {
    block_on(async {
        const LEASE: &str = "2fa1c467.opensandbox.io";
        let cluster = own_cluster().await?;
        let scene = Scene::on(&cluster, FINALIZER, json!({})).await?;
        let spec = json!({"spec": {"holderIdentity": "upstream", "leaseDurationSeconds": 3}});
        scene.create("lease", named(LEASE).with(spec)).await?;
        deleted_sandbox(&scene).await?;
        let _manager = while_renewing(&scene, LEASE, async {
            let manager = scene.start_with(&[NO_PATIENCE]).await?;
            says(&scene.warning("box", "CleanupOverdue").await?, &["OpenSandbox's controller is alive"]);
            scene.stays_quiet().await?;
            assert_eq!(scene.writes(), [""; 0]);
            Ok(manager)
        })
        .await?;
        scene.warning("box", "CleanupSkipped").await?;
        scene.wait_gone("bsbx", "box").await
    })
}

#[test]
fn an_executor_that_a_command_cannot_reach_keeps_the_finalizer() -> Result<()> {
    block_on(async {
        let scene = Scene::on(bare_cluster().await?, FINALIZER, json!({})).await?;
        deleted_sandbox(&scene).await?;
        let ran = eventually("the timeout to pass", async || {
            let ran = scene.cli_as_admin("audit", &["--fix", "--yes", NO_PATIENCE]).await?;
            ensure!(ran.out.contains("Cleanup"), "{ran:?}");
            Ok(ran)
        })
        .await?;
        says(&ran.out, &["CleanupOverdue", "cannot be told from here"]);
        assert!(scene.get("bsbx", "box").await?.has_finalizer(TASK_CLEANUP));
        Ok(())
    })
}

#[test]
fn the_api_servers_clock_decides_when_a_timeout_has_passed() -> Result<()> {
    block_on(async {
        let scene = Scene::on(bare_cluster().await?, FINALIZER, json!({})).await?;
        deleted_sandbox(&scene).await?;
        scene.proxy.shift_clock(-180);
        let _manager = scene.start_with(&[NO_PATIENCE, "--watch-timeout=1s"]).await?;
        for _ in 0..3 {
            scene.stays_quiet().await?;
        }
        assert_eq!(scene.writes(), [""; 0]);
        scene.proxy.shift_clock(0);
        scene.wait_gone("bsbx", "box").await
    })
}

#[test]
fn a_node_that_renews_its_lease_with_an_old_time_keeps_its_pods() -> Result<()> {
    block_on(async {
        let cluster = own_cluster().await?;
        let patient = json!({"config": {"stallTime": "1s", "forceDeleteAfter": "2s"}});
        let scene = Scene::on(&cluster, &["PodReaping", "StuckPodRelease"], patient).await?;
        let (node, leases) = (stage::dead_node(&scene).await?, scene.within("kube-node-lease"));
        leases.patch("lease", node.name(), json!({"spec": {"leaseDurationSeconds": 4}})).await?;
        stage::doomed_pod(&scene, "worker", stage::opted_in()).await?;
        let _manager = while_renewing(&leases, node.name(), async {
            let manager = scene.start().await?;
            says(&scene.within("default").warning(node.name(), "NodeHoldsDeletedPods").await?, &["kubelet is alive"]);
            for _ in 0..2 {
                scene.stays_quiet().await?;
            }
            assert_eq!(scene.writes(), [""; 0]);
            Ok(manager)
        })
        .await?;
        scene.wait_gone("pod", "worker").await
    })
}

#[test]
fn a_selector_does_not_reach_a_namesake_of_another_kind() -> Result<()> {
    block_on(async {
        let scene = Scene::on(bare_cluster().await?, &["PodGroupBinding"], json!({})).await?;
        scene.pending_vcjob(objects::vcjob("train")).await?;
        let job = objects::job("train", objects::template("none"));
        scene.create("job", job.labelled(json!({"team": "a"}))).await?;
        assert_eq!(scene.audit(&[]).await?, ["JobGroupLost train"]);
        assert_eq!(scene.audit(&["-l", "team=a"]).await?, [""; 0]);
        Ok(())
    })
}

#[test]
fn an_outage_of_kueues_objects_does_not_keep_an_instance_rented() -> Result<()> {
    block_on(async {
        let scene = Scene::on(bare_cluster().await?, &["PodReaping"], json!({})).await?;
        scene.proxy.keep_failing(Some(("* /workloads", 500)));
        let owner = scene.create("pool", objects::pool("owner")).await?;
        let pod = objects::pod("done", "none").labelled(json!({NEBULA_ENABLED: "true"})).owned_by(&owner);
        let claim = scene.create("claim", objects::claim(&scene.finished_pod(pod, "Failed").await?)).await?;
        let _manager = scene.start().await?;
        scene.wait("claim", claim.name(), Object::is_terminating).await?;
        scene.wait_gone("pod", "done").await
    })
}
