//! Whatever owns pods and has no record of its own: Kubernetes' controllers, operators' jobs, and unknown kinds.

use std::sync::LazyLock;

use batchguard_core::{
    CRON_JOB, DAEMON_SET, DEPLOYMENT, JOB, Kind, Meta, ObjectRef, OwnerRef, POD, REPLICA_SET, REPLICATION_CONTROLLER,
    STATEFUL_SET, Second, Str, StringMap, Timestamp, Uid,
};
use serde::Deserialize;

use super::{
    condition::{Condition, Conditions, ConditionsOnly},
    detail::Detail,
    flags::watched_namespaces,
    pod::Pod,
    quota::LimitRange,
};
use crate::{
    shape::{Shape, Template},
    store::{Body, Index, Record, World},
    view::{Ask, PodSet, Pods, Work, WorkState},
};

/// Kubernetes' own kinds that control pods themselves.
pub static POD_OWNERS: [&Kind; 4] = [&REPLICA_SET, &STATEFUL_SET, &DAEMON_SET, &JOB];

/// Bounds a walk along owner references, which can form a circle.
const MOST_OWNERS: usize = 8;

/// An object, and then each controller above it that was read.
pub fn ancestors<'a>(meta: &'a Meta, world: &'a World) -> impl Iterator<Item = &'a Meta> {
    let above =
        |meta: &&'a Meta| world.object(&meta.controller()?.uid).filter(|it| it.id.namespace == meta.id.namespace);
    std::iter::successors(Some(meta), above).take(MOST_OWNERS)
}

/// The job that an object belongs to, by the name that a person gave it. Each run of a CronJob is a job of its own.
pub fn job_of<'a>(meta: &'a Meta, world: &'a World) -> &'a Meta {
    ancestors(meta, world).take_while(|above| *above.id.kind != CRON_JOB).last().unwrap_or(meta)
}

pub(super) const DAEMON_SET_GENERATION: &str = "deprecated.daemonset.template.generation";

pub struct Owner {
    pub meta: Meta,
    pub work: Work,
    /// The most pods that it starts at once.
    pub size: u32,
    /// The latest change of one of its conditions.
    pub changed: Second,
    /// What marks the pods of its newest template, if it can run several.
    revision: Option<Str>,
    selector: StringMap,
    pub replicas: Box<[Replicas]>,
    /// What few owners have, and Jobs and ReplicaSets never.
    detail: Option<Box<Detail>>,
}

static BY_OWNER: Index<Owner> = Index(|Owner { meta, .. }| {
    Vec::from_iter(meta.controller().map(|it| (meta.id.namespace.clone(), it.uid.clone().into())))
});

/// Pods that an owner makes from one template.
#[derive(Clone)]
pub struct Replicas {
    pub name: Str,
    pub count: u32,
    pub template: Template,
}

impl Owner {
    pub(crate) fn with_work(
        meta: Meta,
        conditions: &Conditions,
        work: Work,
        replicas: Vec<Replicas>,
        detail: Detail,
    ) -> Self {
        let (replicas, detail) = (replicas.into(), Some(Box::new(detail)));
        Self {
            meta,
            work,
            changed: conditions.last_change().into(),
            size: 0,
            revision: None,
            selector: StringMap::default(),
            replicas,
            detail,
        }
    }

    pub fn detail(&self) -> &Detail {
        static NONE: LazyLock<Detail> = LazyLock::new(Detail::default);
        self.detail.as_deref().unwrap_or(&NONE)
    }

    pub fn template(&self) -> Option<&Template> {
        self.replicas.first().map(|replicas| &replicas.template)
    }

    pub fn shapes(&self) -> impl Iterator<Item = &Shape> {
        self.replicas.iter().map(|replicas| &*replicas.template.shape)
    }

    /// The owners that an object controls.
    pub fn below<'a>(object: &ObjectRef, world: &'a World) -> impl Iterator<Item = &'a Self> + use<'a> {
        world.lookup(&BY_OWNER, &object.namespace, &object.uid.clone().into())
    }

    /// The pods below an object, through any owners between.
    pub fn pods_below<'a>(object: &ObjectRef, world: &'a World) -> Vec<&'a Pod> {
        let (mut pods, mut level) = (Vec::new(), vec![object.clone()]);
        for _ in 0..MOST_OWNERS {
            let own: Vec<_> = level.iter().flat_map(|owner| Pod::of(owner, world)).collect();
            let owners = level.iter().chain(own.iter().map(|pod| &pod.meta.id));
            level = owners.flat_map(|owner| Self::below(owner, world)).map(|it| it.meta.id.clone()).collect();
            pods.extend(own);
        }
        pods
    }

    pub fn pod_sets(&self, world: &World) -> Vec<PodSet> {
        let defaults = LimitRange::defaults(&self.meta.id.namespace, world);
        let name = |replicas: &Replicas| if self.replicas.len() > 1 { replicas.name.clone() } else { Str::new() };
        self.replicas
            .iter()
            .filter(|it| it.count > 0)
            .map(|it| PodSet::new(&name(it), it.count, &it.template, &defaults))
            .collect()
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

    /// How many more live pods it wants, if it makes them itself.
    pub fn missing_pods(&self, world: &World) -> usize {
        let wanted = self
            .work
            .wanted_pods
            .filter(|_| self.controls_pods() && self.wants_pods() && world.has_read_for(&POD, &self.meta.id.namespace));
        let mut live = Pod::of(&self.meta.id, world).filter(|pod| !pod.is_terminal()).peekable();
        // An ordered StatefulSet makes no pod while an earlier one is not ready.
        let is_ordered = *self.meta.id.kind == STATEFUL_SET && self.size == 1 && live.peek().is_some();
        wanted.filter(|_| !is_ordered).map_or(0, |wanted| (wanted as usize).saturating_sub(live.count()))
    }

    /// One more pod is enough for it to go on.
    pub(crate) fn ask_for_missing_pods(&self, world: &World) -> Option<Ask> {
        let is_short = *self.meta.id.kind != DAEMON_SET && self.missing_pods(world) > 0;
        is_short.then(|| Ask::new(&self.meta, Pods { sets: self.pod_sets(world), together: None }))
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
        let detail = [&DEPLOYMENT, &DAEMON_SET, &CRON_JOB].contains(&meta.id.kind).then(|| Detail {
            job_labels: spec.job_template.as_ref().map(|job| job.metadata.labels.clone()).unwrap_or_default(),
            schedule: spec.schedule,
            last_schedule: status.last_schedule_time,
            forbids_overlap: spec.concurrency_policy == "Forbid",
            ready: status.ready_replicas.max(status.number_ready),
            unavailable_since: status.conditions.failing("Available").map(Condition::since),
            ..Detail::default()
        });
        let (count, template) = match spec.job_template {
            Some(job) => {
                (job.spec.parallelism.unwrap_or(1).min(job.spec.completions.unwrap_or(u32::MAX)), job.spec.template)
            }
            None => (wanted_pods.unwrap_or(size), spec.template),
        };
        let replicas = template.into_iter().map(|template| Replicas { name: Str::new(), count, template }).collect();
        let work = Work { wanted_pods, ..work_from(spec.suspend, &status.conditions) };
        Self {
            meta,
            work,
            size,
            changed: status.conditions.last_change().into(),
            revision,
            selector: spec.selector.match_labels,
            replicas,
            detail: detail.map(Box::new),
        }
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
            let mut owner = Self::new(meta, serde_json::from_str(json)?);
            if let Some(detail) = owner.detail.as_mut().filter(|_| *owner.meta.id.kind == DEPLOYMENT) {
                detail.watches = watched_namespaces(json, &owner.meta.id.namespace);
            }
            return Ok(owner);
        }
        // Any other kind may use these names for something else. Its pods still tell how it is doing.
        let Body::<Suspension, ConditionsOnly> { spec, status } = serde_json::from_str(json).unwrap_or_default();
        Ok(Self::with_work(
            meta,
            &status.conditions,
            work_from(spec.suspend, &status.conditions),
            Vec::new(),
            Detail::default(),
        ))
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
    job_template: Option<Box<JobTemplate>>,
    schedule: Option<Str>,
    concurrency_policy: Str,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct JobTemplate {
    metadata: Labelled,
    spec: Spec,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Labelled {
    labels: StringMap,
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
    ready_replicas: u32,
    number_ready: u32,
    last_schedule_time: Option<Timestamp>,
    conditions: Conditions,
}
