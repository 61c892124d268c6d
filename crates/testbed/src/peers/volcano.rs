//! Volcano's webhook manager, scheduler and controller manager.

use std::{path::PathBuf, process::Command, sync::Arc};

use anyhow::Result;
use parking_lot::Mutex;
use serde_json::{Value, json};

use super::{Supplied, spawn, webhook::Endpoint};
use crate::{Cluster, Edition, Object, objects::named, process::Process};

const ADMISSION: [&str; 5] =
    ["/jobs/mutate", "/jobs/validate", "/podgroups/validate", "/queues/mutate", "/queues/validate"];
const NO_LISTENERS: [&str; 4] =
    ["--leader-elect=false", "--enable-healthz=false", "--enable-metrics=false", "--listen-address=127.0.0.1:0"];

pub fn default_policy() -> Value {
    let unpreemptable = |name| json!({"name": name, "enablePreemptable": false});
    let [priority, conformance, overcommit, predicates, proportion, nodeorder, binpack] =
        ["priority", "conformance", "overcommit", "predicates", "proportion", "nodeorder", "binpack"]
            .map(|name| json!({"name": name}));
    let first_tier = [priority, unpreemptable("gang"), conformance];
    let second_tier = [overcommit, unpreemptable("drf"), predicates, proportion, nodeorder, binpack];
    json!({"actions": "enqueue, allocate, backfill", "tiers": [{"plugins": first_tier}, {"plugins": second_tier}]})
}

/// Only priority decides who is preempted, and only a queue's capability what is enqueued.
pub fn preempting_policy() -> Value {
    let first_tier = json!([{"name": "priority"}, {"name": "gang", "enablePreemptable": false}]);
    let second_tier = json!([{"name": "predicates"}, {"name": "proportion"}]);
    let tiers = json!([{"plugins": first_tier}, {"plugins": second_tier}]);
    json!({"actions": "enqueue, allocate, preempt, backfill", "tiers": tiers})
}

pub struct Volcano {
    controller_manager: Mutex<Option<Process>>,
    controller_program: PathBuf,
    /// Whether Volcano's own `pg-controller` runs.
    binds_pods: bool,
    _processes: [Process; 2],
    pub cluster: Arc<Cluster>,
}

impl Volcano {
    /// With the scheduler configuration of Volcano's chart.
    pub async fn start(binds_pods: bool) -> Result<Self> {
        Self::start_with(binds_pods, default_policy()).await
    }

    pub async fn start_with(binds_pods: bool, policy: Value) -> Result<Self> {
        let supplied = Supplied::read("volcano")?;
        let cluster = Cluster::start_with(Edition::Stock, supplied.crds()?, None).await?;
        Self::start_on(cluster.into(), &supplied, binds_pods, policy).await
    }

    pub(super) async fn start_on(
        cluster: Arc<Cluster>,
        supplied: &Supplied,
        binds_pods: bool,
        policy: Value,
    ) -> Result<Self> {
        let controller_program = supplied.program("vc-controller-manager")?;
        let mut webhooks = Command::new(supplied.program("vc-webhook-manager")?);
        let mut scheduler = Command::new(supplied.program("vc-scheduler")?);
        cluster.kube.create("ns", named("volcano-system")).await?;

        let Endpoint { port, certificates } =
            Endpoint::install(&cluster, supplied, |path| ADMISSION.contains(&path)).await?;
        let certificates = certificates.display();
        webhooks.args(["--listen-address=127.0.0.1", "--enable-healthz=false"]).args([
            format!("--port={port}"),
            format!("--webhook-url=https://127.0.0.1:{port}"),
            format!("--tls-cert-file={certificates}/tls.crt"),
            format!("--tls-private-key-file={certificates}/tls.key"),
            format!("--ca-cert-file={certificates}/tls.crt"),
            format!("--enabled-admission={}", ADMISSION.join(",")),
        ]);
        let webhooks = spawn(&cluster, "vc-webhook-manager", &mut webhooks)?;

        let policy = cluster.scratch.write("scheduler.conf", policy.to_string())?;
        scheduler.env("DEBUG_SOCKET_DIR", cluster.scratch.path()).args(NO_LISTENERS);
        scheduler.args(["--cache-dumper=false", &format!("--scheduler-conf={policy}")]);
        let scheduler = spawn(&cluster, "vc-scheduler", &mut scheduler)?;

        let _processes = [webhooks, scheduler];
        let volcano =
            Self { controller_manager: Mutex::default(), controller_program, binds_pods, _processes, cluster };
        volcano.start_controller_manager()?;
        // The scheduler creates this queue through the webhook, and the controller manager opens it.
        let ready =
            volcano.cluster.kube.wait("queue", "default", |queue| queue.text_or_empty("/status/state") == "Open").await;
        ready.map_err(|error| volcano.cluster.blame("vc-scheduler", error))?;
        Ok(volcano)
    }

    pub fn start_controller_manager(&self) -> Result<()> {
        let off = if self.binds_pods { "-sharding-controller" } else { "-pg-controller,-sharding-controller" };
        let mut command = Command::new(&self.controller_program);
        command.args(NO_LISTENERS).arg(format!("--controllers=*,{off}"));
        *self.controller_manager.lock() = Some(spawn(&self.cluster, "vc-controller-manager", &mut command)?);
        Ok(())
    }

    pub fn stop_controller_manager(&self) {
        self.controller_manager.lock().take();
    }
}
