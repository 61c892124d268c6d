//! A cluster's objects, read from the output of `kubectl get`.

mod time;

use std::{
    collections::{HashMap, HashSet},
    path::PathBuf,
    sync::Arc,
};

use anyhow::{Result, bail, ensure};
use batchguard_core::{
    Controller, Kind, Str, Timestamp,
    cache::{Loader, RawObject, State},
    model::{LONGEST_NAME, Scope, kinds::NAMESPACE},
    plan::Role,
    run::Survey,
    text::{excerpt, printable, some_of},
};
use kube::{api::ApiResource, core::GroupVersionKind};
use serde_json::Value;

use super::manifests::{self, Manifest};
use crate::settings::Settings;

pub struct Dump {
    /// Each with a kind that is made from what it says of itself.
    pub objects: Vec<(&'static Kind, RawObject)>,
    pub now: Timestamp,
    /// By API group and kind: whether the dump has the whole list. A kind that is not here was not read.
    is_whole: HashMap<(String, String), bool>,
}

/// A kind that no controller declares. One-shot commands make few, so they are never freed.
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
    pub fn read(paths: &[PathBuf], now: Option<Timestamp>) -> Result<Self> {
        let (mut objects, mut kinds, mut errors) = (Vec::new(), HashMap::new(), Vec::new());
        let (mut is_whole, mut newest) = (HashMap::new(), None);
        let mut add = |Manifest { api_version, kind, object, is_list }: Manifest<'_>| {
            if is_list {
                note_list(api_version, kind, object, &mut is_whole);
                return Ok(());
            }
            is_whole.entry(group_and_kind(api_version, kind)).or_insert(true);
            newest = newest.max(time::last_observed(object));
            let has = |pointer| object.pointer(pointer).and_then(Value::as_str).is_some_and(|text| !text.is_empty());
            if !has("/metadata/uid") || !has("/metadata/name") {
                return Err(format!(
                    "this {} has no metadata.uid or name, so it is not the output of kubectl get -o yaml or -o json",
                    excerpt(kind, 63)
                ));
            }
            let scope = if has("/metadata/namespace") { Scope::Namespaced } else { Scope::Cluster };
            let kind = kinds
                .entry((api_version.to_owned(), kind.to_owned()))
                .or_insert_with(|| leak_kind(api_version, kind, None, scope));
            objects.push((*kind, Loader::parse(object).map_err(|error| format!("its metadata is invalid: {error}"))?));
            Ok(())
        };
        for path in paths {
            manifests::read(path, &mut |place, manifest| {
                errors.extend(manifest.and_then(&mut add).err().map(|why| format!("{place}: {why}")));
            });
        }
        if let Some(first) = errors.first() {
            let more = if errors.len() > 1 { format!(" (and {} more)", errors.len() - 1) } else { String::new() };
            bail!("{}{more}", printable(first));
        }
        let files = || some_of(paths.iter().map(|it| it.display()));
        ensure!(!objects.is_empty(), "there is no object in {}", files());
        let Some(now) = now.or(newest) else { bail!("no object in {} has a time; give one with --now", files()) };
        // Where files overlap, the later version of an object counts, whichever file comes last.
        objects.sort_by_cached_key(|(kind, object)| object.metadata(kind).version);
        Ok(Self { objects, now, is_whole })
    }

    pub fn has_namespace(&self, name: &str) -> bool {
        let mut all = self.objects.iter().map(|(kind, object)| object.metadata(kind).id);
        all.any(|id| id.namespace == name || (*id.kind == NAMESPACE && id.name == name))
    }

    /// How much of a kind the dump has.
    pub fn state(&self, kind: &Kind) -> State {
        match self.is_whole.get(&(kind.group.into(), kind.kind.into())) {
            Some(true) => State::Synced,
            Some(false) => State::Partial,
            None => State::NotInDump,
        }
    }

    pub fn survey(&self, settings: &Settings, controllers: Vec<Arc<dyn Controller>>) -> Result<Survey> {
        let needs: Vec<_> = controllers.iter().flat_map(|controller| controller.all_needs()).collect();
        let namespaces: Vec<Str> = settings.watch_options().namespaces;
        let (loader, mut world) = Loader::new(needs.iter().map(|need| need.decoder), &namespaces);
        loader.kinds().for_each(|kind| world.set_state(kind, &self.state(kind)));
        if self.state(&NAMESPACE) != State::Synced {
            let homes = self.objects.iter().map(|(kind, object)| object.metadata(kind).id.namespace);
            world.limit_to(homes.filter(|name| !name.is_empty()).collect::<HashSet<_>>());
        }
        let mut survey = Survey::without_cluster(world, controllers, settings.settle_time, self.now);
        for (given, object) in &self.objects {
            let known = loader.readers(&given.api_version(), given.kind);
            let is_of_its_kind = |kind: &Kind| (kind.group, kind.kind) == (given.group, given.kind);
            for need in needs.iter().filter(|need| known.is_empty() && is_of_its_kind(need.decoder.kind)) {
                let version = given.api_version();
                ensure!(need.role == Role::Occasional, "{version} is not a version of {} that is read", given.kind);
                survey.world.set_state(need.decoder.kind, &State::Partial);
            }
            let updates = known.into_iter().filter_map(|kind| loader.put(kind, object.clone()));
            updates.for_each(|update| survey.apply(update));
        }
        Ok(survey)
    }
}
