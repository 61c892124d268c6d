//! What only some releases of Kueue write.

use super::*;

#[test]
fn with_concurrent_admission_a_node_is_charged_once_and_nothing_moves() -> Result<()> {
    block_on(async {
        let scene = Scene::new(REPLACING).await?;
        let racks = Racks::new(&scene, &[("a0", 2), ("a1", 1), ("a2", 9)]).await?;
        let parent = racks.job_workload("parent", in_rack(), &["a0"]).await?;
        scene
            .patch(
                "workload",
                "parent",
                json!({"metadata": {"labels": {"kueue.x-k8s.io/concurrent-admission-parent": "true"}}}),
            )
            .await?;
        racks.workload(named("variant").owned_by(&parent), &[(Racks::pod_set("main", 1, in_rack()), &["a0"])]).await?;
        racks.run_pod("pod", "parent", "a0").await?;
        racks.job_workload("other", in_rack(), &["a1"]).await?;
        racks.set_ready("a1", false).await?;
        let _manager = scene.start_with(&["--node-failure-delay=0s"]).await?;
        // One CPU is left on a0, which makes it the tightest fit.
        moves(&scene, "other", &["a0"]).await?;
        racks.set_ready("a0", false).await?;
        moves(&scene, "other", &["a2"]).await?;
        scene.stays_quiet().await?;
        assert_eq!(scene.writes().len(), 2);
        Ok(())
    })
}

#[test]
fn a_node_that_kueue_0_13_marked_by_annotation_stops_the_drift_repair() -> Result<()> {
    block_on(async {
        let scene = Scene::of(Edition::Alternate, &["WorkloadReassignment"]).await?;
        let racks = Racks::new(&scene, &[("a0", 1), ("a1", 1)]).await?;
        racks.pod_workload("marked", "a0", "a1").await?;
        let mark = "alpha.kueue.x-k8s.io/node-to-replace";
        scene.annotate("workload", "marked", json!({mark: racks.host("a0")})).await?;
        let _manager = scene.start().await?;
        says(&scene.warning("marked", "AssignmentDrift").await?, &["no node is marked unhealthy"]);
        assert_eq!(scene.writes(), [""; 0]);
        scene.annotate("workload", "marked", json!({mark: null})).await?;
        moves(&scene, "marked", &["a0"]).await.map(drop)
    })
}
