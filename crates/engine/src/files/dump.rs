//! A cluster's objects, read from the output of `kubectl get`.

use std::{
    collections::{HashMap, HashSet},
    path::PathBuf,
    sync::Arc,
};

use anyhow::{Result, bail, ensure};
use batchguard_cluster::{Controller, Feed, Loader, RawObject, State, Step, Update, World, catalog, prepare_now};
use batchguard_core::{
    Kind, LONGEST_NAME, Meta, NAMESPACE, Scope, Str, Timestamp, WireMeta, excerpt, printable, some_of,
};
use kube::{api::ApiResource, core::GroupVersionKind};
use serde_json::Value;

use super::{
    manifests::{self, Manifest},
    time,
};

pub struct Dump {
    pub world: World,
    /// The newest time that its objects have recorded.
    pub newest: Option<Timestamp>,
    /// Each namespace that it has, or has an object in.
    pub namespaces: HashSet<Str>,
}

/// A dump, while its files are read.
struct Reading<'a> {
    dump: Dump,
    loader: Loader,
    controllers: &'a [Arc<dyn Controller>],
    /// The namespaces to keep. Empty means all.
    only: &'a [Str],
    /// By API group and kind: whether the dump has the whole list. A kind that is not here was not read.
    is_whole: HashMap<(String, String), bool>,
    other_kinds: HashMap<(String, String), &'static Kind>,
    objects: usize,
}

/// A kind that no adapter knows. One-shot commands make few, so they are never freed.
pub fn leak_kind(api_version: &str, kind: &str, plural: Option<&str>, scope: Scope) -> &'static Kind {
    let (group, version) = api_version.split_once('/').unwrap_or(("", api_version));
    let guess = || ApiResource::from_gvk(&GroupVersionKind::gvk(group, version, kind)).plural;
    let plural = plural.map_or_else(guess, String::from);
    let [group, version, kind, plural] =
        [group, version, kind, &plural].map(|text| &*excerpt(text, LONGEST_NAME).leak());
    Box::leak(Box::new(Kind { scope, ..Kind::new(group, version, kind, plural) }))
}

fn group_and_kind(api_version: &str, kind: &str) -> (String, String) {
    (api_version.split_once('/').map_or("", |(group, _)| group).into(), kind.into())
}

/// An empty list shows that its kind was read. One with a continue token is only a page.
fn note_list(api_version: &str, kind: &str, list: &Value, is_whole: &mut HashMap<(String, String), bool>) {
    let is_page = list.pointer("/metadata/continue").and_then(Value::as_str).is_some_and(|token| !token.is_empty());
    let items = list.get("items").and_then(Value::as_array).into_iter().flatten().filter(|_| is_page);
    let of_items = items.filter_map(|item| item.get("apiVersion")?.as_str().zip(item.get("kind")?.as_str()));
    for (api_version, kind) in of_items.chain([(api_version, kind)]) {
        *is_whole.entry(group_and_kind(api_version, kind)).or_insert(true) &= !is_page;
    }
}

impl Dump {
    /// Any object that cannot be read is an error, since findings would rest on its absence.
    pub fn read(paths: &[PathBuf], controllers: &[Arc<dyn Controller>], only: &[Str]) -> Result<Self> {
        let (loader, world) = Loader::new(controllers);
        let dump = Self { world, newest: None, namespaces: HashSet::new() };
        let (is_whole, other_kinds) = Default::default();
        let mut reading = Reading { dump, loader, controllers, only, is_whole, other_kinds, objects: 0 };
        let (mut first_error, mut errors) = (None, 0);
        for path in paths {
            manifests::read(path, &mut |place, manifest| {
                if let Err(why) = manifest.and_then(|manifest| reading.add(manifest)) {
                    first_error.get_or_insert_with(|| format!("{place}: {why}"));
                    errors += 1;
                }
            });
        }
        if let Some(first) = first_error {
            bail!(
                "{}{}",
                printable(&first),
                if errors > 1 { format!(" (and {} more)", errors - 1) } else { String::new() }
            );
        }
        ensure!(reading.objects > 0, "there is no object in {}", some_of(paths.iter().map(|it| it.display())));
        Ok(reading.finish())
    }
}

impl Reading<'_> {
    fn add(&mut self, Manifest { api_version, kind, object, is_list }: Manifest<'_>) -> Result<(), String> {
        if is_list {
            note_list(api_version, kind, object, &mut self.is_whole);
            return Ok(());
        }
        self.is_whole.entry(group_and_kind(api_version, kind)).or_insert(true);
        (self.objects, self.dump.newest) = (self.objects + 1, self.dump.newest.max(time::last_observed(object)));
        let has = |pointer| object.pointer(pointer).and_then(Value::as_str).is_some_and(|text| !text.is_empty());
        if !has("/metadata/uid") || !has("/metadata/name") {
            let kind = excerpt(kind, 63);
            return Err(format!(
                "this {kind} has no metadata.uid or name, so it is not the output of kubectl get -o yaml or -o json"
            ));
        }
        let object = RawObject::from_value(object).map_err(|error| format!("its metadata is invalid: {error}"))?;
        let kind = self.kind_of(api_version, kind, &object.meta)?;
        let entry = self.loader.entry(kind, object);
        let (Meta { id, version, .. }, world) = (&entry.meta, &mut self.dump.world);
        let home = if *kind == NAMESPACE { &id.name } else { &id.namespace };
        self.dump.namespaces.extend((!home.is_empty()).then(|| home.clone()));
        // Where files overlap, the later version of an object counts, whichever file comes last.
        let is_outdated = world.meta_named(kind, &id.namespace, &id.name).is_some_and(|known| known.version > *version);
        if !is_outdated && Feed::of(kind, self.only).iter().any(|feed| feed.covers(kind, &id.namespace)) {
            world.put(entry, None, &mut |_, change| prepare_now(self.controllers, change));
        }
        Ok(())
    }

    fn kind_of(&mut self, api_version: &str, name: &str, meta: &WireMeta) -> Result<&'static Kind, String> {
        if let Some(kind) = Loader::kind_of(api_version, name, meta) {
            return Ok(kind);
        }
        let key = group_and_kind(api_version, name);
        if let Some(kind) = catalog::kinds().find(|kind| (kind.group, kind.kind) == (&key.0, &key.1)) {
            if !catalog::is_open_ended(kind) {
                return Err(format!("{} is not a version of {name} that is read", excerpt(api_version, LONGEST_NAME)));
            }
            self.is_whole.insert(key, false);
            return Ok(kind);
        }
        let scope = if meta.namespace.is_empty() { Scope::Cluster } else { Scope::Namespaced };
        Ok(self.other_kinds.entry(key).or_insert_with(|| leak_kind(api_version, name, None, scope)))
    }

    fn finish(mut self) -> Dump {
        for kind in catalog::kinds().chain(self.other_kinds.into_values()) {
            let state = match self.is_whole.get(&(kind.group.into(), kind.kind.into())) {
                Some(true) => State::Synced,
                Some(false) => State::Partial,
                None => State::NotInDump,
            };
            for feed in Feed::of(kind, self.only) {
                self.dump.world.apply(Update::new(&feed, Step::State(state.clone())), &mut |_, _| {});
            }
        }
        if !self.dump.world.has_read(&NAMESPACE) {
            self.dump.world.limit_to(self.dump.namespaces.clone());
        }
        self.dump
    }
}
