//! Which kinds a dump has, and for which namespaces. What it leaves out must not pass for absent.

use std::collections::{HashMap, HashSet};

use batchguard_cluster::{Feed, State, Step, Update, World, catalog};
use batchguard_core::{EVENT, Kind, NAMESPACE, POD, Scope, Str};

use super::header::{Header, KindReport, ListResult, field_selector};

/// An API group, and the name of a kind.
pub type KindName = (String, String);

pub fn kind_name(api_version: &str, kind: &str) -> KindName {
    (api_version.split_once('/').map_or("", |(group, _)| group).into(), kind.into())
}

fn name_of(kind: &Kind) -> KindName {
    (kind.group.into(), kind.kind.into())
}

/// The kind that a file or its folder is named after, as in `resource-quota/team.json` or `pvcs.json`.
pub fn kind_named_by(path: &[String]) -> Option<&'static Kind> {
    let named = |part: &String| {
        let (name, group) = part.split_once('.').map_or((&**part, None), |(name, group)| (name, Some(group)));
        let name = name.replace('-', "");
        catalog::kinds().filter(|kind| kind.is_whole() && group.is_none_or(|it| it == kind.group)).find(|kind| {
            let is_short = kind.short_names.iter().any(|short| name.strip_suffix('s') == Some(short));
            name == kind.plural || name == kind.kind.to_lowercase() || is_short
        })
    };
    // The folder of a support bundle names the kind, and its file a namespace, which can have any name.
    let by_folder = path.iter().rev().nth(1).and_then(named).filter(|kind| **kind != NAMESPACE);
    by_folder.or_else(|| named(path.last()?))
}

/// What one file has.
#[derive(Default)]
pub struct Contents {
    pub path: Vec<String>,
    /// Those of its objects, and of its lists.
    pub kinds: HashSet<KindName>,
    /// How many lists it has of each kind.
    pub lists: HashMap<KindName, usize>,
    pub namespaces: HashSet<Str>,
    /// Whether it has a list for each of several namespaces, as `cluster-info dump` prints them.
    pub goes_by_namespace: bool,
    /// How many objects of the kind `Namespace` it has.
    pub namespace_objects: usize,
    pub header: Option<Header>,
}

impl Contents {
    /// `cluster-info dump` prints a namespace's Events first and its pods last, so a cut can fall between two lists.
    pub fn cut_before(&self) -> Option<KindName> {
        let [events, pods] = [&EVENT, &POD].map(|kind| self.lists.get(&name_of(kind)).copied().unwrap_or(0));
        (pods > 0 && pods < events).then(|| name_of(&POD))
    }

    fn is_of_one_namespace(&self) -> bool {
        self.namespaces.len() == 1 && self.path.iter().any(|part| self.namespaces.contains(&**part))
    }
}

#[derive(Default)]
pub struct Coverage {
    pub files: Vec<Contents>,
    /// The kinds of which some objects are known to be missing.
    pub partial: HashSet<KindName>,
    /// Each namespace that the dump has, or has an object in.
    pub namespaces: HashSet<Str>,
}

/// How far one kind was read, over all files.
#[derive(Default)]
struct Extent {
    is_everywhere: bool,
    namespaces: Option<HashSet<Str>>,
    refusal: Option<State>,
}

impl Extent {
    fn add(&mut self, namespaces: impl IntoIterator<Item = Str>) {
        self.namespaces.get_or_insert_default().extend(namespaces);
    }

    fn add_report(&mut self, KindReport { result, namespaces, .. }: &KindReport) {
        match result {
            ListResult::Read if namespaces.is_empty() => self.is_everywhere = true,
            ListResult::Read => self.add(namespaces.iter().cloned()),
            ListResult::NotInstalled => self.refusal = Some(State::Absent),
            ListResult::Forbidden(why) => self.refusal = Some(State::Forbidden(why.clone())),
            ListResult::Failed(_) => self.refusal = Some(State::Partial),
        }
    }
}

impl Coverage {
    /// Whether it is laid out by namespace, as the bundles are. Each kind then counts only where it has a file.
    pub fn is_a_bundle(&self) -> bool {
        let mut plain = self.files.iter().filter(|file| file.header.is_none());
        plain.any(|file| file.goes_by_namespace || file.is_of_one_namespace())
    }

    /// Tells the world how far it can trust each of these kinds. `only` are the namespaces that were asked for.
    pub fn apply(&self, kinds: impl Iterator<Item = &'static Kind>, only: &[Str], world: &mut World) {
        let (is_a_bundle, mut files) = (self.is_a_bundle(), HashMap::<_, Vec<_>>::new());
        let (described, plain): (Vec<_>, Vec<_>) = self.files.iter().partition(|file| file.header.is_some());
        for file in &plain {
            file.kinds.iter().for_each(|kind| files.entry(kind).or_default().push(*file));
        }
        let of = |kind: &Kind| files.get(&name_of(kind)).map_or(&[][..], Vec::as_slice);
        // must-gather has a file for each namespace that it has collected, and no list of all.
        let lists_namespaces = of(&NAMESPACE)
            .iter()
            .any(|file| file.namespace_objects > 1 || file.lists.contains_key(&name_of(&NAMESPACE)));
        for kind in kinds {
            let (name, mut extent) = (name_of(kind), Extent::default());
            let reports = described.iter().flat_map(|file| &file.header).flat_map(|header| &header.kinds);
            let is_of_it = |it: &&KindReport| {
                kind_name(&it.api_version, &it.kind) == name && it.field_selector == field_selector(kind)
            };
            reports.filter(is_of_it).for_each(|report| extent.add_report(report));
            // A support bundle has no file for a namespace that has no object of a custom kind.
            let is_sparse = of(kind).iter().any(|file| file.path.iter().any(|part| part == "custom-resources"));
            for file in of(kind).iter().chain(of(&POD).iter().filter(|_| is_sparse)) {
                let spans_namespaces = file.namespaces.len() > 1 && !file.goes_by_namespace;
                extent.is_everywhere |= !is_a_bundle || kind.scope == Scope::Cluster || spans_namespaces;
                extent.add(self.namespaces_of(file));
            }
            let has_all = |read: &HashSet<Str>| lists_namespaces && read.len() == self.namespaces.len();
            let only_in = extent.namespaces.filter(|read| !has_all(read));
            let is_read = extent.is_everywhere || only_in.is_some() || !of(kind).is_empty();
            let state = match extent.refusal {
                _ if self.partial.contains(&name) => State::Partial,
                _ if *kind == NAMESPACE && is_a_bundle && !lists_namespaces && !of(kind).is_empty() => State::Partial,
                Some(State::Partial) => State::Partial,
                _ if is_read => State::Synced,
                refusal => refusal.unwrap_or(State::NotInDump),
            };
            if let Some(namespaces) = only_in.filter(|_| !extent.is_everywhere) {
                world.limit_kind_to(kind, namespaces);
            }
            for feed in Feed::of(kind, only) {
                world.apply(Update::new(&feed, Step::State(state.clone())), &mut |_, _| {});
            }
        }
        if !is_a_bundle && described.is_empty() && !world.has_read(&NAMESPACE) {
            world.limit_to(self.namespaces.clone());
        }
    }

    /// Only its path says which namespace an empty list is of.
    fn namespaces_of(&self, file: &Contents) -> Vec<Str> {
        match file.namespaces.is_empty() {
            true => Vec::from_iter(file.path.iter().rev().find_map(|part| self.namespaces.get(&**part)).cloned()),
            false => file.namespaces.iter().cloned().collect(),
        }
    }
}
