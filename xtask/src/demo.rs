//! `cargo xtask demo` and `cargo xtask cluster`.

use std::path::Path;

use anyhow::{Result, ensure};
use batchguard_testbed::{
    Cluster, Edition, Install, Object,
    faults::{Fault, Faults},
    manager::{GATES, SETTLE, values},
    objects,
};

pub async fn run(binary: &Path, keep: bool) -> Result<()> {
    let cluster = start().await?;
    let kube = cluster.kube.within("demo");
    kube.create("ns", objects::named("demo")).await?;
    kube.wait("sa", "default", |_| true).await?;
    let install =
        Install::new(&cluster, &kube, binary, &values(&[&GATES[..], &["FailedNodeReplacement"]].concat(), "")).await?;
    println!("Staging five faults in the namespace demo");
    let faults = Faults::stage(&kube).await?;
    // An audit leaves out routine work that is younger than this.
    tokio::time::sleep(SETTLE).await;
    show("Before", &faults.state().await?);
    audit(&install)?;

    println!("\nStarting the manager, as the Helm chart's ServiceAccount, with FailedNodeReplacement on");
    let mut manager = install.start(None, &[]).await?;
    show("After", &faults.wait_mended().await?);
    // Nebula does not run here, so its part is played: it ends the instance and lets the claim go.
    for claim in kube.list("claim").await? {
        kube.destroy("claim", claim.name()).await?;
    }
    audit(&install)?;
    if keep {
        println!("\nThe manager's metrics are at http://{}/metrics", manager.metrics);
        wait(&cluster).await;
    }
    manager.stop().await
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

fn audit(install: &Install) -> Result<()> {
    println!("\n$ batchguard audit");
    let status = install.command("audit").status()?;
    ensure!(matches!(status.code(), Some(0 | 1)), "the audit ended with {status}");
    Ok(())
}
