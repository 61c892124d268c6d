//! The records of one type, with their indexes.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap, btree_map::Entry},
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use super::{
    index::{AnyIndex, IndexKey},
    record::{AnyRecord, Key},
};
use crate::model::{Kind, Str, Uid};

/// A record's position in the store.
type Slot = u32;

/// The number of an index, and a namespace. Many entries share these, so they are stored once.
type Partition = (usize, Str);

/// Whether a value in an index, the first argument, is one that is wanted.
type Matcher = fn(&Str, &Str) -> bool;

/// Added indexes are numbered after the variants of [`Key`].
const FIRST_ADDED_INDEX: usize = 8;

fn split(key: Key) -> (Partition, Str) {
    match key {
        Key::Name(namespace, name) => ((0, namespace), name),
        Key::Owner(namespace, uid) => ((1, namespace), uid.0),
        Key::Node(name) => ((2, Str::new()), name),
        Key::Host(name) => ((3, Str::new()), name),
        Key::Group(namespace, name) => ((4, namespace), name),
        Key::Workload(namespace, name) => ((5, namespace), name),
        Key::Pod(namespace, name) => ((6, namespace), name),
        Key::Volume(namespace, name) => ((7, namespace), name),
    }
}

pub(super) struct Store {
    pub kind: &'static Kind,
    slots: Vec<Option<Box<dyn AnyRecord>>>,
    free: Vec<Slot>,
    by_uid: HashMap<Uid, Slot>,
    added_indexes: Vec<&'static dyn AnyIndex>,
    entries: BTreeMap<Partition, BTreeSet<(Str, Slot)>>,
    reads: AtomicU64,
}

impl Store {
    pub fn new(kind: &'static Kind, indexes: impl Iterator<Item = &'static dyn AnyIndex>) -> Self {
        let by_name: BTreeMap<_, _> = indexes.map(|index| (index.name(), index)).collect();
        Self {
            kind,
            slots: Vec::new(),
            free: Vec::new(),
            by_uid: HashMap::new(),
            added_indexes: by_name.into_values().collect(),
            entries: BTreeMap::new(),
            reads: AtomicU64::new(0),
        }
    }

    pub fn len(&self) -> usize {
        self.by_uid.len()
    }

    pub fn reads(&self) -> u64 {
        self.reads.load(Relaxed)
    }

    fn at(&self, slot: Slot) -> Option<&dyn AnyRecord> {
        // One thread plans, so this needs no atomic addition, which would cost more than the read.
        self.reads.store(self.reads() + 1, Relaxed);
        self.slots.get(slot as usize)?.as_deref()
    }

    pub fn get(&self, uid: &Uid) -> Option<&dyn AnyRecord> {
        self.at(*self.by_uid.get(uid)?)
    }

    pub fn by(&self, key: Key) -> impl Iterator<Item = &dyn AnyRecord> {
        self.find(split(key), |value, wanted| value == wanted)
    }

    pub fn lookup(&self, index: &'static dyn AnyIndex, key: IndexKey) -> impl Iterator<Item = &dyn AnyRecord> {
        self.search(index, key, |value, wanted| value == wanted)
    }

    pub fn lookup_prefix<'a>(
        &'a self,
        index: &'static dyn AnyIndex,
        namespace: &Str,
        prefix: &Str,
    ) -> impl Iterator<Item = &'a dyn AnyRecord> + use<'a> {
        self.search(index, (namespace.clone(), prefix.clone()), |value, prefix| value.starts_with(prefix.as_str()))
    }

    /// An index that nobody registered still gives the right records, but by reading all of them.
    fn search(
        &self,
        index: &'static dyn AnyIndex,
        (namespace, wanted): IndexKey,
        matches: Matcher,
    ) -> impl Iterator<Item = &dyn AnyRecord> {
        let position = self.added_indexes.iter().position(|added| added.name() == index.name());
        debug_assert!(position.is_some(), "no Need registers the index {}", index.name());
        let mut scanned = Vec::new();
        if position.is_none() {
            for record in self.all() {
                let keys =
                    index.keys_of(record).into_iter().filter(|key| key.0 == namespace && matches(&key.1, &wanted));
                scanned.extend(keys.map(|(_, value)| (value, record)));
            }
            scanned.sort_by(|(a, _), (b, _)| a.cmp(b));
        }
        let indexed = position.map(|position| self.find(((FIRST_ADDED_INDEX + position, namespace), wanted), matches));
        indexed.into_iter().flatten().chain(scanned.into_iter().map(|(_, record)| record))
    }

    fn find(&self, (partition, wanted): (Partition, Str), matches: Matcher) -> impl Iterator<Item = &dyn AnyRecord> {
        let from_value = self.entries.get(&partition).map(|entries| entries.range((wanted.clone(), 0)..));
        let matching = from_value.into_iter().flatten().take_while(move |(value, _)| matches(value, &wanted));
        matching.filter_map(|(_, slot)| self.at(*slot))
    }

    /// Where a record is filed, in the built-in indexes and in the added ones.
    fn entries_of(&self, record: &dyn AnyRecord) -> Vec<(Partition, Str)> {
        let mut entries: Vec<_> = record.all_keys().into_iter().map(split).collect();
        for (index, number) in self.added_indexes.iter().zip(FIRST_ADDED_INDEX..) {
            entries.extend(index.keys_of(record).into_iter().map(|(namespace, value)| ((number, namespace), value)));
        }
        entries
    }

    pub fn all(&self) -> impl Iterator<Item = &dyn AnyRecord> {
        (0..self.slots.len() as Slot).filter_map(|slot| self.at(slot))
    }

    /// Adds a record whose UID is not in the store.
    pub fn insert(&mut self, record: Box<dyn AnyRecord>) {
        let slot = self.free.pop().unwrap_or(self.slots.len() as Slot);
        self.by_uid.insert(record.any_meta().id.uid.clone(), slot);
        for (partition, value) in self.entries_of(&*record) {
            self.entries.entry(partition).or_default().insert((value, slot));
        }
        match self.slots.get_mut(slot as usize) {
            Some(vacant) => *vacant = Some(record),
            None => self.slots.push(Some(record)),
        }
    }

    pub fn remove(&mut self, uid: &Uid) -> Option<Box<dyn AnyRecord>> {
        let slot = self.by_uid.remove(uid)?;
        let record = self.slots.get_mut(slot as usize)?.take()?;
        self.free.push(slot);
        for (partition, value) in self.entries_of(&*record) {
            if let Entry::Occupied(mut entries) = self.entries.entry(partition) {
                entries.get_mut().remove(&(value, slot));
                if entries.get().is_empty() {
                    entries.remove();
                }
            }
        }
        Some(record)
    }
}
