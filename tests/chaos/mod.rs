//! Each controller's main story under faults. A run must end as a clean run does, with no write on
//! a wrong object, no extra deletion and no write afterwards.
//!
//! By default a seeded slice of the faults runs. `cargo xtask chaos` runs them all.

mod fault;
mod judge;
mod model;
mod release;
mod story;

use self::{fault::Fault, judge::Ending, release::Release, story::Story};
use crate::scene::*;

fn is_full() -> bool {
    std::env::var_os("TESTBED_CHAOS").is_some()
}

fn slice<T>(mut all: Vec<T>, size: usize, seed: u64) -> Vec<T> {
    if !is_full() {
        fastrand::Rng::with_seed(seed).shuffle(&mut all);
        all.truncate(size);
    }
    all
}

async fn survives(cluster: &Cluster, story: Story, clean: &Ending, faults: &[Fault]) -> Result<()> {
    for fault in faults {
        fault.inflict(cluster, story, clean, false).await.with_context(|| format!("{story:?} with {fault:?}"))?;
    }
    println!("{story:?}: {} runs with faults ended as the clean one of {} writes did", faults.len(), clean.writes);
    Ok(())
}

async fn requests_and_watches(story: Story, seed: u64) -> Result<()> {
    // On a shared cluster, this story would keep every scenario with Workloads waiting.
    let private = if let Story::Reassignment = story { Some(Cluster::start(Edition::Stock).await?) } else { None };
    let (shared, faults) = match story {
        Story::Release(_) => (bare_cluster().await?, 1),
        _ => (cluster(Edition::Stock).await?, 2),
    };
    let cluster = private.as_ref().unwrap_or(shared);
    let clean = Ending::of_clean_run(cluster, story).await?;
    survives(cluster, story, &clean, &slice(Fault::of_requests_and_watches(clean.writes), faults, seed)).await?;
    // The negative control: the same checks must fail once the guards are gone.
    for write in 0..clean.writes {
        match Fault::RecreateBefore(write).inflict(cluster, story, &clean, true).await {
            Err(error) if error.to_string().starts_with(judge::WRONG_OBJECT) => return Ok(()),
            result => result?,
        }
    }
    anyhow::bail!("without guards, {story:?} still wrote on no wrong object")
}

#[test]
fn podgroup() -> Result<()> {
    block_on(async { requests_and_watches(Story::PodGroups, 0).await })
}

#[test]
fn batchsandbox() -> Result<()> {
    block_on(async { requests_and_watches(Story::Finalizers, 1).await })
}

#[test]
fn lifecycle() -> Result<()> {
    block_on(async { requests_and_watches(Story::Lifecycle, 2).await })
}

#[test]
fn reaper() -> Result<()> {
    block_on(async { requests_and_watches(Story::Reaping, 3).await })
}

#[test]
fn reassign() -> Result<()> {
    block_on(async { requests_and_watches(Story::Reassignment, 4).await })
}

#[test_case::test_matrix([0, 1, 2, 3, 4, 5])]
fn each_release(number: usize) -> Result<()> {
    block_on(requests_and_watches(Story::Release(Release::ALL[number]), number as u64))
}

#[test]
fn control_plane_and_leader() -> Result<()> {
    block_on(async {
        let cluster = Cluster::start(Edition::Stock).await?;
        for story in slice(Story::ALL.into(), 1, 0) {
            let clean = Ending::of_clean_run(&cluster, story).await?;
            survives(&cluster, story, &clean, &[Fault::LeaderPaused, Fault::CrdRemoved, Fault::ApiServerRestart])
                .await?;
        }
        if !is_full() {
            return Ok(());
        }
        let cluster = Cluster::start_api_only_audited(Edition::Stock).await?;
        for story in Release::ALL.map(Story::Release) {
            let clean = Ending::of_clean_run(&cluster, story).await?;
            survives(&cluster, story, &clean, &[Fault::LeaderPaused, Fault::CrdRemoved, Fault::ApiServerRestart])
                .await?;
        }
        Ok(())
    })
}

/// Each story above is staged on a cluster whose API server has just been restarted, perhaps several times.
#[test]
#[ignore = "it only tests the testbed: cargo xtask chaos"]
fn the_job_controller_is_soon_back_after_many_restarts_of_the_api_server() -> Result<()> {
    block_on(async {
        let cluster = Cluster::start(Edition::Stock).await?;
        for restart in 0..6 {
            cluster.restart_api_server().await?;
            let (start, kube) = (std::time::Instant::now(), cluster.kube.within("default"));
            let job = objects::job(&format!("job-{restart}"), objects::template("default-scheduler"));
            kube.pods_of(&kube.create("job", job).await?, 1, "Running").await?;
            println!("after restart {restart}, a Job ran in {:.1?}", start.elapsed());
            ensure!(start.elapsed().as_secs() < 25, "after restart {restart}, it took {:?}", start.elapsed());
        }
        Ok(())
    })
}
