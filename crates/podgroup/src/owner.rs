//! The four kinds of owner whose annotations and size count.

use batchguard_core::{
    Body, Change, Kind, Meta, ObjectRef, OwnerRef, Record, Str, StringMap, Uid, World,
    model::{
        Pod,
        kinds::{JOB, OWNER_ANNOTATIONS, REPLICA_SET},
        status::Flag,
    },
};
use serde::Deserialize;

static STATEFUL_SET: Kind = Kind {
    short_names: &["sts"],
    annotations: OWNER_ANNOTATIONS,
    ..Kind::new("apps", "v1", "StatefulSet", "statefulsets")
};
static DAEMON_SET: Kind =
    Kind { short_names: &["ds"], annotations: OWNER_ANNOTATIONS, ..Kind::new("apps", "v1", "DaemonSet", "daemonsets") };

pub struct Owner {
    pub meta: Meta,
    /// Why it will start no pod, if that is so.
    pub retired: Option<&'static str>,
    /// The most pods that it starts at once.
    pub size: u32,
    /// The label and value that mark the pods of its newest template, if it can run several.
    revision: Option<(&'static str, Str)>,
    selector: StringMap,
}

impl Owner {
    pub fn find<'a>(world: &'a World, uid: &Uid) -> Option<&'a Self> {
        let apps =
            world.get(uid).map(|ReplicaSet(owner)| owner).or_else(|| world.get(uid).map(|StatefulSet(owner)| owner));
        apps.or_else(|| world.get(uid).map(|DaemonSet(owner)| owner)).or_else(|| world.get(uid).map(|Job(owner)| owner))
    }

    pub fn changed(change: Change<'_>) -> impl Iterator<Item = &Self> {
        let apps =
            change.records().map(|ReplicaSet(owner)| owner).chain(change.records().map(|StatefulSet(owner)| owner));
        apps.chain(change.records().map(|DaemonSet(owner)| owner)).chain(change.records().map(|Job(owner)| owner))
    }

    /// Whether owners of this kind are cached.
    pub fn is_known(reference: &OwnerRef) -> bool {
        Self::resolve(reference, &Str::new()).is_some()
    }

    /// The owner itself, if it is of a kind that is cached.
    pub fn resolve(reference: &OwnerRef, namespace: &Str) -> Option<ObjectRef> {
        [&REPLICA_SET, &STATEFUL_SET, &DAEMON_SET, &JOB].into_iter().find_map(|kind| reference.resolve(kind, namespace))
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
        Self {
            retired: finished.then_some("has finished").or(wire.spec.suspend.then_some("is suspended")),
            size,
            ..Self::replicated(meta, wire)
        }
    }
}

macro_rules! owner_records {
    ($($name:ident($kind:ident, $new:ident)),*) => {$(
        pub struct $name(Owner);

        impl Record for $name {
            const KIND: &'static Kind = &$kind;
            type Wire = Wire;

            fn new(meta: Meta, wire: Wire) -> Self {
                Self(Owner::$new(meta, wire))
            }

            fn meta(&self) -> &Meta {
                &self.0.meta
            }
        }
    )*};
}

owner_records!(
    ReplicaSet(REPLICA_SET, replicated),
    StatefulSet(STATEFUL_SET, stateful_set),
    DaemonSet(DAEMON_SET, daemon_set),
    Job(JOB, job)
);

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
