//! Holds "what to free" and the figures of `capacity` against a real scheduler, in seeded trials.

use fastrand::Rng;

use super::{scheduler::*, *};
use crate::resilience::sized;

/// What the queue's own status says that it has reserved, and how many jobs wait in it.
async fn own_figures(kube: &Kube, scheduler: Scheduler, queue: &str) -> Result<(String, u64)> {
    let (kind, waiting) =
        if scheduler == Scheduler::Kueue { ("clusterqueue", "pendingWorkloads") } else { ("queue", "") };
    let status = &kube.get(kind, queue).await?["status"];
    let resources = status.items_or_empty("/flavorsReservation/0/resources");
    let of_kueue = resources.iter().find(|it| it["name"] == GPU).map(|it| &it["total"]);
    let reserved = of_kueue.unwrap_or(&status["allocated"][GPU]).as_str().unwrap_or("0");
    Ok((reserved.into(), status[waiting].as_u64().unwrap_or(0)))
}

/// Submits jobs until one waits, and ends exactly the work that its answer names. Returns how much that was.
async fn trial(scene: &Scene<'_>, scheduler: Scheduler, seed: usize) -> Result<usize> {
    let (rng, case) = (&mut Rng::with_seed(seed as u64), format!("trial-{seed}"));
    for index in 0..3 {
        scene.create("node", gpu_node(&format!("{case}-{index}"), &case, 8)).await?;
    }
    scheduler.queue(scene, &case, "any", json!({"nominalQuota": rng.u32(16..32)}), json!({})).await?;
    let (name, answer) = loop {
        let (name, pods) =
            (format!("job-{seed}-{}", rng.u16(..)), if scheduler == Scheduler::Volcano { rng.u32(1..3) } else { 1 });
        let job = scheduler.job(scene, &name, &case, &[(pods, gpu_template(&case, rng.u32(1..=8)))]);
        scene.create(scheduler.kind(), job).await?;
        let answer = eventually("the job to run or to wait", async || {
            let answer = scene.answer("explain", &[scheduler.kind(), &name]).await?;
            let has_asked = !answer.items_or_empty("/tree/children").is_empty();
            ensure!(has_asked && ["Running", "Waiting"].contains(&answer.text("/verdict")), "{answer}");
            Ok(answer)
        });
        let answer = answer.await?;
        if answer["verdict"] == "Waiting" {
            break (name, answer);
        }
    };
    if scheduler != Scheduler::Kubernetes {
        eventually("capacity to agree with the queue's status", async || {
            let ours = &scene.answer("capacity", &["--queue", &case]).await?["queues"][0];
            let (reserved, waiting) = own_figures(scene, scheduler, &case).await?;
            // Volcano's status counts only the pods that have a node, and no waiting groups.
            let (figure, is_kueue) = (|key: &str| ours[key][GPU] == reserved, scheduler == Scheduler::Kueue);
            let agrees = if is_kueue { figure("reserved") && ours["waiting"] == waiting } else { figure("running") };
            agrees.then_some(()).with_context(|| format!("{ours}, against {reserved} and {waiting}"))
        })
        .await?;
    }
    ensure!(answer["toFree"]["enough"] == true && !started(scene).await?.contains(&name), "{answer}");
    for work in answer.items("/toFree/work") {
        scene.delete(scheduler.kind(), work.text("/name")).await?;
    }
    eventually("the job to start", async || {
        started(scene).await?.contains(&name).then_some(()).context(answer.clone())
    })
    .await?;
    scene.delete(scheduler.kind(), "").await?;
    for kind in ["pod", "pg", "workload"] {
        eventually("all work to go", async || {
            scene.list(kind).await.unwrap_or_default().is_empty().then_some(()).context(kind)
        })
        .await?;
    }
    Ok(answer.items("/toFree/work").len())
}

pub async fn trials(cluster: &Cluster, scheduler: Scheduler) -> Result<()> {
    let (scene, mut sizes) = (Scene::on(cluster, &DEFAULT_GATES, json!({})).await?, Vec::new());
    if scheduler == Scheduler::Kueue {
        scene.create("flavor", named("any")).await?;
    }
    for seed in 0..sized(3, 12) {
        sizes.push(trial(&scene, scheduler, seed).await.with_context(|| format!("seed {seed}"))?);
    }
    println!("{scheduler:?}: each job started once so many others had ended: {sizes:?}");
    Ok(())
}

/// Each job takes the whole quota, so they start one by one.
pub async fn order(cluster: &Cluster, scheduler: Scheduler) -> Result<()> {
    let (scene, rng) = (Scene::on(cluster, &DEFAULT_GATES, json!({})).await?, &mut Rng::with_seed(1));
    scene.create("node", gpu_node("only", "line", 16)).await?;
    if scheduler == Scheduler::Kueue {
        scene.create("flavor", named("any")).await?;
    }
    scheduler.queue(&scene, "line", "any", json!({"nominalQuota": 8}), json!({})).await?;
    for value in 0..3 {
        crate::peers::priority_class(&scene, &format!("level-{value}"), value).await?;
    }
    for index in 0..8 {
        let class = json!({"spec": {"priorityClassName": format!("level-{}", rng.u8(..3))}});
        let job =
            scheduler.job(&scene, &format!("job-{index}"), "line", &[(1, gpu_template("line", 8).with(class.clone()))]);
        scene.create(scheduler.kind(), if scheduler == Scheduler::Volcano { job.with(class) } else { job }).await?;
        // Both schedulers go by whole seconds, and break a tie by a name or a UID of their own.
        let submitted = objects::time(1);
        until("the next second", || objects::time(0) > submitted).await?;
    }
    let (answer, mut running) = (scene.answer("capacity", &[]).await?, "job-0".to_owned());
    assert_eq!(answer.items("/waiting").len(), 7, "{answer}");
    for next in answer.items("/waiting").iter().map(|job| job.text("/name")) {
        scene.delete(scheduler.kind(), &running).await?;
        let other = async || started(&scene).await?.into_iter().find(|name| *name != running).context("none");
        running = eventually("the next job to start", other).await?;
        assert_eq!(running, next, "{answer}");
    }
    Ok(())
}

#[test]
fn ending_the_named_work_starts_the_job() -> Result<()> {
    block_on(async { trials(&Cluster::start(Edition::Stock).await?, Scheduler::Kubernetes).await })
}
