//! Development commands: `cargo xtask --help`.

mod bench;
mod cargo;
mod demo;
mod dist;
mod manifests;

use std::{os::unix::process::CommandExt, path::PathBuf};

use anyhow::Result;
use batchguard_testbed::{crds, tools};
use clap::{Parser, Subcommand};

/// Development commands. Each installs what it needs.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
struct Cli {
    /// Look for etcd, Kubernetes and helm in this folder before PATH
    #[arg(long, global = true, value_name = "DIR")]
    tools: Option<PathBuf>,
    /// Install the CRDs in this folder instead of the minimal ones
    #[arg(long, global = true, value_name = "DIR")]
    crds: Option<PathBuf>,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// On a local cluster, show verdicts and the capacity view, then stage five faults and watch the manager mend them
    Demo {
        /// Leave the cluster and the manager running until Ctrl-C
        #[arg(long)]
        keep: bool,
    },
    /// Run a local cluster with no manager, until Ctrl-C
    Cluster,
    /// Run every test
    Test,
    /// Run the end-to-end scenarios whose names contain any NAME, or all
    E2e {
        #[arg(value_name = "NAME")]
        names: Vec<String>,
        /// Run the scenarios beside upstream's programs instead. DIR holds a folder for each project:
        /// volcano, kueue, opensandbox, jobset, lws, kuberay. See docs/reliability.md
        #[arg(long, value_name = "DIR")]
        peers: Option<PathBuf>,
    },
    /// Install the image and the chart under a real kubelet and containerd, and judge real containers. It needs root
    Node,
    /// Inject every fault into every controller's story, then run the long simulation
    Chaos {
        /// Interleavings to simulate
        #[arg(long, default_value = "100000")]
        runs: u64,
    },
    /// Measure speed and memory with a build of the dist profile
    Bench(bench::Options),
    /// Build the container image, as an OCI archive in target/artifacts. It needs Linux, and no Docker
    Image {
        /// Its name [default: batchguard:VERSION]
        #[arg(long, value_name = "NAME:TAG")]
        tag: Option<String>,
        #[command(flatten)]
        options: dist::Options,
    },
    /// Build this machine's release archive and package the chart, in target/artifacts
    Dist {
        /// Leave the chart out, which needs helm
        #[arg(long)]
        no_chart: bool,
        /// Also write a krew manifest. This is the address of the folder from which the archive will be downloaded
        #[arg(long, value_name = "URL")]
        url: Option<String>,
        #[command(flatten)]
        options: dist::Options,
    },
    /// Compare each plan fixture with its snapshot. It needs no cluster
    Fixtures {
        /// Rewrite the snapshots instead
        #[arg(long)]
        update: bool,
    },
    /// Write the chart's permissions and schema, the manifests, and the manual's tables from the code
    Generate {
        /// Change nothing, but fail if any of them differs
        #[arg(long)]
        check: bool,
    },
    /// Render deploy/manifests from the Helm chart
    Manifests {
        /// Change nothing, but fail if they differ
        #[arg(long)]
        check: bool,
    },
}

fn main() -> Result<()> {
    let cli = Cli::parse();
    for (variable, folder) in [(tools::FOLDER_VARIABLE, &cli.tools), (crds::FOLDER_VARIABLE, &cli.crds)] {
        if let Some(folder) = folder {
            // SAFETY: there is no other thread yet.
            unsafe { std::env::set_var(variable, std::path::absolute(folder)?) };
        }
    }
    let runtime = tokio::runtime::Runtime::new()?;
    match cli.command {
        Command::Demo { keep } => {
            runtime.block_on(until_interrupted(demo::run(&cargo::build("batchguard", "dev")?, keep)))
        }
        Command::Cluster => runtime.block_on(until_interrupted(demo::cluster())),
        Command::Test => cargo::test(),
        Command::E2e { names, peers: None } => cargo::e2e(&names),
        Command::E2e { names, peers: Some(folder) } => cargo::e2e_beside_peers(&folder, &names),
        Command::Node => cargo::node(),
        Command::Chaos { runs } => cargo::chaos(runs),
        // The bare client is part of xtask. Unoptimised, it would be too easy to match.
        Command::Bench(_) if cfg!(debug_assertions) => Err(std::process::Command::new(cargo::build("xtask", "dist")?)
            .args(std::env::args_os().skip(1))
            .exec()
            .into()),
        Command::Bench(options) => runtime
            .block_on(until_interrupted(bench::run(&std::env::current_exe()?.with_file_name("batchguard"), &options))),
        Command::Image { tag, options } => dist::image(&options, tag),
        Command::Dist { no_chart, url, options } => dist::archives(&options, !no_chart, url.as_deref()),
        Command::Fixtures { update } => cargo::fixtures(update),
        Command::Generate { check } => cargo::generate(check).and_then(|()| manifests::run(check)),
        Command::Manifests { check } => manifests::run(check),
    }
}

/// Dropping `work` on Ctrl-C stops its processes and removes its files before we exit.
async fn until_interrupted(work: impl Future<Output = Result<()>>) -> Result<()> {
    tokio::select! {
        result = work => result,
        interrupted = tokio::signal::ctrl_c() => Ok(interrupted?),
    }
}
