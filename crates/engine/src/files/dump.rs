//! A cluster's objects, read into the model from a dump, a bundle, or the output of `kubectl get`.

use std::{
    cell::Cell,
    collections::{HashMap, HashSet},
    path::PathBuf,
    sync::Arc,
};

use anyhow::{Result, anyhow, ensure};
use batchguard_cluster::{Controller, Feed, Loader, RawObject, World, catalog, prepare_now};
use batchguard_core::{
    Kind, LONGEST_NAME, Meta, NAMESPACE, POD, Scope, Str, Timestamp, Uid, WireMeta, excerpt, printable, some_of,
};
use kube::{api::ApiResource, core::GroupVersionKind};
use serde_json::Value;

use super::{
    coverage::{Contents, Coverage, KindName, kind_name, kind_named_by},
    documents::Documents,
    header::Header,
    identity::Identity,
    input::{self, Input, Meter},
    lists::{Item, Lists},
    objects::Parser,
    time::Clocks,
};

const MOST_OBJECTS: usize = 1_000_000;
/// Of the kinds that no adapter knows.
const MOST_KINDS: usize = 1000;

pub struct Dump {
    pub world: World,
    /// When it was made, or else the newest time that its objects have recorded.
    pub newest: Option<Timestamp>,
    /// Each namespace that it has, or has an object in.
    pub namespaces: HashSet<Str>,
    /// How many files of a folder or an archive hold no Kubernetes object.
    pub skipped: usize,
    /// For each file of a folder or an archive that is damaged: its name, and why.
    pub damaged: Vec<String>,
}

/// A dump, while its files are read.
struct Reading<'a> {
    dump: Dump,
    loader: Loader,
    controllers: &'a [Arc<dyn Controller>],
    /// The namespaces to keep. Empty means all.
    only: &'a [Str],
    coverage: Coverage,
    identity: Identity,
    clocks: Clocks,
    other_kinds: HashMap<KindName, &'static Kind>,
    /// The name of each file so far, and the number of the file that each object was first in.
    files: (Vec<String>, HashMap<Uid, u32>),
    objects: usize,
    /// An error that ends all reading, even in a folder.
    refusal: Option<String>,
    progress: &'a dyn Fn(usize),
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

impl Dump {
    /// `progress` is told how many objects have been read.
    pub fn read(
        paths: &[PathBuf],
        controllers: &[Arc<dyn Controller>],
        only: &[Str],
        progress: &dyn Fn(usize),
    ) -> Result<Self> {
        let ((loader, world), meter) = (Loader::new(controllers), Meter::default());
        let dump = Self { world, newest: None, namespaces: HashSet::new(), skipped: 0, damaged: Vec::new() };
        let (coverage, identity, clocks, other_kinds, files, objects, refusal) = Default::default();
        let mut reading = Reading {
            dump,
            loader,
            controllers,
            only,
            coverage,
            identity,
            clocks,
            other_kinds,
            files,
            objects,
            refusal,
            progress,
        };
        let refused = |why: String| anyhow!("{}", printable(&why));
        for path in paths {
            input::each_file(path, &meter, &mut |input| reading.file(input, &meter)).map_err(refused)?;
        }
        let Reading { mut dump, coverage, identity, clocks, other_kinds, objects, .. } = reading;
        identity.finish(paths.len() == 1 && coverage.is_a_bundle()).map_err(refused)?;
        let made = coverage.files.iter().filter_map(|file| Some(file.header.as_ref()?.time)).max();
        ensure!(
            objects > 0 || made.is_some(),
            "there is no object in {}{}",
            some_of(paths.iter().map(|it| it.display())),
            dump.damaged.first().map(|why| format!(": {}", printable(why))).unwrap_or_default()
        );
        coverage.apply(catalog::kinds().chain(other_kinds.into_values()), only, &mut dump.world);
        Ok(Self { newest: made.or(clocks.newest()), namespaces: coverage.namespaces, ..dump })
    }
}

impl Reading<'_> {
    /// A file that was given by itself must be whole, since findings would rest on what it lacks.
    fn file(&mut self, Input { name, path, is_data, content }: Input<'_>, meter: &Meter) -> Result<(), String> {
        let Some(content) = content else {
            self.dump.skipped += 1;
            return Ok(());
        };
        let (since_last_object, named_kind) = (Cell::new(0), kind_named_by(&path).filter(|_| is_data));
        let (mut documents, mut contents) = (Documents::new(content, &since_last_object), Contents::default());
        self.files.0.push(name.clone());
        let mut add = |item: Item| self.add(item, &mut contents);
        let (mut lists, mut result) = (Lists::new(named_kind, &mut add), Ok(()));
        while result.is_ok() && documents.next() {
            let mut parser = Parser { sink: &mut lists, meter, since_last_object: &since_last_object, error: None };
            result = parser.parse(&mut documents, is_data).map_err(|why| format!("{name}, {}: {why}", lists.place()));
        }
        let is_empty = since_last_object.get() == 0 && lists.is_at_its_start();
        if is_empty && named_kind.is_some() && result.is_ok() {
            result = Err(format!("{name}: it is empty"));
        }
        // A file that is cut within its first object has shown no kind yet.
        let may_hold_objects = (named_kind.is_some() || lists.has_a_list) && !lists.has_others;
        self.refusal.take().map_or(Ok(()), Err)?;
        match result {
            Err(why) if path.is_empty() || meter.is_exceeded() => return Err(why),
            Err(why) if may_hold_objects || !contents.kinds.is_empty() => {
                self.dump.damaged.push(why);
                let named = named_kind.filter(|_| contents.kinds.is_empty());
                self.coverage.partial.extend(named.map(|kind| kind_name(&kind.api_version(), kind.kind)));
                self.coverage.partial.extend(contents.kinds.iter().cloned());
            }
            _ => {
                self.dump.skipped +=
                    usize::from(!path.is_empty() && contents.kinds.is_empty() && contents.header.is_none())
            }
        }
        contents.goes_by_namespace |= documents.has_logs;
        self.coverage.partial.extend(contents.cut_before());
        self.coverage.files.push(Contents { path, ..contents });
        Ok(())
    }

    fn add(&mut self, item: Item, file: &mut Contents) -> Result<(), String> {
        match item {
            Item::Object { api_version, kind, object } => return self.object(&api_version, &kind, &object, file),
            Item::List(kind) => {
                let count = file.lists.entry(kind.clone()).or_default();
                *count += 1;
                file.goes_by_namespace |= *count > 1;
                file.kinds.insert(kind);
            }
            Item::Page(kinds) => self.coverage.partial.extend(kinds),
            Item::Header(header) => {
                let Header { cluster, kinds, .. } = &header;
                let name = self.files.0.last().map_or("", String::as_str);
                self.identity.header(cluster, name).map_err(|why| self.refuse(why))?;
                let namespaces = kinds.iter().filter(|it| it.field_selector.is_empty()).flat_map(|it| &it.namespaces);
                self.coverage.namespaces.extend(namespaces.cloned());
                file.header = Some(header);
            }
            Item::Held => self.count()?,
        }
        Ok(())
    }

    fn refuse(&mut self, why: String) -> String {
        self.refusal.insert(why).clone()
    }

    fn count(&mut self) -> Result<(), String> {
        self.objects += 1;
        (self.progress)(self.objects);
        if self.objects > MOST_OBJECTS || self.other_kinds.len() > MOST_KINDS {
            return Err(
                self.refuse(format!("the dump is above the limit of {MOST_OBJECTS} objects or {MOST_KINDS} kinds"))
            );
        }
        Ok(())
    }

    fn object(&mut self, api_version: &str, name: &str, object: &Value, file: &mut Contents) -> Result<(), String> {
        self.count()?;
        let raw = RawObject::from_value(object);
        file.kinds.insert(kind_name(api_version, name));
        let mut raw = raw.map_err(|error| format!("its metadata is invalid: {error}"))?;
        // A support bundle can hide a part of each name, so that several objects get the same one.
        if raw.meta.name.contains("***HIDDEN***") {
            self.coverage.partial.insert(kind_name(api_version, name));
        }
        self.clocks.add(object);
        let kind = self.kind_of(api_version, name, &raw.meta)?;
        // A dump that was trimmed or redacted may have lost its versions. Its objects were stored all the same.
        if !raw.meta.resource_version.parse().is_ok_and(|version: u64| version > 0) {
            raw.meta.resource_version = "1".into();
        }
        let entry = self.loader.entry(kind, raw);
        let (Meta { id, version, .. }, (names, origins)) = (&entry.meta, &mut self.files);
        let (number, file_name) = (names.len() as u32, names.last().map_or("", String::as_str));
        if let Err(why) = self.identity.object(id, file_name) {
            return Err(self.refuse(why));
        }
        file.namespace_objects += usize::from(*kind == NAMESPACE);
        file.namespaces.extend((!id.namespace.is_empty()).then(|| id.namespace.clone()));
        let home = if *kind == NAMESPACE { &id.name } else { &id.namespace };
        self.coverage.namespaces.extend((!home.is_empty()).then(|| home.clone()));
        // Most dumps are one file, and need no note of where each object was.
        origins.extend((number > 1).then(|| (id.uid.clone(), number)));
        let known = self.dump.world.meta_named(kind, &id.namespace, &id.name);
        if let Some(first) =
            known.filter(|it| it.id.uid != id.uid).map(|it| origins.get(&it.id.uid).map_or(1, |at| *at))
            && first != number
        {
            self.identity.namesakes(id, names.get(first as usize - 1).map_or("", String::as_str), file_name);
        }
        // Where files overlap, the later version of an object counts, whichever file comes last.
        // A copy that is cut at the end of a line still parses, and lacks the end of its status.
        let may_be_cut = object.pointer(if *kind == POD { "/status/phase" } else { "/status" }).is_none();
        let is_outdated = known.is_some_and(|known| {
            known.version > *version || (known.version == *version && known.id.uid == id.uid && may_be_cut)
        });
        if !is_outdated && Feed::of(kind, self.only).iter().any(|feed| feed.covers(kind, &id.namespace)) {
            self.dump.world.put(entry, None, &mut |_, change| prepare_now(self.controllers, change));
        }
        Ok(())
    }

    fn kind_of(&mut self, api_version: &str, name: &str, meta: &WireMeta) -> Result<&'static Kind, String> {
        if let Some(kind) = Loader::kind_of(api_version, name, meta) {
            return Ok(kind);
        }
        let key = kind_name(api_version, name);
        if let Some(kind) = catalog::kinds().find(|kind| (kind.group, kind.kind) == (&key.0, &key.1)) {
            if !catalog::is_open_ended(kind) {
                return Err(format!("{} is not a version of {name} that is read", excerpt(api_version, LONGEST_NAME)));
            }
            self.coverage.partial.insert(key);
            return Ok(kind);
        }
        let scope = if meta.namespace.is_empty() { Scope::Cluster } else { Scope::Namespaced };
        Ok(self.other_kinds.entry(key).or_insert_with(|| leak_kind(api_version, name, None, scope)))
    }
}
