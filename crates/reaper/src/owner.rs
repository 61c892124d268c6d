//! The owners whose state decides when a finished pod may go.

use batchguard_core::{
    Body, Change, Index, Kind, Meta, OwnerRef, Record, Str, World,
    model::{
        Pod, kinds,
        status::{Flag, VolcanoJobStatus},
    },
};
use serde::{Deserialize, de::IgnoredAny};

/// The Job controller's finalizer. Until it goes, the Job has not counted the pod.
pub const JOB_TRACKING: &str = "batch.kubernetes.io/job-tracking";

pub static NEBULA_SANDBOX: Kind =
    Kind { short_names: &["sb"], ..Kind::new("nebula.inftyai.com", "v1alpha1", "Sandbox", "sandboxes") };

/// The owners whose change can alter the fate of their pods.
pub fn changed(change: Change<'_>) -> impl Iterator<Item = &Meta> {
    let jobs = change.differing(|job: &Job| (job.finished, &job.meta.annotations, &job.meta.owners)).map(Record::meta);
    let volcano_jobs = change.differing(|job: &VolcanoJob| job.finished).map(Record::meta);
    let batch_sandboxes =
        change.differing(|sandbox: &BatchSandbox| (sandbox.finished, sandbox.own_pods)).map(Record::meta);
    let nebula_sandboxes = change.differing(NebulaSandbox::has_ended).map(Record::meta);
    jobs.chain(volcano_jobs).chain(batch_sandboxes).chain(nebula_sandboxes)
}

/// The CronJob that made a pod's Job.
pub fn cron_job_of<'a>(pod: &Pod, world: &'a World) -> Option<&'a OwnerRef> {
    world.get::<Job>(&pod.meta.controller()?.uid)?.cron_job()
}

pub const BY_CRON_JOB: Index<Job> = Index::new("reaper/cron-job", |job| {
    job.cron_job().map(|owner| (job.meta.id.namespace.clone(), owner.uid.clone().into())).into_iter().collect()
});

impl Job {
    fn cron_job(&self) -> Option<&OwnerRef> {
        self.meta.controller().filter(|owner| (owner.group(), &*owner.kind) == ("batch", "CronJob"))
    }
}

pub struct Job {
    pub meta: Meta,
    pub finished: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct JobStatus {
    conditions: Vec<Flag>,
}

impl Record for Job {
    const KIND: &'static Kind = &kinds::JOB;
    type Wire = Body<IgnoredAny, JobStatus>;

    fn new(meta: Meta, Body { status, .. }: Self::Wire) -> Self {
        let is_final = |condition: &Flag| condition.holds("Complete") || condition.holds("Failed");
        Self { meta, finished: status.conditions.iter().any(is_final) }
    }

    fn meta(&self) -> &Meta {
        &self.meta
    }
}

pub struct VolcanoJob {
    meta: Meta,
    pub finished: bool,
}

impl Record for VolcanoJob {
    const KIND: &'static Kind = &kinds::VOLCANO_JOB;
    type Wire = Body<IgnoredAny, VolcanoJobStatus>;

    fn new(meta: Meta, Body { status, .. }: Self::Wire) -> Self {
        // An aborted job can be resumed, so it has not finished.
        Self { meta, finished: matches!(status.state.phase.as_str(), "Completed" | "Failed" | "Terminated") }
    }

    fn meta(&self) -> &Meta {
        &self.meta
    }
}

pub struct BatchSandbox {
    meta: Meta,
    pub finished: bool,
    /// How many pods its controller makes from its template. A pooled sandbox makes none.
    own_pods: i64,
}

impl BatchSandbox {
    /// Whether its controller would make this pod again. It does so even after all tasks have finished.
    pub fn would_replace(&self, pod: &Pod) -> bool {
        i64::from(pod.sandbox_index().unwrap_or(0)) < self.own_pods
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct BatchSandboxSpec {
    replicas: Option<i64>,
    pool_ref: Str,
    template: Option<IgnoredAny>,
    task_template: Option<IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct BatchSandboxStatus {
    task_succeed: i64,
    task_failed: i64,
}

impl Record for BatchSandbox {
    const KIND: &'static Kind = &kinds::BATCH_SANDBOX;
    type Wire = Body<BatchSandboxSpec, BatchSandboxStatus>;

    fn new(meta: Meta, Body { spec, status }: Self::Wire) -> Self {
        let replicas = spec.replicas.unwrap_or(1);
        let ended_tasks = status.task_succeed.saturating_add(status.task_failed);
        Self {
            meta,
            finished: spec.task_template.is_some() && ended_tasks >= replicas,
            own_pods: if spec.template.is_some() && spec.pool_ref.is_empty() { replicas } else { 0 },
        }
    }

    fn meta(&self) -> &Meta {
        &self.meta
    }
}

pub struct NebulaSandbox {
    pub meta: Meta,
    pub phase: Str,
}

impl NebulaSandbox {
    pub fn has_ended(&self) -> bool {
        matches!(self.phase.as_str(), "Failed" | "Expired")
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct NebulaSandboxStatus {
    phase: Str,
}

impl Record for NebulaSandbox {
    const KIND: &'static Kind = &NEBULA_SANDBOX;
    type Wire = Body<IgnoredAny, NebulaSandboxStatus>;

    fn new(meta: Meta, Body { status, .. }: Self::Wire) -> Self {
        Self { meta, phase: status.phase }
    }

    fn meta(&self) -> &Meta {
        &self.meta
    }
}
