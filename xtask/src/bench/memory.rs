//! Memory against the size of the cluster, and over time.

use std::{
    path::Path,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use batchguard_testbed::{Object, eventually, http, wait::within};

use super::{
    Rig, gauge,
    load::{self, concurrently},
    plot, request,
};

/// The size at which a relist is measured too.
const RELIST_AT: usize = 10_000;

pub async fn scale(binary: &Path, largest: usize, plot: Option<&Path>) -> Result<()> {
    println!("\nPods at rest, each with its own group");
    let (rig, mut points, mut made) = (Rig::new(binary).await?, Vec::new(), 0);
    for size in [0, RELIST_AT, 25_000, 50_000].into_iter().filter(|size| *size < largest).chain([largest]) {
        load::bound_pods(&rig.kube, made..size).await?;
        made = size;
        let (start, manager) = (Instant::now(), rig.install.spawn(None, &["--settle-time=10s"]).await?);
        within(Duration::from_secs(600), "its caches", async || {
            ensure!(http::get(manager.probes, "/readyz").await?.0 == 200);
            Ok(())
        })
        .await?;
        let ready = start.elapsed();
        manager.wait_metric("cache_objects pods", size).await?;
        manager.wait_metric("queue_depth", 0).await?;
        let peak = gauge::mebibytes(&manager.process, "VmHWM")?;
        let slope = points.last().map(|(fewer, less): &(usize, f64)| {
            format!(", {:.2} KiB for each further pod", (peak - less) * 1024.0 / (size - fewer) as f64)
        });
        println!("  {size}: ready in {ready:.1?}, peak {peak:.1} MiB{}", slope.unwrap_or_default());
        points.push((size, peak));
        if size == RELIST_AT {
            // A new API server has no history, so every watch that is behind gets a 410.
            rig.kube.new_namespace("newer").await?;
            let plans = manager.metric("reconciles_total podgroup").await?;
            rig.cluster.restart_api_server().await?;
            eventually("the relist", async || {
                let lists = gauge::requests(&rig.kube).await?;
                ensure!(
                    ["LIST pods", "LIST podgroups"].iter().all(|list| lists.get(*list) >= Some(&(size as u64 / 250))),
                    "{lists:?}"
                );
                ensure!(
                    manager.metric("reconciles_total podgroup").await? >= plans + size as f64
                        && manager.metric("queue_depth").await? == 0.0
                );
                Ok(())
            })
            .await?;
            println!("    after a relist: peak {:.1} MiB", gauge::mebibytes(&manager.process, "VmHWM")?);
        }
        ensure!(manager.metric("writes_total").await? == 0.0, "it wrote at rest");
    }
    plot.map_or(Ok(()), |path| Ok(std::fs::write(path, plot::svg(&points))?))
}

pub async fn churn(binary: &Path, count: usize) -> Result<()> {
    let rig = Rig::new(binary).await?;
    let (kube, manager) = (&rig.kube, rig.install.start(None, &["--settle-time=10s"]).await?);
    let mut rounds = Vec::new();
    for round in 0..10 {
        let revision = gauge::revision(kube).await?;
        let new = round * count..(round + 1) * count;
        let pods = concurrently(new, async |index| {
            request::create(kube, "pod", load::pod(index, "volcano").owned_by(&load::owner(index / 10))).await
        })
        .await?;
        gauge::reaches(kube, revision + 2 * count + count / 10).await?;
        concurrently(pods, async |pod| kube.delete("pod", pod.name()).await.map(drop)).await?;
        kube.delete("pg", "").await?;
        manager.wait_metric("cache_objects pods", 0).await?;
        rounds.push(format!("{:.1}", gauge::mebibytes(&manager.process, "VmRSS")?));
    }
    println!(
        "\nResident MiB after each round of creating, binding and deleting {count} pods in gangs of 10\n  {}",
        rounds.join(", ")
    );
    Ok(())
}
