//! The records of one type, with their indexes.

use std::collections::{BTreeSet, HashMap};

use super::{Key, record::AnyRecord};
use crate::model::{Kind, Str, Uid};

type Slot = u32;

/// A key and a slot, packed: these are a good part of what each record costs.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    relation: u8,
    value: Str,
    namespace: Str,
    slot: Slot,
}

impl Entry {
    fn new(key: Key, slot: Slot) -> Self {
        let (relation, namespace, value) = match key {
            Key::Name(namespace, name) => (0, namespace, name),
            Key::Owner(namespace, uid) => (1, namespace, uid.0),
            Key::Node(name) => (2, Str::new(), name),
            Key::Host(name) => (3, Str::new(), name),
            Key::Group(namespace, name) => (4, namespace, name),
            Key::Workload(namespace, name) => (5, namespace, name),
            Key::Pod(namespace, name) => (6, namespace, name),
            Key::Volume(namespace, name) => (7, namespace, name),
        };
        Self { relation, value, namespace, slot }
    }
}

pub(super) struct Store {
    pub kind: &'static Kind,
    slots: Vec<Option<Box<dyn AnyRecord>>>,
    free: Vec<Slot>,
    by_uid: HashMap<Uid, Slot>,
    index: BTreeSet<Entry>,
}

impl Store {
    pub fn new(kind: &'static Kind) -> Self {
        Self { kind, slots: Vec::new(), free: Vec::new(), by_uid: HashMap::new(), index: BTreeSet::new() }
    }

    pub fn len(&self) -> usize {
        self.by_uid.len()
    }

    fn at(&self, slot: Slot) -> Option<&dyn AnyRecord> {
        self.slots.get(slot as usize)?.as_deref()
    }

    pub fn get(&self, uid: &Uid) -> Option<&dyn AnyRecord> {
        self.at(*self.by_uid.get(uid)?)
    }

    pub fn by(&self, key: Key) -> impl Iterator<Item = &dyn AnyRecord> {
        let first = Entry::new(key, 0);
        let entries = self.index.range(&first..);
        entries
            .take_while(move |entry| {
                (entry.relation, &entry.value, &entry.namespace) == (first.relation, &first.value, &first.namespace)
            })
            .filter_map(|entry| self.at(entry.slot))
    }

    pub fn all(&self) -> impl Iterator<Item = &dyn AnyRecord> {
        self.slots.iter().filter_map(Option::as_deref)
    }

    /// Adds a record whose UID is not in the store.
    pub fn insert(&mut self, record: Box<dyn AnyRecord>) {
        let slot = self.free.pop().unwrap_or(self.slots.len() as Slot);
        self.by_uid.insert(record.any_meta().id.uid.clone(), slot);
        self.index.extend(record.all_keys().into_iter().map(|key| Entry::new(key, slot)));
        match self.slots.get_mut(slot as usize) {
            Some(vacant) => *vacant = Some(record),
            None => self.slots.push(Some(record)),
        }
    }

    pub fn remove(&mut self, uid: &Uid) -> Option<Box<dyn AnyRecord>> {
        let slot = self.by_uid.remove(uid)?;
        let record = self.slots.get_mut(slot as usize)?.take()?;
        self.free.push(slot);
        for key in record.all_keys() {
            self.index.remove(&Entry::new(key, slot));
        }
        Some(record)
    }
}
