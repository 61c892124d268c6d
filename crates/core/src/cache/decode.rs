//! Turns the JSON of a watch event into records.

use std::{any::TypeId, collections::HashSet};

use serde::{Deserialize, Deserializer, de::Error as _};
use serde_json::value::RawValue;

use super::{
    index::AnyIndex,
    record::Record,
    summary::Summary,
    update::{Decoded, Feed, Update},
};
use crate::model::{Kind, Meta, Uid, WireMeta};

/// How to make one type of record from JSON.
#[derive(Clone, Copy)]
pub struct Decoder {
    pub kind: &'static Kind,
    pub(super) record: TypeId,
    decode: fn(Meta, &str) -> Decoded,
    only_with_field: Option<&'static str>,
    /// Prefixes of further annotations to keep.
    pub(crate) annotations: &'static [&'static str],
    pub(crate) indexes: &'static [&'static dyn AnyIndex],
    pub(crate) summary: Option<fn() -> Box<dyn Summary>>,
}

impl Decoder {
    /// One for each type of record, and any other that asks for annotations, indexes or a summary.
    pub fn distinct(all: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let mut seen = HashSet::new();
        let asks_for_more = |decoder: &Self| {
            !decoder.annotations.is_empty() || !decoder.indexes.is_empty() || decoder.summary.is_some()
        };
        all.into_iter()
            .filter(|decoder| seen.insert((decoder.record, decoder.kind)) || asks_for_more(decoder))
            .collect()
    }

    pub fn of<R: Record>() -> Self {
        Self {
            kind: R::KIND,
            record: TypeId::of::<R>(),
            decode: |meta, json| Ok(Box::new(R::new(meta, serde_json::from_str(json)?))),
            only_with_field: R::ONLY_WITH_FIELD,
            annotations: &[],
            indexes: &[],
            summary: None,
        }
    }
}

/// An object with only its metadata decoded, so that no spec can make a list or a watch fail.
#[derive(Clone, Debug)]
pub struct RawObject {
    meta: WireMeta,
    json: Box<RawValue>,
}

impl RawObject {
    pub(crate) fn from_json(json: Box<RawValue>) -> serde_json::Result<Self> {
        #[derive(Deserialize)]
        struct Head {
            metadata: WireMeta,
        }
        let Head { metadata } = serde_json::from_str(json.get())?;
        Ok(Self { meta: metadata, json })
    }

    pub(super) fn version(&self) -> &str {
        &self.meta.resource_version
    }

    /// The bytes of its JSON.
    pub(super) fn size(&self) -> usize {
        self.json.get().len()
    }

    pub(super) fn uid(&self) -> Uid {
        Uid::new(&self.meta.uid)
    }

    pub fn metadata(&self, kind: &'static Kind) -> Meta {
        self.meta.clone().into_meta(kind, |_| false)
    }

    pub fn json(&self) -> &str {
        self.json.get()
    }

    /// The update that stores this object as each of the given record types.
    pub fn put(self, feed: &Feed, decoders: &[Decoder]) -> Update {
        let of_kind = || decoders.iter().filter(|decoder| decoder.kind == feed.kind);
        let requested = |key: &str| of_kind().flat_map(|decoder| decoder.annotations).any(|kept| key.starts_with(kept));
        let meta = self.meta.into_meta(feed.kind, requested);
        let mut records: Vec<(TypeId, Decoded)> = Vec::new();
        let has_field =
            |name: &str| memchr::memmem::find(self.json.get().as_bytes(), format!("\"{name}\"").as_bytes()).is_some();
        for decoder in of_kind().filter(|decoder| decoder.only_with_field.is_none_or(has_field)) {
            if records.iter().all(|(record, _)| *record != decoder.record) {
                records.push((decoder.record, (decoder.decode)(meta.clone(), self.json.get())));
            }
        }
        Update::put(feed, meta, records)
    }

    /// The update that removes this object.
    pub fn remove(self, feed: &Feed) -> Update {
        Update::put(feed, self.meta.into_meta(feed.kind, |_| false), Vec::new())
    }
}

impl<'de> Deserialize<'de> for RawObject {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Self::from_json(Deserialize::deserialize(from)?).map_err(D::Error::custom)
    }
}
