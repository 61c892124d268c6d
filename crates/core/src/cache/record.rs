//! Records: the few fields of an object that a planner reads.

use std::any::Any;

use jiff::Timestamp;
use serde::{
    Deserialize,
    de::{DeserializeOwned, IgnoredAny},
};

use crate::model::{IGNORE, Kind, Meta, Str, Uid};

/// The built-in ways to look a record up. Pairs start with a namespace. For any other, add an [`super::Index`].
#[derive(Clone, Debug)]
pub enum Key {
    /// Its own name. Every record has this key.
    Name(Str, Str),
    /// Its controller.
    Owner(Str, Uid),
    /// The Node that it is bound to, by name.
    Node(Str),
    /// A hostname label that it has or is assigned to.
    Host(Str),
    /// The PodGroup that it names.
    Group(Str, Str),
    /// The Workload that it names, or that pods know it as.
    Workload(Str, Str),
    /// A pod that it names.
    Pod(Str, Str),
    /// A PersistentVolumeClaim that it names.
    Volume(Str, Str),
}

/// A slim view of one kind. Several record types may share a kind, and with it one watch.
///
/// ```
/// use batchguard_core::{Body, Kind, Meta, Need, Record, World};
/// use serde_json::json;
///
/// static DEPLOYMENT: Kind = Kind::new("apps", "v1", "Deployment", "deployments");
///
/// struct Deployment {
///     meta: Meta,
///     paused: bool,
/// }
///
/// #[derive(Default, serde::Deserialize)]
/// #[serde(default)]
/// struct Spec {
///     paused: bool,
/// }
///
/// impl Record for Deployment {
///     const KIND: &'static Kind = &DEPLOYMENT;
///     type Wire = Body<Spec>;
///
///     fn new(meta: Meta, Body { spec, .. }: Self::Wire) -> Self {
///         Self { meta, paused: spec.paused }
///     }
///
///     fn meta(&self) -> &Meta {
///         &self.meta
///     }
/// }
///
/// let web = json!({"metadata": {"name": "web", "uid": "1"}, "spec": {"paused": true, "replicas": 3}});
/// let world = World::from_objects::<Deployment>(&[Need::primary::<Deployment>().decoder], &[web])?;
/// assert!(world.all::<Deployment>().all(|deployment| deployment.paused));
/// # Ok::<(), serde_json::Error>(())
/// ```
pub trait Record: Any + Send + Sync + Sized {
    /// One type can also serve other kinds. See [`crate::Need::of_kind`].
    const KIND: &'static Kind;
    /// If set, only an object with a field of this name, at any depth, gets a record. All others then cost
    /// neither memory nor decoding.
    const ONLY_WITH_FIELD: Option<&'static str> = None;
    /// The fields to decode besides `metadata`. All others are skipped unread.
    type Wire: DeserializeOwned;

    fn new(meta: Meta, wire: Self::Wire) -> Self;

    fn meta(&self) -> &Meta;

    /// Its built-in keys, besides its name.
    fn keys(&self) -> Vec<Key> {
        Vec::new()
    }

    /// Hears when a watch delivered this version.
    fn received(&mut self, _at: Timestamp) {}

    /// Takes over costly results from the previous version of the same object.
    fn inherit(&mut self, _previous: &Self) {}
}

/// The usual [`Record::Wire`]. A half that is left as `IgnoredAny` is skipped unread.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Body<Spec, Status = IgnoredAny> {
    pub spec: Spec,
    pub status: Status,
}

/// A [`Record`] of any type.
pub trait AnyRecord: Any + Send + Sync {
    fn any_meta(&self) -> &Meta;
    fn all_keys(&self) -> Vec<Key>;
    fn inherit_any(&mut self, previous: Option<&dyn AnyRecord>, received: Option<Timestamp>);
}

impl<R: Record> AnyRecord for R {
    fn any_meta(&self) -> &Meta {
        self.meta()
    }

    fn all_keys(&self) -> Vec<Key> {
        let id = &self.meta().id;
        let mut keys = self.keys();
        keys.push(Key::Name(id.namespace.clone(), id.name.clone()));
        keys
    }

    fn inherit_any(&mut self, previous: Option<&dyn AnyRecord>, received: Option<Timestamp>) {
        received.into_iter().for_each(|at| self.received(at));
        if let Some(previous) = previous.and_then(downcast) {
            self.inherit(previous);
        }
    }
}

pub(super) fn downcast<R: Record>(record: &dyn AnyRecord) -> Option<&R> {
    (record as &dyn Any).downcast_ref()
}

/// One record before and after a watch event.
#[derive(Clone, Copy)]
pub struct Change<'a> {
    pub(super) old: Option<&'a dyn AnyRecord>,
    pub(super) new: Option<&'a dyn AnyRecord>,
    /// True when the whole cache is being replayed. Every other record is then replayed too, so a
    /// wake rule need not look up the records that this one affects.
    pub is_replay: bool,
}

impl<'a> Change<'a> {
    pub(super) fn replayed(record: &'a dyn AnyRecord) -> Self {
        Self { old: None, new: Some(record), is_replay: true }
    }

    pub(crate) fn is_creation(self) -> bool {
        self.old.is_none()
    }

    /// The record as it was, unless it is new or not of type `R`.
    pub fn before<R: Record>(self) -> Option<&'a R> {
        downcast(self.old?)
    }

    /// The record as it is now, unless it is gone or not of type `R`.
    pub fn after<R: Record>(self) -> Option<&'a R> {
        downcast(self.new?)
    }

    /// The old and the new record, where they exist and are of type `R`.
    pub fn records<R: Record>(self) -> impl Iterator<Item = &'a R> {
        [self.old, self.new].into_iter().flatten().filter_map(downcast)
    }

    /// Like [`Self::records`], but empty if an update changed neither `part` nor `batchguard.io/ignore`.
    pub fn differing<R: Record, P: PartialEq>(self, part: impl Fn(&'a R) -> P) -> impl Iterator<Item = &'a R> {
        let of = |record: Option<&'a dyn AnyRecord>| {
            record.and_then(downcast).map(|record: &'a R| (part(record), record.meta().is_marked(IGNORE)))
        };
        let differs = of(self.old) != of(self.new);
        self.records().filter(move |_| differs)
    }
}

/// Defines a record that holds only an object's metadata.
#[macro_export]
macro_rules! metadata_record {
    ($(#[$doc:meta])* $name:ident, $kind:expr) => {
        $(#[$doc])*
        pub struct $name(pub $crate::Meta);

        impl $crate::Record for $name {
            const KIND: &'static $crate::Kind = &$kind;
            type Wire = serde::de::IgnoredAny;

            fn new(meta: $crate::Meta, _: Self::Wire) -> Self {
                Self(meta)
            }

            fn meta(&self) -> &$crate::Meta {
                &self.0
            }
        }
    };
}
