//! A healthy training cluster: Indexed Jobs of eight running pods, with their PodGroups, on GPU nodes.

use std::ops::Range;

use anyhow::Result;
use batchguard_testbed::{
    Kube, Object,
    objects::{self, GROUP_NAME, condition, named},
    topology::{HOSTNAME, Racks},
};
use serde_json::{Value, json};

use super::{
    load::{self, concurrently},
    request,
};

pub const GANG: usize = 8;
pub const PODS_ON_A_NODE: usize = 30;
const INDEX: &str = "batch.kubernetes.io/job-completion-index";

fn node_name(index: usize) -> String {
    format!("gpu-node-{index:05}.eu-west-1.compute.example.com")
}

/// About 10 KB, with the labels, images and conditions that a cloud provider and a GPU operator give a node.
pub fn node(index: usize) -> Value {
    let name = node_name(index);
    let features: Value = (0..30).map(|at| (format!("feature.node.kubernetes.io/cpu-cpuid.F{at}"), "true")).collect();
    let place = json!({HOSTNAME: name, "rack": format!("rack-{}", index / 16), "block": format!("b-{}", index / 256)});
    let image = |at: usize| json!({"names": [format!("example.com/team/image-{at}@sha256:{at:064}")], "sizeBytes": at});
    let calm = ["MemoryPressure", "DiskPressure", "PIDPressure"].map(|name| condition(name, "False", "KubeletIsCalm"));
    let capacity = json!({"ephemeral-storage": "3Ti", "hugepages-2Mi": "0", "nvidia.com/gpu": "8", "pods": "110"});
    let status = json!({
        "capacity": capacity,
        "allocatable": capacity,
        "conditions": ([&calm[..], &[condition("Ready", "True", "KubeletReady")]].concat()),
        "images": (0..40).map(image).collect::<Value>(),
    });
    let taint = json!({"key": "nvidia.com/gpu", "effect": "PreferNoSchedule"});
    objects::node(&name, "96")
        .labelled(features.with(place))
        .with(json!({"spec": {"providerID": format!("cloud:///{name}"), "taints": [taint]}, "status": status}))
}

/// The gangs are numbered, and fill the nodes in order.
#[derive(Clone, Copy)]
pub struct Gang(pub usize);

impl Gang {
    pub fn name(self) -> String {
        format!("training-{:05}", self.0)
    }

    fn node_of(self, member: usize) -> String {
        node_name((self.0 * GANG + member) / PODS_ON_A_NODE)
    }

    fn template(self) -> Value {
        let labels = json!({"app": "training", "team": "research", "run": self.name()});
        json!({"metadata": {"labels": labels}, "spec": load::pod(self.0, "volcano")["spec"]})
    }

    pub fn job(self) -> Value {
        let spec = json!({"parallelism": GANG, "completions": GANG, "completionMode": "Indexed"});
        objects::job(&self.name(), self.template()).with(json!({"spec": spec}))
    }

    pub fn group(self, job: &Value) -> Value {
        load::group(job).with(json!({"status": {"phase": "Running", "running": GANG}}))
    }

    /// With what the Job controller adds. The index keeps any two pods from having the same labels.
    pub fn pod(self, job: &Value, member: usize) -> Value {
        let (name, index) = (format!("{}-{member}-x7k2p", self.name()), member.to_string());
        let labels = json!({
            "batch.kubernetes.io/controller-uid": job.uid(),
            "batch.kubernetes.io/job-name": job.name(),
            "controller-uid": job.uid(),
            "job-name": job.name(),
            INDEX: index,
        });
        let placed = json!({
            "metadata": {"finalizers": ["batch.kubernetes.io/job-tracking"]},
            "spec": {"nodeName": self.node_of(member)},
        });
        let annotations = json!({GROUP_NAME: objects::group_of(job), INDEX: index});
        self.template().with(named(&name)).with(placed).labelled(labels).annotated(annotations).owned_by(job)
    }

    /// A Workload that Kueue has admitted on the gang's nodes.
    pub fn workload(self, job: &Value) -> Value {
        let pod_set = Racks::pod_set("main", GANG, json!({"required": "block"}));
        let hosts: Vec<_> = (0..GANG).map(|member| self.node_of(member)).collect();
        let (hosts, counts): (Vec<_>, Vec<_>) = hosts.chunk_by(|a, b| a == b).map(|on| (&on[0], on.len())).unzip();
        let slice = json!({
            "domainCount": hosts.len(),
            "podCounts": {"individual": counts},
            "valuesPerLevel": [{"individual": {"roots": hosts}}],
        });
        let assignment = json!({
            "name": "main",
            "count": GANG,
            "flavors": {"cpu": "gpu-nodes", "memory": "gpu-nodes"},
            "resourceUsage": {"cpu": "4", "memory": "8Gi"},
            "topologyAssignment": {"levels": [HOSTNAME], "slices": [slice]},
        });
        named(&self.workload_name()).owned_by(job).labelled(json!({"kueue.x-k8s.io/job-uid": job.uid()})).with(json!({
            "metadata": {"finalizers": ["kueue.x-k8s.io/resource-in-use"]},
            "spec": {"queueName": "queue", "podSets": [pod_set.with(json!({"template": self.template()}))]},
            "status": {
                "admission": {"clusterQueue": "queue", "podSetAssignments": [assignment]},
                "conditions": (["QuotaReserved", "Admitted"].map(|name| condition(name, "True", name))),
            },
        }))
    }

    pub fn workload_name(self) -> String {
        format!("job-{}-5f3a9", self.name())
    }
}

/// What a kubelet says of a running pod. The manager dials no pod that is not a sandbox's.
pub fn running() -> Value {
    let conditions = ["PodReadyToStartContainers", "Initialized", "Ready", "ContainersReady", "PodScheduled"]
        .map(|name| json!({"type": name, "status": "True", "lastTransitionTime": objects::time(0)}));
    let container = json!({
        "name": "main",
        "image": "example.com/team/trainer:1.2.3",
        "imageID": format!("example.com/team/trainer@sha256:{:064}", 0),
        "containerID": format!("containerd://{:064}", 0),
        "ready": true,
        "restartCount": 0,
        "state": {"running": {"startedAt": objects::time(0)}},
    });
    json!({"phase": "Running", "podIP": "127.0.0.2", "conditions": conditions, "containerStatuses": [container]})
}

/// Creates these gangs on a real API server.
pub async fn create(kube: &Kube, gangs: Range<usize>) -> Result<()> {
    let add = async |gang: Gang| {
        let job = request::create(kube, "job", gang.job()).await?;
        request::create(kube, "pg", gang.group(&job)).await?;
        for member in 0..GANG {
            let pod = request::create(kube, "pod", gang.pod(&job, member)).await?;
            let (path, status) = (kube.path("pod", &format!("{}/status", pod.name())), json!({"status": running()}));
            request::send(kube, "PATCH", path, "application/merge-patch+json", status).await?;
        }
        Ok(())
    };
    concurrently(gangs.map(Gang), add).await.map(drop)
}
