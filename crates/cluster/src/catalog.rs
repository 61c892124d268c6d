//! The adapters. This is the only place that lists them.

use std::sync::LazyLock;

use batchguard_core::{CRON_JOB, DEPLOYMENT, Holding, Kind, ObjectRef, POD, REPLICA_SET};

use crate::{
    adapter::{Adapter, Reader},
    autoscalers::Autoscalers,
    coscheduling::Coscheduling,
    kai::Kai,
    kubernetes::{Kubernetes, Owner, Pod, ancestors},
    kueue::Kueue,
    nebula::Nebula,
    opensandbox::OpenSandbox,
    operators::Operators,
    shape::DEFAULT_SCHEDULER,
    store::{Change, World},
    view::{Ask, Books, Component, Limit, Outline, Work, WorkState},
    volcano::Volcano,
};

static ADAPTERS: [&dyn Adapter; 9] =
    [&Autoscalers, &Coscheduling, &Kai, &Volcano, &OpenSandbox, &Nebula, &Kueue, &Operators, &Kubernetes];

static READERS: LazyLock<Vec<(&str, Reader)>> = LazyLock::new(|| {
    let of = |adapter: &&'static dyn Adapter| {
        adapter.readers().into_iter().map(|it| (adapter.project(), it)).collect::<Vec<_>>()
    };
    // Kubernetes' own kinds come first. They are the most frequent, and win where a name is ambiguous.
    ADAPTERS.iter().rev().flat_map(of).collect()
});

/// Every kind that has a record of its own.
pub fn kinds() -> impl Iterator<Item = &'static Kind> {
    READERS.iter().map(|(_, reader)| reader.kind)
}

pub fn project_of(kind: &Kind) -> Option<&'static str> {
    READERS.iter().find(|(_, reader)| reader.kind == kind).map(|(project, _)| *project)
}

/// Whether objects of kinds that no adapter knows may stand between one of this kind and its pods.
pub fn is_open_ended(kind: &Kind) -> bool {
    kind.group.contains('.') && project_of(kind).is_none_or(|project| project == Operators.project())
}

/// An object of any other kind may own pods, so it is read as an [`Owner`].
pub(crate) fn reader(kind: &'static Kind) -> Reader {
    READERS.iter().map(|(_, reader)| *reader).find(|reader| reader.kind == kind).unwrap_or(Reader::of::<Owner>(kind))
}

pub fn reads_annotation(kind: &Kind, key: &str) -> bool {
    key.starts_with("batchguard.io/") || ADAPTERS.iter().any(|adapter| adapter.reads_annotation(kind, key))
}

pub(crate) fn dumps_annotation(kind: &Kind, key: &str) -> bool {
    key.starts_with("batchguard.io/") || ADAPTERS.iter().any(|adapter| adapter.dumps_annotation(kind, key))
}

/// Kubernetes' own adapter also reads the kinds that no adapter knows.
pub(crate) fn adapter_of(kind: &Kind) -> &'static dyn Adapter {
    let project = project_of(kind);
    ADAPTERS.into_iter().find(|adapter| Some(adapter.project()) == project).unwrap_or(&Kubernetes)
}

/// What all adapters say of an object.
pub fn outline(object: &ObjectRef, world: &World) -> Outline {
    ADAPTERS.iter().filter_map(|adapter| adapter.outline(object, world)).fold(Outline::default(), Outline::and)
}

pub fn work(object: &ObjectRef, world: &World) -> Option<Work> {
    ADAPTERS.iter().find_map(|adapter| adapter.work(object, world))
}

pub fn limit(object: &ObjectRef, world: &World) -> Option<Limit> {
    ADAPTERS.iter().find_map(|adapter| adapter.limit(object, world))
}

/// What an object waits to have admitted or placed.
pub fn asks(object: &ObjectRef, world: &World) -> Vec<Ask> {
    let own = ADAPTERS.iter().find_map(|adapter| adapter.asks(object, world));
    own.unwrap_or_else(|| {
        let for_missing_pods = || world.get::<Owner>(&object.uid)?.ask_for_missing_pods(world);
        Vec::from_iter(if has_made_nothing(object, world) { ask_as_written(object, world) } else { for_missing_pods() })
    })
}

/// Whether a job is due to start, and has yet to make anything that could ask for it.
fn has_made_nothing(object: &ObjectRef, world: &World) -> bool {
    let is_queued = world
        .get::<Owner>(&object.uid)
        .is_some_and(|owner| owner.work.state == WorkState::Suspended && owner.awaits_workload(world));
    (is_queued || work(object, world).is_some_and(|work| work.state == WorkState::Active))
        && *object.kind != CRON_JOB
        && world.has_read_in(&POD, &object.namespace)
        && Pod::of(object, world).next().is_none()
        && Owner::below(object, world).next().is_none()
        && reservations(object, world).is_empty()
        && outline(object, world).pods.is_empty()
        // What stands between such a job and its pods may not have been read.
        && (*object.kind != DEPLOYMENT || world.has_read_for(&REPLICA_SET, &object.namespace))
}

pub fn ask_as_written(object: &ObjectRef, world: &World) -> Option<Ask> {
    let (mut ask, job) =
        (ADAPTERS.iter().find_map(|it| it.ask_as_written(object, world))?, world.meta(object.kind, &object.uid)?);
    ADAPTERS.iter().for_each(|adapter| adapter.claim(&mut ask, job, world));
    Some(ask)
}

/// See [`Adapter::books`].
pub fn books(world: &World, with_usage: bool) -> Vec<Box<dyn Books + '_>> {
    ADAPTERS.iter().filter_map(|adapter| adapter.books(world, with_usage)).collect()
}

pub fn queue_kinds() -> impl Iterator<Item = &'static Kind> {
    ADAPTERS.iter().flat_map(|adapter| adapter.queue_kinds())
}

/// See [`Adapter::reservations`].
pub fn reservations(object: &ObjectRef, world: &World) -> Vec<ObjectRef> {
    ADAPTERS.iter().flat_map(|adapter| adapter.reservations(object, world)).collect()
}

/// That of a pod's reservation, or else its own.
pub fn priority(pod: &Pod, world: &World) -> i32 {
    let objects = ancestors(&pod.meta, world).flat_map(|meta| reservations(&meta.id, world));
    let mut priorities = objects.filter_map(|it| ADAPTERS.iter().find_map(|adapter| adapter.priority(&it, world)));
    priorities.next().or(pod.shape.priority).unwrap_or(0)
}

/// See [`Adapter::holding`].
pub fn holding(reservation: &ObjectRef, world: &World) -> Option<Holding> {
    ADAPTERS.iter().find_map(|adapter| adapter.holding(reservation, world))
}

/// See [`Adapter::waiting`].
pub fn waiting(world: &World) -> Vec<ObjectRef> {
    ADAPTERS.iter().flat_map(|adapter| adapter.waiting(world)).collect()
}

/// Whether a change can alter what could run on the emptied cluster.
pub fn alters_limits(change: Change<'_>) -> bool {
    ADAPTERS.iter().any(|adapter| adapter.alters_limits(change))
}

pub fn components() -> &'static [Component] {
    static ALL: LazyLock<Vec<Component>> = LazyLock::new(|| ADAPTERS.iter().flat_map(|it| it.components()).collect());
    &ALL
}

pub fn knows_scheduler(name: &str) -> bool {
    name == DEFAULT_SCHEDULER || components().iter().any(|it| it.scheduler == Some(name))
}

/// The component that acts on a kind. Two versions of one kind can have different operators.
pub fn component_for(kind: &Kind) -> Option<&'static Component> {
    components().iter().filter(|it| it.kind == kind).min_by_key(|it| it.kind.version != kind.version)
}

pub fn is_of_use_to_a_verdict(kind: &Kind) -> bool {
    static OTHERS: LazyLock<Vec<&Kind>> =
        LazyLock::new(|| ADAPTERS.iter().flat_map(|it| it.kinds_outside_verdicts()).collect());
    !OTHERS.contains(&kind)
}
