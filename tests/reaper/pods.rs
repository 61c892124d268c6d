//! Which pods go by default, and which never do.

use super::*;

#[test]
fn reaped_success_keeps_a_jobs_pod_and_releases_its_claim() -> Result<()> {
    block_on(async {
        let scene = Scene::new(REAPING).await?;
        let manager = scene.start().await?;
        let runnable = opted_in(objects::template("default-scheduler"));
        let job = scene.create("job", objects::job("job", runnable.clone())).await?;
        let success = scene.pods_of(&job, 1, "Running").await?.remove(0);
        let claim = scene.create("claim", objects::claim(&success)).await?;
        scene.finish(success.name(), "Succeeded").await?;
        scene.wait("claim", claim.name(), |claim| claim.phase() == "Terminated" && claim.is_terminating()).await?;
        scene.wait("job", "job", |job| job.condition("Complete")["status"] == "True").await?;

        let failing = scene.create("job", objects::job("failing", runnable.clone())).await?;
        scene.finish(scene.pods_of(&failing, 1, "Running").await?[0].name(), "Failed").await?;
        scene.wait("job", "failing", |job| job["status"]["failed"] == 1).await?;
        let set = scene.create("rs", objects::replicated("set", 1, runnable)).await?;
        scene.finish(scene.pods_of(&set, 1, "Running").await?[0].name(), "Succeeded").await?;
        let live = scene.pods_of(&set, 1, "Running").await?.remove(0);
        let lookalike = json!({
            "apiVersion": "example.com/v1",
            "kind": "Job",
            "metadata": {"name": "job", "uid": "00000000-0000-4000-8000-000000000000"},
        });
        scene.finished_pod(pod_of(&lookalike, "lookalike"), "Succeeded").await?;
        let owner = idle_owner(&scene, "owner").await?;
        scene
            .finished_pod(
                objects::pod("ours", "none").labelled(json!({"batchguard.io/reap": "true"})).owned_by(&owner),
                "Failed",
            )
            .await?;
        scene.finished_pod(objects::pod("not-opted-in", "none").owned_by(&owner), "Failed").await?;
        scene.finished_pod(opted_in(objects::pod("bare", "none")), "Failed").await?;
        only_these_stay(&scene, &[success.name(), live.name(), "not-opted-in", "bare"]).await?;
        for (series, count) in [
            ("repairs_total PodSucceeded", 2),
            ("repairs_total PodFailed", 2),
            ("kept SucceededJobPod", 1),
            ("kept BarePod", 1),
            ("kept NoRule", 1),
        ] {
            manager.wait_metric(series, count).await?;
        }
        Ok(())
    })
}

#[test]
fn an_uncounted_pod_and_its_claim_wait_for_the_job() -> Result<()> {
    block_on(async {
        let scene = Scene::new(REAPING).await?;
        let manager = scene.start().await?;
        // The Job controller leaves a Job that is managed elsewhere alone, so its pod stays uncounted.
        let job = scene
            .create(
                "job",
                objects::job("job", objects::template("none"))
                    .with(json!({"spec": {"managedBy": "example.com/other"}})),
            )
            .await?;
        let pod = scene
            .finished_pod(pod_of(&job, "uncounted").with(json!({"metadata": {"finalizers": [JOB_TRACKING]}})), "Failed")
            .await?;
        let claim = scene.create("claim", objects::claim(&pod)).await?;
        manager.wait_metric("kept NotCounted", 1).await?;
        scene.stays_quiet().await?;
        assert_eq!(scene.writes(), [""; 0]);
        scene.annotate("pod", "uncounted", json!({KEEP: "true"})).await?;
        scene.patch("pod", "uncounted", json!({"metadata": {"finalizers": null}})).await?;
        scene.wait("claim", claim.name(), Object::is_terminating).await.map(drop)
    })
}

#[test]
fn a_delete_in_flight_spares_a_successor_and_a_pod_just_marked_keep() -> Result<()> {
    block_on(async {
        let scene = Scene::new(REAPING).await?;
        let (manager, owner) = (scene.start().await?, idle_owner(&scene, "owner").await?);
        let mut held = ["reborn", "marked"].map(|name| scene.proxy.hold(&format!("DELETE /pods/{name}")));
        for (name, held) in ["reborn", "marked"].into_iter().zip(&mut held) {
            scene.finished_pod(pod_of(&owner, name), "Failed").await?;
            held.arrived().await?;
        }
        scene.destroy("pod", "reborn").await?;
        scene.create("pod", pod_of(&owner, "reborn")).await?;
        scene.annotate("pod", "marked", json!({KEEP: "true"})).await?;
        drop(held);
        manager.wait_metric("writes_total delete replaced", 1).await?;
        manager.wait_metric("writes_total delete stale", 1).await?;
        only_these_stay(&scene, &["reborn", "marked"]).await
    })
}

#[test]
fn retention_counts_from_the_finish_across_a_restart() -> Result<()> {
    block_on(async {
        let scene = Scene::new(REAPING).await?;
        let (mut manager, owner) = (scene.start().await?, idle_owner(&scene, "owner").await?);
        for (name, annotations) in [
            ("typo", json!({"batchguard.io/reap-after": "soon"})),
            ("unsure", json!({KEEP: "yes"})),
            ("tomorrow", json!({"batchguard.io/reap-after": "24h"})),
            ("due", json!({"batchguard.io/reap-after": "3s"})),
        ] {
            scene.finished_pod(pod_of(&owner, name).annotated(annotations), "Failed").await?;
        }
        // Were the time counted from its creation, this one would go together with `due`.
        scene.create("pod", pod_of(&owner, "later").annotated(json!({"batchguard.io/reap-after": "3s"}))).await?;
        scene.set_status("pod", "later", objects::finished("Failed", 600)).await?;
        says(&scene.warning("typo", "InvalidAnnotation").await?, &["reap-after", "soon"]);
        says(&scene.warning("unsure", "InvalidAnnotation").await?, &[KEEP, "yes"]);
        scene.finished_pod(pod_of(&owner, "label").labelled(json!({KEEP: "True"})), "Failed").await?;
        scene.warning("label", "InvalidAnnotation").await?;
        scene.delete("pod", "label").await?;
        only_these_stay(&scene, &["typo", "unsure", "tomorrow", "later"]).await?;
        manager.stop().await?;
        let pod = scene
            .finished_pod(pod_of(&owner, "overdue").annotated(json!({"batchguard.io/reap-after": "2s"})), "Failed")
            .await?;
        until("its time to pass", || {
            *objects::time(-3) >= *pod.text("/status/containerStatuses/0/state/terminated/finishedAt")
        })
        .await?;
        says(&scene.cli_as_admin("explain", &["pod/overdue"]).await?.out, &["once it has lasted 1s: delete Pod"]);
        says(
            &scene.cli_as_admin("explain", &["pod/tomorrow"]).await?.out,
            &["Retention", "it goes at 20", "1day after it finished"],
        );
        let _manager = scene.start().await?;
        only_these_stay(&scene, &["typo", "unsure", "tomorrow", "later"]).await?;
        assert_eq!(scene.events("typo", "InvalidAnnotation").await?.len(), 1);
        Ok(())
    })
}

#[test]
fn a_pod_stuck_on_the_job_finalizer_is_reported_with_no_crd_installed() -> Result<()> {
    block_on(async {
        // With no controller manager, nothing removes that finalizer.
        let cluster = Cluster::start_api_only(Edition::Stock).await?;
        for crd in cluster.kube.list("crd").await? {
            cluster.remove_crd(crd.name()).await?;
        }
        let scene = Scene::on(&cluster, &GATES, json!({})).await?;
        let _manager = scene.start().await?;
        let job = scene.create("job", objects::job("job", objects::template("none"))).await?;
        scene.create("pod", pod_of(&job, "stuck").with(json!({"metadata": {"finalizers": [JOB_TRACKING]}}))).await?;
        scene.finished_pod(pod_of(&job, "counted"), "Failed").await?;
        scene.delete("pod", "stuck").await?;
        only_these_stay(&scene, &["stuck"]).await?;
        assert!(scene.events("stuck", "StuckOnJobFinalizer").await?.is_empty(), "its Job is still there");
        scene.delete("job", "job").await?;
        says(&scene.warning("stuck", "StuckOnJobFinalizer").await?, &[JOB_TRACKING]);
        Ok(())
    })
}
