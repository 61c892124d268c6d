//! The time from the start of a process to the first pod that it binds.

use std::{path::Path, pin::pin, time::Instant};

use anyhow::{Context, Result};
use batchguard_testbed::{Object, objects::GROUP_NAME};
use futures::StreamExt;

use super::{
    Contestant, Options, Rig,
    contest::{Spread, alternate},
    gauge,
    load::{self, Backlog},
};

pub async fn first_bound_pod(binary: &Path, options: &Options) -> Result<()> {
    let (rig, unbound) = (Rig::new(binary).await?, options.others / 5);
    load::bound_pods(&rig.kube, 0..options.others).await?;
    let kube = rig.kube.new_namespace("unbound").await?;
    Backlog::Unbound.stage(&kube, unbound).await?;
    let mut next = unbound..;
    let contestants = options.with_peer(&[Contestant::Batchguard]);
    let time = async |contestant: &Contestant| {
        let mut events = pin!(kube.watch("pod").await?);
        let (start, process) = (Instant::now(), rig.launch(*contestant).await?);
        while events.next().await.context("the watch ended")??.1.annotation(GROUP_NAME).is_empty() {}
        let (seconds, peak) = (start.elapsed().as_secs_f64(), gauge::mebibytes(&process, "VmHWM")?);
        drop(process);
        // The next contestant gets as many pods to bind.
        gauge::comes_to_rest(&kube).await?;
        for pod in kube.list("pod").await?.iter().filter(|pod| !pod.annotation(GROUP_NAME).is_empty()) {
            kube.delete("pod", pod.name()).await?;
            kube.create("pod", load::pod(next.next().unwrap_or_default(), "volcano")).await?;
        }
        kube.delete("pg", "").await?;
        Ok((seconds, peak))
    };
    let results = alternate(2 * options.rounds - 1, &contestants, time).await?;
    println!("\nStart to the first bound pod: {unbound} to bind, and {} others with a group each", options.others);
    let seconds: Vec<_> = results.iter().map(|rounds| Spread::of(rounds, |(seconds, _)| *seconds)).collect();
    for ((contestant, seconds), rounds) in contestants.iter().zip(&seconds).zip(&results) {
        println!("  {contestant}: {seconds} s, with a peak of {:.1} MiB", Spread::of(rounds, |(_, peak)| *peak));
    }
    if let [ours, peers] = &seconds[..] {
        println!("  batchguard takes {} x the peer's time", ours.over(peers));
    }
    Ok(())
}
