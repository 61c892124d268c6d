//! A real kubelet and containerd on the local cluster. They run only inside the namespaces of `isolate.sh`.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};
use serde_json::json;
use tokio::net::{TcpListener, TcpStream};
use tokio_util::task::AbortOnDropHandle;

use crate::{
    Cluster, Object,
    artifacts::image,
    cluster::SERVICE_IP,
    container::Bundle,
    eventually,
    process::{Process, output},
    tools, workspace,
};

/// The API server reaches a kubelet by its node's name.
pub const NAME: &str = "localhost";
/// An image whose arguments are a shell script.
pub const SHELL: &str = "example.com/shell:1";

pub fn is_root() -> bool {
    rustix::process::geteuid().is_root()
}

fn find(program: &str) -> Result<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    let folders = env::split_paths(&path).chain(["/opt/cni/bin", "/usr/lib/cni"].map(PathBuf::from));
    let mut paths = folders.map(|folder| folder.join(program));
    paths.find(|path| path.is_file()).with_context(|| format!("{program} is not on PATH"))
}

pub fn can_run() -> Result<()> {
    ensure!(is_root(), "it needs root");
    for program in ["containerd", "ctr", "runc", "host-local", "busybox", "ip", "unshare"] {
        find(program)?;
    }
    fs::File::open("/dev/kmsg").context("the kubelet cannot read /dev/kmsg")?;
    output(isolated().args(["ip", "link", "add", "trial", "type", "bridge"])).context("it cannot be isolated")?;
    Bundle::can_run().context("no container can start")
}

/// Runs its arguments where [`Node::start`] may be called.
pub fn isolated() -> Command {
    let mut shell = Command::new("sh");
    shell.arg(workspace().join("crates/testbed/src/node/isolate.sh"));
    shell
}

pub struct Node {
    kubelet: Option<Process>,
    _containerd: Process,
    _service: AbortOnDropHandle<Result<()>>,
    pub cluster: Cluster,
}

impl Node {
    pub async fn start() -> Result<Self> {
        ensure!(env::var_os("TESTBED_IS_ISOLATED").is_some(), "run this with `cargo xtask node`");
        let cluster = Cluster::start_for_a_real_node().await?;
        let server = cluster.url().trim_start_matches("https://").to_owned();
        let service = tokio::spawn(forward(TcpListener::bind((SERVICE_IP, 443)).await?, server));
        let (_containerd, _service) = (containerd(&cluster)?, AbortOnDropHandle::new(service));
        let mut node = Self { kubelet: None, _containerd, _service, cluster };
        let archive = node.cluster.scratch.path().join("shell.tar");
        image::write_shell(&find("busybox")?, SHELL, &archive)?;
        node.import(&archive).await?;
        node.start_kubelet().await.map(|()| node)
    }

    pub async fn import(&self, archive: &Path) -> Result<()> {
        let import = async || output(ctr().args(["images", "import", "--snapshotter=native"]).arg(archive));
        eventually("the import", import).await.map(drop).map_err(|error| self.cluster.blame("containerd", error))
    }

    pub async fn start_kubelet(&mut self) -> Result<()> {
        let config = json!({
            "apiVersion": "kubelet.config.k8s.io/v1beta1",
            "kind": "KubeletConfiguration",
            "address": "127.0.0.1",
            "authentication": {"anonymous": {"enabled": true}, "webhook": {"enabled": false}},
            "authorization": {"mode": "AlwaysAllow"},
            "enforceNodeAllocatable": [],
            "evictionHard": {"memory.available": "1Mi"},
            "failSwapOn": false,
            "localStorageCapacityIsolation": false,
            "makeIPTablesUtilChains": false,
            "nodeLeaseDurationSeconds": 8,
            "nodeStatusUpdateFrequency": "2s",
            "resolvConf": "",
            "volumePluginDir": "/var/lib/kubelet/volume-plugins",
        });
        let mut kubelet = tools::command("kubelet")?;
        kubelet.args([self.cluster.kubeconfig_flag(), format!("--hostname-override={NAME}")]);
        kubelet.args(["--node-ip", SERVICE_IP, "--config"]);
        kubelet.arg(self.cluster.scratch.write("kubelet.json", config.to_string())?);
        self.kubelet = Some(Process::spawn(&mut kubelet, &self.cluster.scratch.path().join("kubelet.log"))?);
        let ready = self.cluster.kube.wait("node", NAME, |node| node.condition("Ready")["status"] == "True").await;
        ready.map(drop).map_err(|error| self.cluster.blame("kubelet", error))
    }

    /// Its containers run on, as on a machine that is cut off.
    pub fn stop_kubelet(&mut self) {
        self.kubelet = None;
    }

    /// How many of a pod's containers really run, whatever the API server says.
    pub fn running_containers(&self, pod_uid: &str) -> Result<usize> {
        let filter = format!(r#"labels."io.kubernetes.pod.uid"=={pod_uid},labels."io.cri-containerd.kind"==container"#);
        let (own, tasks) =
            (output(ctr().args(["containers", "list", "-q", &filter]))?, output(ctr().args(["tasks", "list"]))?);
        Ok(own.lines().filter(|id| tasks.lines().any(|task| task.starts_with(id) && task.contains("RUNNING"))).count())
    }
}

fn ctr() -> Command {
    let mut ctr = Command::new("ctr");
    ctr.arg("--namespace=k8s.io");
    ctr
}

fn containerd(cluster: &Cluster) -> Result<Process> {
    let (scratch, plugin) = (&cluster.scratch, find("host-local")?);
    let bridge = json!({"type": "bridge", "isGateway": true, "ipam": {
        "type": "host-local",
        "subnet": "192.0.2.0/24",
        "routes": [{"dst": format!("{SERVICE_IP}/32")}],
    }});
    fs::create_dir(scratch.path().join("cni"))?;
    scratch
        .write("cni/pods.conflist", json!({"cniVersion": "1.0.0", "name": "pods", "plugins": [bridge]}).to_string())?;
    let config = format!(
        r#"version = 2
        disabled_plugins = ["io.containerd.internal.v1.opt"]
        [plugins."io.containerd.grpc.v1.cri"]
        sandbox_image = "{SHELL}"
        disable_apparmor = true
        restrict_oom_score_adj = true
        containerd.snapshotter = "native"
        cni.bin_dir = {:?}
        cni.conf_dir = {:?}
        "#,
        plugin.parent().context("it is in no folder")?,
        scratch.path().join("cni"),
    );
    let mut containerd = Command::new("containerd");
    containerd.args(["--config", &scratch.write("containerd.toml", config)?]);
    Process::spawn(&mut containerd, &scratch.path().join("containerd.log"))
}

/// Does kube-proxy's part for the `kubernetes` Service.
async fn forward(listener: TcpListener, server: String) -> Result<()> {
    loop {
        let (mut client, mut server) = (listener.accept().await?.0, TcpStream::connect(&server).await?);
        tokio::spawn(async move { tokio::io::copy_bidirectional(&mut client, &mut server).await });
    }
}
