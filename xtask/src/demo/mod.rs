//! `cargo xtask demo` and `cargo xtask cluster`.

mod gpus;

use std::{path::Path, time::Duration};

use anyhow::{Result, ensure};
use batchguard_testbed::{
    Cluster, Edition, Install, Kube, Object,
    faults::{Fault, Faults},
    manager::{DEFAULT_GATES, SETTLE, values},
    objects,
};
use serde_json::json;

pub async fn run(binary: &Path, keep: bool) -> Result<()> {
    let cluster = start().await?;
    let kube = cluster.kube.within("demo");
    kube.create("ns", objects::named("demo")).await?;
    kube.wait("sa", "default", |_| true).await?;
    let install =
        Install::new(&cluster, &kube, binary, &values(&[&DEFAULT_GATES[..], &["FailedNodeReplacement"]].concat(), ""))
            .await?;
    gpus::show(&kube, &install).await?;
    full_queue(&kube, &install).await?;
    println!("\nStaging five faults in the namespace demo");
    let faults = Faults::stage(&kube).await?;
    // An audit leaves out routine work that is younger than this.
    tokio::time::sleep(SETTLE).await;
    show("Before", &faults.state().await?);
    batchguard(&install, "audit")?;

    println!("\nStarting the manager, as the Helm chart's ServiceAccount, with FailedNodeReplacement on");
    let mut manager = install.start(None, &[]).await?;
    show("After", &faults.wait_mended().await?);
    // Nebula does not run here, so its part is played: it ends the instance and lets the claim go.
    for claim in kube.list("claim").await? {
        kube.destroy("claim", claim.name()).await?;
    }
    batchguard(&install, "audit")?;
    if keep {
        println!("\nThe manager's metrics are at http://{}/metrics", manager.metrics);
        wait(&cluster).await;
    }
    manager.stop().await
}

/// A leaked group fills a queue. Volcano does not run here, so the groups get the phases that it would give them.
async fn full_queue(kube: &Kube, install: &Install) -> Result<()> {
    println!("\nThe queue team-a has 16 GPUs. It is full, nothing runs, and the group next-train waits");
    let gpus = json!({"cpu": 8, "nvidia.com/gpu": 16});
    kube.create("queue", objects::queue("team-a").with(json!({"spec": {"capability": gpus}}))).await?;
    kube.create("pg", objects::idle_group("finished-train", "team-a", gpus.clone())).await?;
    let waiting = objects::idle_group("next-train", "team-a", gpus).with(json!({"status": {"phase": "Pending"}}));
    kube.create("pg", waiting).await?;
    // The stall time, and the second that an object's time may be cut by.
    tokio::time::sleep(Duration::from_secs(2)).await;
    batchguard(install, "audit --stall-time=1s")?;
    println!("\nThat is only reported. The demo now deletes that group, as the finding suggests");
    kube.delete("pg", "finished-train").await.map(drop)
}

pub async fn cluster() -> Result<()> {
    wait(&start().await?).await;
    Ok(())
}

async fn start() -> Result<Cluster> {
    println!("Starting etcd, kube-apiserver, kube-controller-manager and kube-scheduler on loopback");
    Cluster::start(Edition::Stock).await
}

async fn wait(cluster: &Cluster) {
    println!(
        "The cluster runs until Ctrl-C. In another terminal:\n\n  export KUBECONFIG={}\n",
        cluster.kubeconfig.display()
    );
    std::future::pending().await
}

fn show(heading: &str, faults: &[Fault]) {
    println!("\n{heading}");
    for (fault, number) in faults.iter().zip(1..) {
        println!("  {number}. {}", fault.title);
        fault.facts.iter().for_each(|fact| println!("       {fact}"));
    }
}

fn batchguard(install: &Install, line: &str) -> Result<()> {
    println!(
        "
$ batchguard {line}"
    );
    let mut words = line.split(' ');
    let status = install.command(words.next().unwrap_or_default()).args(words).status()?;
    ensure!(matches!(status.code(), Some(0 | 1)), "it ended with {status}");
    Ok(())
}
