//! The BatchSandbox record. Its schemaless fields stay raw, so no content can make it unreadable.

use std::sync::OnceLock;

use batchguard_core::{
    Body, Key, Kind, Meta, Patch, Record, Str, Timestamp, World,
    model::{Pod, kinds::BATCH_SANDBOX, time::whole_seconds},
};
use serde::{Deserialize, Serialize};

use crate::spec::{self, Limits, Spec, Verdict};

pub const TASK_CLEANUP: &str = "batch-sandbox.sandbox.opensandbox.io/task-cleanup";

pub struct Sandbox {
    pub meta: Meta,
    pub spec: Spec,
    pub status: Option<Status>,
    /// Worked out once for each generation.
    verdict: OnceLock<Verdict>,
}

impl Sandbox {
    pub fn verdict(&self, limits: &Limits) -> &Verdict {
        self.verdict.get_or_init(|| spec::validate(&self.spec, limits))
    }

    pub fn task_name(&self, index: u32) -> Str {
        format!("{}-{index}", self.meta.id.name).into()
    }

    /// The pods named by an allocation annotation.
    fn listed(&self, key: &str) -> Vec<Str> {
        #[derive(Default, Deserialize)]
        struct Pods {
            pods: Vec<Str>,
        }
        self.meta.annotations.get(key).and_then(|text| serde_json::from_str::<Pods>(text).ok()).unwrap_or_default().pods
    }

    pub fn released(&self) -> Vec<Str> {
        self.listed("sandbox.opensandbox.io/alloc-release")
    }

    fn allocated(&self) -> impl Iterator<Item = Str> {
        let released: std::collections::HashSet<_> = self.released().into_iter().collect();
        self.listed("sandbox.opensandbox.io/alloc-status").into_iter().filter(move |name| !released.contains(name))
    }

    /// Its own pods, and those that it holds of a Pool. Users can edit the allocation, so a listed
    /// pod counts only if that Pool controls it.
    pub fn pods<'a>(&'a self, world: &'a World) -> impl Iterator<Item = &'a Pod> {
        let of_pool = |pod: &&Pod| {
            pod.meta.controller().is_some_and(|owner| {
                owner.group() == BATCH_SANDBOX.group
                    && owner.kind == "Pool"
                    && [owner.name.as_str(), "*"].contains(&self.spec.pool_ref.as_str())
            })
        };
        let pooled = self.allocated().filter_map(|name| world.named(&self.meta.id.namespace, &name)).filter(of_pool);
        world.owned_by(&self.meta.id).chain(pooled)
    }

    pub fn condition(&self, name: &str) -> Option<&Condition> {
        self.status.iter().flat_map(|status| &status.conditions).find(|condition| condition.name == name)
    }

    /// A status patch that gives it `progress`, if any, and sets or removes conditions by type.
    pub fn status_patch(&self, progress: Option<&Progress>, conditions: Vec<(&str, Option<Condition>)>) -> Patch {
        let patch = Patch::on_status(&self.meta).require_generation(&self.meta);
        let Some(status) = &self.status else {
            // The counts are required, so even a lone condition must bring them.
            let conditions = conditions.into_iter().filter_map(|(_, condition)| condition).collect();
            return patch
                .require_absent(&["status"])
                .set(&["status"], Status { progress: progress.cloned().unwrap_or_default(), conditions });
        };
        let patch = progress.into_iter().fold(patch, |patch, wanted| status.progress.update_to(wanted, patch));
        let mut types = status.conditions.iter().map(|condition| condition.name.clone()).collect();
        let gist =
            |condition: &Condition| (condition.status.clone(), condition.reason.clone(), condition.message.clone());
        let changed =
            conditions.into_iter().filter(|(name, wanted)| self.condition(name).map(gist) != wanted.as_ref().map(gist));
        changed.fold(patch, |patch, (name, wanted)| patch.condition(&self.meta, &mut types, name, wanted))
    }
}

type Wire = Body<Spec, Option<Status>>;

impl Record for Sandbox {
    const KIND: &'static Kind = &BATCH_SANDBOX;
    type Wire = Wire;

    fn new(meta: Meta, Body { spec, status }: Wire) -> Self {
        Self { meta, spec, status, verdict: OnceLock::new() }
    }

    fn meta(&self) -> &Meta {
        &self.meta
    }

    fn keys(&self) -> Vec<Key> {
        self.allocated().map(|pod| Key::Pod(self.meta.id.namespace.clone(), pod)).collect()
    }

    fn inherit(&mut self, previous: &Self) {
        if self.meta.generation == previous.meta.generation {
            self.verdict = previous.verdict.clone();
        }
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Status {
    #[serde(flatten)]
    pub progress: Progress,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    conditions: Vec<Condition>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Progress {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub observed_generation: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub phase: Option<Str>,
    pub replicas: i64,
    pub allocated: i64,
    pub ready: i64,
    pub task_running: i64,
    pub task_succeed: i64,
    pub task_failed: i64,
    pub task_pending: i64,
    pub task_unknown: i64,
}

impl Progress {
    fn counts(&self) -> [(&'static str, i64); 8] {
        [
            ("replicas", self.replicas),
            ("allocated", self.allocated),
            ("ready", self.ready),
            ("taskRunning", self.task_running),
            ("taskSucceed", self.task_succeed),
            ("taskFailed", self.task_failed),
            ("taskPending", self.task_pending),
            ("taskUnknown", self.task_unknown),
        ]
    }

    /// Field by field, so that those of other controllers survive.
    fn update_to(&self, wanted: &Self, patch: Patch) -> Patch {
        let patch = patch
            .update(&["status", "observedGeneration"], self.observed_generation, wanted.observed_generation)
            .update(&["status", "phase"], self.phase.as_ref(), wanted.phase.as_ref());
        self.counts()
            .into_iter()
            .zip(wanted.counts())
            .fold(patch, |patch, ((field, now), (_, wanted))| patch.update(&["status", field], Some(now), Some(wanted)))
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Condition {
    #[serde(rename = "type")]
    name: Str,
    status: Str,
    reason: Str,
    pub message: Str,
    #[serde(skip_deserializing)]
    last_transition_time: Timestamp,
}

impl Condition {
    /// A true condition. False ones are removed instead.
    pub fn new(name: &str, reason: &str, message: &str, now: Timestamp) -> Self {
        Self {
            name: name.into(),
            status: "True".into(),
            reason: reason.into(),
            message: message.into(),
            last_transition_time: whole_seconds(now),
        }
    }
}
