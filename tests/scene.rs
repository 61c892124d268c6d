//! What every scenario starts from: a namespace of its own on a shared cluster, and a release of
//! the chart for it.

use std::{
    ops::Deref,
    path::Path,
    process::{Command, Output},
    sync::LazyLock,
    time::Duration,
};

pub use anyhow::{Context, Result, ensure};
pub use batchguard_testbed::{
    Cluster, Edition, Install, Kube, Manager, Object, eventually,
    manager::{DEFAULT_GATES, GATES, SETTLE, values},
    objects::{self, named},
    proxy::Proxy,
    wait::until,
};
pub use serde_json::{Value, json};
use tokio::{
    runtime::Runtime,
    sync::{Mutex, MutexGuard, OnceCell},
};

pub const IGNORE: &str = "batchguard.io/ignore";
pub const BINARY: &str = env!("CARGO_BIN_EXE_batchguard");

/// Runs a scenario. All share one runtime, because the clusters and their connections outlive each scenario.
pub fn block_on(scenario: impl Future<Output = Result<()>>) -> Result<()> {
    static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| Runtime::new().unwrap());
    RUNTIME.block_on(scenario)
}

static CLUSTERS: [OnceCell<Cluster>; 2] = [OnceCell::const_new(), OnceCell::const_new()];

/// A shared cluster. Managers hold Leases only on the alternate one, since any would stop `--fix`.
pub async fn cluster(edition: Edition) -> Result<&'static Cluster> {
    CLUSTERS[edition as usize].get_or_try_init(|| Cluster::start(edition)).await
}

/// A shared cluster with no controller manager, scheduler or kubelet, where objects stay as they are made.
pub async fn bare_cluster() -> Result<&'static Cluster> {
    static CLUSTER: OnceCell<Cluster> = OnceCell::const_new();
    CLUSTER.get_or_try_init(|| Cluster::start_api_only_audited(Edition::Stock)).await
}

pub struct Scene<'a> {
    pub cluster: &'a Cluster,
    pub kube: Kube,
    pub install: Install,
    pub proxy: Proxy,
    _alone: Option<MutexGuard<'static, ()>>,
}

impl Deref for Scene<'_> {
    type Target = Kube;

    fn deref(&self) -> &Kube {
        &self.kube
    }
}

impl Scene<'static> {
    pub async fn new(gates: &[&str]) -> Result<Self> {
        Self::of(Edition::Stock, gates).await
    }

    pub async fn of(edition: Edition, gates: &[&str]) -> Result<Self> {
        Self::on(cluster(edition).await?, gates, json!({})).await
    }

    /// With further keys in the config file.
    pub async fn configured(gates: &[&str], config: Value) -> Result<Self> {
        Self::on(cluster(Edition::Stock).await?, gates, json!({"config": config})).await
    }
}

impl<'a> Scene<'a> {
    pub async fn on(cluster: &'a Cluster, gates: &[&str], extra_values: Value) -> Result<Self> {
        static KUEUE: [Mutex<()>; 2] = [Mutex::const_new(()), Mutex::const_new(())];
        // A manager that replaces nodes sees every namespace, so scenarios with Workloads take
        // turns, and each first puts the brake on those before it.
        let (whole_cluster, kueue) =
            (gates.contains(&"FailedNodeReplacement"), gates.contains(&"WorkloadReassignment"));
        let shared = CLUSTERS.iter().any(|shared| shared.get().is_some_and(|shared| std::ptr::eq(shared, cluster)));
        let alone = if kueue && shared { Some(KUEUE[cluster.edition as usize].lock().await) } else { None };
        if alone.is_some() || whole_cluster {
            for old in cluster
                .kube
                .list("ns")
                .await?
                .iter()
                .filter(|old| old.name().starts_with("kueue-") && old.annotation(IGNORE).is_empty())
            {
                cluster.kube.annotate("ns", old.name(), json!({IGNORE: "true"})).await?;
            }
        }
        let kube = cluster.kube.new_namespace(if kueue { "kueue" } else { "scene" }).await?;
        let values = values(gates, if whole_cluster { "" } else { &kube.namespace });
        // Earlier scenarios leave their failed nodes behind, which together would look like an outage.
        let values = values.with(json!({"config": {"maxUnhealthyNodes": "100%"}})).with(extra_values);
        let install = Install::new(cluster, &kube, Path::new(BINARY), &values).await?;
        Ok(Self { cluster, proxy: install.proxy().await?, install, kube, _alone: alone })
    }

    pub async fn start(&self) -> Result<Manager> {
        self.start_with(&[]).await
    }

    pub async fn start_with(&self, flags: &[&str]) -> Result<Manager> {
        self.install.start(Some(&self.proxy), flags).await
    }

    /// The manager's writes to objects so far: no Events, and no Lease.
    pub fn writes(&self) -> Vec<String> {
        self.proxy.calls("WRITE").iter().map(|call| format!("{} {} {}", call.method, call.path, call.status)).collect()
    }

    /// Proves that the manager does nothing more, which takes time by its nature: long enough for
    /// any fault to settle. Also fails if the chart's RBAC ever fell short.
    pub async fn stays_quiet(&self) -> Result<()> {
        let before = self.writes().len();
        tokio::time::sleep(SETTLE + Duration::from_millis(600)).await;
        ensure!(self.writes().len() == before, "it wrote at rest: {:?}", &self.writes()[before..]);
        let forbidden: Vec<_> = self.proxy.calls("*").into_iter().filter(|call| call.status == 403).collect();
        ensure!(forbidden.is_empty(), "it was forbidden: {forbidden:?}");
        Ok(())
    }

    /// What `audit` finds now, each as its reason and the name of its object, in order.
    pub async fn audit(&self, arguments: &[&str]) -> Result<Vec<String>> {
        let ran = self.cli("audit", &[&["-o=json", "--settle-time=0s"], arguments].concat()).await?;
        ensure!(ran.code < 2, "{ran:?}");
        let report: Value = serde_json::from_str(&ran.out)?;
        let describe = |finding: &Value| format!("{} {}", finding.text("/reason"), finding.text("/name"));
        let mut findings: Vec<_> = report.items("/findings").iter().map(describe).collect();
        findings.sort();
        Ok(findings)
    }

    /// Waits until `audit`, with a stall time of 2 s, has a finding with this reason, and returns it.
    pub async fn stalled(&self, reason: &str) -> Result<Value> {
        eventually(&format!("audit to find {reason}"), async || {
            let report: Value = serde_json::from_str(&self.cli("audit", &["-o=json", "--stall-time=2s"]).await?.out)?;
            report.items("/findings").iter().find(|found| found["reason"] == reason).cloned().context(report.clone())
        })
        .await
    }

    /// Pastes a finding's `next` into a shell, as an administrator.
    pub async fn follow(&self, finding: &Value) -> Result<()> {
        self.shell(finding.text("/next")).await
    }

    /// Runs a script in the scratch folder, with an administrator's kubectl.
    pub async fn shell(&self, script: &str) -> Result<()> {
        let (kubectl, home) = (batchguard_testbed::tools::find("kubectl")?, self.install.scratch.path());
        let path = format!("{}:/usr/bin:/bin", kubectl.parent().context("it is in no folder")?.display());
        let mut shell = Command::new("/bin/sh");
        shell.env_clear().env("PATH", path).env("HOME", home).env("KUBECONFIG", &self.cluster.kubeconfig);
        shell.current_dir(home).args(["-c", script]);
        let ran = run(shell).await?;
        ensure!(ran.code == 0, "{script}: {ran:?}");
        Ok(())
    }

    /// Waits until an administrator's `explain` says each of some parts, and returns all that it says.
    pub async fn explained(&self, object: &str, parts: &[&str]) -> Result<String> {
        eventually(&format!("explain {object} to say {parts:?}"), async || {
            let ran = self.cli_as_admin("explain", &[object, "-n", &self.namespace, "--stall-time=2s"]).await?;
            ensure!(parts.iter().all(|part| ran.out.contains(part)), "{}{}", ran.out, ran.err);
            Ok(ran.out)
        })
        .await
    }

    /// What a subcommand prints for an administrator, as JSON.
    pub async fn answer(&self, subcommand: &str, arguments: &[&str]) -> Result<Value> {
        let ran = self.cli_as_admin(subcommand, &[arguments, &["-o=json"]].concat()).await?;
        serde_json::from_str(&ran.out).with_context(|| format!("{ran:?}"))
    }

    /// Lets a user read everything in the scene's namespace, and nothing else. Returns the flag that acts as that user.
    pub async fn tenant(&self) -> Result<&'static str> {
        let rules = json!([{"apiGroups": ["*"], "resources": ["*"], "verbs": ["get", "list", "watch"]}]);
        self.create("role", named("reader").with(json!({"rules": rules}))).await?;
        let binding =
            json!({"roleRef": {"kind": "Role", "name": "reader"}, "subjects": [{"kind": "User", "name": "ann"}]});
        self.create("rolebinding", named("reader").with(binding)).await?;
        eventually("the role to apply", async || {
            let ran = self.cli_as_admin("explain", &["role/reader", "-n", &self.namespace, "--as=ann"]).await?;
            (ran.code == 0).then_some("--as=ann").context(ran.err)
        })
        .await
    }

    /// Runs a subcommand with an administrator's rights.
    pub async fn cli_as_admin(&self, subcommand: &str, arguments: &[&str]) -> Result<Ran> {
        let mut command = self.install.command(subcommand);
        command.env("KUBECONFIG", &self.cluster.kubeconfig).stdin(std::process::Stdio::null()).args(arguments);
        run(command).await
    }

    /// Runs a subcommand through the proxy.
    pub async fn cli(&self, subcommand: &str, arguments: &[&str]) -> Result<Ran> {
        let mut command = self.install.command(subcommand);
        command.env("KUBECONFIG", self.install.kubeconfig_via(&self.proxy)?).args(arguments);
        run(command).await
    }
}

/// The binary with no variable set, so that it can find no cluster of the user's.
pub fn batchguard(arguments: &[&str]) -> Command {
    let mut command = Command::new(BINARY);
    command.env_clear().env("HOME", "/nonexistent").args(arguments);
    command
}

#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

pub async fn run(command: Command) -> Result<Ran> {
    let Output { status, stdout, stderr } = tokio::process::Command::from(command).kill_on_drop(true).output().await?;
    Ok(Ran {
        code: status.code().context("it was killed")?,
        out: String::from_utf8(stdout)?,
        err: String::from_utf8(stderr)?,
    })
}

pub async fn is_bound(kube: &Kube, pod: &str) -> Result<Value> {
    kube.wait("pod", pod, |pod| !pod.annotation(objects::GROUP_NAME).is_empty()).await
}

/// Asserts that a text has each of some parts.
#[track_caller]
pub fn says(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}
