//! Upstream's own programs on the local cluster. The user supplies them, with their CRDs and webhook
//! configurations, in a folder for each project.

pub mod kueue;
pub mod opensandbox;
pub mod operators;
pub mod volcano;
mod webhook;

use std::{
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::{Cluster, crds, process::Process};

/// Names the folder that holds the projects' folders.
pub const FOLDER_VARIABLE: &str = "TESTBED_PEERS";
pub const PROJECTS: [&str; 6] = ["volcano", "kueue", "opensandbox", "jobset", "lws", "kuberay"];

/// Both on one cluster, and Volcano without its `pg-controller`.
pub async fn volcano_and_kueue() -> Result<(volcano::Volcano, kueue::Kueue)> {
    let supplied = Supplied::read("volcano")?;
    let kueue = kueue::Kueue::start_with_crds(&[], supplied.crds()?).await?;
    Ok((volcano::Volcano::start_on(kueue.cluster.clone(), &supplied, false, volcano::default_policy()).await?, kueue))
}

/// What the user supplied for one project.
struct Supplied {
    folder: PathBuf,
    objects: Vec<Value>,
}

impl Supplied {
    fn read(project: &str) -> Result<Self> {
        let root = std::env::var_os(FOLDER_VARIABLE).context("run this with `cargo xtask e2e --peers DIR`")?;
        let folder = Path::new(&root).join(project);
        Ok(Self { objects: crds::read_folder(&folder)?, folder })
    }

    fn program(&self, name: &str) -> Result<PathBuf> {
        let path = self.folder.join(name);
        ensure!(path.is_file(), "the program {} is missing", path.display());
        Ok(path)
    }

    fn crds(&self) -> Result<Vec<Value>> {
        let crds = crds::among(&self.objects);
        ensure!(!crds.is_empty(), "{} holds no YAML file with a CRD", self.folder.display());
        Ok(crds)
    }
}

/// Starts a program as an administrator of the cluster, with its log where [`Cluster::blame`] looks.
fn spawn(cluster: &Cluster, name: &str, command: &mut Command) -> Result<Process> {
    Process::spawn(command.arg(cluster.kubeconfig_flag()), &cluster.scratch.path().join(format!("{name}.log")))
}

/// Runs a program that insists on a fixed folder. In a mount namespace of its own, `parent` is emptied,
/// and `parent/child` leads to `real`. Nothing outside that namespace changes.
fn with_fixed_folder(program: &Path, parent: &str, child: &str, real: &Path) -> Command {
    let script = r#"mount -t tmpfs none "$1" && mkdir -p "$1/${2%/*}" && ln -s "$3" "$1/$2" && shift 3 && exec "$@""#;
    let mut command = Command::new("unshare");
    command.args(["--map-root-user", "--mount", "sh", "-c", script, "sh", parent, child]).arg(real).arg(program);
    command
}
