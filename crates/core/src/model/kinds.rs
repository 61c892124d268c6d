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
pub static CONFIG_MAP: Kind = Kind::new("", "v1", "ConfigMap", "configmaps").also(&["cm"]);
pub static SERVICE: Kind = Kind::new("", "v1", "Service", "services").also(&["svc"]);
pub static RESOURCE_QUOTA: Kind = Kind::new("", "v1", "ResourceQuota", "resourcequotas").also(&["quota"]);
pub static LIMIT_RANGE: Kind = Kind::new("", "v1", "LimitRange", "limitranges").also(&["limits"]);
pub static VOLUME: Kind = Kind::new("", "v1", "PersistentVolume", "persistentvolumes").also(&["pv"]).cluster_scoped();
pub static STORAGE_CLASS: Kind =
    Kind::new("storage.k8s.io", "v1", "StorageClass", "storageclasses").also(&["sc"]).cluster_scoped();
pub static ENDPOINT_SLICE: Kind = Kind::new("discovery.k8s.io", "v1", "EndpointSlice", "endpointslices");
pub static MUTATING_WEBHOOKS: Kind =
    Kind::new(ADMISSION, "v1", "MutatingWebhookConfiguration", "mutatingwebhookconfigurations").cluster_scoped();
pub static VALIDATING_WEBHOOKS: Kind =
    Kind::new(ADMISSION, "v1", "ValidatingWebhookConfiguration", "validatingwebhookconfigurations").cluster_scoped();
const ADMISSION: &str = "admissionregistration.k8s.io";
pub static SCHEDULER_LEASE: Kind = Kind { scope: Scope::Named("kube-scheduler"), ..LEASE };
pub static DEVICE_CLASS: Kind = Kind {
    older: Some(&Kind::new("resource.k8s.io", "v1beta1", "DeviceClass", "deviceclasses").cluster_scoped()),
    ..Kind::new("resource.k8s.io", "v1", "DeviceClass", "deviceclasses").cluster_scoped()
};
pub static DEVICE_CLAIM: Kind = Kind {
    older: Some(&Kind::new("resource.k8s.io", "v1beta1", "ResourceClaim", "resourceclaims")),
    ..Kind::new("resource.k8s.io", "v1", "ResourceClaim", "resourceclaims")
};
