//! OpenSandbox's Lease. Each scenario has its own cluster, since that Lease would stop other scenarios' managers.

use std::time::Instant;

use batchguard_testbed::executor::Behaviour;

use super::*;

const LEASE: &str = "2fa1c467.opensandbox.io";
const A_CENTURY: i64 = 100 * 365 * 86_400;

/// A Lease that claims to have been renewed so many seconds from now.
fn lease(duration: u32, renewed: i64) -> Value {
    let renewed = objects::time(renewed).replace('Z', ".000000Z");
    named(LEASE)
        .with(json!({"spec": {"holderIdentity": "upstream", "renewTime": renewed, "leaseDurationSeconds": duration}}))
}

#[test]
fn upstreams_lease_stops_us_and_its_tasks_are_adopted_where_they_are() -> Result<()> {
    block_on(async {
        let cluster = Cluster::start(Edition::Stock).await?;
        let scene = Scene::on(&cluster, LIFECYCLE, json!({})).await?;
        let home = scene.within("kube-system");
        home.create("lease", lease(3600, -86_400)).await?;
        let sandbox = with_finalizer(objects::sandbox("box", 4))
            .annotated(json!({"sandbox.opensandbox.io/alloc-release": r#"{"pods":["box-1"]}"#}));
        let sandbox = scene.create("bsbx", sandbox).await?;
        // Upstream ran task 0 on pod 1, where it failed, and released it. Tasks 1 and 2 run on pods 3 and 0.
        let held = [
            pod_with_task(&scene, &sandbox, "box-0", "box-2").await?,
            pod_with_task(&scene, &sandbox, "box-1", "box-0").await?,
            pod_with_task(&scene, &sandbox, "box-3", "box-1").await?,
        ];
        held[1].set_tasks(&[])?;
        until("the released task to be gone", || held[1].tasks().is_empty()).await?;
        scene
            .set_status(
                "bsbx",
                "box",
                json!({
                    "replicas": 3,
                    "allocated": 3,
                    "ready": 3,
                    "taskRunning": 2,
                    "taskSucceed": 0,
                    "taskFailed": 1,
                    "taskPending": 1,
                    "taskUnknown": 0,
                    "conditions": [objects::condition("Progressing", "True", "Creating")],
                }),
            )
            .await?;
        let manager = scene.start().await?;
        // Its clock is a day behind, which does not matter while it renews.
        home.patch("lease", LEASE, lease(3600, -86_399)).await?;
        manager.wait_log("BatchSandboxLifecycle does nothing").await?;
        tokio::time::sleep(SETTLE).await;
        assert_eq!(scene.writes(), [""; 0]);
        held[2].behave(Behaviour::Nonsense);
        // A released Lease may only mean a restart, so nothing happens for a settle time.
        let start = Instant::now();
        home.patch("lease", LEASE, json!({"spec": {"holderIdentity": ""}})).await?;
        until("the takeover to begin", || held[0].requests("GET") > 0).await?;
        assert!(start.elapsed() >= SETTLE);
        says(&scene.warning("box", "TakeoverBlocked").await?, &["box-3"]);
        assert!(!scene.exists("pod", "box-2").await?);
        held[2].behave(Behaviour::Normal);
        assert!(tasks(&scene, [3, 0, 1]).await?.condition("Progressing").is_null());
        assert_eq!(executor(&scene, "box-2").await?.started()[0]["name"], "box-3");
        assert_eq!(held.map(|executor| executor.requests("POST")), [0, 0, 0]);
        Ok(())
    })
}

#[test]
fn a_tenants_lease_counts_only_while_it_changes_and_only_in_the_named_namespace() -> Result<()> {
    block_on(async {
        let cluster = Cluster::start(Edition::Stock).await?;
        let (scene, tenant) =
            (Scene::on(&cluster, LIFECYCLE, json!({})).await?, cluster.kube.new_namespace("tenant").await?);
        tenant.create("lease", lease(1, A_CENTURY)).await?;
        let mut manager = scene.start().await?;
        scene.pods_of(&scene.create("bsbx", objects::sandbox("first", 1)).await?, 1, "Running").await?;
        assert!(manager.logged("UpstreamLeads").is_empty());
        manager.stop().await?;

        tenant.patch("lease", LEASE, lease(3600, 0)).await?;
        let manager = scene.start_with(&["--opensandbox-lease-namespace=kube-system"]).await?;
        let second = scene.create("bsbx", objects::sandbox("second", 1)).await?;
        let mut renewals = 0;
        eventually("a pod, while the tenant keeps renewing", async || {
            renewals += 1;
            tenant.patch("lease", LEASE, lease(3600, renewals)).await?;
            scene.get("pod", &format!("{}-0", second.name())).await
        })
        .await?;
        assert!(manager.logged("UpstreamLeads").is_empty());
        Ok(())
    })
}
