//! OpenSandbox's controller, and its task executor in each simulated pod.

use std::{net::IpAddr, path::Path, process::Command};

use anyhow::{Result, ensure};
use parking_lot::Mutex;

use super::{Supplied, spawn, with_fixed_folder};
use crate::{Cluster, Edition, Object, objects::named, process::Process};

pub const NAMESPACE: &str = "opensandbox-system";

pub struct OpenSandbox {
    program: std::path::PathBuf,
    controller: Mutex<Option<Process>>,
    pub cluster: Cluster,
}

impl OpenSandbox {
    pub async fn start() -> Result<Self> {
        let supplied = Supplied::read("opensandbox")?;
        let (program, executor) = (supplied.program("controller")?, supplied.program("task-executor")?);
        let cluster = Cluster::start_with(Edition::Stock, supplied.crds()?, Some(executor)).await?;
        cluster.kube.create("ns", named(NAMESPACE)).await?;

        // It takes its Lease's namespace from the file that every pod has.
        cluster.scratch.write("namespace", NAMESPACE)?;
        let upstream = Self { program, controller: Mutex::default(), cluster };
        upstream.start_controller()?;
        let cluster = &upstream.cluster;
        let home = cluster.kube.within(NAMESPACE);
        let ready = home.wait_count("lease", 1, |lease| !lease.text_or_empty("/spec/holderIdentity").is_empty()).await;
        ready.map_err(|error| cluster.blame("opensandbox", error))?;
        Ok(upstream)
    }

    pub fn start_controller(&self) -> Result<()> {
        let account = "secrets/kubernetes.io/serviceaccount";
        let mut command = with_fixed_folder(&self.program, "/var/run", account, self.cluster.scratch.path());
        command.args(["--metrics-bind-address=0", "--health-probe-bind-address=0", "--leader-elect"]);
        *self.controller.lock() = Some(spawn(&self.cluster, "opensandbox", &mut command)?);
        Ok(())
    }

    pub fn stop_controller(&self) {
        self.controller.lock().take();
    }
}

/// Its tasks run on this machine and outlive it, so they must end by themselves.
pub(crate) fn start_executor(program: &Path, ip: IpAddr, folder: &Path) -> Result<Process> {
    ensure!(ip.is_loopback(), "{ip} is not on loopback");
    std::fs::create_dir_all(folder)?;
    let mut command = Command::new(program);
    command.arg(format!("-listen-addr={ip}:5758")).arg("-log-dir").arg(folder);
    command.arg("-data-dir").arg(folder.join("tasks")).arg("-cri-socket").arg(folder.join("none.sock"));
    Process::spawn(&mut command, &folder.join("output.log"))
}
