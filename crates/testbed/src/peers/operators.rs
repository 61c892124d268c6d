//! The operators of JobSet, LeaderWorkerSet and KubeRay.

use std::process::Command;

use anyhow::{Result, ensure};
use serde_json::json;

use super::{Supplied, spawn, webhook::Endpoint, with_fixed_folder};
use crate::{Cluster, Edition, cluster::free_port, crds, process::Process};

pub struct Operator {
    _process: Process,
    pub cluster: Cluster,
}

impl Operator {
    /// `project` is `jobset`, `lws` or `kuberay`.
    pub async fn start(project: &str) -> Result<Self> {
        let supplied = Supplied::read(project)?;
        let cluster =
            Cluster::start_with(Edition::Stock, [supplied.crds()?, crds::load(Edition::Stock)?].concat(), None).await?;
        let health = format!("127.0.0.1:{}", free_port()?);
        let mut command = if project == "kuberay" {
            // It dials the DNS names of its clusters.
            let routes = std::fs::read_to_string("/proc/net/route")?;
            ensure!(routes.lines().count() <= 1, "KubeRay may run only in a network namespace with no route");
            let mut command = Command::new(supplied.program("ray-operator")?);
            command.args([
                "--metrics-addr=0",
                "--enable-leader-election=false",
                "--health-probe-bind-address",
                &health,
            ]);
            command
        } else {
            let Endpoint { port, certificates } = Endpoint::install(&cluster, &supplied, |_| true).await?;
            let configuration = json!({
                "apiVersion": format!("config.{project}.x-k8s.io/v1alpha1"),
                "kind": "Configuration",
                "health": {"healthProbeBindAddress": health},
                "metrics": {"bindAddress": "0"},
                "webhook": {"host": "127.0.0.1", "port": port, "certDir": certificates},
                "leaderElection": {"leaderElect": false},
                "internalCertManagement": {"enable": false},
            });
            let folder = format!("{project}/metrics/certs");
            let mut command = with_fixed_folder(&supplied.program(project)?, "/etc", &folder, &certificates);
            command.arg(format!("--config={}", cluster.scratch.write("operator.yaml", configuration.to_string())?));
            command
        };
        Ok(Self { _process: spawn(&cluster, project, &mut command)?, cluster })
    }
}
