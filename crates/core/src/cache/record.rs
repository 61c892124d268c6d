//! Records: the few fields of an object that a planner reads.

use std::{
    any::{Any, TypeId},
    borrow::Cow,
};

use kube::{
    Resource,
    api::{ApiResource, DynamicObject, ObjectMeta},
    core::DynamicResourceScope,
};
use serde::{Deserialize, Deserializer, de::DeserializeOwned, de::Error as _, de::IgnoredAny};
use serde_json::value::RawValue;

use super::{Feed, Update};
use crate::model::{IGNORE, Kind, Meta, Str, Uid, WireMeta};

/// What a record can be looked up by. Pairs start with a namespace.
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
pub trait Record: Any + Send + Sync + Sized {
    const KIND: &'static Kind;
    /// The fields to decode besides `metadata`. All others are skipped unread.
    type Wire: DeserializeOwned;

    fn new(meta: Meta, wire: Self::Wire) -> Self;

    fn meta(&self) -> &Meta;

    fn keys(&self) -> Vec<Key> {
        Vec::new()
    }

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
    fn inherit_any(&mut self, previous: &dyn AnyRecord);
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

    fn inherit_any(&mut self, previous: &dyn AnyRecord) {
        if let Some(previous) = downcast(previous) {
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
    /// Part of a walk over the whole cache, in which every other record gets its turn too.
    pub is_replay: bool,
}

impl<'a> Change<'a> {
    pub(super) fn replayed(record: &'a dyn AnyRecord) -> Self {
        Self { old: None, new: Some(record), is_replay: true }
    }

    /// The old and the new record, where they exist and are of type `R`.
    pub fn records<R: Record>(self) -> impl Iterator<Item = &'a R> {
        [self.old, self.new].into_iter().flatten().filter_map(downcast)
    }

    /// Like [`Self::records`], but empty if an update left `part` and the brake as they were.
    pub fn differing<R: Record, P: PartialEq>(self, part: impl Fn(&'a R) -> P) -> impl Iterator<Item = &'a R> {
        let of = |record: Option<&'a dyn AnyRecord>| {
            record.and_then(downcast).map(|record: &'a R| (part(record), record.meta().is_marked(IGNORE)))
        };
        let differs = of(self.old) != of(self.new);
        self.records().filter(move |_| differs)
    }
}

pub(super) type Decoded = Result<Box<dyn AnyRecord>, serde_json::Error>;

/// How to make one type of record from JSON.
#[derive(Clone, Copy)]
pub struct Decoder {
    pub kind: &'static Kind,
    pub(super) record: TypeId,
    decode: fn(Meta, &str) -> Decoded,
}

impl Decoder {
    /// One for each type of record.
    pub fn distinct(all: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let mut seen = std::collections::HashSet::new();
        all.into_iter().filter(|decoder| seen.insert(decoder.record)).collect()
    }

    pub fn of<R: Record>() -> Self {
        Self {
            kind: R::KIND,
            record: TypeId::of::<R>(),
            decode: |meta, json| Ok(Box::new(R::new(meta, serde_json::from_str(json)?))),
        }
    }
}

/// An object with only its metadata decoded, so that no spec can make a list or a watch fail.
#[derive(Clone, Debug)]
pub struct RawObject {
    /// Holds only the resourceVersion, which is all that kube's watcher reads.
    for_watcher: ObjectMeta,
    meta: WireMeta,
    json: Box<RawValue>,
}

impl RawObject {
    pub(super) fn uid(&self) -> Uid {
        Uid::new(&self.meta.uid)
    }

    /// The update that stores this object as each of the given record types.
    pub fn put(self, feed: &Feed, decoders: &[Decoder]) -> Update {
        let meta = self.meta.into_meta(feed.kind);
        let decoders = decoders.iter().filter(|decoder| decoder.kind == feed.kind);
        let records =
            decoders.map(|decoder| (decoder.record, (decoder.decode)(meta.clone(), self.json.get()))).collect();
        Update::put(feed, meta, records)
    }

    /// The update that removes this object.
    pub fn remove(self, feed: &Feed) -> Update {
        Update::put(feed, self.meta.into_meta(feed.kind), Vec::new())
    }
}

impl<'de> Deserialize<'de> for RawObject {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        struct Head {
            metadata: WireMeta,
        }
        let json = Box::<RawValue>::deserialize(from)?;
        let Head { metadata } = serde_json::from_str(json.get()).map_err(D::Error::custom)?;
        let for_watcher =
            ObjectMeta { resource_version: Some(metadata.resource_version.clone()), ..ObjectMeta::default() };
        Ok(Self { for_watcher, meta: metadata, json })
    }
}

impl Resource for RawObject {
    type DynamicType = ApiResource;
    type Scope = DynamicResourceScope;

    fn kind(of: &ApiResource) -> Cow<'_, str> {
        DynamicObject::kind(of)
    }

    fn group(of: &ApiResource) -> Cow<'_, str> {
        DynamicObject::group(of)
    }

    fn version(of: &ApiResource) -> Cow<'_, str> {
        DynamicObject::version(of)
    }

    fn plural(of: &ApiResource) -> Cow<'_, str> {
        DynamicObject::plural(of)
    }

    fn meta(&self) -> &ObjectMeta {
        &self.for_watcher
    }

    fn meta_mut(&mut self) -> &mut ObjectMeta {
        &mut self.for_watcher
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
