//! Kubernetes' own kinds.

use super::identity::{Kind, Scope};

pub static POD: Kind = Kind::new("", "v1", "Pod", "pods").also(&["po"]);
pub static NODE: Kind = Kind::new("", "v1", "Node", "nodes").also(&["no"]).cluster_scoped();
pub static NAMESPACE: Kind = Kind::new("", "v1", "Namespace", "namespaces").also(&["ns"]).cluster_scoped();
pub static EVENT: Kind = Kind::new("", "v1", "Event", "events");
pub static VOLUME_CLAIM: Kind = Kind::new("", "v1", "PersistentVolumeClaim", "persistentvolumeclaims").also(&["pvc"]);
pub static REPLICATION_CONTROLLER: Kind =
    Kind::new("", "v1", "ReplicationController", "replicationcontrollers").also(&["rc"]);
pub static DEPLOYMENT: Kind = Kind::new("apps", "v1", "Deployment", "deployments").also(&["deploy"]);
pub static REPLICA_SET: Kind = Kind::new("apps", "v1", "ReplicaSet", "replicasets").also(&["rs"]);
pub static STATEFUL_SET: Kind = Kind::new("apps", "v1", "StatefulSet", "statefulsets").also(&["sts"]);
pub static DAEMON_SET: Kind = Kind::new("apps", "v1", "DaemonSet", "daemonsets").also(&["ds"]);
pub static JOB: Kind = Kind::new("batch", "v1", "Job", "jobs");
pub static CRON_JOB: Kind = Kind::new("batch", "v1", "CronJob", "cronjobs").also(&["cj"]);
pub static PRIORITY_CLASS: Kind =
    Kind::new("scheduling.k8s.io", "v1", "PriorityClass", "priorityclasses").cluster_scoped();
pub static LEASE: Kind = Kind::new("coordination.k8s.io", "v1", "Lease", "leases");
/// The kubelets' heartbeats. Each has its node's name.
pub static NODE_LEASE: Kind = Kind { scope: Scope::InNamespace("kube-node-lease"), ..LEASE };
