//! What open findings cost while nothing changes.

use std::{
    path::Path,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use batchguard_testbed::{Object, objects, wait::within};
use serde_json::json;

use super::{
    Options, Rig,
    contest::Spread,
    gauge,
    load::{self, concurrently},
    request,
};

/// Each round is one of Prometheus' usual intervals, with its scrape.
const INTERVAL: Duration = Duration::from_secs(15);

pub async fn with_open_findings(binary: &Path, options: &Options) -> Result<()> {
    let (rig, count) = (Rig::new(binary).await?, options.others);
    let kube = &rig.kube;
    let wedge = async |index: usize| {
        if index.is_multiple_of(2) {
            let group = objects::idle_group(&format!("idle-{index}"), "default", json!({"cpu": 1, "memory": "1Gi"}));
            return request::create(kube, "pg", group).await.map(drop);
        }
        let held = load::pod(index, "none").with(json!({"metadata": {"finalizers": ["example.com/held"]}}));
        kube.delete("pod", request::create(kube, "pod", held).await?.name()).await.map(drop)
    };
    concurrently(0..count, wedge).await?;
    let manager = rig.start(&["--stall-time=10s"]).await?;
    within(Duration::from_secs(300), "every finding", async || {
        let open = manager.metric("findings").await?;
        ensure!(open == count as f64 && manager.metric("queue_depth").await? == 0.0, "{open} are open");
        Ok(())
    })
    .await?;
    gauge::comes_to_rest(kube).await?;
    let (before, mut percents) = (gauge::requests(kube).await?, Vec::new());
    for _ in 0..options.rounds {
        let (start, cpu) = (Instant::now(), gauge::cpu(&[manager.process.id()])?);
        tokio::time::sleep(INTERVAL).await;
        ensure!(manager.metric("findings").await? == count as f64, "a finding went away");
        percents.push(100.0 * (gauge::cpu(&[manager.process.id()])? - cpu).div_duration_f64(start.elapsed()));
    }
    println!("\nAt rest with {count} open findings: half idle groups, and half pods that a finalizer holds");
    println!("  {} % of a core", Spread::from(percents));
    println!("  requests: {}", gauge::since(&before, &gauge::requests(kube).await?));
    Ok(())
}
