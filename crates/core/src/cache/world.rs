//! Everything that planners can see.

use std::{
    any::{Any, TypeId},
    collections::{HashMap, HashSet},
};

use jiff::Timestamp;

use super::{
    decode::{Decoder, RawObject},
    index::{AnyIndex, Index},
    record::{AnyRecord, Change, Key, Record, downcast},
    store::Store,
    summary::Summary,
    update::{Decoded, Feed, State, Step, Update},
};
use crate::model::{IGNORE, Kind, Meta, Namespace, ObjectRef, Scope, Str, Uid, probe::Answers};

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

/// The caches: every watched object as a record, and what pods last answered. It can lag behind the API
/// server, so a planner confirms with a [`crate::Check`] before it destroys anything.
///
/// ```
/// use batchguard_core::{Need, Uid, World, model::Pod};
/// use serde_json::json;
///
/// let pod = json!({"metadata": {"namespace": "team", "name": "web-0", "uid": "1"}, "status": {"phase": "Failed"}});
/// let world = World::from_objects::<Pod>(&[Need::primary::<Pod>().decoder], &[pod])?;
///
/// assert!(world.named::<Pod>(&"team".into(), &"web-0".into()).is_some_and(Pod::is_terminal));
/// assert!(world.get::<Pod>(&Uid::new("2")).is_none());
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Default)]
pub struct World {
    stores: Vec<(TypeId, Store)>,
    summaries: Vec<Box<dyn Summary>>,
    feeds: Vec<Progress>,
    unreadable: HashMap<Uid, Unreadable>,
    excluded: Vec<Str>,
    /// The namespaces of a dump's objects, unless it lists the namespaces themselves.
    dumped_namespaces: Option<HashSet<Str>>,
    /// What pods last answered to probes.
    pub answers: Answers,
}

impl World {
    pub fn new(decoders: &[Decoder]) -> Self {
        let mut world = Self::default();
        for decoder in decoders {
            if world.stores_with(decoder.record).all(|store| store.kind != decoder.kind) {
                let of_record = decoders.iter().filter(|other| other.record == decoder.record);
                let indexes = of_record.flat_map(|other| other.indexes).copied();
                world.stores.push((decoder.record, Store::new(decoder.kind, indexes)));
            }
        }
        let type_of = |summary: &dyn Summary| (summary as &dyn Any).type_id();
        for summary in decoders.iter().filter_map(|decoder| decoder.summary).map(|new| new()) {
            if world.summaries.iter().all(|other| type_of(&**other) != type_of(&*summary)) {
                world.summaries.push(summary);
            }
        }
        world
    }

    /// A world that holds these objects of `R`'s kind, for examples and unit tests.
    pub fn from_objects<R: Record>(decoders: &[Decoder], objects: &[serde_json::Value]) -> serde_json::Result<Self> {
        let (mut world, feed) = (Self::new(decoders), Feed { kind: R::KIND, namespace: Str::new() });
        for object in objects {
            let object: RawObject = serde_json::from_str(&object.to_string())?;
            world.apply(object.put(&feed, decoders), &mut |_, _| {});
        }
        Ok(world)
    }

    fn stores_with(&self, record: TypeId) -> impl Iterator<Item = &Store> {
        self.stores.iter().filter(move |(other, _)| *other == record).map(|(_, store)| store)
    }

    fn stores_of<'a>(&'a self, kind: &Kind) -> impl Iterator<Item = &'a Store> {
        self.stores.iter().map(|(_, store)| store).filter(move |store| store.kind == kind)
    }

    pub fn get<R: Record>(&self, uid: &Uid) -> Option<&R> {
        downcast(self.stores_with(TypeId::of::<R>()).find_map(|store| store.get(uid))?)
    }

    /// Whichever object has this name now. Compare its UID before trusting it.
    pub fn named<R: Record>(&self, namespace: &Str, name: &Str) -> Option<&R> {
        self.by(Key::Name(namespace.clone(), name.clone())).next()
    }

    /// The records with this key, in no particular order.
    pub fn by<R: Record>(&self, key: Key) -> impl Iterator<Item = &R> {
        self.stores_with(TypeId::of::<R>()).flat_map(move |store| store.by(key.clone())).filter_map(downcast)
    }

    /// The records that have this key in an added index, in no particular order.
    pub fn lookup<'a, R: Record>(
        &'a self,
        index: &'static Index<R>,
        namespace: &Str,
        value: &Str,
    ) -> impl Iterator<Item = &'a R> + use<'a, R> {
        let (index, key): (&dyn AnyIndex, _) = (index, (namespace.clone(), value.clone()));
        self.stores_with(TypeId::of::<R>()).flat_map(move |store| store.lookup(index, key.clone())).filter_map(downcast)
    }

    /// The records whose key in an added index starts with `prefix`, in the order of their keys.
    pub fn lookup_prefix<'a, R: Record>(
        &'a self,
        index: &'static Index<R>,
        namespace: &Str,
        prefix: &Str,
    ) -> impl Iterator<Item = &'a R> + use<'a, R> {
        let (namespace, prefix, stores) = (namespace.clone(), prefix.clone(), self.stores_with(TypeId::of::<R>()));
        stores.flat_map(move |store| store.lookup_prefix(index, &namespace, &prefix)).filter_map(downcast)
    }

    /// `None` unless a [`crate::Need`] registers it.
    pub fn summary<S: Summary>(&self) -> Option<&S> {
        self.summaries.iter().find_map(|summary| (&**summary as &dyn Any).downcast_ref())
    }

    /// How many records have been read so far. Tests measure the cost of a plan by it.
    pub fn reads(&self) -> u64 {
        self.stores.iter().map(|(_, store)| store.reads()).sum()
    }

    /// The records that `owner` controls.
    pub fn owned_by<'a, R: Record>(&'a self, owner: &ObjectRef) -> impl Iterator<Item = &'a R> + use<'a, R> {
        self.by(Key::Owner(owner.namespace.clone(), owner.uid.clone()))
    }

    pub fn all<R: Record>(&self) -> impl Iterator<Item = &R> {
        self.stores_with(TypeId::of::<R>()).flat_map(Store::all).filter_map(downcast)
    }

    /// Each record of one type, as if it had just been created.
    pub fn replay(&self, decoder: &Decoder) -> impl Iterator<Item = Change<'_>> {
        let stores = self.stores_with(decoder.record).filter(|store| store.kind == decoder.kind);
        stores.flat_map(Store::all).map(Change::replayed)
    }

    /// Each record of one object, as if it had just been created.
    pub fn replay_named(&self, kind: &Kind, namespace: &Str, name: &Str) -> Vec<(&Meta, Change<'_>)> {
        let records = self.stores_of(kind).flat_map(|store| store.by(Key::Name(namespace.clone(), name.clone())));
        records.map(|record| (record.any_meta(), Change::replayed(record))).collect()
    }

    pub fn meta(&self, kind: &Kind, uid: &Uid) -> Option<&Meta> {
        self.stores_of(kind).find_map(|store| store.get(uid)).map(AnyRecord::any_meta)
    }

    /// Every object. One with several records is repeated.
    pub fn objects(&self) -> impl Iterator<Item = &Meta> {
        self.stores.iter().flat_map(|(_, store)| store.all()).map(AnyRecord::any_meta)
    }

    pub fn count(&self, kind: &Kind) -> usize {
        self.stores_of(kind).map(Store::len).max().unwrap_or(0)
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
        let namespace = self.named::<Namespace>(&Str::new(), &object.namespace).map(Record::meta);
        namespace.into_iter().chain(self.meta(object.kind, &object.uid)).any(|meta| meta.is_marked(IGNORE))
    }

    /// Whether `batchguard.io/ignore` is set on the object with this UID, whatever its kind.
    pub(crate) fn ignores_uid(&self, uid: &Uid) -> bool {
        self.stores.iter().filter_map(|(_, store)| store.get(uid)).any(|record| record.any_meta().is_marked(IGNORE))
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
    pub(crate) fn is_news(&self, update: &Update) -> bool {
        update.changes_state() || (matches!(update.step, Step::Failed(_)) && self.is_filling(update.kind()))
    }

    /// Whether every object of the kind is known, so that one which is not cached may be taken for absent.
    pub fn has_read(&self, kind: &Kind) -> bool {
        matches!(self.state(kind), State::Synced | State::Absent)
    }

    /// Says what a dump lacks of a kind. The objects that it does have stay.
    pub fn set_state(&mut self, kind: &Kind, state: &State) {
        self.feeds.iter_mut().filter(|progress| progress.feed.kind == kind).for_each(|it| it.state = state.clone());
    }

    /// For a dump that may have been made of these namespaces alone.
    pub fn limit_to(&mut self, namespaces: HashSet<Str>) {
        self.dumped_namespaces = Some(namespaces);
    }

    /// Gives a cause to each list that has neither ended nor failed.
    pub(crate) fn give_up_lists(&mut self, cause: &str) {
        for progress in self.feeds.iter_mut().filter(|progress| progress.state == State::Syncing) {
            progress.failure.get_or_insert_with(|| cause.into());
        }
    }

    /// Whether objects of this kind in this namespace are cached at all. An empty namespace means all.
    pub fn covers(&self, kind: &Kind, namespace: &str) -> bool {
        let was_dumped = |dumped: &HashSet<Str>| match namespace {
            "" => kind.scope == Scope::Cluster || dumped.len() > 1,
            _ => dumped.contains(namespace),
        };
        self.dumped_namespaces.as_ref().is_none_or(was_dumped)
            && self.feeds.iter().any(|progress| progress.feed.covers(kind, namespace))
    }

    /// Whether the cache has caught up with a version that a write or a read returned.
    pub fn has_seen(&self, kind: &Kind, namespace: &str, version: u64) -> bool {
        self.feeds.iter().all(|progress| !progress.feed.covers(kind, namespace) || progress.version >= version)
    }

    /// Applies an update and tells `notify` of each record that changed.
    pub fn apply(&mut self, Update { feed, step, received, .. }: Update, notify: &mut dyn FnMut(&Self, Change<'_>)) {
        if self.feeds.iter().all(|progress| progress.feed != feed) {
            let feed = feed.clone();
            self.feeds.push(Progress { feed, state: State::Syncing, version: 0, listing: None, failure: None });
        }
        let Some(progress) = self.feeds.iter_mut().find(|progress| progress.feed == feed) else { return };
        // Equal kinds can differ in their version.
        progress.feed.kind = feed.kind;
        match step {
            Step::Put(meta, records) => {
                let highest = progress.listing.as_mut().unwrap_or(&mut progress.version);
                *highest = meta.version.max(*highest);
                self.put(meta, records, received, notify)
            }
            Step::ListStarted => progress.listing = Some(0),
            Step::Failed(cause) => progress.failure = Some(cause),
            Step::Recovered => progress.failure = None,
            Step::State(state, present) => {
                if state == State::Synced {
                    progress.failure = None;
                    progress.version = progress.version.max(progress.listing.take().unwrap_or(0));
                }
                progress.state = state;
                let Some(present) = present else { return };
                let gone = |id: &ObjectRef| feed.covers(id.kind, &id.namespace) && !present.contains(&id.uid);
                self.unreadable.retain(|_, object| !gone(&object.meta.id));
                let records = self.stores_of(feed.kind).flat_map(Store::all);
                let missed: Vec<Meta> =
                    records.map(AnyRecord::any_meta).filter(|meta| gone(&meta.id)).cloned().collect();
                for meta in missed {
                    self.put(meta, Vec::new(), None, notify);
                }
            }
        }
    }

    fn change<'a>(&'a self, record: TypeId, old: Option<&'a dyn AnyRecord>, current: Option<&Uid>) -> Change<'a> {
        Change {
            old,
            new: current.and_then(|uid| self.stores_with(record).find_map(|store| store.get(uid))),
            is_replay: false,
        }
    }

    fn put(
        &mut self,
        meta: Meta,
        mut records: Vec<(TypeId, Decoded)>,
        received: Option<Timestamp>,
        notify: &mut dyn FnMut(&Self, Change<'_>),
    ) {
        let id = &meta.id;
        let mut error = None;
        let mut changes = Vec::new();
        for (record_type, store) in self.stores.iter_mut().filter(|(_, store)| store.kind == id.kind) {
            let old = store.remove(&id.uid);
            match records.iter().position(|(other, _)| other == record_type).map(|at| records.swap_remove(at).1) {
                Some(Ok(mut new)) => {
                    // A relist can show a successor without its predecessor's deletion.
                    let namesake = store.by(Key::Name(id.namespace.clone(), id.name.clone())).next();
                    if let Some(predecessor) = namesake.map(|record| record.any_meta().id.uid.clone()) {
                        changes.push((*record_type, store.remove(&predecessor), false));
                    }
                    new.inherit_any(old.as_deref(), received);
                    store.insert(new);
                }
                Some(Err(cause)) => error = Some(cause.to_string()),
                None => {}
            }
            if old.is_some() || store.get(&id.uid).is_some() {
                changes.push((*record_type, old, true));
            }
        }
        for (record_type, old, same_object) in &changes {
            let (old, current) = (old.as_deref(), same_object.then_some(&id.uid));
            let mut summaries = std::mem::take(&mut self.summaries);
            summaries.iter_mut().for_each(|summary| summary.update(self.change(*record_type, old, current), self));
            self.summaries = summaries;
            notify(self, self.change(*record_type, old, current));
        }
        match error {
            Some(error) => self.unreadable.insert(id.uid.clone(), Unreadable { meta, error }),
            None => self.unreadable.remove(&id.uid),
        };
    }
}
