//! From the name that a user gives a kind, to that kind.

use std::{collections::BTreeSet, sync::Arc};

use anyhow::{Context, Result, bail};
use batchguard_core::{
    Controller, Kind,
    api::Api,
    model::{Scope, could_be_name},
    text::excerpt,
};
use futures::{StreamExt, stream};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{APIGroupList, APIResourceList};

use crate::{
    command::{
        dump::{Dump, leak_kind},
        report::short_name,
        source::Source,
    },
    text::nearest,
};

/// kubectl's short names for the kinds that no controller reads. A dump has no discovery to give them.
const SHORT_NAMES: [(&str, &str); 6] = [
    ("Deployment", "deploy"),
    ("StatefulSet", "sts"),
    ("DaemonSet", "ds"),
    ("CronJob", "cj"),
    ("ReplicationController", "rc"),
    ("Namespace", "ns"),
];

struct Entry {
    kind: &'static Kind,
    short_names: Vec<String>,
}

impl Entry {
    fn new(kind: &'static Kind, served_names: Vec<String>) -> Self {
        let built_in = SHORT_NAMES.iter().filter(|(name, _)| *name == kind.kind).map(|(_, short)| short);
        let known = kind.short_names.iter().chain(built_in).map(|name| (*name).into());
        Self { kind, short_names: served_names.into_iter().chain(known).collect() }
    }

    /// Its own names, which kubectl prefers to any short name.
    fn full_names(&self) -> [String; 2] {
        [self.kind.kind.to_lowercase(), self.kind.plural.into()]
    }

    /// `job`, `jobs.batch` and `jobs.v1.batch` are the same.
    fn has(&self, names: &[String], given: &str) -> bool {
        let Kind { group, version, .. } = self.kind;
        let (name, rest) = given.split_once('.').unwrap_or((given, ""));
        names.iter().any(|own| own == name) && ["", group, &format!("{version}.{group}")].contains(&rest)
    }
}

fn matching<'a>(entries: &'a [Entry], given: &'a str) -> impl Iterator<Item = &'static Kind> + 'a {
    let full = entries.iter().filter(move |entry| entry.has(&entry.full_names(), given));
    full.chain(entries.iter().filter(move |entry| entry.has(&entry.short_names, given))).map(|entry| entry.kind)
}

/// Where a name is ambiguous, the kinds that the controllers read come first, and then kubectl's order decides.
pub async fn resolve(given: &str, controllers: &[Arc<dyn Controller>], source: &Source) -> Result<&'static Kind> {
    let given = &given.to_lowercase();
    let needs = controllers.iter().flat_map(|controller| controller.all_needs());
    let mut known: Vec<_> = needs.map(|need| Entry::new(need.decoder.kind, Vec::new())).collect();
    known.sort_by_key(|entry| entry.kind.group.contains('.'));
    let mut silent = Vec::new();
    let others = match source {
        Source::Dump(dump) => {
            if let Some(kind) = matching(&known, given).next() {
                return Ok(kind);
            }
            in_dump(dump)
        }
        Source::Cluster(connection) => {
            for kind in matching(&known, given) {
                if let Some(served) = connection.api.served(kind).await? {
                    return Ok(served);
                }
            }
            discover(&connection.api, &mut silent).await?
        }
    };
    if let Some(kind) = matching(&others, given).next() {
        return Ok(kind);
    }
    if let Some(first) = silent.first() {
        bail!("cannot tell whether the cluster serves the kind {:?}: {first}", excerpt(given, 100));
    }
    if let Some(kind) = matching(&known, given).next() {
        bail!("the CRD {kind} is not installed");
    }
    let names =
        known.iter().chain(&others).flat_map(|entry| entry.short_names.iter().cloned().chain([short_name(entry.kind)]));
    let place = if matches!(source, Source::Dump(_)) { "the dump has" } else { "the cluster serves" };
    bail!("{place} no kind {:?}; did you mean {}?", excerpt(given, 100), nearest(given, names).unwrap_or_default())
}

/// The kinds of its objects, and of their owners.
fn in_dump(dump: &Dump) -> Vec<Entry> {
    let mut kinds = BTreeSet::new();
    for (kind, object) in &dump.objects {
        kinds.insert((kind.scope != Scope::Cluster, kind.api_version(), kind.kind.to_owned()));
        let meta = object.metadata(kind);
        kinds.extend(meta.owners.iter().map(|owner| (true, owner.api_version.to_string(), owner.kind.to_string())));
    }
    let entry = |(is_namespaced, version, kind): (bool, String, String)| {
        Entry::new(leak_kind(&version, &kind, None, scope(is_namespaced)), Vec::new())
    };
    kinds.into_iter().map(entry).collect()
}

fn scope(is_namespaced: bool) -> Scope {
    if is_namespaced { Scope::Namespaced } else { Scope::Cluster }
}

/// Everything that the cluster serves, with preferred versions first. `silent` gets why an API group is left out.
async fn discover(api: &Api, silent: &mut Vec<String>) -> Result<Vec<Entry>> {
    let groups = api.get::<APIGroupList>("/apis").await.context("discovery failed")?.unwrap_or_default().groups;
    let versions = groups.into_iter().flat_map(|group| group.versions).map(|version| version.group_version);
    let lists = stream::iter(["v1".to_owned()].into_iter().chain(versions));
    let lists: Vec<_> = lists.map(async |version| resources(api, &version).await).buffered(16).collect().await;
    Ok(lists.into_iter().filter_map(|list| list.map_err(|why| silent.push(why)).ok()).flatten().collect())
}

async fn resources(api: &Api, version: &str) -> Result<Vec<Entry>, String> {
    let path = if version == "v1" { "/api/v1".into() } else { format!("/apis/{version}") };
    let list = api.get::<APIResourceList>(&path).await;
    let list = list.map_err(|error| format!("discovery of {version} failed: {error}"))?.unwrap_or_default();
    let objects = list.resources.into_iter().filter(|resource| !resource.name.contains('/'));
    let entries = objects.map(|it| {
        let kind = leak_kind(version, &it.kind, Some(&it.name), scope(it.namespaced));
        Entry::new(kind, it.short_names.unwrap_or_default())
    });
    Ok(entries.collect())
}

/// The kind of an owner reference, if the source has it.
pub async fn of_owner(api_version: &str, name: &str, source: &Source) -> Result<Option<&'static Kind>, String> {
    // An owner reference holds whatever a user typed.
    let is_plausible = api_version.split('/').count() <= 2 && api_version.split('/').all(could_be_name);
    Ok(match source {
        Source::Dump(_) => Some(leak_kind(api_version, name, None, Scope::Namespaced)),
        Source::Cluster(_) if !is_plausible || api_version.contains(['?', '#']) => None,
        Source::Cluster(connection) => {
            resources(&connection.api, api_version).await?.iter().map(|entry| entry.kind).find(|kind| kind.kind == name)
        }
    })
}
