//! `cargo xtask bench`: speed and memory against a real API server. It needs Linux's `/proc`.

mod bare;
mod gauge;
mod load;
mod memory;
mod plot;
mod request;
mod speed;

use std::path::{Path, PathBuf};

use anyhow::Result;
use batchguard_testbed::{
    Cluster, Edition, Install, Kube, eventually,
    manager::{GATES, values},
    process::Process,
};
use clap::{Args, ValueEnum};

#[derive(Args)]
pub struct Options {
    /// Run only these parts
    #[arg(long, value_delimiter = ',')]
    only: Vec<Part>,
    /// Pods to bind and to reap. A tenth as many sandboxes are released, and half as many pods churned
    #[arg(long, default_value = "10000")]
    pods: usize,
    /// The largest cluster whose memory is measured
    #[arg(long, default_value = "100000")]
    largest: usize,
    /// Also bind the pods with this command, in which {kubeconfig} is replaced. Lift its client rate limit
    #[arg(long, value_name = "COMMAND")]
    peer: Option<String>,
    /// Write the plot of memory against cluster size to this SVG file
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Bind,
    Reap,
    Sandboxes,
    Latency,
    Scale,
    Churn,
}

/// A fresh API server, so that no measurement inherits another's garbage.
struct Rig {
    cluster: Cluster,
    kube: Kube,
    install: Install,
}

impl Rig {
    async fn new(binary: &Path) -> Result<Self> {
        let cluster = Cluster::start_api_only(Edition::Stock).await?;
        let kube = cluster.kube.new_namespace("bench").await?;
        let install = Install::new(&cluster, &kube, binary, &values(&GATES, "")).await?;
        // The API server builds a custom resource's cache on first use, and answers 429 until then.
        for kind in ["pg", "vcjob", "queue", "bsbx", "claim", "sandbox", "workload", "flavor"] {
            eventually("the API server's cache", async || kube.get(kind, "?resourceVersion=0").await).await?;
        }
        Ok(Self { cluster, kube, install })
    }

    fn start_peer(&self, command: &str) -> Result<Process> {
        let command = command.replace("{kubeconfig}", &self.cluster.kubeconfig.display().to_string());
        Process::spawn(
            std::process::Command::new("sh").args(["-c", &format!("exec {command}")]),
            &self.cluster.scratch.path().join("peer.log"),
        )
    }
}

pub async fn run(binary: &Path, options: &Options) -> Result<()> {
    for part in Part::value_variants().iter().filter(|part| options.only.is_empty() || options.only.contains(part)) {
        match part {
            Part::Bind => speed::drain(binary, load::Backlog::Unbound, options.pods, options.peer.as_deref()).await?,
            Part::Reap => speed::drain(binary, load::Backlog::Finished, options.pods, None).await?,
            Part::Sandboxes => speed::drain(binary, load::Backlog::InvalidSandboxes, options.pods / 10, None).await?,
            Part::Latency => speed::latency(binary).await?,
            Part::Scale => memory::scale(binary, options.largest, options.plot.as_deref()).await?,
            Part::Churn => memory::churn(binary, options.pods / 2).await?,
        }
    }
    Ok(())
}
