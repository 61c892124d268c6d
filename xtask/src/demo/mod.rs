//! `cargo xtask demo` and `cargo xtask cluster`.

mod gpus;

use std::{path::Path, process::Stdio};

use anyhow::{Result, ensure};
use batchguard_testbed::{
    Cluster, Edition, Install, Object,
    faults::{Fault, Faults},
    manager::{DEFAULT_GATES, SETTLE, values},
    objects,
};

pub async fn run(binary: &Path, keep: bool) -> Result<()> {
    let cluster = start().await?;
    let kube = cluster.kube.within("demo");
    kube.create("ns", objects::named("demo")).await?;
    kube.wait("sa", "default", |_| true).await?;
    let install =
        Install::new(&cluster, &kube, binary, &values(&[&DEFAULT_GATES[..], &["FailedNodeReplacement"]].concat(), ""))
            .await?;
    gpus::show(&kube, &install).await?;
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

/// Shows a command with its output, and returns that.
fn batchguard(install: &Install, line: &str) -> Result<String> {
    println!("\n$ batchguard {line}");
    let mut words = line.split(' ');
    let ran = install.command(words.next().unwrap_or_default()).args(words).stderr(Stdio::inherit()).output()?;
    let text = String::from_utf8(ran.stdout)?;
    print!("{text}");
    ensure!(matches!(ran.status.code(), Some(0 | 1)), "it ended with {}", ran.status);
    Ok(text)
}
