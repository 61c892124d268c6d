//! Kinds that more than one controller names.

use super::{Kind, Scope, annotations};

const VOLCANO: &str = "volcano.sh/";
const VOLCANO_SCHEDULING: &str = "scheduling.volcano.sh/";

/// The annotations of a pod's owner that shape its PodGroup.
pub const OWNER_ANNOTATIONS: &[&str] = &[VOLCANO, VOLCANO_SCHEDULING, "deprecated.daemonset.template.generation"];

pub static POD: Kind = Kind {
    short_names: &["po"],
    annotations: &[
        VOLCANO,
        VOLCANO_SCHEDULING,
        annotations::GROUP_NAME,
        annotations::WORKLOAD,
        annotations::WORKLOAD_CHAIN,
        annotations::KUEUE_POD_GROUP,
    ],
    ..Kind::new("", "v1", "Pod", "pods")
};

pub static NAMESPACE: Kind = Kind { scope: Scope::Cluster, ..Kind::new("", "v1", "Namespace", "namespaces") };

pub static EVENT: Kind = Kind::new("", "v1", "Event", "events");

pub static JOB: Kind = Kind { annotations: OWNER_ANNOTATIONS, ..Kind::new("batch", "v1", "Job", "jobs") };

pub static VOLCANO_JOB: Kind = Kind {
    short_names: &["vcjob", "vj"],
    // Its PodGroup inherits every annotation.
    annotations: &[""],
    ..Kind::new("batch.volcano.sh", "v1alpha1", "Job", "jobs")
};

pub static BATCH_SANDBOX: Kind = Kind {
    short_names: &["bsbx"],
    annotations: &["sandbox.opensandbox.io/"],
    ..Kind::new("sandbox.opensandbox.io", "v1alpha1", "BatchSandbox", "batchsandboxes")
};

pub static NODE: Kind = Kind { short_names: &["no"], scope: Scope::Cluster, ..Kind::new("", "v1", "Node", "nodes") };

const fn workload(version: &'static str, older: Option<&'static Kind>) -> Kind {
    Kind { short_names: &["wl", "kwl"], older, ..Kind::new("kueue.x-k8s.io", version, "Workload", "workloads") }
}

pub static WORKLOAD: Kind = workload("v1beta2", Some(&WORKLOAD_V1BETA1));
static WORKLOAD_V1BETA1: Kind = workload("v1beta1", None);

pub static REPLICA_SET: Kind = Kind {
    short_names: &["rs"],
    annotations: OWNER_ANNOTATIONS,
    ..Kind::new("apps", "v1", "ReplicaSet", "replicasets")
};
