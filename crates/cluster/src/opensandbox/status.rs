//! A BatchSandbox's status, and the patches that change only our part of it.

use batchguard_core::{Patch, Str};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::kubernetes::Condition;

/// Conditions to set, or to remove, by type.
pub type Wanted<'a> = Vec<(&'a str, Option<Condition>)>;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct SandboxStatus {
    #[serde(flatten)]
    pub progress: Progress,
    pub conditions: SandboxConditions,
}

impl SandboxStatus {
    /// Writes a first status. The CRD requires the counts, so they are included even with only a condition to set.
    pub fn create(progress: Option<&Progress>, conditions: Wanted<'_>, patch: Patch) -> Patch {
        #[derive(Serialize)]
        struct First {
            #[serde(flatten)]
            progress: Progress,
            #[serde(skip_serializing_if = "Vec::is_empty")]
            conditions: Vec<Condition>,
        }
        let conditions = conditions.into_iter().filter_map(|(_, condition)| condition).collect();
        patch
            .require_absent(&["status"])
            .set(&["status"], First { progress: progress.cloned().unwrap_or_default(), conditions })
    }

    pub fn update(&self, progress: Option<&Progress>, conditions: Wanted<'_>, patch: Patch) -> Patch {
        let patch = progress.into_iter().fold(patch, |patch, wanted| self.progress.update_to(wanted, patch));
        self.conditions.update_to(conditions, patch)
    }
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

fn without_time(condition: &Condition) -> [&Str; 3] {
    [&condition.status, &condition.reason, &condition.message]
}

#[derive(Default, Deserialize)]
#[serde(try_from = "Box<RawValue>")]
pub struct SandboxConditions {
    items: Vec<Condition>,
    /// A patch tests the whole list against this. It cannot test the resourceVersion, because an earlier
    /// write of the same job may have raised that.
    as_read: Option<Box<RawValue>>,
}

impl TryFrom<Box<RawValue>> for SandboxConditions {
    type Error = serde_json::Error;

    fn try_from(list: Box<RawValue>) -> Result<Self, Self::Error> {
        Ok(Self { items: serde_json::from_str(list.get())?, as_read: Some(list) })
    }
}

impl SandboxConditions {
    pub fn get(&self, name: &str) -> Option<&Condition> {
        self.items.iter().find(|condition| condition.name == name)
    }

    fn update_to(&self, mut wanted: Wanted<'_>, patch: Patch) -> Patch {
        wanted.retain(|(name, wanted)| self.get(name).map(without_time) != wanted.as_ref().map(without_time));
        if wanted.is_empty() {
            return patch;
        }
        let mut types = self.items.iter().map(|condition| condition.name.clone()).collect();
        let patch = patch.require(&["status", "conditions"], &self.as_read);
        wanted
            .into_iter()
            .fold(patch, |patch, (name, wanted)| patch.condition_in_required_list(&mut types, name, wanted))
    }
}
