//! Kueue's kinds, and its labels, annotations and finalizers on other objects.

use batchguard_core::{Kind, Scope, Str};

use crate::kubernetes::Pod;

/// A kind that is served as `v1beta2` or, before Kueue 0.15, as `v1beta1`.
macro_rules! kind {
    ($kind:literal, $plural:literal, $scope:ident, $short:expr, $oldest:expr) => {
        Kind {
            older: Some(&Kind { older: $oldest, ..version("v1beta1", $kind, $plural, Scope::$scope).also($short) }),
            ..version("v1beta2", $kind, $plural, Scope::$scope).also($short)
        }
    };
}

const fn version(version: &'static str, kind: &'static str, plural: &'static str, scope: Scope) -> Kind {
    Kind { scope, ..Kind::new("kueue.x-k8s.io", version, kind, plural) }
}

pub static WORKLOAD: Kind = kind!("Workload", "workloads", Namespaced, &["wl", "kwl"], None);
pub static LOCAL_QUEUE: Kind = kind!("LocalQueue", "localqueues", Namespaced, &["lq", "queue"], None);
pub static CLUSTER_QUEUE: Kind = kind!("ClusterQueue", "clusterqueues", Cluster, &["cq", "queue"], None);
pub static FLAVOR: Kind = kind!("ResourceFlavor", "resourceflavors", Cluster, &["rf"], None);
pub static WORKLOAD_PRIORITY_CLASS: Kind =
    kind!("WorkloadPriorityClass", "workloadpriorityclasses", Cluster, &[], None);
pub static COHORT: Kind = kind!("Cohort", "cohorts", Cluster, &[], Some(&FIRST_COHORT));
static FIRST_COHORT: Kind = version("v1alpha1", "Cohort", "cohorts", Scope::Cluster);
pub static TOPOLOGY: Kind = kind!("Topology", "topologies", Cluster, &[], Some(&FIRST_TOPOLOGY));
static FIRST_TOPOLOGY: Kind = version("v1alpha1", "Topology", "topologies", Scope::Cluster);

pub const QUEUE_LABEL: &str = "kueue.x-k8s.io/queue-name";
pub const PRIORITY_LABEL: &str = "kueue.x-k8s.io/priority-class";
pub const WORKLOAD_NAME: &str = "kueue.x-k8s.io/workload";
/// The first Workload of an elastic job. Its later ones and all of its pods have this name.
pub const WORKLOAD_CHAIN: &str = "kueue.x-k8s.io/workload-slice-name";
pub const KUEUE_POD_GROUP: &str = "kueue.x-k8s.io/pod-group-name";
/// A label or an annotation with the name of a Workload that was made ahead of its pods.
pub const PREBUILT: &str = "kueue.x-k8s.io/prebuilt-workload-name";
/// The label that holds the UID of the job, or the pod, that a Workload was made for.
pub const KUEUE_JOB_UID: &str = "kueue.x-k8s.io/job-uid";
pub const SAFE_TO_FORCE: &str = "kueue.x-k8s.io/safe-to-forcefully-delete";
pub const KUEUE_FINALIZER: &str = "kueue.x-k8s.io/managed";
pub const IN_USE: &str = "kueue.x-k8s.io/resource-in-use";

impl Pod {
    /// The Workload of its Kueue pod group, if it is in one.
    pub fn pod_group_workload(&self) -> Option<&Str> {
        self.meta.labels.get(KUEUE_POD_GROUP).or(self.meta.annotations.get(KUEUE_POD_GROUP))
    }

    pub fn workload_name(&self) -> Option<&Str> {
        self.meta.annotations.get(WORKLOAD_CHAIN).or(self.meta.annotations.get(WORKLOAD_NAME))
    }

    /// The name of its pod set in its Workload.
    pub fn pod_set_name(&self) -> Option<&Str> {
        self.meta.labels.get("kueue.x-k8s.io/podset")
    }

    /// The first of its scheduling gates that is Kueue's.
    pub fn kueue_gate(&self) -> Option<&Str> {
        self.shape.gates.iter().find(|name| name.starts_with("kueue.x-k8s.io/"))
    }
}
