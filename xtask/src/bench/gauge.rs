//! Measurements from outside the manager: from the kernel and from the API server.

use std::{
    collections::BTreeMap,
    fs,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use batchguard_testbed::{Kube, Object, process::Process, wait::within};
use serde_json::Value;

/// `VmHWM` for the peak of resident memory, or `VmRSS` for the present.
pub fn mebibytes(process: &Process, field: &str) -> Result<f64> {
    let status = fs::read_to_string(format!("/proc/{}/status", process.id()))?;
    let line = status.lines().find(|line| line.starts_with(field)).context("the process has ended")?;
    Ok(line.split_whitespace().nth(1).unwrap_or_default().parse::<f64>()? / 1024.0)
}

/// The user and system time of some processes together.
pub fn cpu(processes: &[u32]) -> Result<Duration> {
    let mut ticks = 0;
    for id in processes {
        let stat = fs::read_to_string(format!("/proc/{id}/stat"))?;
        ticks += stat
            .rsplit(") ")
            .next()
            .unwrap_or_default()
            .split(' ')
            .skip(11)
            .take(2)
            .map(str::parse::<u64>)
            .sum::<Result<u64, _>>()?;
    }
    Ok(Duration::from_millis(10 * ticks))
}

/// etcd's revision, which each stored change raises by one. Reading it costs next to nothing.
pub async fn revision(kube: &Kube) -> Result<usize> {
    Ok(kube.get("ns", "?limit=1").await?.version().parse()?)
}

/// When etcd's revision first passed `target`.
pub async fn reaches(kube: &Kube, target: usize) -> Result<Instant> {
    let (mut last, mut moved) = (0, Instant::now());
    loop {
        let now = revision(kube).await?;
        if now >= target {
            return Ok(Instant::now());
        }
        // The API server renews its own Lease every 10 s, which is no progress.
        if now > last + 10 {
            (last, moved) = (now, Instant::now());
        }
        anyhow::ensure!(moved.elapsed().as_secs() < 60, "the writes stopped {} short", target - now);
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
}

/// Waits for a second in which next to nothing is stored.
pub async fn comes_to_rest(kube: &Kube) -> Result<()> {
    within(Duration::from_secs(300), "the writes to end", async || {
        let before = revision(kube).await?;
        tokio::time::sleep(Duration::from_secs(1)).await;
        anyhow::ensure!(revision(kube).await? <= before + 1);
        Ok(())
    })
    .await
}

/// The API server's count of requests on the benchmark's resources, by verb and resource.
pub async fn requests(kube: &Kube) -> Result<BTreeMap<String, u64>> {
    let metrics = kube.request("GET", "/metrics", "json", &Value::Null).await?;
    let mut counts = BTreeMap::new();
    for line in metrics.text("/message").lines().filter(|line| line.starts_with("apiserver_request_total{")) {
        let label = |name: &str| {
            line.split(&format!(",{name}=\"")).nth(1).and_then(|rest| rest.split('"').next()).unwrap_or_default()
        };
        if ["pods", "podgroups", "batchsandboxes", "events"].contains(&label("resource")) && label("verb") != "WATCH" {
            *counts.entry(format!("{} {}", label("verb"), label("resource"))).or_default() +=
                line.rsplit(' ').next().unwrap_or_default().parse::<f64>()? as u64;
        }
    }
    Ok(counts)
}

pub fn since(before: &BTreeMap<String, u64>, after: &BTreeMap<String, u64>) -> String {
    let added = after
        .iter()
        .map(|(name, count)| (name, count - before.get(name).unwrap_or(&0)))
        .filter(|(_, count)| *count > 0);
    Some(added.map(|(name, count)| format!("{count} {name}")).collect::<Vec<_>>().join(", "))
        .filter(|text| !text.is_empty())
        .unwrap_or("none".into())
}
