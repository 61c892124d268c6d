//! Turns the JSON of an object into its record, whether it comes from a watch, a list or a file.

use std::sync::Arc;

use batchguard_core::{Kind, Scope, WireMeta};
use serde::{Deserialize, Deserializer, de::Error as _};
use serde_json::{Value, json, value::RawValue};

use crate::{
    catalog,
    controller::Controller,
    store::{Entry, Feed, State, Step, Update, World},
};

/// An object with only its metadata decoded, so that no spec can make a list or a watch fail.
#[derive(Clone, Debug)]
pub struct RawObject {
    pub meta: WireMeta,
    pub json: Box<RawValue>,
}

impl RawObject {
    pub fn from_json(json: Box<RawValue>) -> serde_json::Result<Self> {
        #[derive(Deserialize)]
        struct Head {
            metadata: WireMeta,
        }
        let Head { metadata } = serde_json::from_str(json.get())?;
        Ok(Self { meta: metadata, json })
    }

    /// Reads an object as the API server would have stored it, which is without its null fields.
    pub fn from_value(object: &Value) -> serde_json::Result<Self> {
        let mut stored = json!({});
        json_patch::merge(&mut stored, object);
        Self::from_json(serde_json::value::to_raw_value(&stored)?)
    }

    pub fn removal(self, kind: &'static Kind) -> Entry {
        Entry { meta: self.meta.into_meta(kind, |_| false), record: None }
    }
}

impl<'de> Deserialize<'de> for RawObject {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Self::from_json(Deserialize::deserialize(from)?).map_err(D::Error::custom)
    }
}

pub struct Loader {
    /// The kinds whose records are not trimmed.
    whole: Vec<&'static Kind>,
    pub keeps_annotation: fn(&Kind, &str) -> bool,
}

impl Loader {
    /// A loader and an empty world for these controllers. No kind has been read yet.
    pub fn new(controllers: &[Arc<dyn Controller>]) -> (Self, World) {
        let needs = controllers.iter().flat_map(|controller| controller.needs());
        let whole = needs.filter(|need| need.is_whole).map(|need| need.kind).collect();
        let world = World::new(controllers.iter().flat_map(|controller| controller.summaries()));
        (Self { whole, keeps_annotation: catalog::reads_annotation }, world)
    }

    /// Like [`Self::new`], with every kind read and empty.
    pub fn empty_cluster(controllers: &[Arc<dyn Controller>]) -> (Self, World) {
        let (loader, mut world) = Self::new(controllers);
        for feed in catalog::kinds().flat_map(|kind| Feed::of(kind, &[])) {
            world.apply(Update::new(&feed, Step::State(State::Synced)), &mut |_, _| {});
        }
        (loader, world)
    }

    pub fn entry(&self, kind: &'static Kind, RawObject { meta, json }: RawObject) -> Entry {
        let meta = meta.into_meta(kind, |key| (self.keeps_annotation)(kind, key));
        let record = (catalog::reader(kind).decode)(meta.clone(), json.get(), self.whole.contains(&kind));
        Entry { meta, record: Some(record) }
    }

    /// The kind under which an object from a file is stored, if an adapter knows this version of it.
    pub fn kind_of(api_version: &str, name: &str, meta: &WireMeta) -> Option<&'static Kind> {
        let of_name = catalog::kinds().filter(|kind| kind.kind == name).flat_map(Kind::versions);
        let covering = of_name.filter(|kind| {
            kind.api_version() == api_version
                && kind.fields.is_empty()
                && kind.scope.name().is_none_or(|name| name == meta.name)
                && kind.scope.namespace().is_none_or(|namespace| namespace == meta.namespace)
        });
        covering.min_by_key(|kind| kind.scope == Scope::Namespaced)
    }
}
