//! Kubernetes' own owners of pods, whose annotations, size and templates count.

use batchguard_core::{
    Body, Change, Index, Kind, Meta, Need, ObjectRef, OwnerRef, Record, Str, StringMap, Uid, World,
    model::{
        Pod,
        kinds::{JOB, OWNER_ANNOTATIONS, REPLICA_SET},
        status::Flag,
    },
};
use serde::Deserialize;

use crate::annotations::NEAR_MISSES;

static STATEFUL_SET: Kind = Kind {
    short_names: &["sts"],
    annotations: OWNER_ANNOTATIONS,
    ..Kind::new("apps", "v1", "StatefulSet", "statefulsets")
};
static DAEMON_SET: Kind =
    Kind { short_names: &["ds"], annotations: OWNER_ANNOTATIONS, ..Kind::new("apps", "v1", "DaemonSet", "daemonsets") };

static CRON_JOB: Kind = Kind { short_names: &["cj"], ..Kind::new("batch", "v1", "CronJob", "cronjobs") };

/// Those that control pods themselves.
pub static KINDS: [&Kind; 4] = [&REPLICA_SET, &STATEFUL_SET, &DAEMON_SET, &JOB];

/// The owners that may yet make a pod from a template that names a PodGroup.
pub const BY_TEMPLATE_GROUP: Index<Owner> = Index::new("podgroup/template-group", |owner| {
    owner.template_group.iter().map(|name| (owner.meta.id.namespace.clone(), name.clone())).collect()
});

pub fn needs() -> impl Iterator<Item = Need> {
    let direct = KINDS.into_iter().map(|kind| Need::required::<Owner>().of_kind(kind).with_annotations(NEAR_MISSES));
    direct.chain([Need::occasional::<Owner>().of_kind(&CRON_JOB).with_indexes(&[&BY_TEMPLATE_GROUP])])
}

/// Whether every template of these kinds is known.
pub fn has_read_templates(world: &World) -> bool {
    KINDS.into_iter().chain([&CRON_JOB]).all(|kind| world.has_read(kind))
}

pub struct Owner {
    pub meta: Meta,
    /// Why it will start no pod, if that is so.
    pub retired: Option<&'static str>,
    /// The most pods that it starts at once.
    pub size: u32,
    /// The label and value that mark the pods of its newest template, if it can run several.
    revision: Option<(&'static str, Str)>,
    selector: StringMap,
    pub template_group: Option<Str>,
}

impl Owner {
    pub fn find<'a>(world: &'a World, uid: &Uid) -> Option<&'a Self> {
        world.get::<Self>(uid).filter(|owner| *owner.meta.id.kind != CRON_JOB)
    }

    pub fn changed(change: Change<'_>) -> impl Iterator<Item = &Self> {
        change.records::<Self>().filter(|owner| *owner.meta.id.kind != CRON_JOB)
    }

    /// Whether owners of this kind are cached.
    pub fn is_known(reference: &OwnerRef) -> bool {
        Self::resolve(reference, &Str::new()).is_some()
    }

    /// The owner itself, if it is of a kind that is cached.
    pub fn resolve(reference: &OwnerRef, namespace: &Str) -> Option<ObjectRef> {
        KINDS.into_iter().find_map(|kind| reference.resolve(kind, namespace))
    }

    pub fn wants_pods(&self) -> bool {
        self.retired.is_none() && !self.meta.is_terminating()
    }

    pub fn has_revisions(&self) -> bool {
        self.revision.is_some()
    }

    pub fn is_current(&self, pod: &Pod) -> bool {
        self.revision.as_ref().is_none_or(|(label, value)| pod.meta.labels.get(label) == Some(value))
    }

    /// A label selector that all of its pods match.
    pub fn selector(&self) -> String {
        self.selector.iter().map(|(key, value)| format!("{key}={value}")).collect::<Vec<_>>().join(",")
    }

    fn replicated(meta: Meta, wire: Wire) -> Self {
        let size = wire.spec.replicas.unwrap_or(1);
        Self {
            meta,
            retired: (size == 0).then_some("wants no replicas"),
            size,
            revision: None,
            selector: wire.spec.selector.match_labels,
            template_group: wire.spec.template.metadata.annotations.group,
        }
    }

    fn stateful_set(meta: Meta, wire: Wire) -> Self {
        let revision = Some(("controller-revision-hash", wire.status.update_revision.clone()));
        let one_by_one = wire.spec.pod_management_policy != "Parallel";
        let owner = Self::replicated(meta, wire);
        Self { revision, size: if one_by_one { 1 } else { owner.size }, ..owner }
    }

    fn daemon_set(meta: Meta, wire: Wire) -> Self {
        let revision = meta
            .annotations
            .get("deprecated.daemonset.template.generation")
            .map(|generation| ("pod-template-generation", generation.clone()));
        Self { revision, size: wire.status.desired_number_scheduled, ..Self::replicated(meta, wire) }
    }

    fn job(meta: Meta, wire: Wire) -> Self {
        let finished =
            wire.status.conditions.iter().any(|condition| condition.holds("Complete") || condition.holds("Failed"));
        let size = wire.spec.parallelism.unwrap_or(1).min(wire.spec.completions.unwrap_or(u32::MAX));
        let retired = finished.then_some("has finished").or(wire.spec.suspend.then_some("is suspended"));
        let owner = Self::replicated(meta, wire);
        Self { retired, size, template_group: owner.template_group.filter(|_| !finished), ..owner }
    }
}

impl Record for Owner {
    const KIND: &'static Kind = &JOB;
    type Wire = Wire;

    fn new(meta: Meta, mut wire: Wire) -> Self {
        match (meta.id.kind, wire.spec.job_template.take()) {
            (_, Some(job)) => Self::replicated(meta, *job),
            (kind, _) if *kind == STATEFUL_SET => Self::stateful_set(meta, wire),
            (kind, _) if *kind == DAEMON_SET => Self::daemon_set(meta, wire),
            (kind, _) if *kind == JOB => Self::job(meta, wire),
            _ => Self::replicated(meta, wire),
        }
    }

    fn meta(&self) -> &Meta {
        &self.meta
    }
}

type Wire = Body<Spec, Status>;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Spec {
    replicas: Option<u32>,
    pod_management_policy: Str,
    suspend: bool,
    parallelism: Option<u32>,
    completions: Option<u32>,
    selector: Selector,
    template: Template,
    job_template: Option<Box<Wire>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Template {
    metadata: TemplateMeta,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct TemplateMeta {
    annotations: TemplateAnnotations,
}

#[derive(Default, Deserialize)]
struct TemplateAnnotations {
    #[serde(rename = "scheduling.k8s.io/group-name")]
    group: Option<Str>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Selector {
    match_labels: StringMap,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Status {
    update_revision: Str,
    desired_number_scheduled: u32,
    conditions: Vec<Flag>,
}
