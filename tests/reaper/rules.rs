//! Rules in the config file, and the pace of deletion.

use std::time::{Duration, Instant};

use super::*;

#[test]
fn the_first_rule_that_matches_decides() -> Result<()> {
    block_on(async {
        let tier = |value: &str| json!({"matchLabels": {"tier": value}});
        let rules = json!([
            {"name": "elsewhere", "namespaces": ["other"], "retention": "0s", "include": ["BarePods"]},
            {
                "name": "audit",
                "selector": {"matchExpressions": [{"key": "audit", "operator": "Exists"}]},
                "retention": "forever",
            },
            {
                "name": "evicted",
                "phases": ["Failed"],
                "reasons": ["Evicted"],
                "retention": "0s",
                "include": ["BarePods"],
            },
            {
                "name": "jobs",
                "owners": [{"group": "batch", "kind": "Job"}],
                "selector": tier("all"),
                "retention": "0s",
                "include": ["SucceededJobPods"],
            },
            {
                "name": "unknown",
                "selector": tier("all"),
                "retention": "0s",
                "include": ["SucceededPodsOfUnknownOwners"],
            },
            {"name": "slow", "selector": tier("slow"), "retention": "1h"},
            {"name": "plain", "selector": tier("plain"), "retention": "0s"},
        ]);
        let scene = Scene::configured(REAPING, json!({"reaperRules": rules})).await?;
        let (manager, unknown) = (scene.start().await?, idle_owner(&scene, "owner").await?);
        let job = scene
            .create(
                "job",
                objects::job("job", objects::template("none"))
                    .with(json!({"spec": {"managedBy": "example.com/other"}})),
            )
            .await?;
        let mut stay = Vec::new();
        for (name, labels, owner, status, stays) in [
            ("evicted-bare", json!({}), None, json!({"phase": "Failed", "reason": "Evicted"}), false),
            (
                "evicted-audited",
                json!({"audit": ""}),
                Some(&unknown),
                json!({"phase": "Failed", "reason": "Evicted"}),
                true,
            ),
            ("default-replaced", json!({NEBULA_ENABLED: "true"}), Some(&unknown), json!({"phase": "Failed"}), true),
            ("job-included", json!({"tier": "all"}), Some(&job), json!({"phase": "Succeeded"}), false),
            ("unknown-included", json!({"tier": "all"}), Some(&unknown), json!({"phase": "Succeeded"}), false),
            ("running", json!({"tier": "all"}), Some(&unknown), json!({"phase": "Running"}), true),
            ("slow", json!({"tier": "slow"}), Some(&unknown), json!({"phase": "Failed"}), true),
            ("plain-failed", json!({"tier": "plain"}), Some(&unknown), json!({"phase": "Failed"}), false),
            ("plain-bare", json!({"tier": "plain"}), None, json!({"phase": "Failed"}), true),
            ("plain-job", json!({"tier": "plain"}), Some(&job), json!({"phase": "Succeeded"}), true),
            ("plain-unknown", json!({"tier": "plain"}), Some(&unknown), json!({"phase": "Succeeded"}), true),
            (
                "plain-unknown-opted-in",
                json!({"tier": "plain", NEBULA_ENABLED: "true"}),
                Some(&unknown),
                json!({"phase": "Succeeded"}),
                false,
            ),
        ] {
            let pod = objects::pod(name, "none").labelled(labels);
            scene.create("pod", owner.map_or(pod.clone(), |owner| pod.owned_by(owner))).await?;
            scene.set_status("pod", name, status).await?;
            stay.extend(stays.then_some(name));
        }
        only_these_stay(&scene, &stay).await?;
        for reason in ["KeptByRule", "NoRule", "Retention", "BarePod", "SucceededJobPod", "UnknownOwner"] {
            manager.wait_metric(&format!("kept {reason}"), 1).await?;
        }
        Ok(())
    })
}

#[test]
fn the_last_failures_of_each_owner_are_kept() -> Result<()> {
    block_on(async {
        let scene = Scene::configured(
            REAPING,
            json!({"reaperRules": [{"name": "all", "retention": "0s", "keepLastFailed": 2}]}),
        )
        .await?;
        let (_manager, owner, other) =
            (scene.start().await?, idle_owner(&scene, "owner").await?, idle_owner(&scene, "other").await?);
        scene.finished_pod(pod_of(&other, "only"), "Failed").await?;
        for (name, finished) in [("d", 10), ("b", 30), ("c", 20), ("a", 40)] {
            scene.create("pod", pod_of(&owner, name)).await?;
            scene.set_status("pod", name, objects::finished("Failed", finished)).await?;
        }
        only_these_stay(&scene, &["a", "b", "only"]).await
    })
}

#[test]
fn deletions_keep_their_rate_and_stop_at_the_cap() -> Result<()> {
    block_on(async {
        let scene = Scene::new(REAPING).await?;
        let owner = idle_owner(&scene, "owner").await?;
        for index in 0..12 {
            scene.finished_pod(pod_of(&owner, &format!("pod-{index}")), "Failed").await?;
        }
        // Deletions that fail must not use up the cap.
        (0..3).for_each(|_| scene.proxy.fail("DELETE", 503));
        let start = Instant::now();
        let manager = scene.start_with(&["--reap-rate=4", "--reap-max-per-hour=9"]).await?;
        scene.wait_count("pod", 3, |_| true).await?;
        assert!(start.elapsed() >= Duration::from_millis(1950));
        manager.wait_metric("deletion_cap_reached reaper", 1).await?;
        scene.wait_count("event", 1, |event| event["reason"] == "DeletionCapReached").await?;
        scene.stays_quiet().await?;
        assert_eq!(scene.list("pod").await?.len(), 3);
        Ok(())
    })
}

#[test]
fn a_backlog_of_deletions_does_not_delay_a_binding() -> Result<()> {
    block_on(async {
        let scene = Scene::new(&["PodReaping", "PodGroupBinding"]).await?;
        let owner = idle_owner(&scene, "owner").await?;
        for index in 0..20 {
            scene.finished_pod(pod_of(&owner, &format!("pod-{index}")), "Failed").await?;
        }
        // Every worker of the reaper is stuck, and more work waits behind them.
        let mut held = [(); 4].map(|()| scene.proxy.hold("DELETE"));
        let _manager = scene.start_with(&["--workers=4", "--request-timeout=5m"]).await?;
        held[3].arrived().await?;
        scene.create("pod", objects::pod("new", "volcano")).await?;
        scene.wait("pod", "new", |pod| !pod.annotation(objects::GROUP_NAME).is_empty()).await?;
        assert_eq!(scene.proxy.calls("DELETE").len(), 4);
        drop(held);
        only_these_stay(&scene, &["new"]).await
    })
}
