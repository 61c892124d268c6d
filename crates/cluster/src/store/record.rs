//! Records: the few fields of an object that something reads.

use std::any::Any;

use batchguard_core::{IGNORE, Meta, Str, Timestamp};
use serde::{Deserialize, de::IgnoredAny};

/// The one record of a kind. Implement it with `record!`.
pub trait Record: Any + Send + Sync + Sized {
    fn decode(meta: Meta, json: &str) -> serde_json::Result<Self>;

    fn meta(&self) -> &Meta;

    /// Hears of the previous version of the same object, and of when a watch delivered this one.
    fn follow(&mut self, _previous: Option<&Self>, _received: Option<Timestamp>) {}

    /// Drops what is large, and of use only to a controller that asks for [`crate::Need::whole`].
    fn trim(&mut self) {}
}

/// Implements [`Record`] for a struct that has a field `meta`, and a function `new` that takes it and the other
/// fields of the object. Whatever that function's type does not name is skipped unread.
macro_rules! record {
    ($name:ident $(, $($method:item)+)?) => {
        impl $crate::store::Record for $name {
            fn decode(meta: batchguard_core::Meta, json: &str) -> serde_json::Result<Self> {
                Ok(Self::new(meta, serde_json::from_str(json)?))
            }

            fn meta(&self) -> &batchguard_core::Meta {
                &self.meta
            }

            $($($method)+)?
        }
    };
}
pub(crate) use record;

/// The usual fields besides `metadata`. A half that is left as `IgnoredAny` is skipped unread.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Body<Spec, Status = IgnoredAny> {
    pub spec: Spec,
    pub status: Status,
}

/// A namespace and a value. The namespace is empty for a value that is not namespaced.
pub type IndexKey = (Str, Str);

/// A way to look records up: the keys under which each is filed. Declare it as a `static`. It is built at the
/// first [`crate::World::lookup`], so one that nobody uses costs no memory.
pub struct Index<R>(pub fn(&R) -> Vec<IndexKey>);

/// A [`Record`] of any type.
pub trait AnyRecord: Any + Send + Sync {
    fn any_meta(&self) -> &Meta;
}

impl<R: Record> AnyRecord for R {
    fn any_meta(&self) -> &Meta {
        self.meta()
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

    pub fn is_creation(self) -> bool {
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

    /// The metadata of the old and the new record, whatever their type.
    pub fn metas(self) -> impl Iterator<Item = &'a Meta> {
        [self.old, self.new].into_iter().flatten().map(AnyRecord::any_meta)
    }

    /// The old and the new record, where they exist and are of type `R`.
    pub fn records<R: Record>(self) -> impl Iterator<Item = &'a R> {
        [self.old, self.new].into_iter().flatten().filter_map(downcast)
    }

    /// Whether a record of type `R` came or went, or `part` of it changed.
    pub fn alters<R: Record, P: PartialEq>(self, part: impl Fn(&'a R) -> P) -> bool {
        self.differing(part).next().is_some()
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
