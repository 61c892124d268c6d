//! A cluster's objects, read from the output of `kubectl get`.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    path::PathBuf,
    sync::Arc,
    time::Duration,
};

use anyhow::{Result, bail, ensure};
use batchguard_core::{
    Controller, Kind, Str, Timestamp,
    cache::{Loader, RawObject},
    model::{LONGEST_NAME, Scope, kinds::NAMESPACE},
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
    /// The latest creation of any object. The dump was made no earlier.
    pub newest: Timestamp,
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

impl Dump {
    /// Any object that cannot be read is an error, since findings would rest on its absence.
    pub fn read(paths: &[PathBuf], now: Timestamp) -> Result<Self> {
        let (mut objects, mut kinds, mut errors) = (Vec::new(), HashMap::new(), Vec::new());
        let mut add = |Manifest { api_version, kind, object }: Manifest<'_>| {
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
        let newest = objects.iter().map(|(kind, object)| object.metadata(kind).created()).max();
        let Some(newest) = newest else {
            bail!("there is no object in {}", some_of(paths.iter().map(|it| it.display())))
        };
        // Where files overlap, the later version of an object counts, whichever file comes last.
        objects.sort_by_cached_key(|(kind, object)| object.metadata(kind).version);
        Ok(Self { objects, now, newest })
    }

    pub fn has_namespace(&self, name: &str) -> bool {
        let mut all = self.objects.iter().map(|(kind, object)| object.metadata(kind).id);
        all.any(|id| id.namespace == name || (*id.kind == NAMESPACE && id.name == name))
    }

    /// Also returns the kinds that the controllers read, and of which the dump has no object.
    pub fn survey(
        &self,
        settings: &Settings,
        controllers: Vec<Arc<dyn Controller>>,
    ) -> Result<(Survey, BTreeSet<String>)> {
        let decoders = controllers.iter().flat_map(|controller| controller.all_needs()).map(|need| need.decoder);
        let namespaces: Vec<Str> = settings.watch_options().namespaces;
        let (loader, world) = Loader::new(decoders, &namespaces);
        let mut absent: BTreeMap<_, _> = loader.kinds().map(|kind| ((kind.group, kind.kind), kind)).collect();
        let mut survey = Survey::without_cluster(world, controllers, settings.settle_time, self.now);
        for (given, object) in &self.objects {
            absent.remove(&(given.group, given.kind));
            let known = loader.readers(&given.api_version(), given.kind);
            let is_read = loader.kinds().any(|it| (it.group, it.kind) == (given.group, given.kind));
            ensure!(
                !known.is_empty() || !is_read,
                "{} is not a version of {} that is read",
                given.api_version(),
                given.kind
            );
            known
                .into_iter()
                .filter_map(|kind| loader.put(kind, object.clone()))
                .for_each(|update| survey.apply(update));
        }
        Ok((survey, absent.values().map(|kind| super::report::short_name(kind)).collect()))
    }

    /// Whether work that had only just begun when the dump was made may look stalled at [`Self::now`].
    pub fn may_be_old(&self, stall_time: Duration) -> bool {
        batchguard_core::model::time::between(self.newest, self.now) > stall_time
    }
}
