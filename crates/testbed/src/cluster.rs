//! etcd, kube-apiserver, kube-controller-manager and kube-scheduler on free loopback ports.

use std::{fs, net::TcpListener, path::PathBuf, sync::Arc};

use anyhow::{Context, Result, anyhow};
use base64::{Engine, engine::general_purpose::STANDARD};
use kube::config::{KubeConfigOptions, Kubeconfig};
use parking_lot::Mutex;
use serde_json::{Value, json};

use crate::{
    Kube, Object, crds, eventually,
    executor::Executor,
    kubelet::Kubelet,
    objects,
    process::{Process, Scratch},
    tools,
};

/// The address of the `kubernetes` Service.
pub(crate) const SERVICE_IP: &str = "10.0.0.1";
/// Simulated nodes send no heartbeats, so tests alone decide which are healthy.
const FOR_SIMULATED_NODES: &str = "--controllers=*,-node-lifecycle-controller,-taint-eviction-controller";

/// Which of the CRD variants that users have is installed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edition {
    /// The CRDs as given: Kueue's `v1beta2`, and a BatchSandbox that refuses `InvalidShardPatch`.
    Stock,
    /// Only Kueue's `v1beta1`, and the BatchSandbox with our patch.
    Alternate,
}

pub struct Cluster {
    /// An administrator's client, in no namespace.
    pub kube: Kube,
    pub kubeconfig: PathBuf,
    pub edition: Edition,
    kubelet: Option<Kubelet>,
    api_server: Mutex<Option<Process>>,
    api_server_arguments: Vec<String>,
    /// kube-controller-manager and kube-scheduler, if the cluster has them.
    controllers: Mutex<Vec<Process>>,
    etcd: Process,
    server: Value,
    pub scratch: Scratch,
}

/// Below the range of outgoing connections, which could take a port before its server starts.
pub(crate) fn free_port() -> Result<u16> {
    (0..100)
        .map(|_| fastrand::u16(20_000..32_000))
        .find(|port| TcpListener::bind(("127.0.0.1", *port)).is_ok())
        .context("no free port")
}

pub fn kubeconfig(server: &Value, token: &str) -> Value {
    json!({
        "apiVersion": "v1", "kind": "Config", "current-context": "local",
        "clusters": [{"name": "local", "cluster": server}],
        "users": [{"name": "local", "user": {"token": token}}],
        "contexts": [{"name": "local", "context": {"cluster": "local", "user": "local"}}],
    })
}

pub async fn client(kubeconfig: Value) -> Result<kube::Client> {
    let kubeconfig: Kubeconfig = serde_json::from_value(kubeconfig)?;
    let mut config = kube::Config::from_custom_kubeconfig(kubeconfig, &KubeConfigOptions::default()).await?;
    (config.default_retry, config.proxy_url) = (false, None);
    Ok(config.try_into()?)
}

impl Cluster {
    /// A whole control plane with one simulated node.
    pub async fn start(edition: Edition) -> Result<Self> {
        Self::start_with(edition, crds::load(edition)?, None).await
    }

    /// The API server's URL.
    pub fn url(&self) -> &str {
        self.server["server"].as_str().unwrap_or_default()
    }

    /// `executor` is OpenSandbox's task executor, for simulated pods to run in place of ours.
    pub(crate) async fn start_with(edition: Edition, crds: Vec<Value>, executor: Option<PathBuf>) -> Result<Self> {
        let mut cluster = Self::start_api(edition, crds, true).await?;
        cluster.restart_controllers(FOR_SIMULATED_NODES)?;
        cluster.kubelet = Some(Kubelet::start(cluster.kube.clone(), cluster.scratch.path(), executor));
        cluster.kube.create("node", objects::node("shared", "1000").labelled(json!({objects::POOL: "shared"}))).await?;
        let ready = cluster.kube.within("default").wait("sa", "default", |_| true).await;
        ready.map_err(|error| cluster.blame("kube-controller-manager", error))?;
        Ok(cluster)
    }

    /// A whole control plane with no node. It takes a silent kubelet's node for unreachable after 10 s.
    pub(crate) async fn start_for_a_real_node() -> Result<Self> {
        let cluster = Self::start_api_only(Edition::Stock).await?;
        cluster.restart_controllers("--node-monitor-grace-period=10s").map(|()| cluster)
    }

    fn restart_controllers(&self, flag: &str) -> Result<()> {
        let (mut running, kubeconfig) = (self.controllers.lock(), self.kubeconfig_flag());
        running.clear();
        let common =
            [&kubeconfig, "--secure-port=0", "--leader-elect=false", "--kube-api-qps=500", "--kube-api-burst=500"];
        running.push(spawn(&self.scratch, "kube-controller-manager", &[&common[..], &[flag]].concat())?);
        running.push(spawn(&self.scratch, "kube-scheduler", &common)?);
        Ok(())
    }

    /// Only etcd and the API server, with the CRDs.
    pub async fn start_api_only(edition: Edition) -> Result<Self> {
        Self::start_api(edition, crds::load(edition)?, false).await
    }

    /// The same, with the log that [`Self::audited_writes`] reads.
    pub async fn start_api_only_audited(edition: Edition) -> Result<Self> {
        Self::start_api(edition, crds::load(edition)?, true).await
    }

    async fn start_api(edition: Edition, crds: Vec<Value>, audited: bool) -> Result<Self> {
        let scratch = Scratch::new()?;
        let local = |port: u16| format!("http://127.0.0.1:{port}");
        let (etcd_url, peer_url, port) = (local(free_port()?), local(free_port()?), free_port()?);
        let etcd_arguments = [
            format!("--data-dir={}", scratch.path().join("etcd").display()),
            format!("--listen-client-urls={etcd_url}"),
            format!("--advertise-client-urls={etcd_url}"),
            format!("--listen-peer-urls={peer_url}"),
            format!("--initial-advertise-peer-urls={peer_url}"),
            format!("--initial-cluster=default={peer_url}"),
            "--quota-backend-bytes=8000000000".into(),
        ];
        let etcd = spawn(&scratch, "etcd", &etcd_arguments)?;
        let serving = rcgen::generate_simple_self_signed(["127.0.0.1", SERVICE_IP].map(String::from))?;
        let signing = rcgen::KeyPair::generate()?;
        let token = STANDARD.encode(rcgen::KeyPair::generate()?.public_key_raw());
        let mut api_server_arguments = vec![
            format!("--etcd-servers={etcd_url}"),
            format!("--secure-port={port}"),
            format!("--tls-cert-file={}", scratch.write("tls.crt", serving.cert.pem())?),
            format!("--tls-private-key-file={}", scratch.write("tls.key", serving.signing_key.serialize_pem())?),
            format!("--service-account-key-file={}", scratch.write("sa.pub", signing.public_key_pem())?),
            format!("--service-account-signing-key-file={}", scratch.write("sa.key", signing.serialize_pem())?),
            format!(
                "--token-auth-file={}",
                scratch.write("tokens.csv", format!("{token},admin,admin,system:masters\n"))?
            ),
            "--service-account-issuer=https://127.0.0.1".into(),
            "--service-cluster-ip-range=10.0.0.0/24".into(),
            "--bind-address=127.0.0.1".into(),
            "--advertise-address=127.0.0.1".into(),
            "--endpoint-reconciler-type=none".into(),
            "--authorization-mode=RBAC".into(),
            "--disable-admission-plugins=TaintNodesByCondition".into(),
            // OpenShift has this on. It asks more permissions of whoever writes an owner reference.
            "--enable-admission-plugins=OwnerReferencesPermissionEnforcement".into(),
        ];
        if audited {
            let rule = json!({
                "level": "RequestResponse",
                "userGroups": ["system:serviceaccounts"],
                "verbs": ["create", "update", "patch", "delete"],
                "omitManagedFields": true,
            });
            let policy = json!({
                "apiVersion": "audit.k8s.io/v1",
                "kind": "Policy",
                "omitStages": ["RequestReceived"],
                "rules": [rule],
            });
            api_server_arguments
                .push(format!("--audit-policy-file={}", scratch.write("audit-policy.json", policy.to_string())?));
            api_server_arguments.push(format!("--audit-log-path={}", scratch.path().join("audit.log").display()));
        }
        let server = json!({
            "server": format!("https://127.0.0.1:{port}"),
            "certificate-authority-data": STANDARD.encode(serving.cert.pem()),
        });
        let admin = kubeconfig(&server, &token);
        let cluster = Self {
            kubeconfig: scratch.write("kubeconfig", admin.to_string())?.into(),
            kube: Kube {
                client: client(admin).await?,
                namespace: String::new(),
                kueue: if edition == Edition::Stock { "v1beta2" } else { "v1beta1" },
            },
            edition,
            kubelet: None,
            api_server: Mutex::new(None),
            api_server_arguments,
            controllers: Mutex::default(),
            etcd,
            server,
            scratch,
        };
        cluster.restart_api_server().await?;
        for crd in crds {
            cluster.install_crd(crd).await?;
        }
        Ok(cluster)
    }

    /// Kills the API server if it runs, starts it, and waits until it is ready.
    pub async fn restart_api_server(&self) -> Result<()> {
        self.api_server.lock().take();
        *self.api_server.lock() = Some(spawn(&self.scratch, "kube-apiserver", &self.api_server_arguments)?);
        let ready = eventually("the API server", async || {
            if let Some(status) = self.api_server.lock().as_mut().and_then(Process::exit_status) {
                return Ok(Err(anyhow!("it ended with {status}")));
            }
            self.kube.request("GET", "/readyz", "json", &Value::Null).await.map(Ok)
        });
        ready.await.and_then(|ready| ready).map_err(|error| self.blame("kube-apiserver", error))?;
        // client-go doubles a watch's back-off with each outage, up to a minute, and resets it only every two minutes.
        // After a few restarts in a row, the controllers would be away for longer than a test waits.
        if self.kubelet.is_some() { self.restart_controllers(FOR_SIMULATED_NODES) } else { Ok(()) }
    }

    pub async fn install_crd(&self, crd: Value) -> Result<()> {
        let crd = self.kube.create("crd", crd).await?;
        self.kube.wait("crd", crd.name(), |crd| crd.condition("Established")["status"] == "True").await.map(drop)
    }

    /// Removes a CRD with its objects, and returns what [`Self::install_crd`] needs to put it back.
    pub async fn remove_crd(&self, name: &str) -> Result<Value> {
        let crd = self.kube.get("crd", name).await?;
        self.kube.delete("crd", name).await?;
        // Objects' finalizers would hold the CRD for ever.
        if let Some(kind) = Kube::short_name(crd.text_or_empty("/spec/group"), crd.text_or_empty("/spec/names/plural"))
        {
            for object in self
                .kube
                .list(kind)
                .await
                .unwrap_or_default()
                .iter()
                .filter(|object| !object.items_or_empty("/metadata/finalizers").is_empty())
            {
                self.kube.within(object.text_or_empty("/metadata/namespace")).destroy(kind, object.name()).await?;
            }
        }
        self.kube.wait_gone("crd", name).await?;
        Ok(json!({"metadata": {"name": name}, "spec": crd["spec"]}))
    }

    /// Adds the end of a program's log to an error.
    pub fn blame(&self, program: &str, error: anyhow::Error) -> anyhow::Error {
        let log = fs::read_to_string(self.scratch.path().join(format!("{program}.log"))).unwrap_or_default();
        let tail: Vec<_> = log.lines().rev().take(5).collect();
        error.context(format!("{program} did not start. Its log ends, latest first:\n{}", tail.join("\n")))
    }

    /// The API server's own record of a ServiceAccount's writes, Events and Leases aside.
    pub fn audited_writes(&self, account: &str) -> Result<Vec<Value>> {
        let log = String::from_utf8_lossy(&fs::read(self.scratch.path().join("audit.log"))?).into_owned();
        let entries = log
            .lines()
            .filter(|line| line.contains(account))
            .filter_map(|line| serde_json::from_str::<Value>(line).ok());
        Ok(entries
            .filter(|entry| {
                entry.text_or_empty("/user/username").ends_with(account)
                    && !["events", "leases"].contains(&entry.text_or_empty("/objectRef/resource"))
            })
            .collect())
    }

    /// The process ids of the API server and etcd.
    pub fn process_ids(&self) -> Vec<u32> {
        self.api_server.lock().iter().chain([&self.etcd]).map(Process::id).collect()
    }

    /// The flag that gives a program an administrator's rights.
    pub(crate) fn kubeconfig_flag(&self) -> String {
        format!("--kubeconfig={}", self.kubeconfig.display())
    }

    /// A kubeconfig for a bearer token.
    pub fn kubeconfig_for(&self, token: &str) -> Value {
        kubeconfig(&self.server, token)
    }

    /// The task executor that runs in a simulated pod.
    pub fn executor(&self, pod: &Value) -> Result<Arc<Executor>> {
        self.kubelet.as_ref().and_then(|kubelet| kubelet.executor(pod.uid())).context("the pod has no executor")
    }
}

fn spawn(scratch: &Scratch, program: &str, arguments: &[impl AsRef<std::ffi::OsStr>]) -> Result<Process> {
    Process::spawn(tools::command(program)?.args(arguments), &scratch.path().join(format!("{program}.log")))
}
