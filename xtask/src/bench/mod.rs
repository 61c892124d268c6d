//! `cargo xtask bench`: speed and memory against a real API server. It needs Linux's `/proc`.

mod bare;
mod commands;
mod contest;
mod dump;
mod gangs;
mod gauge;
mod load;
mod memory;
mod plot;
mod replay;
mod request;
mod rest;
mod speed;
mod start;

use std::{
    fmt,
    path::{Path, PathBuf},
};

use anyhow::{Result, bail};
use batchguard_testbed::{
    Cluster, Edition, Install, Kube, Manager, eventually,
    manager::{DEFAULT_GATES, values},
    objects,
    process::Process,
};
use clap::{Args, ValueEnum, builder::RangedU64ValueParser};

#[derive(Args)]
pub struct Options {
    /// Run only these parts
    #[arg(long, value_delimiter = ',')]
    only: Vec<Part>,
    /// How often each measurement is repeated. The quick ones are repeated more often
    #[arg(long, default_value = "3", value_parser = RangedU64ValueParser::<usize>::from(1..))]
    rounds: usize,
    /// Pods to bind and to reap. Half as many sandboxes are released, and half as many pods churned
    #[arg(long, default_value = "4000", value_parser = RangedU64ValueParser::<usize>::from(100..))]
    pods: usize,
    /// Pods in the cluster while the start and the commands are timed, and findings that are open at rest
    #[arg(long, default_value = "10000", value_parser = RangedU64ValueParser::<usize>::from(160..))]
    others: usize,
    /// Pods in the cluster whose memory is measured. Their lists take 15 KB for each pod
    #[arg(long, default_value = "150000", value_parser = RangedU64ValueParser::<usize>::from(100..))]
    largest: usize,
    /// Also bind the pods with this command, in which {kubeconfig} is replaced. Lift its client rate limit
    #[arg(long, value_name = "COMMAND")]
    peer: Option<String>,
    /// Also time the commands on this dump, such as a production trace
    #[arg(long, value_name = "FILE", required_if_eq("only", "dump"))]
    dump: Option<PathBuf>,
    /// Write the plot of memory against cluster size to this SVG file
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
}

impl Options {
    fn with_peer<'a>(&'a self, others: &[Contestant<'a>]) -> Vec<Contestant<'a>> {
        others.iter().copied().chain(self.peer.as_deref().map(Contestant::Peer)).collect()
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Memory,
    Commands,
    Dump,
    Start,
    Bind,
    Reap,
    Sandboxes,
    Rest,
    Latency,
    Churn,
}

#[derive(Clone, Copy)]
enum Contestant<'a> {
    BareClient,
    Batchguard,
    /// With its command.
    Peer(&'a str),
}

impl fmt::Display for Contestant<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::BareClient => "bare client with watches",
            Self::Batchguard => "batchguard",
            Self::Peer(_) => "peer",
        })
    }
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
        let install = Install::new(&cluster, &kube, binary, &values(&DEFAULT_GATES, "")).await?;
        // The API server builds a custom resource's cache on first use, and answers 429 until then.
        let custom = ["pg", "vcjob", "queue", "bsbx", "pool", "claim", "sandbox"];
        for kind in custom.into_iter().chain(["workload", "flavor", "localqueue", "clusterqueue"]) {
            eventually("the API server's cache", async || kube.get(kind, "?resourceVersion=0").await).await?;
        }
        kube.ensure("queue", objects::queue("default")).await?;
        Ok(Self { cluster, kube, install })
    }

    /// Starts a manager with the default settle time, and does not wait for it.
    async fn spawn(&self, flags: &[&str]) -> Result<Manager> {
        self.install.spawn(None, &[&["--settle-time=10s"], flags].concat()).await
    }

    async fn start(&self, flags: &[&str]) -> Result<Manager> {
        let manager = self.spawn(flags).await?;
        manager.ready().await.map(|()| manager)
    }

    async fn launch(&self, contestant: Contestant<'_>) -> Result<Process> {
        match contestant {
            Contestant::BareClient => bail!("the bare client has no process"),
            Contestant::Batchguard => Ok(self.spawn(&[]).await?.process),
            Contestant::Peer(command) => {
                let command = command.replace("{kubeconfig}", &self.cluster.kubeconfig.display().to_string());
                Process::spawn(
                    std::process::Command::new("sh").args(["-c", &format!("exec {command}")]),
                    &self.cluster.scratch.path().join("peer.log"),
                )
            }
        }
    }
}

pub async fn run(binary: &Path, options: &Options) -> Result<()> {
    for part in Part::value_variants().iter().filter(|part| options.only.is_empty() || options.only.contains(part)) {
        match part {
            Part::Memory => memory::at_the_limit(binary, options).await?,
            Part::Commands => commands::beside_kubectl(binary, options).await?,
            Part::Dump => {
                if let Some(path) = &options.dump {
                    dump::read(binary, path, options.rounds).await?
                }
            }
            Part::Start => start::first_bound_pod(binary, options).await?,
            Part::Bind => speed::drain(binary, load::Backlog::Unbound, options.pods, options).await?,
            Part::Reap => speed::drain(binary, load::Backlog::Finished, options.pods, options).await?,
            Part::Sandboxes => speed::drain(binary, load::Backlog::InvalidSandboxes, options.pods / 2, options).await?,
            Part::Rest => rest::with_open_findings(binary, options).await?,
            Part::Latency => speed::latency(binary).await?,
            Part::Churn => memory::churn(binary, options.pods / 2).await?,
        }
    }
    Ok(())
}
