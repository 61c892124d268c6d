//! Which nodes count as failed, and what becomes of their Workloads.

use test_case::test_case;

use super::*;

#[test_case(Edition::Stock; "stock")]
#[test_case(Edition::Alternate; "alternate")]
fn pod_owned_workload_stays_while_a_jobs_and_a_groups_move(edition: Edition) -> Result<()> {
    block_on(async {
        let scene = Scene::of(edition, REPLACING).await?;
        let racks = Racks::new(&scene, &[("a0", 3), ("a1", 1), ("a2", 3)]).await?;
        racks.job_workload("job", in_rack(), &["a0", "a1"]).await?;
        for name in ["solo", "evicted", "group"] {
            racks.pod_workload(name, "a0", "a0").await?;
            scene.delete("pod", name).await?;
        }
        scene.annotate("workload", "group", json!({"kueue.x-k8s.io/is-group-workload": "true"})).await?;
        racks
            .apply(
                "solo",
                racks.admitted(&[("main", &["a0"])]).with(json!({"unhealthyNodes": [{"name": racks.host("a0")}]})),
            )
            .await?;
        racks.set_ready("a0", false).await?;
        let mut manager = scene.start().await?;
        moves(&scene, "job", &["a2", "a1"]).await?;
        moves(&scene, "group", &["a2"]).await?;
        says(&scene.warning("evicted", "PodOwnedNodeFailed").await?, &["a0", "not Ready"]);
        assert_eq!(assigned(&scene.wait("workload", "solo", |workload| marks(workload).is_empty()).await?), ["a0"]);

        let mut evicted = racks.admitted(&[("main", &["a0"])]);
        evicted["conditions"].as_array_mut().unwrap().push(condition("Evicted", "True", "NodeFailures"));
        racks.apply("evicted", evicted).await?;
        let parked =
            scene.wait("workload", "evicted", |workload| workload.condition("Requeued")["status"] == "False").await?;
        assert_eq!((assigned(&parked), marks(&parked).len()), (vec!["a0".to_owned()], 0));

        manager.stop().await?;
        let _manager = scene.start_with(&["--feature-gates=SkipReassignmentForPodOwnedWorkloads=false"]).await?;
        moves(&scene, "solo", &["a2"]).await?;
        for name in ["job", "group", "solo", "evicted"] {
            kueue_can_clear(&racks, name).await?;
        }
        Ok(())
    })
}

#[test_case(Edition::Stock; "stock")]
#[test_case(Edition::Alternate; "alternate")]
fn a_node_has_failed_as_the_contract_says(edition: Edition) -> Result<()> {
    block_on(async {
        let scene = Scene::of(edition, REPLACING).await?;
        let names = ["gone", "silent", "tainted", "listed", "busy", "by-flavor", "by-check"];
        let racks = Racks::new(&scene, &[("a9", 9)]).await?;
        let taint = |key| json!({"spec": {"taints": [{"key": key, "effect": "NoExecute"}]}});
        let tolerate = |key| json!([{"key": key, "operator": "Exists"}]);
        for (index, (name, extra)) in names
            .iter()
            .zip([
                json!({}),
                json!({"status": {"conditions": null}}),
                taint("x"),
                json!({}),
                json!({}),
                taint("flavor"),
                taint("check"),
            ])
            .enumerate()
        {
            racks.add_node(&format!("a{index}"), 1, extra).await?;
            racks.job_workload(name, in_rack(), &[&format!("a{index}")]).await?;
        }
        scene.delete("node", &racks.node("a0")).await?;
        for (name, node) in [("listed", "a3"), ("busy", "a4")] {
            racks.run_pod(name, name, node).await?;
            racks.set_ready(node, false).await?;
        }
        racks
            .apply(
                "listed",
                racks.admitted(&[("main", &["a3"])]).with(json!({"unhealthyNodes": [{"name": racks.host("a3")}]})),
            )
            .await?;
        scene.patch("flavor", &scene.namespace, json!({"spec": {"tolerations": tolerate("flavor")}})).await?;
        let check = json!({
            "name": "c",
            "state": "Ready",
            "message": "",
            "lastTransitionTime": objects::time(0),
            "podSetUpdates": [{"name": "main", "tolerations": tolerate("check")}],
        });
        scene.apply_status("workload", "by-check", "checker", json!({"admissionChecks": [check]})).await?;
        let (start, mut manager) = (std::time::Instant::now(), scene.start().await?);
        for name in ["listed", "gone"] {
            moves(&scene, name, &["a9"]).await?;
            assert!(start.elapsed().as_secs() >= 3, "Kueue's second pass is under way, and would undo us");
        }
        for name in &names[..4] {
            assert!(marks(&moves(&scene, name, &["a9"]).await?).is_empty());
        }
        manager.wait_metric("findings", 0).await?;
        manager.stop().await?;
        assert_eq!(scene.writes().len(), 4);
        let _manager = scene.start_with(&["--node-failure-delay=1s"]).await?;
        moves(&scene, "busy", &["a9"]).await.map(drop)
    })
}

#[test_case(Edition::Stock; "stock")]
#[test_case(Edition::Alternate; "alternate")]
fn with_no_spare_it_marks_waits_and_at_last_evicts(edition: Edition) -> Result<()> {
    block_on(async {
        let scene = Scene::of(edition, REPLACING).await?;
        let racks = Racks::new(
            &scene,
            &[("a0", 1), ("a1", 1), ("b0", 1), ("b1", 1), ("c0", 1), ("c1", 1), ("d0", 1), ("d1", 1)],
        )
        .await?;
        for (name, nodes) in [
            ("recovers", ["a0", "a1"]),
            ("gets-room", ["b0", "b1"]),
            ("evicted", ["c0", "c1"]),
            ("cleared", ["d0", "d1"]),
        ] {
            racks.job_workload(name, in_rack(), &nodes).await?;
            racks.set_ready(nodes[0], false).await?;
        }
        let check = json!({"name": "c", "state": "Ready", "message": "", "lastTransitionTime": objects::time(0)});
        scene.apply_status("workload", "evicted", "checker", json!({"admissionChecks": [check]})).await?;
        let mut manager = scene.start().await?;
        scene.wait_count("workload", 4, |workload| marks(workload).len() == 1).await?;
        kueue_can_clear(&racks, "cleared").await?;
        racks.set_ready("a0", true).await?;
        assert_eq!(
            assigned(&scene.wait("workload", "recovers", |workload| marks(workload).is_empty()).await?),
            ["a0", "a1"]
        );
        racks.add_node("b2", 1, json!({})).await?;
        assert!(marks(&moves(&scene, "gets-room", &["b2", "b1"]).await?).is_empty());
        manager.stop().await?;

        let _manager = scene.start_with(&["--replacement-timeout=200ms", "--stall-time=100ms"]).await?;
        says(&scene.warning("evicted", "QuotaNotReleased").await?, &["still holds its quota"]);
        let evicted = scene.get("workload", "evicted").await?;
        assert_eq!(
            (
                evicted.condition("Evicted").text("/reason"),
                evicted.condition("QuotaReserved").text("/status"),
                evicted.text("/status/admissionChecks/0/state")
            ),
            ("NodeFailures", "True", "Pending")
        );
        assert_eq!((assigned(&evicted).len(), marks(&evicted).len()), (2, 0));
        for name in ["recovers", "gets-room", "evicted"] {
            kueue_can_clear(&racks, name).await?;
        }
        Ok(())
    })
}

#[test]
fn a_stranded_pod_is_failed_once_its_brake_is_lifted() -> Result<()> {
    block_on(async {
        let scene = Scene::new(REPLACING).await?;
        let racks = Racks::new(&scene, &[("a0", 1), ("a1", 1)]).await?;
        racks.job_workload("job", in_rack(), &["a1"]).await?;
        scene.create("pod", racks.pinned_pod("stranded", "job", "a0").labelled(json!({IGNORE: "true"}))).await?;
        let _manager = scene.start().await?;
        scene.stays_quiet().await?;
        assert_eq!(
            scene.patch("pod", "stranded", json!({"metadata": {"labels": {IGNORE: null}}})).await?.phase(),
            "Pending"
        );
        scene.wait("pod", "stranded", |pod| pod.phase() == "Failed").await.map(drop)
    })
}

#[test_case(Edition::Stock; "stock")]
#[test_case(Edition::Alternate; "alternate")]
fn kueues_choice_stands_and_stranded_pods_are_failed_once(edition: Edition) -> Result<()> {
    block_on(async {
        let scene = Scene::of(edition, REPLACING).await?;
        let racks = Racks::new(&scene, &[("a0", 1), ("a1", 1), ("a2", 1), ("a3", 5)]).await?;
        racks.job_workload("job", in_rack(), &["a0", "a1"]).await?;
        scene.create("pod", racks.pinned_pod("stranded", "job", "a0")).await?;
        scene.create("pod", racks.pinned_pod("waiting", "job", "a1")).await?;
        let (manager, mut held) = (scene.start().await?, scene.proxy.hold("PATCH /workloads/job"));
        racks.set_ready("a0", false).await?;
        held.arrived().await?;
        assert_eq!(scene.get("pod", "stranded").await?.phase(), "Pending", "the assignment has not changed yet");
        racks.apply("job", racks.admitted(&[("main", &["a1", "a3"])])).await?;
        drop(held);
        manager.wait_metric("writes_total apply stale", 1).await?;
        let failed = scene.wait("pod", "stranded", |pod| pod.phase() == "Failed").await?;
        assert_eq!(failed.condition("DisruptionTarget")["status"], "True");
        scene.create("pod", racks.pinned_pod("successor", "job", "a3")).await?;
        scene.stays_quiet().await?;
        assert_eq!(
            (assigned(&scene.get("workload", "job").await?), scene.proxy.calls("PATCH /pods/").len()),
            (vec!["a1".to_owned(), "a3".to_owned()], 1)
        );
        Ok(())
    })
}

#[test_case(Edition::Stock; "stock")]
#[test_case(Edition::Alternate; "alternate")]
fn a_request_that_is_not_understood_is_left_to_kueue(edition: Edition) -> Result<()> {
    block_on(async {
        let scene = Scene::of(edition, REPLACING).await?;
        let racks = Racks::new(&scene, &[("a0", 2), ("a1", 9)]).await?;
        let devices =
            json!({"template": {"spec": {"resourceClaims": [{"name": "gpu", "resourceClaimTemplateName": "gpu"}]}}});
        racks.workload(named("devices"), &[(Racks::pod_set("main", 1, in_rack()).with(devices), &["a0"])]).await?;
        racks.job_workload("level", json!({"required": "aisle"}), &["a0"]).await?;
        racks.set_ready("a0", false).await?;
        let _manager = scene.start_with(&["--replacement-timeout=0s"]).await?;
        for (name, why) in [("devices", "dynamic resource allocation"), ("level", "aisle")] {
            says(&scene.warning(name, "ReplacementLeftToKueue").await?, &[why]);
            let workload = scene.get("workload", name).await?;
            assert_eq!(
                (marks(&workload), assigned(&workload), workload.condition("Evicted")),
                (vec!["a0"], vec!["a0".to_owned()], &Value::Null)
            );
        }
        Ok(())
    })
}

#[test_case(Edition::Stock; "stock")]
#[test_case(Edition::Alternate; "alternate")]
fn where_kueue_does_not_apply_a_json_patch_is_used(edition: Edition) -> Result<()> {
    block_on(async {
        let scene = Scene::of(edition, REPLACING).await?;
        let racks = Racks::new(&scene, &[("a0", 1), ("a1", 1)]).await?;
        scene
            .create("workload", named("job").with(json!({"spec": {"podSets": [Racks::pod_set("main", 1, in_rack())]}})))
            .await?;
        scene.set_status("workload", "job", racks.admitted(&[("main", &["a0"])])).await?;
        racks.set_ready("a0", false).await?;
        let _manager = scene.start().await?;
        let moved = moves(&scene, "job", &["a1"]).await?;
        assert!(moved.items("/metadata/managedFields").iter().all(|entry| entry["operation"] == "Update"));
        Ok(())
    })
}
