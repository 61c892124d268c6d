//! From the name that a user gives a kind, to that kind.

use std::collections::{BTreeSet, HashSet};

use anyhow::ensure;
use anyhow::{Context, Result, bail};
use batchguard_cluster::{Feed, State, Step, Update, catalog};
use batchguard_core::{Kind, Scope, Str, could_be_name, excerpt, likely_meant};
use futures::{StreamExt, stream};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{APIGroupList, APIResourceList};

use super::{Cluster, Survey};
use crate::{api::Api, files::leak_kind};

struct Entry {
    kind: &'static Kind,
    short_names: Vec<String>,
}

impl Entry {
    fn new(kind: &'static Kind, served_names: Vec<String>) -> Self {
        let known = kind.short_names.iter().map(|name| (*name).into());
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

impl Survey {
    /// At least one kind. Several projects have a `PodGroup` and a `Queue`, so it returns each that an adapter knows.
    pub async fn resolve(&self, given: &str) -> Result<Vec<&'static Kind>> {
        let given = &given.to_lowercase();
        ensure!(!matches!(given.split('.').next(), Some("secret" | "secrets")), "batchguard reads no Secret");
        let known: Vec<_> =
            catalog::kinds().filter(|it| it.is_whole()).map(|kind| Entry::new(kind, Vec::new())).collect();
        let mut silent = Vec::new();
        let others = match &self.cluster {
            None => {
                let mut kinds: Vec<_> = matching(&known, given).collect();
                kinds.sort_by_key(|kind| self.world.count(kind) == 0);
                if !kinds.is_empty() {
                    return Ok(kinds);
                }
                let of_owners = self
                    .unknown_owners()
                    .into_iter()
                    .map(|(version, kind)| leak_kind(&version, &kind, None, Scope::Namespaced));
                self.world.kinds().chain(of_owners).map(|kind| Entry::new(kind, Vec::new())).collect()
            }
            Some(Cluster { api, .. }) => {
                let (mut kinds, doubt) = (Vec::new(), || {
                    format!("cannot tell whether the cluster serves the kind {:?}", excerpt(given, 100))
                });
                for kind in matching(&known, given) {
                    kinds.extend(api.served(kind).await.with_context(doubt)?);
                }
                if !kinds.is_empty() {
                    return Ok(kinds);
                }
                discover(api, &mut silent).await?
            }
        };
        if let Some(kind) = matching(&others, given).next() {
            return Ok(vec![kind]);
        }
        if let Some(first) = silent.first() {
            bail!("cannot tell whether the cluster serves the kind {:?}: {first}", excerpt(given, 100));
        }
        if let Some(kind) = matching(&known, given).next() {
            bail!("the CRD {kind} is not installed");
        }
        let names = known.iter().chain(&others).flat_map(|it| it.short_names.iter().cloned().chain([it.kind.label()]));
        let place = if self.is_live() { "the cluster serves" } else { "the dump has" };
        let hint = likely_meant(given, names)
            .map_or("expected KIND/NAME, such as job/train".into(), |it| format!("did you mean {it}?"));
        bail!("{place} no kind {:?}; {hint}", excerpt(given, 100))
    }

    /// The API version and the name of each kind that an owner reference names, and that nothing has tried to read.
    fn unknown_owners(&self) -> BTreeSet<(Str, Str)> {
        let owners: HashSet<_> = self.world.objects().flat_map(|meta| meta.owners.as_slice()).collect();
        let unknown = owners.into_iter().filter(|owner| !self.world.kinds().any(|kind| owner.is(kind)));
        unknown.map(|owner| (owner.api_version.clone(), owner.kind.clone())).collect()
    }

    /// Operators put kinds of their own between a job and its pods, so this reads each kind that an owner reference
    /// names. It returns why some could not be.
    pub async fn load_owners(&mut self) -> Vec<String> {
        let (mut tried, mut failures) = (HashSet::new(), Vec::new());
        loop {
            let unknown = Vec::from_iter(self.unknown_owners().into_iter().filter(|it| tried.insert(it.clone())));
            let Some(Cluster { api, watches, .. }) = self.cluster.as_mut().filter(|_| !unknown.is_empty()) else {
                return failures;
            };
            for (version, name) in unknown {
                match owner_kind(api, &version, &name).await {
                    Ok(Some(kind)) => Feed::of(kind, &watches.options.namespaces)
                        .into_iter()
                        .for_each(|feed| watches.start(feed, &mut self.world)),
                    Ok(None) => {
                        let feed =
                            Feed { kind: leak_kind(&version, &name, None, Scope::Namespaced), namespace: Str::new() };
                        self.world.apply(Update::new(&feed, Step::State(State::Absent)), &mut |_, _| {});
                    }
                    Err(why) => failures.push(why),
                }
            }
            self.load(|_| {}).await;
        }
    }
}

/// The kind that an owner reference names, unless it is not served or is a Secret.
pub(super) async fn owner_kind(api: &Api, version: &str, name: &str) -> Result<Option<&'static Kind>, String> {
    // An owner reference holds whatever a user typed.
    let is_plausible =
        version.split('/').count() <= 2 && version.split('/').all(could_be_name) && !version.contains(['?', '#']);
    if !is_plausible || (version, name) == ("v1", "Secret") {
        return Ok(None);
    }
    Ok(resources(api, version).await?.iter().map(|entry| entry.kind).find(|kind| kind.kind == name))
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
