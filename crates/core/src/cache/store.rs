//! The records of one type, with their indexes.

use std::collections::{BTreeMap, BTreeSet, HashMap, btree_map::Entry};

use super::{Key, record::AnyRecord};
use crate::model::{Kind, Str, Uid};

type Slot = u32;

/// What many keys share: their sort and their namespace. Entries are a good part of what each record
/// costs, so this is stored once.
type Shelf = (u8, Str);

fn split(key: Key) -> (Shelf, Str) {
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
    index: BTreeMap<Shelf, BTreeSet<(Str, Slot)>>,
}

impl Store {
    pub fn new(kind: &'static Kind) -> Self {
        Self { kind, slots: Vec::new(), free: Vec::new(), by_uid: HashMap::new(), index: BTreeMap::new() }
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
        let (shelf, value) = split(key);
        let entries = self.index.get(&shelf).map(|entries| entries.range((value.clone(), 0)..));
        entries
            .into_iter()
            .flatten()
            .take_while(move |(other, _)| *other == value)
            .filter_map(|(_, slot)| self.at(*slot))
    }

    pub fn all(&self) -> impl Iterator<Item = &dyn AnyRecord> {
        self.slots.iter().filter_map(Option::as_deref)
    }

    /// Adds a record whose UID is not in the store.
    pub fn insert(&mut self, record: Box<dyn AnyRecord>) {
        let slot = self.free.pop().unwrap_or(self.slots.len() as Slot);
        self.by_uid.insert(record.any_meta().id.uid.clone(), slot);
        for (shelf, value) in record.all_keys().into_iter().map(split) {
            self.index.entry(shelf).or_default().insert((value, slot));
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
        for (shelf, value) in record.all_keys().into_iter().map(split) {
            if let Entry::Occupied(mut entries) = self.index.entry(shelf) {
                entries.get_mut().remove(&(value, slot));
                if entries.get().is_empty() {
                    entries.remove();
                }
            }
        }
        Some(record)
    }
}
