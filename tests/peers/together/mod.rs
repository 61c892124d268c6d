//! Beside Volcano and Kueue on one cluster, while several sorts of fault strike at once.

mod busy;

use std::{cell::Cell, convert::Infallible, time::Duration};

use batchguard_testbed::{peers::volcano_and_kueue, proxy::Break, wait::within};

use super::*;

/// Every fault that the proxy can inflict, with a kill of the manager, over and over.
async fn inject_faults(scene: &Scene<'_>, mut manager: Manager, kills: &Cell<u32>) -> Result<Infallible> {
    let (proxy, mut rng) = (&scene.proxy, fastrand::Rng::with_seed(0));
    let pause = |millis| tokio::time::sleep(Duration::from_millis(millis));
    loop {
        // Each fault waits for a write, so more are added only once the last ones have struck.
        if !proxy.has_faults_waiting() {
            proxy.fail("WRITE", 429);
            proxy.lose_reply("WRITE");
            proxy.fail("WRITE", 500);
            proxy.pass("WRITE", 3);
        }
        proxy.pause_watch(["pods", "podgroups", "workloads", ""][rng.usize(..4)]);
        pause(rng.u64(500..2000)).await;
        proxy.break_watches([Break::Expire, Break::Cut][rng.usize(..2)]);
        proxy.resume_watches();
        pause(rng.u64(1000..3000)).await;
        if rng.bool() {
            drop(manager);
            kills.set(kills.get() + 1);
            // It exits if the API server is just starting. A kubelet would start it again.
            manager = eventually("a new manager", async || scene.install.spawn(Some(proxy), FORCING).await).await?;
        }
    }
}

fn gang(name: &str) -> Value {
    let job = objects::job(name, volcano::template(name, 1)).annotated(json!({volcano::MIN_MEMBER: "2"}));
    job.with(json!({"spec": {"parallelism": 2, "completions": 2}}))
}

/// Each queue has room for one job at a time, so anything that leaks keeps the later jobs from finishing.
async fn work(scene: &Scene<'_>) -> Result<()> {
    let group = volcano::waiting_job(scene).await?;
    kueue::rack(scene, 3, 2, json!({})).await?;
    scene.create("job", kueue::job_with_short_grace("unlucky", 2)).await?;
    let lost = running(scene, "unlucky", 2).await?.remove(0);
    for job in [gang("gang"), gang("recreated"), kueue::job("second", 2), kueue::job("third", 2)] {
        scene.create("job", job).await?;
    }

    kueue::set_not_ready(scene, lost.text("/spec/nodeName")).await?;
    scene.delete("pod", lost.name()).await?;
    scene.delete("pg", &group).await?;
    scene.delete("job", "recreated").await?;
    scene.create("job", gang("recreated")).await?;
    scene.cluster.restart_api_server().await?;

    within(Duration::from_secs(400), "all of the work to finish", async || {
        for pod in scene.list("pod").await?.iter().filter(|pod| pod.phase() == "Running" && !pod.is_terminating()) {
            scene.finish(pod.name(), "Succeeded").await?;
        }
        for job in scene.list("job").await? {
            let is_complete = job.condition("Complete")["status"] == "True" && job["status"]["succeeded"] == 2;
            ensure!(is_complete, "{} is at {}", job.name(), job["status"]);
        }
        for job in scene.list("vcjob").await? {
            ensure!(job.text_or_empty("/status/state/phase") == "Completed", "{} is at {}", job.name(), job["status"]);
        }
        Ok(())
    })
    .await
}

#[test]
#[ignore = "needs upstream's programs: cargo xtask e2e --peers DIR"]
fn all_work_finishes_and_audit_ends_clean_through_many_faults_at_once() -> Result<()> {
    block_on(async {
        let (volcano, _kueue) = volcano_and_kueue().await?;
        let (scene, manager) = forcing(&volcano.cluster).await?;
        let kills = Cell::new(0);
        tokio::select! {
            done = work(&scene) => done?,
            Err(error) = inject_faults(&scene, manager, &kills) => return Err(error),
        }
        let writes = scene.proxy.calls("WRITE");
        let answered = |status| writes.iter().filter(|call| call.status == status).count();
        println!("{} writes, of which {} got a 429 and {} a 500", writes.len(), answered(429), answered(500));
        println!("the manager was killed {} times", kills.get());
        ensure!(answered(429) > 0 && answered(500) > 0 && kills.get() > 0, "the faults never struck");
        ensure!(writes.iter().any(|call| call.body["gracePeriodSeconds"] == 0), "no pod was forced");

        scene.proxy.resume_watches();
        let _manager = scene.start_with(FORCING).await?;
        kueue::quota_returns(&scene).await?;
        scene.wait_count("pod", 0, |pod| pod.is_terminating()).await?;
        eventually("a clean audit", async || {
            let findings = scene.audit(&["--stall-time=2s"]).await?;
            ensure!(findings.is_empty(), "{findings:?}");
            Ok(())
        })
        .await
    })
}
