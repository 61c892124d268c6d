//! The adapters. This is the only place that lists them.

use std::sync::LazyLock;

use batchguard_core::{Kind, ObjectRef};

use crate::{
    adapter::{Adapter, Reader},
    kubernetes::{Kubernetes, Owner},
    kueue::Kueue,
    nebula::Nebula,
    opensandbox::OpenSandbox,
    operators::Operators,
    store::World,
    view::{Limit, Outline, Work},
    volcano::Volcano,
};

static ADAPTERS: [&dyn Adapter; 6] = [&Volcano, &OpenSandbox, &Nebula, &Kueue, &Operators, &Kubernetes];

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
