//! Throughput and latency, each beside the bare client.

use std::{path::Path, pin::pin, time::Instant};

use anyhow::{Context, Result, bail};
use batchguard_testbed::{Object, objects::GROUP_NAME};
use futures::StreamExt;
use serde_json::Value;
use tokio::task::JoinSet;

use super::{
    Contestant, Options, Rig, bare,
    contest::{Spread, alternate},
    gauge,
    load::{self, Backlog, concurrently},
    request,
};

/// The manager writes this many Events of one namespace at once, and then only a few each second.
const EVENT_BURST: usize = 100;

struct Drained {
    per_second: f64,
    /// Milliseconds of CPU for each object.
    own_cpu: f64,
    servers_cpu: f64,
    /// The bare client has no process of its own.
    peak: Option<f64>,
    requests: String,
}

pub async fn drain(binary: &Path, backlog: Backlog, count: usize, options: &Options) -> Result<()> {
    let mut contestants = vec![Contestant::BareClient, Contestant::Batchguard];
    if let Backlog::Unbound = backlog {
        contestants = options.with_peer(&contestants);
    }
    let measure = async |contestant: &Contestant| drain_once(binary, backlog, count, *contestant).await;
    let results = alternate(options.rounds, &contestants, measure).await?;
    let of = |at: usize, figure: fn(&Drained) -> f64| Spread::of(&results[at], figure);
    println!("\n{backlog:?}: {count} objects, timed from the start of the process");
    for (at, contestant) in contestants.iter().enumerate() {
        let (rate, limit) = (of(at, |it| it.per_second), of(0, |it| it.per_second));
        println!("  {contestant}: {rate:.0} a second, which is {} x the bare client", rate.over(&limit));
        let (own, servers) = (of(at, |it| it.own_cpu), of(at, |it| it.servers_cpu));
        println!("    CPU ms for each: {own}, and {servers} in the API server and etcd");
        if results[at][0].peak.is_some() {
            println!("    peak MiB: {:.1}", of(at, |it| it.peak.unwrap_or_default()));
        }
        println!("    requests in the first round: {}", results[at][0].requests);
    }
    if contestants.len() > 2 {
        println!("  batchguard takes {} x the peer's CPU", of(1, |it| it.own_cpu).over(&of(2, |it| it.own_cpu)));
    }
    Ok(())
}

async fn drain_once(binary: &Path, backlog: Backlog, count: usize, contestant: Contestant<'_>) -> Result<Drained> {
    let rig = Rig::new(binary).await?;
    let (kube, servers) = (&rig.kube, rig.cluster.process_ids());
    let objects = backlog.stage(kube, count).await?;
    let (requests, revision) = (gauge::requests(kube).await?, gauge::revision(kube).await?);
    let (own_before, servers_before, start) =
        (gauge::cpu(&[std::process::id()])?, gauge::cpu(&servers)?, Instant::now());
    // Every contestant's end is found by polling, since that has a cost too.
    let end = backlog.end(kube, revision, count);
    let (process, end) = match contestant {
        Contestant::BareClient => (None, tokio::try_join!(bare_client(&rig, backlog, &objects, revision), end)?.1),
        _ => (Some(rig.launch(contestant).await?), end.await?),
    };
    // The watch events that follow the last writes are paid for too. The sandboxes' Events would take minutes.
    if !matches!(backlog, Backlog::InvalidSandboxes) {
        gauge::comes_to_rest(kube).await?;
    }
    let own = match &process {
        Some(process) => gauge::cpu(&[process.id()])?,
        None => gauge::cpu(&[std::process::id()])? - own_before,
    };
    let drained = Drained {
        per_second: count as f64 / (end - start).as_secs_f64(),
        own_cpu: own.as_secs_f64() * 1000.0 / count as f64,
        servers_cpu: (gauge::cpu(&servers)? - servers_before).as_secs_f64() * 1000.0 / count as f64,
        peak: process.as_ref().map(|process| gauge::mebibytes(process, "VmHWM")).transpose()?,
        requests: gauge::since(&requests, &gauge::requests(kube).await?),
    };
    backlog.verify_drained(kube).await.map(|()| drained)
}

/// It watches what it changes from `revision` on, since serving those events is much of the API server's work.
async fn bare_client(rig: &Rig, backlog: Backlog, objects: &[Value], revision: usize) -> Result<()> {
    let (account, mut watches) = (&rig.install.account, JoinSet::new());
    for kind in backlog.kinds() {
        watches.spawn(bare::discard_events(account.clone(), account.path(kind, ""), revision));
    }
    if let Backlog::InvalidSandboxes = backlog {
        concurrently(objects.iter().take(EVENT_BURST), async |sandbox| bare::announce(account, sandbox).await).await?;
    }
    concurrently(objects, async |object| bare::repair(account, backlog, object).await).await?;
    match watches.try_join_next() {
        Some(ended) => bail!("a watch ended early: {ended:?}"),
        None => Ok(()),
    }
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
    let _manager = rig.start(&[]).await?;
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
