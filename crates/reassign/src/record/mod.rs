//! Kueue's objects and Nodes, as records. Both of Kueue's API versions decode to the same ones.

mod assignment;
mod flavor;
mod gated_pod;
mod node;
mod pod_set;
mod queue;
mod workload;

pub use assignment::{Assignment, HostCount};
pub use batchguard_core::model::kinds::WORKLOAD;
pub use flavor::{Flavor, Topology};
pub use gated_pod::GatedPod;
pub use node::{NODES_BY_HOST, Node, Toleration};
pub use pod_set::{PodSet, Terms};
pub use queue::{ClusterQueue, LocalQueue};
pub use workload::{
    ADMITTED_BY_OWNER, Condition, JOB_UID, Mark, Placement, Quota, WAITING_BY_QUEUE, WORKLOAD_ANNOTATIONS,
    WORKLOADS_BY_HOST, WORKLOADS_BY_NAME_IN_PODS, Workload,
};

const GROUP: &str = "kueue.x-k8s.io";
