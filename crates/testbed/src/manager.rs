//! Runs the built binary as the Helm chart's ServiceAccount, behind the fault proxy.

use std::{
    net::SocketAddr,
    path::{Path, PathBuf},
    process::Command,
    time::Duration,
};

use crate::wait::while_it_changes;
use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use crate::{
    Cluster, Kube, Object, cluster, crds, eventually, http,
    process::{self, Process, Scratch, Signal},
    proxy::Proxy,
    tools, workspace,
};

/// The settle time of every manager, unless its flags say otherwise.
pub const SETTLE: Duration = Duration::from_secs(1);

/// One gate for each of the controllers that the scenarios are about. All are on by default.
pub const GATES: [&str; 4] = ["PodGroupBinding", "BatchSandboxFinalizer", "PodReaping", "WorkloadReassignment"];

/// Those, and the one that only reports. Many scenarios stage pods that no scheduler takes, which it would name.
pub const DEFAULT_GATES: [&str; 5] = [GATES[0], GATES[1], GATES[2], GATES[3], "Diagnosis"];

/// Chart values that turn on only these controller gates, in `namespace` unless it is empty.
pub fn values(gates: &[&str], namespace: &str) -> Value {
    // The chart's permissions have one unindented key for each gate that starts a controller.
    let permissions = include_str!("../../../deploy/chart/files/permissions.yaml").lines();
    let all = permissions.filter(|line| !line.starts_with([' ', '#'])).filter_map(|line| line.strip_suffix(':'));
    // This one is a part of PodReaping, and follows it.
    let all = all.filter(|gate| *gate != "NodeClaimRelease");
    let switches = all.chain(gates.iter().copied()).map(|gate| (gate, gates.contains(&gate)));
    json!({
        "featureGates": switches.collect::<Value>(),
        "namespaces": if namespace.is_empty() { json!([]) } else { json!([namespace]) },
    })
}

/// The chart's objects for a release.
pub fn render(release: &str, namespace: &str, values: &Value) -> Result<Vec<Value>> {
    let scratch = Scratch::new()?;
    let mut helm = tools::command("helm")?;
    helm.args(["template", release]).arg(workspace().join("deploy/chart")).args([
        "--namespace",
        namespace,
        "--values",
        &scratch.write("values.json", values.to_string())?,
    ]);
    crds::parse_yaml(&process::output(&mut helm)?)
}

/// One release's ServiceAccount, RBAC and configuration file.
pub struct Install {
    binary: PathBuf,
    /// Where the release and its Lease live.
    pub home: Kube,
    pub release: String,
    /// A client with the ServiceAccount's rights.
    pub account: Kube,
    /// Reaches the API server as the ServiceAccount, with no proxy.
    pub kubeconfig: String,
    pub config: String,
    pub scratch: Scratch,
}

impl Install {
    pub async fn new(cluster: &Cluster, home: &Kube, binary: &Path, values: &Value) -> Result<Self> {
        let release = format!("batchguard-{:08x}", fastrand::u32(..));
        let (name, namespace, values) = (release.clone(), home.namespace.clone(), values.clone());
        let objects = tokio::task::spawn_blocking(move || render(&name, &namespace, &values)).await??;
        for object in objects.iter().filter(|object| {
            object["kind"] == "ServiceAccount" || object.text_or_empty("/apiVersion").starts_with("rbac.")
        }) {
            home.create_manifest(object).await?;
        }
        let config = objects
            .iter()
            .find_map(|object| object["data"]["config.yaml"].as_str())
            .context("the chart has no config file")?;
        let kubeconfig = cluster.kubeconfig_for(&token(home, &release).await?);
        let account = Kube { client: cluster::client(kubeconfig.clone()).await?, ..home.clone() };
        eventually("RBAC to take effect", async || {
            account.get("ns", "?limit=1").await?;
            account.find("lease", &release).await
        })
        .await?;
        let scratch = Scratch::new()?;
        Ok(Self {
            binary: binary.into(),
            home: home.clone(),
            release,
            account,
            kubeconfig: scratch.write("kubeconfig", kubeconfig.to_string())?,
            config: scratch.write("config.yaml", config)?,
            scratch,
        })
    }

    /// `batchguard SUBCOMMAND` with this release's rights and configuration.
    pub fn command(&self, subcommand: &str) -> Command {
        let mut command = Command::new(&self.binary);
        command
            .env_clear()
            .env("KUBECONFIG", &self.kubeconfig)
            .env("BATCHGUARD_SETTLE_TIME", format!("{}ms", SETTLE.as_millis()));
        command.args([subcommand, "--config", &self.config]);
        command
    }

    pub async fn proxy(&self) -> Result<Proxy> {
        Proxy::start(self.account.client.clone()).await
    }

    /// A kubeconfig that leads through `proxy`.
    pub fn kubeconfig_via(&self, proxy: &Proxy) -> Result<String> {
        let kubeconfig =
            cluster::kubeconfig(&json!({"server": format!("http://{}", proxy.address)}), "added by the proxy");
        self.scratch.write(&format!("kubeconfig-{}", proxy.address.port()), kubeconfig.to_string())
    }

    /// Starts a manager without waiting for it to be ready. With no proxy, it talks to the API server.
    pub async fn spawn(&self, proxy: Option<&Proxy>, flags: &[&str]) -> Result<Manager> {
        let mut command = self.command("run");
        if let Some(proxy) = proxy {
            command.env("KUBECONFIG", self.kubeconfig_via(proxy)?);
        }
        command.env("BATCHGUARD_LOG_FORMAT", "json").env("BATCHGUARD_LEADER_ELECT", "false");
        command.args(["--metrics-bind-address=127.0.0.1:0", "--health-probe-bind-address=127.0.0.1:0"]).args(flags);
        let log = self.scratch.path().join(format!("manager-{}.log", fastrand::u32(..)));
        let mut process = Process::spawn(&mut command, &log)?;
        let mut address = async |routes: &str| {
            let (text, lines) = (|| std::fs::read_to_string(&log).unwrap_or_default(), || read_log(&log));
            let listens = async || match lines().iter().find(|line| line.text_or_empty("/routes").contains(routes)) {
                Some(line) => Ok(Some(line.text_or_empty("/address").parse()?)),
                None => process.exit_status().map(|_| None).with_context(text),
            };
            eventually("the manager to listen", listens).await?.with_context(text)
        };
        let (metrics, probes) = (address("/metrics").await?, address("/readyz").await?);
        Ok(Manager { process, metrics, probes, log })
    }

    pub async fn start(&self, proxy: Option<&Proxy>, flags: &[&str]) -> Result<Manager> {
        let manager = self.spawn(proxy, flags).await?;
        manager.ready().await?;
        Ok(manager)
    }
}

pub async fn token(kube: &Kube, account: &str) -> Result<String> {
    let reply = kube
        .request(
            "POST",
            &kube.path("sa", &format!("{account}/token")),
            "json",
            &json!({"spec": {"expirationSeconds": 86400}}),
        )
        .await?;
    Ok(reply.text_or_empty("/status/token").into())
}

fn read_log(path: &Path) -> Vec<Value> {
    std::fs::read_to_string(path)
        .unwrap_or_default()
        .lines()
        .filter_map(|line| serde_json::from_str(line).ok())
        .collect()
}

pub struct Manager {
    pub process: Process,
    pub metrics: SocketAddr,
    pub probes: SocketAddr,
    log: PathBuf,
}

impl Manager {
    pub async fn ready(&self) -> Result<()> {
        eventually("the manager to be ready", async || {
            let (status, detail) = http::get(self.probes, "/readyz").await?;
            ensure!(status == 200, "{detail}");
            Ok(())
        })
        .await
    }

    pub fn log_text(&self) -> String {
        std::fs::read_to_string(&self.log).unwrap_or_default()
    }

    /// The log lines about findings with this reason.
    pub fn logged(&self, reason: &str) -> Vec<Value> {
        read_log(&self.log).into_iter().filter(|line| line["reason"] == reason).collect()
    }

    pub async fn wait_log(&self, text: &str) -> Result<()> {
        crate::wait::until(&format!("the log to say {text:?}"), || self.log_text().contains(text))
            .await
            .with_context(|| self.log_text())
    }

    /// The sum of a metric's series that have all of these label values: `findings podgroup`.
    pub async fn metric(&self, query: &str) -> Result<f64> {
        let mut words = query.split(' ');
        let name = format!("batchguard_{}", words.next().unwrap_or_default());
        let (_, text) = http::get(self.metrics, "/metrics").await?;
        let series = text.lines().filter(|line| {
            line.split(['{', ' ']).next() == Some(&name)
                && words.clone().all(|value| line.contains(&format!("\"{value}\"")))
        });
        // These have a series only while there is something to count.
        let may_be_absent =
            ["findings", "held_resources", "kept", "waiting_jobs"].contains(&&name["batchguard_".len()..]);
        ensure!(may_be_absent || series.clone().next().is_some(), "there is no series for {query}");
        series.map(|line| Ok(line.rsplit(' ').next().unwrap_or_default().parse::<f64>()?)).sum()
    }

    pub async fn wait_metric(&self, query: &str, wanted: usize) -> Result<()> {
        while_it_changes(&format!("{query} to be {wanted}"), async || {
            let value = self.metric(query).await?;
            ensure!(value == wanted as f64, "it is {value}");
            Ok(())
        })
        .await
    }

    /// Sends SIGTERM and waits for a clean exit.
    pub async fn stop(&mut self) -> Result<()> {
        self.process.signal(Signal::TERM)?;
        let status = self.process.ended().await?;
        ensure!(status.success(), "the manager ended with {status}");
        Ok(())
    }
}
