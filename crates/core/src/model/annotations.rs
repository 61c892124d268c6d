//! The pod annotations that every pod record keeps. A controller asks for others with
//! [`crate::Need::with_annotations`].

/// The annotation that names a pod's Volcano PodGroup.
pub const GROUP_NAME: &str = "scheduling.k8s.io/group-name";
/// The annotation that names a pod's Kueue Workload.
pub const WORKLOAD: &str = "kueue.x-k8s.io/workload";
/// On an elastic job's pods and Workloads: the name of its first Workload, which others succeed.
pub const WORKLOAD_CHAIN: &str = "kueue.x-k8s.io/workload-slice-name";
/// The name of a Kueue pod group, which is that of its Workload. It is a label, or in newer releases an annotation.
pub const KUEUE_POD_GROUP: &str = "kueue.x-k8s.io/pod-group-name";
