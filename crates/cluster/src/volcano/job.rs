//! Volcano Jobs.

use batchguard_core::{Kind, Meta, Str, Timestamp};
use serde::Deserialize;

use super::group::{DEFAULT_QUEUE, NetworkTopology};
use crate::{
    shape::Template,
    store::{Body, Index, record},
};

pub static VOLCANO_JOB: Kind = Kind::new("batch.volcano.sh", "v1alpha1", "Job", "jobs").also(&["vcjob", "vj"]);

/// Both names that a job's group can have.
pub static BY_GROUP: Index<VolcanoJob> =
    Index(|job| [job.group_name(), job.meta.id.name.clone()].map(|name| (job.meta.id.namespace.clone(), name)).into());
pub static BY_QUEUE: Index<VolcanoJob> = Index(|job| vec![(Str::new(), job.queue())]);
pub static BY_VOLUME: Index<VolcanoJob> =
    Index(|job| job.claims().map(|claim| (job.meta.id.namespace.clone(), claim.clone())).collect());

pub struct VolcanoJob {
    pub meta: Meta,
    pub phase: Str,
    pub phase_since: Timestamp,
    pub message: Str,
    pub spec: JobSpec,
}

record!(VolcanoJob);

impl VolcanoJob {
    pub fn group_name(&self) -> Str {
        format!("{}-{}", self.meta.id.name, self.meta.id.uid).into()
    }

    /// Volcano removes the group of a job that is ending or has ended.
    pub fn is_due_a_group(&self) -> bool {
        !self.meta.is_terminating() && matches!(self.phase.as_str(), "" | "Pending" | "Running")
    }

    /// An aborted job can be resumed, so it has not finished.
    pub fn has_finished(&self) -> bool {
        matches!(self.phase.as_str(), "Completed" | "Failed" | "Terminated")
    }

    pub fn queue(&self) -> Str {
        self.spec.queue.clone().filter(|name| !name.is_empty()).unwrap_or_else(|| DEFAULT_QUEUE.into())
    }

    pub fn claims(&self) -> impl Iterator<Item = &Str> {
        self.spec.volumes.iter().map(|volume| &volume.volume_claim_name).filter(|name| !name.is_empty())
    }

    fn new(meta: Meta, Body { spec, status }: Wire) -> Self {
        Self {
            phase_since: status.state.last_transition_time.unwrap_or(meta.created()),
            meta,
            phase: status.state.phase,
            message: status.state.message,
            spec,
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Status {
    state: JobState,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct JobState {
    message: Str,
    phase: Str,
    last_transition_time: Option<Timestamp>,
}

type Wire = Body<JobSpec, Status>;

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
    pub template: Template,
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
