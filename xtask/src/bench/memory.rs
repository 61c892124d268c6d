//! Memory at Kubernetes' own limit, and over time.

use std::{path::Path, time::Duration};

use anyhow::{Result, ensure};
use batchguard_testbed::{Object, cluster::kubeconfig, http, wait::within};
use serde_json::json;

use super::{
    Options, Rig,
    contest::{Spread, alternate},
    gangs::{self, PODS_ON_A_NODE},
    gauge,
    load::{self, concurrently},
    plot,
    replay::{Lists, Replay},
    request,
};

const WORKLOADS: usize = 10_000;

pub async fn at_the_limit(binary: &Path, options: &Options) -> Result<()> {
    let (rig, pods) = (Rig::new(binary).await?, options.largest);
    let (kube, nodes) = (&rig.kube, pods / PODS_ON_A_NODE);
    kube.create("node", gangs::node(0)).await?;
    gangs::create(kube, 0..1).await?;
    let shapes = [Lists::generate(kube, nodes, pods, 0).await?, Lists::generate(kube, nodes, pods, WORKLOADS).await?];
    let shapes = [shapes[0].clone(), shapes[1].clone(), shapes[0].with_a_shape_for_each_pod()?];
    let [pod, node, workload] = ["pod", "node", "workload"].map(|kind| shapes[1].average_bytes(kind));
    println!("\nPeak MiB through a relist: {pods} pods in gangs on {nodes} Nodes, from replayed lists");
    println!("  a pod is {pod} bytes, a Node {node}, and a Workload {workload}");
    let peaks =
        alternate(options.rounds, &shapes, async |lists| peak_through_a_relist(&rig, lists.clone()).await).await?;
    for (shape, peaks) in
        ["with no Workload".into(), format!("with {WORKLOADS} Workloads"), "where each pod has its own requests".into()]
            .iter()
            .zip(peaks)
    {
        println!("  {shape}: {:.1}", Spread::from(peaks));
    }
    let Some(path) = &options.plot else { return Ok(()) };
    let mut points = Vec::new();
    for size in (0..=3).map(|third| pods * third / 3) {
        points.push((size, peak_through_a_relist(&rig, shapes[0].with_pods(size)).await?));
    }
    println!("  by the number of pods, from one run each: {points:.1?}");
    Ok(std::fs::write(path, plot::svg(&points))?)
}

async fn peak_through_a_relist(rig: &Rig, lists: Lists) -> Result<f64> {
    let replay = Replay::start(lists, rig.cluster.kube.clone()).await?;
    let server = json!({"server": format!("http://{}", replay.address)});
    let kubeconfig = rig.install.scratch.write("replay", kubeconfig(&server, "unread").to_string())?;
    let manager = rig.spawn(&["--kubeconfig", &kubeconfig, "--watch-timeout=290s", "--stall-time=1s"]).await?;
    for round in 1..=2 {
        within(Duration::from_secs(250), "each kind to be listed and planned", async || {
            ensure!(http::get(manager.probes, "/readyz").await?.0 == 200);
            ensure!(replay.watches() >= round * manager.metric("watch_state synced").await? as usize);
            // The gauges are refreshed every second, so two that agree show that the lanes are idle.
            let plans = manager.metric("reconciles_total").await?;
            tokio::time::sleep(Duration::from_millis(1100)).await;
            ensure!(manager.metric("reconciles_total").await? == plans && manager.metric("queue_depth").await? == 0.0);
            Ok(())
        })
        .await?;
        if round == 1 {
            replay.expire_watches();
        }
    }
    ensure!(manager.metric("writes_total").await.is_err(), "it wrote to a healthy cluster\n{}", manager.log_text());
    for gauge in ["findings", "unreadable_objects"] {
        ensure!(manager.metric(gauge).await? == 0.0, "the cluster is not healthy: {gauge}\n{}", manager.log_text());
    }
    gauge::mebibytes(&manager.process, "VmHWM")
}

pub async fn churn(binary: &Path, count: usize) -> Result<()> {
    let rig = Rig::new(binary).await?;
    let (kube, manager) = (&rig.kube, rig.start(&[]).await?);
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
