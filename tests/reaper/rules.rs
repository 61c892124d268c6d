//! Rules in the config file, and the rate of deletion.

use std::time::{Duration, Instant};

use super::*;

#[test]
fn the_rules_in_the_config_file_decide_what_goes() -> Result<()> {
    block_on(async {
        let rules = json!([
            {"name": "audit", "selector": {"matchLabels": {"audit": "true"}}, "retention": "forever"},
            {"name": "rest", "retention": "0s"},
        ]);
        let scene = Scene::configured(REAPING, json!({"reaperRules": rules})).await?;
        let (manager, owner) = (scene.start().await?, idle_owner(&scene, "owner").await?);
        let pod = |name| objects::pod(name, "none").owned_by(&owner);
        scene.finished_pod(pod("audited").labelled(json!({"audit": "true"})), "Failed").await?;
        scene.finished_pod(pod("plain"), "Failed").await?;
        only_these_stay(&scene, &["audited"]).await?;
        manager.wait_metric("kept KeptByRule", 1).await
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

#[test]
fn the_last_failures_are_counted_across_a_cron_jobs_jobs() -> Result<()> {
    block_on(async {
        let rules = json!([{"name": "cron", "cronJobs": ["*"], "retention": "0s", "keepLastFailed": 1}]);
        let scene = Scene::configured(&["PodReaping"], json!({"reaperRules": rules})).await?;
        let _manager = scene.start().await?;
        let job = objects::job("any", objects::template("none"));
        let schedule = json!({"schedule": "0 0 1 1 *", "suspend": true, "jobTemplate": {"spec": job["spec"]}});
        let cron_job = scene.create("cronjob", named("nightly").with(json!({"spec": schedule}))).await?;
        // The Job controller leaves such a Job and its pods alone.
        let unmanaged = job.with(json!({"spec": {"managedBy": "example.com/nobody"}}));
        for name in ["first", "second"] {
            let job = scene.create("job", unmanaged.with(named(name)).owned_by(&cron_job)).await?;
            scene.finished_pod(objects::pod(name, "none").owned_by(&job), "Failed").await?;
        }
        scene.wait_gone("pod", "first").await?;
        scene.stays_quiet().await?;
        says(&scene.cli("explain", &["pod/second"]).await?.out, &["RecentFailure"]);
        scene
            .finished_pod(objects::pod("other", "none").labelled(json!({"batchguard.io/reap": "true"})), "Failed")
            .await?;
        says(&scene.cli("explain", &["pod/other"]).await?.out, &["no rule in reaperRules selects it"]);
        Ok(())
    })
}
