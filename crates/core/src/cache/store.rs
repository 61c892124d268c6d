//! The records of one type, with their indexes.

use std::collections::{BTreeSet, HashMap};

use super::{Key, record::AnyRecord};
use crate::model::{Kind, Uid};

type Slot = u32;

pub(super) struct Store {
    pub kind: &'static Kind,
    slots: Vec<Option<Box<dyn AnyRecord>>>,
    free: Vec<Slot>,
    by_uid: HashMap<Uid, Slot>,
    index: BTreeSet<(Key, Slot)>,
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
        let entries = self.index.range((key.clone(), 0)..);
        entries.take_while(move |(other, _)| *other == key).filter_map(|(_, slot)| self.at(*slot))
    }

    pub fn all(&self) -> impl Iterator<Item = &dyn AnyRecord> {
        self.slots.iter().filter_map(Option::as_deref)
    }

    /// Adds a record whose UID is not in the store.
    pub fn insert(&mut self, record: Box<dyn AnyRecord>) {
        let slot = self.free.pop().unwrap_or(self.slots.len() as Slot);
        self.by_uid.insert(record.any_meta().id.uid.clone(), slot);
        self.index.extend(record.all_keys().into_iter().map(|key| (key, slot)));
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
            self.index.remove(&(key, slot));
        }
        Some(record)
    }
}
