//! A Volcano Job, and the other kinds that its group depends on.

use batchguard_core::{
    Body, Index, Kind, Meta, Record, Str, Timestamp, metadata_record,
    model::{PodResources, Scope, kinds::VOLCANO_JOB, status::VolcanoJobStatus},
};
use serde::Deserialize;

use crate::group::{DEFAULT_QUEUE, NetworkTopology};

static VOLUME_CLAIM: Kind = Kind::new("", "v1", "PersistentVolumeClaim", "persistentvolumeclaims");
static PRIORITY_CLASS: Kind =
    Kind { scope: Scope::Cluster, ..Kind::new("scheduling.k8s.io", "v1", "PriorityClass", "priorityclasses") };

metadata_record!(VolumeClaim, VOLUME_CLAIM);

/// Both names that a job's group can have.
pub const BY_GROUP: Index<VolcanoJob> = Index::new("podgroup/group", |job| {
    [job.group_name(), job.meta.id.name.clone()].map(|name| (job.meta.id.namespace.clone(), name)).into()
});
pub const BY_QUEUE: Index<VolcanoJob> = Index::new("podgroup/queue", |job| vec![(Str::new(), job.queue())]);
pub const BY_VOLUME: Index<VolcanoJob> = Index::new("podgroup/volume", |job| {
    job.claims().map(|claim| (job.meta.id.namespace.clone(), claim.clone())).collect()
});

pub struct VolcanoJob {
    pub meta: Meta,
    pub phase: Str,
    pub phase_since: Timestamp,
    pub spec: JobSpec,
}

impl VolcanoJob {
    pub fn group_name(&self) -> Str {
        format!("{}-{}", self.meta.id.name, self.meta.id.uid).into()
    }

    /// Volcano removes the group of a job that is ending or has ended.
    pub fn is_due_a_group(&self) -> bool {
        !self.meta.is_terminating() && matches!(self.phase.as_str(), "" | "Pending" | "Running")
    }

    pub fn queue(&self) -> Str {
        self.spec.queue.clone().filter(|name| !name.is_empty()).unwrap_or_else(|| DEFAULT_QUEUE.into())
    }

    pub fn claims(&self) -> impl Iterator<Item = &Str> {
        self.spec.volumes.iter().map(|volume| &volume.volume_claim_name).filter(|name| !name.is_empty())
    }
}

impl Record for VolcanoJob {
    const KIND: &'static Kind = &VOLCANO_JOB;
    type Wire = Wire;

    fn new(meta: Meta, Body { spec, status }: Wire) -> Self {
        Self {
            phase_since: status.state.last_transition_time.unwrap_or(meta.created()),
            meta,
            phase: status.state.phase,
            spec,
        }
    }

    fn meta(&self) -> &Meta {
        &self.meta
    }
}

pub struct PriorityClass {
    pub meta: Meta,
    pub value: i32,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Priority {
    pub value: i32,
}

impl Record for PriorityClass {
    const KIND: &'static Kind = &PRIORITY_CLASS;
    type Wire = Priority;

    fn new(meta: Meta, Priority { value }: Priority) -> Self {
        Self { meta, value }
    }

    fn meta(&self) -> &Meta {
        &self.meta
    }
}

type Wire = Body<JobSpec, VolcanoJobStatus>;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct JobSpec {
    pub min_available: u32,
    pub queue: Option<Str>,
    pub priority_class_name: Option<Str>,
    pub network_topology: Option<NetworkTopology>,
    pub tasks: Vec<Task>,
    pub volumes: Vec<Volume>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Volume {
    pub volume_claim_name: Str,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Task {
    pub name: Str,
    pub replicas: u32,
    pub min_available: Option<u32>,
    pub partition_policy: Option<PartitionPolicy>,
    pub template: TaskTemplate,
}

impl Task {
    pub fn min_member(&self) -> u32 {
        let partitioned =
            self.partition_policy.as_ref().map(|policy| policy.min_partitions.saturating_mul(policy.partition_size));
        self.min_available.or(partitioned.filter(|count| *count > 0)).unwrap_or(self.replicas)
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct PartitionPolicy {
    pub partition_size: u32,
    pub min_partitions: u32,
    pub network_topology: Option<NetworkTopology>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct TaskTemplate {
    pub spec: TaskPod,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct TaskPod {
    pub priority_class_name: Option<Str>,
    #[serde(flatten)]
    pub resources: PodResources,
}
