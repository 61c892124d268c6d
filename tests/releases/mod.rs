//! Giving back what a confirmed absence has stranded.

mod races;
pub mod stage;

use self::stage::*;
use crate::scene::*;

pub const ALL_GATES: &[&str] = &[
    "BatchSandboxFinalizer",
    "PodGroupBinding",
    "OrphanedGroupRelease",
    "WorkloadReassignment",
    "OrphanedWorkloadRelease",
    "PodReaping",
    "StuckPodRelease",
];

const REASONS: [&str; 6] = [
    "GroupOrphaned",
    "PodLeftOnKueueFinalizer",
    "PodOnDeadNode",
    "StuckOnJobFinalizer",
    "StuckOnPoolFinalizer",
    "WorkloadOrphaned",
];

async fn scene(gates: &[&str]) -> Result<Scene<'static>> {
    Scene::on(bare_cluster().await?, gates, impatient()).await
}

/// One of each, once `audit` lists them all.
async fn stranded(gates: &[&str]) -> Result<Scene<'static>> {
    let scene = scene(gates).await?;
    pooled_sandbox(&scene).await?;
    group(&scene).await?;
    workload(&scene).await?;
    kueue_pod(&scene).await?;
    job_pod(&scene).await?;
    dead_node(&scene).await?;
    doomed_pod(&scene, "doomed", opted_in()).await?;
    // With the gate on, the node is reported until its pod is due.
    let is_due =
        |found: &Vec<String>| found.len() == 6 && (gates != ALL_GATES || !found.concat().contains("NodeHolds"));
    eventually("all six to be found", async || {
        scene.audit(&[]).await.and_then(|found| is_due(&found).then_some(()).context(found.join(", ")))
    })
    .await?;
    Ok(scene)
}

async fn are_released(scene: &Scene<'_>) -> Result<()> {
    for (kind, name) in [("bsbx", "box"), ("pod", "member"), ("pod", "tracked")] {
        scene.wait(kind, name, |object| object["metadata"]["finalizers"] == json!([STAYS])).await?;
    }
    scene.wait("pg", GROUP, Object::is_terminating).await?;
    let workload = scene.wait("workload", "orphan", |workload| !workload.has_finalizer(IN_USE)).await?;
    assert_eq!(workload.condition("Finished")["reason"], "OwnerNotFound");
    scene.wait_gone("pod", "doomed").await
}

#[test]
fn each_is_logged_by_a_dry_run_and_then_released_and_counted() -> Result<()> {
    block_on(async {
        let scene = stranded(ALL_GATES).await?;
        let mut dry = scene.start_with(&["--dry-run"]).await?;
        let would = |reason: &&str| dry.logged(reason).iter().any(|line| !line.text_or_empty("/would").is_empty());
        until("each decision", || REASONS.iter().all(would)).await?;
        dry.stop().await?;
        assert_eq!(scene.writes(), [""; 0]);

        let manager = scene.start().await?;
        are_released(&scene).await?;
        for (controller, cores) in [("podgroup", 2), ("reassign", 2), ("reaper", 1)] {
            manager.wait_metric(&format!("released_resources_total {controller} cpu"), cores).await?;
        }
        let doomed = scene.proxy.calls("WRITE /pods/doomed");
        says(&doomed[0].body.to_string(), &["DisruptionTarget", "Failed"]);
        assert_eq!((doomed.len(), &doomed[1].body["gracePeriodSeconds"]), (2, &json!(0)));
        scene.stays_quiet().await
    })
}

#[test]
fn audit_fix_releases_each() -> Result<()> {
    block_on(async {
        let scene = stranded(ALL_GATES).await?;
        // The stall time is longer than the settle time, as by default.
        let ran = scene.cli_as_admin("audit", &["--fix", "--yes", "--settle-time=200ms"]).await?;
        assert_eq!((ran.code, ran.out.matches("   fixed").count()), (0, 6), "{ran:?}");
        are_released(&scene).await
    })
}

#[test]
fn with_its_gate_off_each_is_only_reported_and_names_that_gate() -> Result<()> {
    block_on(async {
        let scene = stranded(&GATES).await?;
        let table = scene.cli("audit", &["--settle-time=0s"]).await?.out;
        let gates = ["OrphanedGroupRelease", "OrphanedWorkloadRelease", "StuckPodRelease"];
        assert_eq!(gates.map(|gate| table.matches(&format!("gate {gate} would mend")).count()), [1, 2, 2], "{table}");
        let _manager = scene.start().await?;
        scene.wait("bsbx", "box", |sandbox| !sandbox.has_finalizer(POOL_FINALIZER)).await?;
        scene.warning("orphan", "WorkloadOrphaned").await?;
        scene.stays_quiet().await?;
        assert_eq!(scene.writes().len(), 1);
        Ok(())
    })
}

#[test]
fn an_excluded_namespace_gets_no_write_and_no_finding() -> Result<()> {
    block_on(async {
        let scene = stranded(ALL_GATES).await?;
        let exclude = format!("--exclude-namespace={}", scene.namespace);
        assert_eq!(scene.audit(&[&exclude]).await?, [""; 0]);
        says(&scene.cli_as_admin("explain", &["pod/doomed", &exclude]).await?.out, &["--exclude-namespace"]);
        let _manager = scene.start_with(&[&exclude, "--stall-time=0s"]).await?;
        scene.stays_quiet().await?;
        assert_eq!((scene.writes().len(), scene.list("event").await?.len()), (0, 0));
        Ok(())
    })
}

#[test]
fn the_hourly_cap_holds_for_each_controller() -> Result<()> {
    block_on(async {
        let scene = stranded(ALL_GATES).await?;
        scene
            .create("pg", objects::idle_group(&GROUP.replace("-0000-", "-1111-"), "default", json!({"cpu": 1})))
            .await?;
        let manager = scene.start_with(&["--reap-max-per-hour=1"]).await?;
        for controller in ["podgroup", "reassign", "reaper"] {
            manager.wait_metric(&format!("deletion_cap_reached {controller}"), 1).await?;
        }
        Ok(())
    })
}

#[test]
fn a_namespace_opts_in_its_pods_but_not_those_with_state() -> Result<()> {
    block_on(async {
        let scene = scene(&["PodReaping", "StuckPodRelease"]).await?;
        let _manager = scene.start().await?;
        dead_node(&scene).await?;
        let claim = json!({"spec": {"volumes": [{"name": "data", "persistentVolumeClaim": {"claimName": "data"}}]}});
        doomed_pod(&scene, "stateful", claim).await?;
        doomed_pod(&scene, "held", json!({"metadata": {"finalizers": [STAYS]}})).await?;
        doomed_pod(&scene, "plain", json!({})).await?;
        scene.explained("pod/plain", &["neither it nor its namespace has"]).await?;
        scene.within("default").warning(&scene.namespace, "NodeHoldsDeletedPods").await?;
        assert_eq!(scene.writes(), [""; 0]);
        scene.annotate("ns", &scene.namespace, json!({FORCE: "true"})).await?;
        scene.wait_gone("pod", "plain").await?;
        let held = scene.wait("pod", "held", |pod| pod["metadata"]["deletionGracePeriodSeconds"] == 0).await?;
        scene.stays_quiet().await?;
        assert!(held.has_finalizer(STAYS) && scene.get("pod", "stateful").await?.phase() == "Pending");
        Ok(())
    })
}
