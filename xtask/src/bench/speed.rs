//! Throughput and latency, each beside the bare client.

use std::{
    path::Path,
    pin::pin,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail};
use batchguard_testbed::{Object, objects::GROUP_NAME, process::Process};
use futures::StreamExt;
use tokio::task::JoinSet;

use super::{
    Rig, bare, gauge,
    load::{self, Backlog, concurrently},
    request,
};

/// Each repair stores two changes: a group and a patch, a pod's mark and its removal, or a patch and an Event.
const REVISIONS: usize = 2;

pub async fn drain(binary: &Path, backlog: Backlog, count: usize, peer: Option<&str>) -> Result<()> {
    println!("\n{backlog:?}: {count} objects, timed from the start of the process");
    let limit = bare_client("bare client", binary, backlog, count, &[]).await?;
    bare_client("bare client with watches", binary, backlog, count, backlog.kinds()).await?;
    contender("batchguard", binary, backlog, count, limit, async |rig| {
        Ok(rig.install.spawn(None, &["--settle-time=10s"]).await?.process)
    })
    .await?;
    if let Some(command) = peer {
        contender("peer", binary, backlog, count, limit, async |rig| rig.start_peer(command)).await?;
    }
    Ok(())
}

/// Returns its rate. It opens a watch on each of `watched`, to show what those cost the API server.
async fn bare_client(name: &str, binary: &Path, backlog: Backlog, count: usize, watched: &[&str]) -> Result<f64> {
    let rig = Rig::new(binary).await?;
    let (kube, account) = (&rig.kube, &rig.install.account);
    let objects = backlog.stage(kube, count).await?;
    if let Some(pod) = kube.find("pod", objects[0].name()).await?.filter(|_| watched.is_empty()) {
        println!("  one pod is {} bytes", pod.to_string().len());
    }
    let (client, server) = ([std::process::id()], rig.cluster.process_ids());
    let (before, revision) = ((gauge::cpu(&client)?, gauge::cpu(&server)?), gauge::revision(kube).await?);
    let (mut watches, start) = (JoinSet::new(), Instant::now());
    for kind in watched {
        watches.spawn(bare::discard_events(account.clone(), account.path(kind, ""), revision));
    }
    // Timed as the others are, since the polling has a cost too.
    let writes = concurrently(&objects, async |object| bare::repair(account, backlog, object).await);
    let (_, last) = tokio::try_join!(writes, gauge::reaches(kube, revision + REVISIONS * count))?;
    if let Some(ended) = watches.try_join_next() {
        bail!("a watch ended early: {ended:?}");
    }
    let rate = count as f64 / (last - start).as_secs_f64();
    let (own, servers) =
        ((gauge::cpu(&client)? - before.0) / count as u32, (gauge::cpu(&server)? - before.1) / count as u32);
    println!("  {name}: {rate:.0}/s; CPU for each: {own:.2?}, and {servers:.2?} in the API server and etcd");
    Ok(rate)
}

async fn contender(
    name: &str,
    binary: &Path,
    backlog: Backlog,
    count: usize,
    limit: f64,
    launch: impl AsyncFn(&Rig) -> Result<Process>,
) -> Result<()> {
    let rig = Rig::new(binary).await?;
    let kube = &rig.kube;
    backlog.stage(kube, count).await?;
    let (before, revision, start) = (gauge::requests(kube).await?, gauge::revision(kube).await?, Instant::now());
    let (staging, process) = (gauge::cpu(&rig.cluster.process_ids())?, launch(&rig).await?);
    let (first, last) =
        (gauge::reaches(kube, revision + 3).await?, gauge::reaches(kube, revision + REVISIONS * count).await?);
    let (rate, writing) = (count as f64 / (last - start).as_secs_f64(), count as f64 / (last - first).as_secs_f64());
    // Lets the last few writes land, and the watch events that follow them be paid for.
    tokio::time::sleep(Duration::from_secs(1)).await;
    let (cpu, peak, drained) = (
        gauge::cpu(&[process.id()])? / count as u32,
        gauge::mebibytes(&process, "VmHWM")?,
        gauge::requests(kube).await?,
    );
    let servers = (gauge::cpu(&rig.cluster.process_ids())? - staging) / count as u32;
    println!(
        "  {name}: {rate:.0}/s, {:.2} x the bare client ({:.2} x from its first write); peak {peak:.1} MiB",
        rate / limit,
        writing / limit
    );
    println!("    CPU for each: {cpu:.2?}, and {servers:.2?} in the API server and etcd");
    tokio::time::sleep(Duration::from_secs(11)).await;
    println!(
        "    requests: {}; in the next 11 s: {}",
        gauge::since(&before, &drained),
        gauge::since(&drained, &gauge::requests(kube).await?)
    );
    backlog.verify_drained(kube).await
}

pub async fn latency(binary: &Path) -> Result<()> {
    const PODS: usize = 1000;
    let rig = Rig::new(binary).await?;
    let kube = &rig.kube;
    let (mut limit, mut ours) = (Vec::new(), Vec::new());
    for index in 0..PODS {
        let (pod, start) = (request::create(kube, "pod", load::pod(index, "none")).await?, Instant::now());
        bare::repair(&rig.install.account, Backlog::Unbound, &pod).await?;
        limit.push(start.elapsed());
    }
    let _manager = rig.install.start(None, &["--settle-time=10s"]).await?;
    let mut events = pin!(kube.watch("pod").await?);
    for index in PODS..2 * PODS {
        let (pod, start) = (request::create(kube, "pod", load::pod(index, "volcano")).await?, Instant::now());
        while events
            .next()
            .await
            .context("the watch ended")?
            .map(|(_, seen)| seen.uid() != pod.uid() || seen.annotation(GROUP_NAME).is_empty())?
        {}
        ours.push(start.elapsed());
    }
    let [limit, ours] = [limit, ours].map(|mut times| {
        times.sort();
        (times[PODS / 2], times[PODS * 99 / 100])
    });
    println!("\nCreated to bound, {PODS} pods one at a time");
    println!("  bare client: median {:.1?}, p99 {:.1?}", limit.0, limit.1);
    println!(
        "  batchguard: median {:.1?}, p99 {:.1?}, {:.2} x the bare client's p99",
        ours.0,
        ours.1,
        ours.1.div_duration_f64(limit.1)
    );
    Ok(())
}
