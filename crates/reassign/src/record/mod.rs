//! Kueue's objects and Nodes, as records. Both of Kueue's API versions decode to the same ones.

mod assignment;
mod flavor;
mod node;
mod pod_set;
mod workload;

pub use assignment::{Assignment, HostCount};
pub use flavor::{Flavor, Topology};
pub use node::{NODES_BY_HOST, Node, Toleration};
pub use pod_set::{PodSet, Terms};
pub use workload::{Condition, Mark, Placement, WORKLOAD, WORKLOADS_BY_HOST, WORKLOADS_BY_NAME_IN_PODS, Workload};

const GROUP: &str = "kueue.x-k8s.io";
