//! Everything that planners can see.

use std::{
    any::TypeId,
    collections::{HashMap, HashSet},
};

use super::{
    Change, Decoder, Key, Record,
    record::{AnyRecord, Decoded, downcast},
    store::Store,
};
use crate::{
    model::{IGNORE, Kind, Meta, Namespace, ObjectRef, Str, Uid},
    probe::Answers,
};

/// One watch: a kind in one namespace, or in all if the namespace is empty.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Feed {
    pub kind: &'static Kind,
    pub namespace: Str,
}

impl Feed {
    fn covers(&self, kind: &Kind, namespace: &str) -> bool {
        self.kind == kind && (self.namespace.is_empty() || self.namespace == namespace)
    }
}

/// How far a kind's cache can be trusted, from best to worst.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum State {
    Synced,
    /// Its CRD is not installed.
    Absent,
    Syncing,
    /// With the API server's words.
    Forbidden(String),
}

impl State {
    pub fn label(&self) -> &'static str {
        match self {
            Self::Synced => "synced",
            Self::Absent => "absent",
            Self::Syncing => "syncing",
            Self::Forbidden(_) => "forbidden",
        }
    }
}

/// An object that does not decode. Planners see it as absent, which is safe because absence is
/// confirmed before anything is destroyed.
#[derive(Clone, Debug)]
pub struct Unreadable {
    pub meta: Meta,
    pub error: String,
}

/// One step of a watch.
pub struct Update {
    feed: Feed,
    step: Step,
}

enum Step {
    /// No records means that the object is gone.
    Put(Meta, Vec<(TypeId, Decoded)>),
    ListStarted,
    /// The feed's state changed. If it is given, only the objects in the set still exist.
    State(State, Option<HashSet<Uid>>),
}

impl Update {
    pub(super) fn put(feed: &Feed, meta: Meta, records: Vec<(TypeId, Decoded)>) -> Self {
        Self { feed: feed.clone(), step: Step::Put(meta, records) }
    }

    /// A list has begun. The objects that follow come in the order of their names, not of their versions.
    pub fn listing(feed: &Feed) -> Self {
        Self { feed: feed.clone(), step: Step::ListStarted }
    }

    /// A list has ended. Records are replaced in place during it, so no second copy is held.
    pub fn listed(feed: &Feed, present: HashSet<Uid>) -> Self {
        Self { feed: feed.clone(), step: Step::State(State::Synced, Some(present)) }
    }

    pub fn state(feed: &Feed, state: State) -> Self {
        let present = (state != State::Syncing).then(HashSet::new);
        Self { feed: feed.clone(), step: Step::State(state, present) }
    }

    pub fn kind(&self) -> &'static Kind {
        self.feed.kind
    }

    pub(crate) fn starts_list(&self) -> bool {
        matches!(self.step, Step::ListStarted)
    }

    pub fn changes_state(&self) -> bool {
        matches!(self.step, Step::State(..))
    }
}

struct Progress {
    feed: Feed,
    state: State,
    /// The cache holds every change up to this resourceVersion.
    version: u64,
    /// The highest resourceVersion in the list that is under way. It counts only once that list has
    /// ended, because an earlier change may be on a later page.
    listing: Option<u64>,
}

#[derive(Default)]
pub struct World {
    stores: Vec<(TypeId, Store)>,
    feeds: Vec<Progress>,
    unreadable: HashMap<Uid, Unreadable>,
    /// What pods last answered to probes.
    pub answers: Answers,
}

impl World {
    pub fn new(decoders: &[Decoder]) -> Self {
        let stores = decoders.iter().map(|decoder| (decoder.record, Store::new(decoder.kind)));
        Self { stores: stores.collect(), ..Self::default() }
    }

    fn store(&self, record: TypeId) -> Option<&Store> {
        self.stores.iter().find(|(other, _)| *other == record).map(|(_, store)| store)
    }

    fn stores_of<'a>(&'a self, kind: &Kind) -> impl Iterator<Item = &'a Store> {
        self.stores.iter().map(|(_, store)| store).filter(move |store| store.kind == kind)
    }

    pub fn get<R: Record>(&self, uid: &Uid) -> Option<&R> {
        downcast(self.store(TypeId::of::<R>())?.get(uid)?)
    }

    /// Whichever object has this name now. Compare its UID before trusting it.
    pub fn named<R: Record>(&self, namespace: &Str, name: &Str) -> Option<&R> {
        self.by(Key::Name(namespace.clone(), name.clone())).next()
    }

    /// The records with this key, in no particular order.
    pub fn by<R: Record>(&self, key: Key) -> impl Iterator<Item = &R> {
        self.store(TypeId::of::<R>()).map(|store| store.by(key)).into_iter().flatten().filter_map(downcast)
    }

    /// The records that `owner` controls.
    pub fn owned_by<'a, R: Record>(&'a self, owner: &ObjectRef) -> impl Iterator<Item = &'a R> + use<'a, R> {
        self.by(Key::Owner(owner.namespace.clone(), owner.uid.clone()))
    }

    pub fn all<R: Record>(&self) -> impl Iterator<Item = &R> {
        self.store(TypeId::of::<R>()).into_iter().flat_map(Store::all).filter_map(downcast)
    }

    /// Each record of one type, as if it had just been created.
    pub fn replay(&self, decoder: &Decoder) -> impl Iterator<Item = Change<'_>> {
        self.store(decoder.record).into_iter().flat_map(Store::all).map(Change::replayed)
    }

    /// Each record of one object, as if it had just been created.
    pub fn replay_named(&self, kind: &Kind, namespace: &Str, name: &Str) -> Vec<(&Meta, Change<'_>)> {
        let records = self.stores_of(kind).flat_map(|store| store.by(Key::Name(namespace.clone(), name.clone())));
        records.map(|record| (record.any_meta(), Change::replayed(record))).collect()
    }

    pub fn meta(&self, kind: &Kind, uid: &Uid) -> Option<&Meta> {
        self.stores_of(kind).find_map(|store| store.get(uid)).map(AnyRecord::any_meta)
    }

    pub fn count(&self, kind: &Kind) -> usize {
        self.stores_of(kind).map(Store::len).max().unwrap_or(0)
    }

    /// The objects that do not decode, less those that carry the brake.
    pub fn unreadable(&self) -> impl Iterator<Item = &Unreadable> {
        self.unreadable.values().filter(|object| !object.meta.is_marked(IGNORE) && !self.is_ignored(&object.meta.id))
    }

    /// Whether the object or its namespace carries the brake.
    pub fn is_ignored(&self, object: &ObjectRef) -> bool {
        let namespace = self.named::<Namespace>(&Str::new(), &object.namespace).map(Record::meta);
        namespace.into_iter().chain(self.meta(object.kind, &object.uid)).any(|meta| meta.is_marked(IGNORE))
    }

    /// The worst state among the kind's watches.
    pub fn state(&self, kind: &Kind) -> &State {
        let states = self.feeds.iter().filter(|progress| progress.feed.kind == kind).map(|progress| &progress.state);
        states.max().unwrap_or(&State::Syncing)
    }

    /// Whether objects of this kind in this namespace are cached at all.
    pub fn covers(&self, kind: &Kind, namespace: &str) -> bool {
        self.feeds.iter().any(|progress| progress.feed.covers(kind, namespace))
    }

    /// Whether the cache has caught up with a version that a write or a read returned.
    pub fn has_seen(&self, kind: &Kind, namespace: &str, version: u64) -> bool {
        self.feeds.iter().all(|progress| !progress.feed.covers(kind, namespace) || progress.version >= version)
    }

    /// Applies an update and tells `notify` of each record that changed.
    pub fn apply(&mut self, Update { feed, step }: Update, notify: &mut dyn FnMut(&Self, Change<'_>)) {
        if self.feeds.iter().all(|progress| progress.feed != feed) {
            self.feeds.push(Progress { feed: feed.clone(), state: State::Syncing, version: 0, listing: None });
        }
        let Some(progress) = self.feeds.iter_mut().find(|progress| progress.feed == feed) else { return };
        match step {
            Step::Put(meta, records) => {
                let highest = progress.listing.as_mut().unwrap_or(&mut progress.version);
                *highest = meta.version.max(*highest);
                self.put(meta, records, notify)
            }
            Step::ListStarted => progress.listing = Some(0),
            Step::State(state, present) => {
                if state == State::Synced {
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
                    self.put(meta, Vec::new(), notify);
                }
            }
        }
    }

    fn put(&mut self, meta: Meta, mut records: Vec<(TypeId, Decoded)>, notify: &mut dyn FnMut(&Self, Change<'_>)) {
        let id = &meta.id;
        let mut error = None;
        let mut changes = Vec::new();
        for (record_type, store) in self.stores.iter_mut().filter(|(_, store)| store.kind == id.kind) {
            let old = store.remove(&id.uid);
            match records.iter().position(|(other, _)| other == record_type).map(|at| records.swap_remove(at).1) {
                Some(Ok(mut new)) => {
                    // A relist can show a successor without its predecessor's deletion.
                    let namesake = store
                        .by(Key::Name(id.namespace.clone(), id.name.clone()))
                        .next()
                        .map(|record| record.any_meta().id.uid.clone());
                    if let Some(predecessor) = namesake {
                        changes.push((*record_type, store.remove(&predecessor), false));
                    }
                    old.iter().for_each(|old| new.inherit_any(old.as_ref()));
                    store.insert(new);
                }
                Some(Err(cause)) => error = Some(cause.to_string()),
                None => {}
            }
            changes.push((*record_type, old, true));
        }
        for (record_type, old, same_object) in &changes {
            let new = self.store(*record_type).and_then(|store| store.get(&id.uid)).filter(|_| *same_object);
            notify(self, Change { old: old.as_deref(), new, is_replay: false });
        }
        match error {
            Some(error) => self.unreadable.insert(id.uid.clone(), Unreadable { meta, error }),
            None => self.unreadable.remove(&id.uid),
        };
    }
}
