//! Fills the caches from objects that come from a file, and not from a watch.

use std::{collections::HashSet, iter::successors};

use serde_json::{Value, json};

use super::{Decoder, Feed, RawObject, Update, World};
use crate::model::{Kind, Str};

pub struct Loader {
    decoders: Vec<Decoder>,
    /// Empty means all.
    namespaces: Vec<Str>,
}

impl Loader {
    /// Every kind starts as synced and empty. Objects outside `namespaces` are left out, as a watch would.
    pub fn new(decoders: impl IntoIterator<Item = Decoder>, namespaces: &[Str]) -> (Self, World) {
        let loader = Self { decoders: Decoder::distinct(decoders), namespaces: namespaces.into() };
        let mut world = World::new(&loader.decoders);
        for feed in loader.kinds().flat_map(|kind| Feed::of(kind, namespaces)) {
            world.apply(Update::listed(&feed, HashSet::new()), &mut |_, _| {});
        }
        (loader, world)
    }

    /// The kinds that are read. One may be repeated.
    pub fn kinds(&self) -> impl Iterator<Item = &'static Kind> {
        self.decoders.iter().map(|decoder| decoder.kind)
    }

    /// The kinds that read this version of this kind. There are two where each watches other names.
    pub fn readers(&self, api_version: &str, name: &str) -> HashSet<&'static Kind> {
        let versions = self.kinds().flat_map(|kind| successors(Some(kind), |kind| kind.older));
        versions.filter(|kind| kind.kind == name && kind.api_version() == api_version).collect()
    }

    /// Reads an object as the API server would have stored it, which is without its null fields.
    pub fn parse(object: &Value) -> serde_json::Result<RawObject> {
        let mut stored = json!({});
        json_patch::merge(&mut stored, object);
        serde_json::from_str(&stored.to_string())
    }

    /// The update that stores an object, unless it is out of scope.
    pub fn put(&self, kind: &'static Kind, object: RawObject) -> Option<Update> {
        let id = object.metadata(kind).id;
        let is_other_name = kind.scope.name().is_some_and(|name| id.name != name);
        let mut feeds = Feed::of(kind, &self.namespaces).into_iter();
        let feed = feeds.find(|feed| !is_other_name && feed.covers(kind, &id.namespace))?;
        Some(object.put(&feed, &self.decoders))
    }
}
