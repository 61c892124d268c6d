//! A Volcano Job that a group would not help, or did not.

use super::*;

fn in_queue(name: &str, queue: &str) -> Value {
    objects::vcjob(name).with(json!({"spec": {"queue": queue}}))
}

/// Plays Volcano's scheduler.
async fn enqueue(scene: &Kube, group: &Value) -> Result<Value> {
    scene.patch("pg", group.name(), json!({"status": {"phase": "Inqueue"}})).await
}

#[test]
fn a_job_that_volcano_has_not_taken_up_gets_a_finding_and_no_group() -> Result<()> {
    block_on(async {
        let scene = scene().await?;
        let (missing, closed) = (format!("{}-missing", scene.namespace), format!("{}-closed", scene.namespace));
        let healthy = scene.pending_vcjob(objects::vcjob("healthy")).await?;
        scene
            .create(
                "pg",
                named(&format!("healthy-{}", healthy.uid())).owned_by(&healthy).with(json!({"spec": {"minMember": 2}})),
            )
            .await?;
        scene.create("vcjob", objects::vcjob("lost")).await?;
        scene.create("vcjob", in_queue("typo", &missing)).await?;
        let waiting = scene.pending_vcjob(in_queue("waiting", &closed)).await?;
        scene.set_status("queue", &closed, json!({"state": "Closed"})).await?;
        let _manager = scene.start().await?;
        says(&scene.warning("lost", "JobNotTakenUp").await?, &["no phase", "restart"]);
        says(&scene.warning("typo", "QueueNotFound").await?, &[&missing, "Create that queue"]);
        says(&scene.warning("waiting", "QueueClosed").await?, &[&closed, "vcctl queue operate"]);
        assert_eq!(scene.audit(&[]).await?, ["JobNotTakenUp lost", "QueueClosed waiting", "QueueNotFound typo"]);
        assert_eq!(scene.writes(), [""; 0]);
        scene.set_status("queue", &closed, json!({"state": "Open"})).await?;
        own_group(&scene, &waiting).await.map(drop)
    })
}

#[test]
fn a_restored_group_that_no_pod_follows_is_taken_back_for_good() -> Result<()> {
    block_on(async {
        let scene = scene().await?;
        let mut manager = scene.start_with(&["--stall-time=3s"]).await?;
        let mut jobs = Vec::new();
        for name in ["lost", "revived", "queued"] {
            let job = scene.pending_vcjob(objects::vcjob(name)).await?;
            jobs.push((own_group(&scene, &job).await?, job));
        }
        let [(unused, lost), (used, revived), _] = &jobs[..] else { anyhow::bail!("there are three") };
        scene
            .create(
                "pod",
                objects::pod("revived-0", "volcano")
                    .owned_by(revived)
                    .annotated(json!({objects::GROUP_NAME: used.name()})),
            )
            .await?;
        // Volcano's own group is never ours to take, however long it stands empty.
        let theirs = scene.pending_vcjob(objects::vcjob("theirs")).await?;
        let their_group = scene
            .create(
                "pg",
                named(&format!("theirs-{}", theirs.uid())).owned_by(&theirs).with(json!({"spec": {"minMember": 2}})),
            )
            .await?;
        let start = std::time::Instant::now();
        for group in [used, &their_group, unused] {
            enqueue(&scene, group).await?;
        }
        assert_eq!(scene.audit(&[]).await?, ["JobGroupRestored queued", "RestoredGroupUnused lost"]);
        scene.wait_gone("pg", unused.name()).await?;
        assert!(start.elapsed().as_secs() >= 3);
        says(
            &scene.warning("lost", "JobGroupWithdrawn").await?,
            &["taken back", "restart deployment volcano-controllers"],
        );

        manager.stop().await?;
        let _manager = scene.start_with(&["--stall-time=0s"]).await?;
        scene.stays_quiet().await?;
        assert_eq!(scene.list("pg").await?.len(), 3);
        assert_eq!(scene.audit(&[]).await?, ["JobGroupRestored queued", "JobGroupWithdrawn lost"]);
        // A successor that was made from the old job's YAML starts afresh.
        let marks = scene.get("vcjob", lost.name()).await?["metadata"]["annotations"].take();
        scene.delete("vcjob", "lost").await?;
        own_group(&scene, &scene.pending_vcjob(objects::vcjob("lost").annotated(marks)).await?).await.map(drop)
    })
}

#[test]
fn a_pod_that_the_cache_has_not_shown_yet_saves_the_group() -> Result<()> {
    block_on(async {
        let scene = scene().await?;
        let _manager = scene.start_with(&["--stall-time=0s"]).await?;
        let job = scene.pending_vcjob(objects::vcjob("train")).await?;
        let group = own_group(&scene, &job).await?;
        scene.proxy.pause_watch("pods");
        scene
            .create(
                "pod",
                objects::pod("train-0", "volcano").owned_by(&job).annotated(json!({objects::GROUP_NAME: group.name()})),
            )
            .await?;
        let lists = scene.proxy.calls("GET /pods").len();
        enqueue(&scene, &group).await?;
        until("the pods to be looked up", || scene.proxy.calls("GET /pods").len() > lists).await?;
        scene.stays_quiet().await?;
        assert_eq!((scene.get("pg", group.name()).await?.uid(), scene.writes().len()), (group.uid(), 1));
        Ok(())
    })
}
