//! Kueue's manager, with its webhooks.

use std::sync::Arc;

use anyhow::Result;
use serde_json::{Value, json};

use super::{Supplied, spawn, webhook::Endpoint, with_fixed_folder};
use crate::{Cluster, Edition, Object, cluster::free_port, eventually, objects::named, process::Process};

pub struct Kueue {
    _manager: Process,
    pub cluster: Arc<Cluster>,
}

impl Kueue {
    /// Whether the supplied release's CRDs have a field of this name.
    pub fn has_field(name: &str) -> Result<bool> {
        Ok(json!(Supplied::read("kueue")?.crds()?).to_string().contains(&format!("\"{name}\":")))
    }

    /// `gates` are Kueue's own, such as `ConcurrentAdmission=true`.
    pub async fn start(gates: &[&str]) -> Result<Self> {
        Self::start_with_crds(gates, Vec::new()).await
    }

    pub(super) async fn start_with_crds(gates: &[&str], other_crds: Vec<Value>) -> Result<Self> {
        let supplied = Supplied::read("kueue")?;
        let (program, crds) = (supplied.program("kueue")?, supplied.crds()?);
        let has_v1beta2 =
            |crd: &Value| crd.items_or_empty("/spec/versions").iter().any(|version| version["name"] == "v1beta2");
        let edition = if crds.iter().any(has_v1beta2) { Edition::Stock } else { Edition::Alternate };
        let cluster = Cluster::start_with(edition, [crds, other_crds].concat(), None).await?;
        cluster.kube.create("ns", named("kueue-system")).await?;

        let Endpoint { port, certificates } = Endpoint::install(&cluster, &supplied, |_| true).await?;
        let configuration = json!({
            "apiVersion": format!("config.kueue.x-k8s.io/{}", cluster.kube.kueue),
            "kind": "Configuration",
            "health": {"healthProbeBindAddress": format!("127.0.0.1:{}", free_port()?)},
            "metrics": {"bindAddress": "0"},
            "webhook": {"host": "127.0.0.1", "port": port, "certDir": certificates},
            "leaderElection": {"leaderElect": false},
            "internalCertManagement": {"enable": false},
            "integrations": {"frameworks": ["batch/job", "pod", "deployment", "statefulset"]},
        });
        let mut command = with_fixed_folder(&program, "/etc", "kueue/metrics/certs", &certificates);
        command.arg(format!("--config={}", cluster.scratch.write("kueue.yaml", configuration.to_string())?));
        // The visibility server would listen on every interface.
        command.arg(format!("--feature-gates={}", [&["VisibilityOnDemand=false"], gates].concat().join(",")));
        let manager = spawn(&cluster, "kueue", &mut command)?;

        // The webhook must answer for this to be created, and the controller adds the finalizer.
        let ready = async {
            eventually("Kueue's webhook", async || cluster.kube.create("flavor", named("first")).await).await?;
            cluster
                .kube
                .wait("flavor", "first", |flavor| !flavor.items_or_empty("/metadata/finalizers").is_empty())
                .await
        };
        ready.await.map_err(|error| cluster.blame("kueue", error))?;
        Ok(Self { _manager: manager, cluster: cluster.into() })
    }
}
