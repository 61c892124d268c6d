//! The default gate: drift, parking and over-admission.

use test_case::test_case;

use super::*;

const DEFAULT: &[&str] = &["WorkloadReassignment"];

#[test_case(Edition::Stock; "stock")]
#[test_case(Edition::Alternate; "alternate")]
fn drift_is_restored_only_onto_a_healthy_node_of_the_flavor(edition: Edition) -> Result<()> {
    block_on(async {
        let scene = Scene::of(edition, DEFAULT).await?;
        let racks = Racks::new(&scene, &[("a0", 4), ("a1", 9), ("a2", 1)]).await?;
        racks.add_node("a3", 1, json!({"spec": {"taints": [{"key": "broken", "effect": "NoSchedule"}]}})).await?;
        racks.add_node("a4", 1, json!({"metadata": {"labels": {objects::POOL: "other"}}})).await?;
        racks.set_ready("a2", false).await?;
        for (name, node) in
            [("draining", "a0"), ("marked", "a0"), ("blipped", "a2"), ("tainted", "a3"), ("foreign", "a4")]
        {
            racks.pod_workload(name, node, "a1").await?;
        }
        scene.delete("pod", "draining").await?;
        racks
            .apply(
                "marked",
                racks.admitted(&[("main", &["a1"])]).with(json!({"unhealthyNodes": [{"name": racks.host("a0")}]})),
            )
            .await?;
        racks.job_workload("job", in_rack(), &["a1"]).await?;
        racks.run_pod("job-pod", "job", "a0").await?;
        // Another manager's condition, and a field of Kueue's that our apply must repeat.
        scene
            .apply_status(
                "workload",
                "draining",
                "other",
                json!({"conditions": [condition("PodsReady", "True", "Started")]}),
            )
            .await?;
        let before = racks
            .apply("draining", racks.admitted(&[("main", &["a1"])]).with(json!({"requeueState": {"count": 2}})))
            .await?;
        let (start, _manager) = (std::time::Instant::now(), scene.start().await?);
        let after = moves(&scene, "draining", &["a0"]).await?;
        assert!(start.elapsed() >= SETTLE);
        assert_eq!(after["status"].with(json!({"admission": null})), before["status"].with(json!({"admission": null})));
        for name in ["marked", "blipped", "tainted", "foreign", "job"] {
            scene.warning(name, "AssignmentDrift").await?;
            assert_eq!(assigned(&scene.get("workload", name).await?), ["a1"]);
        }
        racks.set_ready("a2", true).await?;
        moves(&scene, "blipped", &["a2"]).await?;
        kueue_can_clear(&racks, "draining").await?;
        assert_eq!(scene.get("workload", "draining").await?.condition("PodsReady")["status"], "True");
        Ok(())
    })
}

#[test_case(Edition::Stock; "stock")]
#[test_case(Edition::Alternate; "alternate")]
fn only_an_evicted_workload_whose_only_pod_is_ending_is_parked(edition: Edition) -> Result<()> {
    block_on(async {
        let scene = Scene::of(edition, DEFAULT).await?;
        let racks = Racks::new(&scene, &[("a0", 9)]).await?;
        let _manager = scene.start().await?;
        racks.job_workload("job", in_rack(), &["a0"]).await?;
        for name in ["alive", "timeout", "group", "preempted", "failed"] {
            racks.pod_workload(name, "a0", "a0").await?;
        }
        scene.annotate("workload", "group", json!({"kueue.x-k8s.io/is-group-workload": "true"})).await?;
        scene.finish("failed", "Failed").await?;
        for name in ["timeout", "group", "preempted"] {
            scene.delete("pod", name).await?;
        }
        for (name, reason) in [
            ("job", "Preempted"),
            ("alive", "Preempted"),
            ("timeout", "PodsReadyTimeout"),
            ("group", "Preempted"),
            ("preempted", "Preempted"),
            ("failed", "NodeFailures"),
        ] {
            racks.requeue(name, reason).await?;
        }
        for (name, reason) in [("preempted", "Preempted"), ("failed", "NodeFailures")] {
            let parked =
                scene.wait("workload", name, |workload| workload.condition("Requeued")["status"] == "False").await?;
            assert_eq!(
                (parked.condition("Requeued").text("/reason"), parked.condition("Requeued").text("/message")),
                (reason, &*format!("{reason} happened"))
            );
            assert_eq!(parked.condition("QuotaReserved")["status"], "False");
        }
        assert_eq!(scene.writes().len(), 2);
        Ok(())
    })
}

#[test_case(Edition::Stock; "stock")]
#[test_case(Edition::Alternate; "alternate")]
fn over_admission_is_reported_but_not_for_terminating_pods(edition: Edition) -> Result<()> {
    block_on(async {
        let scene = Scene::of(edition, DEFAULT).await?;
        let racks = Racks::new(&scene, &[("a0", 1), ("a1", 1), ("a2", 1)]).await?;
        racks.run_pod("leaving", "none", "a1").await?;
        scene.delete("pod", "leaving").await?;
        racks.job_workload("next", in_rack(), &["a1"]).await?;
        racks.pod_workload("preempted", "a1", "a1").await?;
        scene.delete("pod", "preempted").await?;
        // An elastic Job's pods go on naming its first slice.
        let slice = json!({"kueue.x-k8s.io/workload-slice-name": "first-slice"});
        racks.job_workload("second-slice", in_rack(), &["a2"]).await?;
        scene.annotate("workload", "second-slice", slice.clone()).await?;
        scene.annotate("pod", racks.run_pod("elastic", "first-slice", "a2").await?.name(), slice).await?;
        racks.pod_workload("first", "a0", "a0").await?;
        racks.job_workload("second", in_rack(), &["a0"]).await?;
        scene.create("pod", racks.pinned_pod("waiting", "second", "a0")).await?;
        let (manager, events) = (scene.start().await?, scene.within("default"));
        says(&events.warning(&racks.node("a0"), "NodeOverAdmitted").await?, &["cpu", "/waiting", "spec.active"]);
        manager.wait_metric("findings NodeOverAdmitted", 1).await?;
        assert_eq!(scene.writes(), [""; 0]);
        Ok(())
    })
}
