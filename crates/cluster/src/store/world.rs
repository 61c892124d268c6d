//! Everything that planners and diagnoses can see.

use std::{
    any::{Any, TypeId},
    cell::{Cell, RefCell},
    collections::{BTreeSet, HashMap, HashSet},
};

use batchguard_core::{Answers, Finding, IGNORE, Kind, Meta, NAMESPACE, ObjectRef, Scope, Str, Timestamp, Uid};

use super::{
    record::{AnyRecord, Change, Index, IndexKey, Record, downcast},
    table::{AnyTable, Table, Tables},
    update::{Entry, Feed, State, Step, Update, fingerprint},
};

/// An object that does not decode. Planners see it as absent, which is safe because absence is
/// confirmed before anything is destroyed.
#[derive(Clone, Debug)]
pub struct Unreadable {
    pub meta: Meta,
    pub error: String,
}

struct Progress {
    feed: Feed,
    state: State,
    /// The cache holds every change up to this resourceVersion.
    version: u64,
    /// The highest resourceVersion in the list that is under way. It counts only once that list has
    /// ended, because an earlier change may be on a later page.
    listing: Option<u64>,
    /// Why the last request failed, unless the cache has been synced since.
    failure: Option<String>,
}

impl Progress {
    fn reach(&mut self, state: State) {
        if state == State::Synced {
            self.failure = None;
            self.version = self.version.max(self.listing.take().unwrap_or(0));
        }
        self.state = state;
    }
}

/// A total over many records, which the store keeps up to date so that no plan has to add it up.
pub trait Summary: Any + Send + Sync {
    /// Hears of each change to any record. `world` already holds the change, but shows no summary.
    fn update(&mut self, change: Change<'_>, world: &World);
}

/// What is known of an object that something names.
pub enum Presence<'a, R> {
    Found(&'a R),
    /// Its kind was read whole, and it was not there.
    Absent,
    NotSeen,
}

/// Every object that was read, what was not read, and what pods last answered. It can lag behind the API server,
/// so a planner confirms with a check before it destroys anything.
#[derive(Default)]
pub struct World {
    tables: Tables,
    summaries: Vec<Box<dyn Summary>>,
    feeds: Vec<Progress>,
    unreadable: HashMap<Uid, Unreadable>,
    excluded: Vec<Str>,
    /// The namespaces of a dump's objects, unless it lists the namespaces themselves.
    dumped_namespaces: Option<HashSet<Str>>,
    /// The kinds that a dump is known to have for only some namespaces.
    only_in: HashMap<&'static Kind, HashSet<Str>>,
    reads: Cell<u64>,
    /// Grows whenever a kind may have become known or unknown.
    pub epoch: u64,
    /// What a diagnosis asked for, and no watch covers.
    wanted: RefCell<HashSet<Feed>>,
    /// What pods last answered to probes.
    pub answers: Answers,
}

impl World {
    /// It keeps one summary of each type.
    pub fn new(summaries: impl IntoIterator<Item = Box<dyn Summary>>) -> Self {
        let mut types = HashSet::new();
        let distinct = summaries.into_iter().filter(|summary| types.insert((&**summary as &dyn Any).type_id()));
        Self { summaries: distinct.collect(), ..Self::default() }
    }

    fn tables_with<R: Record>(&self) -> impl Iterator<Item = &dyn AnyTable> {
        self.tables.0.iter().filter(|(record, _)| *record == TypeId::of::<R>()).map(|(_, table)| &**table)
    }

    fn table(&self, kind: &Kind) -> Option<&dyn AnyTable> {
        self.tables.0.iter().map(|(_, table)| &**table).find(|table| table.kind() == kind)
    }

    fn read<'a, R: Record>(&self, record: &'a dyn AnyRecord) -> Option<&'a R> {
        self.reads.update(|reads| reads + 1);
        downcast(record)
    }

    /// How many records have been read so far. Tests measure the cost of a plan by it.
    pub fn reads(&self) -> u64 {
        self.reads.get()
    }

    pub fn get<R: Record>(&self, uid: &Uid) -> Option<&R> {
        self.read(self.tables_with::<R>().find_map(|table| table.get(uid))?)
    }

    /// Whichever object has this name now. Compare its UID before trusting it.
    pub fn named<R: Record>(&self, namespace: &str, name: &str) -> Option<&R> {
        self.read(self.tables_with::<R>().find_map(|table| table.named(namespace, name))?)
    }

    /// Like [`Self::named`], for a caller that concludes something from an absence.
    pub fn find<R: Record>(&self, kind: &'static Kind, namespace: &Str, name: &str) -> Presence<'_, R> {
        match self.table(kind).and_then(|table| self.read(table.named(namespace, name)?)) {
            Some(record) => Presence::Found(record),
            None if self.sees(kind, namespace) => Presence::Absent,
            None => Presence::NotSeen,
        }
    }

    /// The records that were seen. Unless [`Self::has_read`] says otherwise, there may be more.
    pub fn all<R: Record>(&self) -> impl Iterator<Item = &R> {
        self.tables_with::<R>().flat_map(AnyTable::all).filter_map(|record| self.read(record))
    }

    /// Like [`Self::all`], for a type of record that serves several kinds.
    pub fn all_of<'a, R: Record>(&'a self, kind: &Kind) -> impl Iterator<Item = &'a R> + use<'a, R> {
        self.table(kind).into_iter().flat_map(AnyTable::all).filter_map(|record| self.read(record))
    }

    /// The records that have this key in an index.
    pub fn lookup<'a, R: Record>(
        &'a self,
        index: &'static Index<R>,
        namespace: &Str,
        value: &Str,
    ) -> impl Iterator<Item = &'a R> + use<'a, R> {
        self.search(index, (namespace.clone(), value.clone()), |value, wanted| value == wanted)
    }

    /// The records whose key in an index starts with `prefix`, in the order of their keys.
    pub fn lookup_prefix<'a, R: Record>(
        &'a self,
        index: &'static Index<R>,
        namespace: &Str,
        prefix: &Str,
    ) -> impl Iterator<Item = &'a R> + use<'a, R> {
        self.search(index, (namespace.clone(), prefix.clone()), |value, prefix| value.starts_with(prefix))
    }

    fn search<R: Record>(
        &self,
        index: &'static Index<R>,
        from: IndexKey,
        matches: fn(&str, &str) -> bool,
    ) -> impl Iterator<Item = &R> {
        let tables = self.tables_with::<R>().filter_map(|table| (table as &dyn Any).downcast_ref::<Table<R>>());
        let found = tables.flat_map(move |table| {
            let (namespace, wanted) = from.clone();
            table.search(index, &from, move |key| key.0 == namespace && matches(&key.1, &wanted))
        });
        found.filter_map(|record| self.read(record))
    }

    /// `None` unless a controller registers it.
    pub fn summary<S: Summary>(&self) -> Option<&S> {
        self.summaries.iter().find_map(|summary| (&**summary as &dyn Any).downcast_ref())
    }

    /// Each object of a kind, as if it had just been created.
    pub fn replay<'a>(&'a self, kind: &Kind) -> impl Iterator<Item = Change<'a>> + use<'a> {
        self.table(kind).into_iter().flat_map(AnyTable::all).map(Change::replayed)
    }

    /// One object, as if it had just been created.
    pub fn replay_one(&self, object: &ObjectRef) -> Option<Change<'_>> {
        self.table(object.kind)?.get(&object.uid).map(Change::replayed)
    }

    pub fn meta(&self, kind: &Kind, uid: &Uid) -> Option<&Meta> {
        self.table(kind)?.get(uid).map(AnyRecord::any_meta)
    }

    pub fn meta_named(&self, kind: &Kind, namespace: &str, name: &str) -> Option<&Meta> {
        self.table(kind)?.named(namespace, name).map(AnyRecord::any_meta)
    }

    /// The object with this UID, whatever its kind.
    pub fn object(&self, uid: &Uid) -> Option<&Meta> {
        self.tables.0.iter().find_map(|(_, table)| table.get(uid)).map(AnyRecord::any_meta)
    }

    pub fn objects(&self) -> impl Iterator<Item = &Meta> {
        self.tables.0.iter().flat_map(|(_, table)| table.all()).map(AnyRecord::any_meta)
    }

    /// Whichever object has this name. If there is none, the UID is empty.
    pub fn reference(&self, kind: &'static Kind, namespace: &Str, name: &Str) -> ObjectRef {
        let absent = || ObjectRef { kind, namespace: namespace.clone(), name: name.clone(), uid: Uid::default() };
        self.meta_named(kind, namespace, name).map_or_else(absent, |meta| meta.id.clone())
    }

    pub fn count(&self, kind: &Kind) -> usize {
        self.table(kind).map_or(0, AnyTable::len)
    }

    /// The objects that do not decode, except those under `batchguard.io/ignore`.
    pub fn unreadable(&self) -> impl Iterator<Item = &Unreadable> {
        self.unreadable.values().filter(|object| !object.meta.is_marked(IGNORE) && !self.is_ignored(&object.meta.id))
    }

    /// Treats these namespaces as if they had `batchguard.io/ignore`.
    pub fn exclude(&mut self, namespaces: &[String]) {
        self.excluded.extend(namespaces.iter().map(Str::from));
    }

    pub(crate) fn has_exclusions(&self) -> bool {
        !self.excluded.is_empty()
    }

    /// Whether `batchguard.io/ignore` is set on the object or on its namespace, or that namespace is excluded.
    pub fn is_ignored(&self, object: &ObjectRef) -> bool {
        if self.excluded.contains(&object.namespace) {
            return true;
        }
        let namespace = self.meta_named(&NAMESPACE, "", &object.namespace);
        namespace.into_iter().chain(self.meta(object.kind, &object.uid)).any(|meta| meta.is_marked(IGNORE))
    }

    /// Whether `batchguard.io/ignore` covers the object that a finding is about, or one that it would change.
    pub fn ignores(&self, finding: &Finding) -> bool {
        finding.objects().any(|object| self.is_ignored(object))
    }

    /// The worst state among the kind's watches.
    pub fn state(&self, kind: &Kind) -> &State {
        let states = self.feeds.iter().filter(|progress| progress.feed.kind == kind).map(|progress| &progress.state);
        states.max().unwrap_or(&State::Syncing)
    }

    /// The version of a kind that the server offers. A check on any other would find everything absent.
    pub fn served(&self, kind: &'static Kind) -> &'static Kind {
        self.feeds.iter().map(|progress| progress.feed.kind).find(|served| *served == kind).unwrap_or(kind)
    }

    /// The API server's refusal, if a namespace has watches of its own and none of them is allowed.
    pub fn refusal_in(&self, namespace: &str) -> Option<&State> {
        let own = self.feeds.iter().filter(|progress| progress.feed.namespace == namespace);
        let mut states = own.map(|progress| &progress.state).filter(|state| **state != State::Absent);
        states.clone().all(|state| matches!(state, State::Forbidden(_))).then(|| states.next())?
    }

    /// Why a kind could not be listed or watched, if its last request has failed.
    pub fn failure(&self, kind: &Kind) -> Option<&str> {
        let feeds = self.feeds.iter().filter(|progress| progress.feed.kind == kind);
        let followed = feeds.filter(|progress| matches!(progress.state, State::Syncing | State::Synced));
        followed.filter_map(|progress| progress.failure.as_deref()).next()
    }

    /// Whether a kind is being listed, and that has not failed so far.
    pub fn is_filling(&self, kind: &Kind) -> bool {
        *self.state(kind) == State::Syncing && self.failure(kind).is_none()
    }

    /// Whether an update can change which controllers may run.
    pub fn is_news(&self, update: &Update) -> bool {
        update.changes_state() || (matches!(update.step, Step::Failed(_)) && self.is_filling(update.feed.kind))
    }

    /// Whether every object of the kind is known, so that one which is not cached may be taken for absent.
    pub fn has_read(&self, kind: &Kind) -> bool {
        matches!(self.state(kind), State::Synced | State::Absent)
    }

    /// Like [`Self::has_read`], for the objects of one namespace. An empty namespace means all.
    pub fn has_read_in(&self, kind: &Kind, namespace: &str) -> bool {
        let mut feeds = self.feeds.iter().filter(|progress| progress.feed.covers(kind, namespace));
        *self.state(kind) == State::Absent
            || (self.covers(kind, namespace) && feeds.all(|it| it.state == State::Synced))
    }

    /// Like [`Self::has_read_in`]. If nothing has tried to read those objects, a one-shot command now does, and then
    /// asks again. So it reads only what its answer needs.
    pub fn sees(&self, kind: &'static Kind, namespace: &Str) -> bool {
        let feed = Feed::of(kind, std::slice::from_ref(namespace)).pop();
        let Some(feed) = feed else { return false };
        let is_read = self.has_read_in(kind, &feed.namespace);
        if !is_read && self.feeds.iter().all(|progress| !progress.feed.covers(kind, &feed.namespace)) {
            self.wanted.borrow_mut().insert(feed);
        }
        is_read
    }

    /// Whether a kind was read in all namespaces. A dump that does not list its namespaces is taken at its word.
    pub fn sees_everywhere(&self, kind: &'static Kind) -> bool {
        self.sees(kind, &Str::new())
            || (self.dumped_namespaces.is_some() && *self.state(&NAMESPACE) == State::NotInDump && self.has_read(kind))
    }

    /// What [`Self::sees`] has asked for since the last call.
    pub fn take_wanted(&mut self) -> HashSet<Feed> {
        self.wanted.take()
    }

    /// The kinds that something has tried to read.
    pub fn kinds(&self) -> impl Iterator<Item = &'static Kind> {
        self.feeds.iter().map(|progress| progress.feed.kind)
    }

    /// Forgets the state of a watch that has been stopped. Its objects stay.
    pub fn forget(&mut self, feed: &Feed) {
        self.feeds.retain(|progress| progress.feed != *feed);
    }

    /// For a dump that may have been made of these namespaces alone.
    pub fn limit_to(&mut self, namespaces: HashSet<Str>) {
        self.dumped_namespaces = Some(namespaces);
    }

    /// For a kind that a dump has for these namespaces and no others.
    pub fn limit_kind_to(&mut self, kind: &'static Kind, namespaces: HashSet<Str>) {
        self.only_in.insert(kind, namespaces);
    }

    /// See [`Self::limit_kind_to`].
    pub fn only_in(&self, kind: &Kind) -> Option<&HashSet<Str>> {
        self.only_in.get(kind)
    }

    /// Like [`Self::has_read`], but false where a dump leaves out the namespace of the object that is being judged.
    pub fn has_read_for(&self, kind: &Kind, namespace: &str) -> bool {
        self.has_read(kind)
            && self.only_in(kind).is_none_or(|all| all.contains(kind.scope.namespace().unwrap_or(namespace)))
    }

    /// Gives a cause to each list that has neither ended nor failed.
    pub fn give_up_lists(&mut self, cause: &str) {
        for progress in self.feeds.iter_mut().filter(|progress| progress.state == State::Syncing) {
            progress.failure.get_or_insert_with(|| cause.into());
        }
    }

    /// Whether objects of this kind in this namespace are cached at all. An empty namespace means all.
    pub fn covers(&self, kind: &Kind, namespace: &str) -> bool {
        let was_dumped = |dumped: &HashSet<Str>| match namespace {
            _ if kind.scope == Scope::Cluster => true,
            "" => dumped.len() > 1,
            _ => dumped.contains(namespace),
        };
        self.dumped_namespaces.as_ref().is_none_or(was_dumped)
            && self.only_in(kind).is_none_or(|all| all.contains(namespace))
            && self.feeds.iter().any(|progress| progress.feed.covers(kind, namespace))
    }

    /// Whether the cache has caught up with a version that a write or a read returned.
    pub fn has_seen(&self, kind: &Kind, namespace: &str, version: u64) -> bool {
        self.feeds.iter().all(|progress| !progress.feed.covers(kind, namespace) || progress.version >= version)
    }

    /// Applies an update and tells `notify` of each record that changed.
    pub fn apply(&mut self, Update { feed, step, received, .. }: Update, notify: &mut dyn FnMut(&Self, Change<'_>)) {
        self.epoch += u64::from(matches!(step, Step::State(_) | Step::Listed(_)));
        if self.feeds.iter().all(|progress| progress.feed != feed) {
            let feed = feed.clone();
            self.feeds.push(Progress { feed, state: State::Syncing, version: 0, listing: None, failure: None });
        }
        let Some(progress) = self.feeds.iter_mut().find(|progress| progress.feed == feed) else { return };
        // Equal kinds can differ in their version.
        progress.feed.kind = feed.kind;
        let present = match step {
            Step::Put(entry) => {
                let highest = progress.listing.as_mut().unwrap_or(&mut progress.version);
                *highest = entry.meta.version.max(*highest);
                return self.put(entry, received, notify);
            }
            Step::ListStarted => return progress.listing = Some(0),
            Step::Failed(cause) => return progress.failure = Some(cause),
            Step::Recovered => return progress.failure = None,
            Step::Listed(present) => {
                progress.reach(State::Synced);
                present
            }
            Step::State(state @ (State::Absent | State::Forbidden(_))) => {
                progress.reach(state);
                BTreeSet::new()
            }
            Step::State(state) => return progress.reach(state),
        };
        let gone = |id: &ObjectRef| {
            feed.covers(id.kind, &id.namespace) && !present.contains(&fingerprint(&id.uid.to_string()))
        };
        self.unreadable.retain(|_, object| !gone(&object.meta.id));
        let records = self.table(feed.kind).into_iter().flat_map(AnyTable::all).map(AnyRecord::any_meta);
        for meta in Vec::from_iter(records.filter(|meta| gone(&meta.id)).cloned()) {
            self.put(Entry { meta, record: None }, None, notify);
        }
    }

    /// Stores or removes one object, whether or not its kind is watched.
    pub fn put(
        &mut self,
        Entry { meta, record }: Entry,
        received: Option<Timestamp>,
        notify: &mut dyn FnMut(&Self, Change<'_>),
    ) {
        let id = &meta.id.clone();
        let mut table = self.tables.0.iter_mut().map(|(_, table)| table).find(|table| table.kind() == id.kind);
        let old = table.as_mut().and_then(|table| table.remove(&id.uid));
        // A relist can show a successor without its predecessor's deletion.
        let predecessor = table
            .filter(|_| matches!(record, Some(Ok(_))))
            .and_then(|table| table.remove(&table.named(&id.namespace, &id.name)?.any_meta().id.uid.clone()));
        self.unreadable.remove(&id.uid);
        match record {
            Some(Ok(new)) => new.store(&mut self.tables, old.as_deref(), received),
            Some(Err(error)) => {
                _ = self.unreadable.insert(id.uid.clone(), Unreadable { meta, error: error.to_string() })
            }
            None => {}
        }
        let mut summaries = std::mem::take(&mut self.summaries);
        for change in self.changes(id, predecessor.as_deref(), old.as_deref()) {
            summaries.iter_mut().for_each(|summary| summary.update(change, self));
        }
        self.summaries = summaries;
        self.changes(id, predecessor.as_deref(), old.as_deref()).for_each(|change| notify(self, change));
    }

    fn changes<'a>(
        &'a self,
        id: &ObjectRef,
        predecessor: Option<&'a dyn AnyRecord>,
        old: Option<&'a dyn AnyRecord>,
    ) -> impl Iterator<Item = Change<'a>> {
        let pairs = [(predecessor, None), (old, self.table(id.kind).and_then(|table| table.get(&id.uid)))];
        let changed = pairs.into_iter().filter(|(old, new)| old.or(*new).is_some());
        changed.map(|(old, new)| Change { old, new, is_replay: false })
    }
}
