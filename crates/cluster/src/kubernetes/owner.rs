//! Whatever owns pods and has no record of its own: Kubernetes' controllers, operators' jobs, and unknown kinds.

use batchguard_core::{
    CRON_JOB, DAEMON_SET, DEPLOYMENT, JOB, Kind, Meta, ObjectRef, OwnerRef, REPLICA_SET, REPLICATION_CONTROLLER,
    STATEFUL_SET, Str, StringMap, Uid,
};
use serde::Deserialize;

use super::{
    condition::{Conditions, ConditionsOnly},
    pod::Pod,
    shape::Template,
};
use crate::{
    store::{Body, Record, World},
    view::{Work, WorkState},
};

/// Kubernetes' own kinds that control pods themselves.
pub static POD_OWNERS: [&Kind; 4] = [&REPLICA_SET, &STATEFUL_SET, &DAEMON_SET, &JOB];

pub(super) const DAEMON_SET_GENERATION: &str = "deprecated.daemonset.template.generation";

pub struct Owner {
    pub meta: Meta,
    pub work: Work,
    /// The most pods that it starts at once.
    pub size: u32,
    /// What marks the pods of its newest template, if it can run several.
    revision: Option<Str>,
    selector: StringMap,
    pub template: Option<Template>,
}

impl Owner {
    pub(crate) fn with_work(meta: Meta, work: Work) -> Self {
        Self { meta, work, size: 0, revision: None, selector: StringMap::default(), template: None }
    }

    /// The owner with this UID, if it is of one of [`POD_OWNERS`].
    pub fn find<'a>(uid: &Uid, world: &'a World) -> Option<&'a Self> {
        world.get::<Self>(uid).filter(|owner| owner.controls_pods())
    }

    pub fn controls_pods(&self) -> bool {
        POD_OWNERS.contains(&self.meta.id.kind)
    }

    /// The object that a reference names, if it is of one of [`POD_OWNERS`].
    pub fn resolve(reference: &OwnerRef, namespace: &Str) -> Option<ObjectRef> {
        POD_OWNERS.into_iter().find_map(|kind| reference.resolve(kind, namespace))
    }

    /// Why it will start no pod, if that is so.
    pub fn retired(&self) -> Option<&'static str> {
        match self.work.state {
            WorkState::Succeeded | WorkState::Failed => Some("has finished"),
            WorkState::Suspended => Some("is suspended"),
            WorkState::Active => {
                let is_scaled = [&REPLICA_SET, &STATEFUL_SET].contains(&self.meta.id.kind);
                (is_scaled && self.work.wanted_pods == Some(0)).then_some("wants no replicas")
            }
        }
    }

    pub fn wants_pods(&self) -> bool {
        self.retired().is_none() && !self.meta.is_terminating()
    }

    pub fn has_revisions(&self) -> bool {
        self.revision.is_some()
    }

    pub fn is_current(&self, pod: &Pod) -> bool {
        let label =
            if *self.meta.id.kind == DAEMON_SET { "pod-template-generation" } else { "controller-revision-hash" };
        self.revision.is_none() || pod.meta.labels.get(label) == self.revision.as_ref()
    }

    /// A label selector that all of its pods match.
    pub fn selector(&self) -> String {
        self.selector.iter().map(|(key, value)| format!("{key}={value}")).collect::<Vec<_>>().join(",")
    }

    fn new(meta: Meta, Body { spec, status }: Body<Spec, Status>) -> Self {
        let (replicas, parallelism) = (spec.replicas.unwrap_or(1), spec.parallelism.unwrap_or(1));
        let (wanted_pods, size, revision) = match meta.id.kind {
            kind if *kind == JOB => {
                // Without `completions`, the first success stops further pods from starting.
                let left = spec.completions.map(|all| all.saturating_sub(status.succeeded));
                let left = left.or((status.succeeded == 0).then_some(u32::MAX));
                (left.map(|left| left.min(parallelism)), parallelism.min(spec.completions.unwrap_or(u32::MAX)), None)
            }
            kind if *kind == STATEFUL_SET => {
                let size = if spec.pod_management_policy == "Parallel" { replicas } else { 1 };
                (Some(replicas), size, Some(status.update_revision))
            }
            kind if *kind == DAEMON_SET => {
                let revision = meta.annotations.get(DAEMON_SET_GENERATION).cloned();
                (Some(status.desired_number_scheduled), status.desired_number_scheduled, revision)
            }
            kind => ((*kind != CRON_JOB).then_some(replicas), replicas, None),
        };
        let template = spec.job_template.map_or(spec.template, |job| job.spec.template);
        let work = Work { wanted_pods, ..work_from(spec.suspend, &status.conditions) };
        Self { meta, work, size, revision, selector: spec.selector.match_labels, template }
    }
}

/// What the usual conditions say.
pub(crate) fn work_from(is_suspended: bool, conditions: &Conditions) -> Work {
    let state = match (conditions.holding(&["Failed"]), conditions.holding(&["Complete", "Completed", "Succeeded"])) {
        (Some(_), _) => WorkState::Failed,
        (_, Some(_)) => WorkState::Succeeded,
        _ if is_suspended => WorkState::Suspended,
        _ => WorkState::Active,
    };
    let trouble = conditions.holding(&["Failed", "ReplicaFailure"]).map(|condition| condition.message.clone());
    Work { state, trouble, wanted_pods: None }
}

impl Record for Owner {
    fn decode(meta: Meta, json: &str) -> serde_json::Result<Self> {
        if POD_OWNERS.contains(&meta.id.kind)
            || [&DEPLOYMENT, &CRON_JOB, &REPLICATION_CONTROLLER].contains(&meta.id.kind)
        {
            return Ok(Self::new(meta, serde_json::from_str(json)?));
        }
        // Any other kind may use these names for something else. Its pods still tell how it is doing.
        let Body::<Suspension, ConditionsOnly> { spec, status } = serde_json::from_str(json).unwrap_or_default();
        Ok(Self::with_work(meta, work_from(spec.suspend, &status.conditions)))
    }

    fn meta(&self) -> &Meta {
        &self.meta
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Suspension {
    pub suspend: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Spec {
    replicas: Option<u32>,
    pod_management_policy: Str,
    suspend: bool,
    parallelism: Option<u32>,
    completions: Option<u32>,
    selector: LabelSelector,
    template: Option<Template>,
    job_template: Option<Box<Body<Spec>>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct LabelSelector {
    match_labels: StringMap,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Status {
    update_revision: Str,
    desired_number_scheduled: u32,
    succeeded: u32,
    conditions: Conditions,
}
