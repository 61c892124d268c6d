//! Where a failed node's share goes.

use batchguard_testbed::proxy::Break;

use test_case::test_case;

use super::*;

#[test_case(Edition::Stock; "stock")]
#[test_case(Edition::Alternate; "alternate")]
fn only_a_node_that_the_scheduler_would_accept_is_chosen(edition: Edition) -> Result<()> {
    block_on(async {
        let scene = Scene::of(edition, REPLACING).await?;
        let racks = Racks::new(&scene, &[]).await?;
        let suitable = json!({"metadata": {"labels": {"disk": "ssd", "generation": "5", "provisioned": "yes"}}});
        // Each is a tighter fit than a9, and has one flaw.
        for (id, cpu, flaw) in [
            ("a0", 1, json!({})),
            ("a1", 1, json!({})),
            ("a2", 1, json!({"spec": {"unschedulable": true}})),
            ("a3", 1, json!({"spec": {"taints": [{"key": "x", "effect": "NoSchedule"}]}})),
            ("a4", 1, json!({"metadata": {"labels": {objects::POOL: "other"}}})),
            ("a5", 1, json!({"metadata": {"labels": {"disk": "hdd"}}})),
            ("a6", 1, json!({"metadata": {"labels": {"generation": "3"}}})),
            ("a7", 1, json!({"status": {"allocatable": {"pods": "0"}}})),
            ("a8", 1, json!({"metadata": {"labels": {"provisioned": "no"}}})),
            ("aa", 1, json!({})),
            ("ab", 1, json!({})),
            ("b0", 1, json!({})),
            ("a9", 8, json!({})),
            ("ac", 9, json!({})),
        ] {
            racks.add_node(id, cpu, suitable.with(flaw)).await?;
        }
        racks.run_pod("plain", "none", "aa").await?;
        racks.job_workload("other", in_rack(), &["ab"]).await?;
        let affinity = json!({
            "nodeAffinity": {
                "requiredDuringSchedulingIgnoredDuringExecution": {
                    "nodeSelectorTerms": [
                        {"matchExpressions": [{"key": "generation", "operator": "Gt", "values": ["4"]}]},
                    ],
                },
            },
        });
        let set = Racks::pod_set("main", 2, in_rack())
            .with(json!({"template": {"spec": {"nodeSelector": {"disk": "ssd"}, "affinity": affinity}}}));
        racks.workload(named("job"), &[(set, &["a0", "a1"])]).await?;
        let check = json!({
            "name": "c",
            "state": "Ready",
            "message": "",
            "lastTransitionTime": objects::time(0),
            "podSetUpdates": [{"name": "main", "nodeSelector": {"provisioned": "yes"}}],
        });
        scene.apply_status("workload", "job", "checker", json!({"admissionChecks": [check]})).await?;
        racks.set_ready("a0", false).await?;
        let _manager = scene.start().await?;
        moves(&scene, "job", &["a9", "a1"]).await.map(drop)
    })
}

#[test_case(Edition::Stock; "stock")]
#[test_case(Edition::Alternate; "alternate")]
fn several_nodes_are_replaced_in_place_up_to_the_limit(edition: Edition) -> Result<()> {
    block_on(async {
        let scene = Scene::of(edition, REPLACING).await?;
        let racks = Racks::new(
            &scene,
            &[
                ("a5", 2),
                ("a6", 1),
                ("a7", 1),
                ("a0", 1),
                ("a1", 1),
                ("b0", 1),
                ("c0", 1),
                ("d0", 1),
                ("d1", 1),
                ("d2", 1),
            ],
        )
        .await?;
        racks.job_workload("job", json!({"preferred": "rack"}), &["a5", "a5", "a6", "a7"]).await?;
        racks.job_workload("many", json!({"unconstrained": true}), &["d0", "d1", "d2"]).await?;
        for node in ["a5", "a7", "d0", "d1", "d2"] {
            racks.set_ready(node, false).await?;
        }
        let _manager = scene.start_with(&["--max-failed-nodes=2"]).await?;
        // One node's pods spread over the rack, and the next takes the nearer of two other racks.
        moves(&scene, "job", &["a0", "a1", "a6", "b0"]).await?;
        says(&scene.warning("many", "NoReplacement").await?, &["more than the 2"]);
        assert_eq!(
            (scene.proxy.calls("PATCH /workloads/job").len(), marks(&scene.get("workload", "many").await?)),
            (1, vec!["d0", "d1", "d2"])
        );
        Ok(())
    })
}

#[test_case(Edition::Stock; "stock")]
#[test_case(Edition::Alternate; "alternate")]
fn slices_and_groups_stay_within_their_domains(edition: Edition) -> Result<()> {
    block_on(async {
        let scene = Scene::of(edition, REPLACING).await?;
        let racks = Racks::new(
            &scene,
            &[
                ("a0", 1),
                ("a1", 1),
                ("b0", 1),
                ("b1", 1),
                ("c0", 1),
                ("c1", 1),
                ("a2", 1),
                ("d0", 1),
                ("b2", 5),
                ("c2", 9),
            ],
        )
        .await?;
        let slices = json!({"required": "block", "podSetSliceRequiredTopology": "rack", "podSetSliceSize": 2});
        racks.job_workload("sliced", slices, &["a0", "a1", "b0", "b1"]).await?;
        let grouped = json!({"required": "rack", "podSetGroupName": "g"});
        racks
            .workload(
                named("grouped"),
                &[
                    (Racks::pod_set("leader", 1, grouped.clone()), &["c0"]),
                    (Racks::pod_set("workers", 1, grouped), &["c1"]),
                ],
            )
            .await?;
        // With the nodes gone, only the constraints lead to the right racks.
        for node in ["b0", "c0"] {
            scene.delete("node", &racks.node(node)).await?;
        }
        let _manager = scene.start().await?;
        moves(&scene, "sliced", &["a0", "a1", "b2", "b1"]).await?;
        moves(&scene, "grouped", &["c2", "c1"]).await.map(drop)
    })
}

#[test_case(Edition::Stock; "stock")]
#[test_case(Edition::Alternate; "alternate")]
fn the_same_capacity_is_never_given_twice(edition: Edition) -> Result<()> {
    block_on(async {
        let scene = Scene::of(edition, REPLACING).await?;
        let racks = Racks::new(&scene, &[("a0", 2), ("a1", 1), ("a2", 2)]).await?;
        for name in ["one", "two"] {
            racks.job_workload(name, in_rack(), &["a0"]).await?;
        }
        let _manager = scene.start().await?;
        scene.proxy.pause_watch("workloads");
        racks.set_ready("a0", false).await?;
        scene.wait_count("workload", 1, |workload| assigned(workload) == ["a1"]).await?;
        scene.stays_quiet().await?;
        scene.proxy.resume_watches();
        scene.wait_count("workload", 1, |workload| assigned(workload) == ["a2"]).await?;
        assert_eq!(scene.writes().len(), 2);
        Ok(())
    })
}

#[test_case(Edition::Stock; "stock")]
#[test_case(Edition::Alternate; "alternate")]
fn if_kueue_takes_the_node_at_the_same_moment_we_choose_again(edition: Edition) -> Result<()> {
    block_on(async {
        let scene = Scene::of(edition, REPLACING).await?;
        let racks = Racks::new(&scene, &[("a0", 1), ("a1", 1), ("a2", 2)]).await?;
        racks.job_workload("job", in_rack(), &["a0"]).await?;
        let (_manager, mut held) = (scene.start().await?, scene.proxy.hold("PATCH /workloads/job"));
        racks.set_ready("a0", false).await?;
        held.arrived().await?;
        racks.job_workload("rival", in_rack(), &["a1"]).await?;
        racks.run_pod("rival", "rival", "a1").await?;
        drop(held);
        says(&scene.warning("job", "OverAdmitted").await?, &["a1", "a2"]);
        moves(&scene, "job", &["a2"]).await?;
        moves(&scene, "rival", &["a1"]).await?;
        kueue_can_clear(&racks, "job").await
    })
}

#[test]
fn the_same_capacity_is_not_given_twice_during_a_relist() -> Result<()> {
    block_on(async {
        let cluster = Cluster::start_api_only(Edition::Stock).await?;
        let scene = Scene::on(&cluster, REPLACING, json!({})).await?;
        let racks = Racks::new(&scene, &[("a0", 2), ("a1", 1), ("a2", 2)]).await?;
        // These fill the first page of a list, so that the two that move are on the second.
        for index in 0..250 {
            scene
                .create(
                    "workload",
                    named(&format!("filler-{index}"))
                        .with(json!({"spec": {"podSets": [Racks::pod_set("main", 1, in_rack())]}})),
                )
                .await?;
        }
        for name in ["one", "two"] {
            racks.job_workload(name, in_rack(), &["a0"]).await?;
        }
        let _manager = scene.start().await?;
        scene.proxy.pause_watch("workloads");
        racks.set_ready("a0", false).await?;
        eventually("the first move", async || {
            scene.writes().first().filter(|write| write.ends_with("200")).map(drop).context("none yet")
        })
        .await?;
        scene.annotate("workload", "filler-0", json!({"newer": "than that move"})).await?;
        scene.proxy.pass("GET v1beta2/workloads", 1);
        let mut second_page = scene.proxy.hold("GET v1beta2/workloads");
        scene.proxy.break_watches(Break::Expire);
        second_page.arrived().await?;
        scene.stays_quiet().await?;
        assert_eq!(scene.writes().len(), 1);
        drop(second_page);
        scene.proxy.resume_watches();
        scene.wait_count("workload", 1, |workload| assigned(workload) == ["a2"]).await?;
        assert_eq!(scene.writes().len(), 2);
        Ok(())
    })
}
