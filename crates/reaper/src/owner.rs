//! Owners that still need their finished pods.

use batchguard_core::{
    Body, Change, Check, Kind, Meta, ObjectRef, Record, World,
    cache::State,
    metadata_record,
    model::{Pod, kinds, status::VolcanoJobStatus},
};
use serde::{Deserialize, de::IgnoredAny};

metadata_record!(Job, kinds::JOB);

/// An owner that would run the work again if a finished pod vanished.
pub struct Rerunner {
    meta: Meta,
    finished: bool,
}

pub enum Release {
    /// The pod may go, once this is confirmed.
    If(Option<Check>),
    /// Not while this owner is unfinished, or cannot be seen.
    Held(ObjectRef),
}

pub fn release(pod: &Pod, world: &World) -> Release {
    let owner = |kind| pod.meta.controller()?.resolve(kind, &pod.meta.id.namespace);
    let Some(owner) = owner(&kinds::VOLCANO_JOB).or_else(|| owner(&kinds::BATCH_SANDBOX)) else {
        return Release::If(None);
    };
    match world
        .get(&owner.uid)
        .map(|VolcanoJob(job)| job)
        .or_else(|| world.get(&owner.uid).map(|Sandbox(sandbox)| sandbox))
    {
        Some(Rerunner { meta, finished: true }) => Release::If(Some(Check::unchanged(meta))),
        None if matches!(world.state(owner.kind), State::Synced | State::Absent) => {
            Release::If(Some(Check::gone(&owner)))
        }
        _ => Release::Held(owner),
    }
}

/// The owners whose change can alter the fate of their pods.
pub fn changed(change: Change<'_>) -> impl Iterator<Item = &Meta> {
    let jobs = change.differing(|_: &Job| ()).map(Record::meta);
    let volcano_jobs = change.differing(|VolcanoJob(job)| job.finished).map(Record::meta);
    jobs.chain(volcano_jobs).chain(change.differing(|Sandbox(sandbox)| sandbox.finished).map(Record::meta))
}

pub struct VolcanoJob(Rerunner);

type JobWire = Body<IgnoredAny, VolcanoJobStatus>;

impl Record for VolcanoJob {
    const KIND: &'static Kind = &kinds::VOLCANO_JOB;
    type Wire = JobWire;

    fn new(meta: Meta, wire: JobWire) -> Self {
        // An aborted job can be resumed.
        Self(Rerunner {
            meta,
            finished: matches!(wire.status.state.phase.as_str(), "Completed" | "Failed" | "Terminated"),
        })
    }

    fn meta(&self) -> &Meta {
        &self.0.meta
    }
}

pub struct Sandbox(Rerunner);

type SandboxWire = Body<SandboxSpec, SandboxStatus>;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct SandboxSpec {
    replicas: i64,
    task_template: Option<IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct SandboxStatus {
    task_succeed: i64,
    task_failed: i64,
}

impl Record for Sandbox {
    const KIND: &'static Kind = &kinds::BATCH_SANDBOX;
    type Wire = SandboxWire;

    fn new(meta: Meta, Body { spec, status }: SandboxWire) -> Self {
        Self(Rerunner {
            meta,
            finished: spec.task_template.is_some()
                && status.task_succeed.saturating_add(status.task_failed) >= spec.replicas,
        })
    }

    fn meta(&self) -> &Meta {
        &self.0.meta
    }
}
