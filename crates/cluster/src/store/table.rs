//! The records of one kind, with their indexes. Those hold slots of four bytes, and no copy of a name or a UID.

use std::{
    any::{Any, TypeId},
    collections::BTreeMap,
    hash::{BuildHasher, RandomState},
    sync::OnceLock,
};

use batchguard_core::{Kind, ObjectRef, Timestamp, Uid};
use hashbrown::HashTable;
use slab::Slab;

use super::record::{AnyRecord, Index, IndexKey, Record, downcast};

type Slot = u32;

pub(super) struct Table<R: 'static> {
    kind: &'static Kind,
    records: Slab<R>,
    hasher: RandomState,
    by_uid: HashTable<Slot>,
    by_name: HashTable<Slot>,
    indexes: OnceLock<Box<Built<R>>>,
}

/// An index that has been used. They form a list, which can grow while the table is only borrowed.
struct Built<R: 'static> {
    index: &'static Index<R>,
    /// Each list is sorted.
    slots: BTreeMap<IndexKey, Vec<Slot>>,
    next: OnceLock<Box<Self>>,
}

impl<R> Built<R> {
    fn add(&mut self, record: &R, slot: Slot) {
        for key in (self.index.0)(record) {
            let slots = self.slots.entry(key).or_default();
            if let Err(at) = slots.binary_search(&slot) {
                slots.insert(at, slot);
            }
        }
    }

    fn remove(&mut self, record: &R, slot: Slot) {
        for key in (self.index.0)(record) {
            let Some(slots) = self.slots.get_mut(&key) else { continue };
            if let Ok(at) = slots.binary_search(&slot) {
                slots.remove(at);
            }
            if slots.is_empty() {
                self.slots.remove(&key);
            }
        }
    }
}

fn name_of(id: &ObjectRef) -> (&str, &str) {
    (&id.namespace, &id.name)
}

impl<R: Record> Table<R> {
    pub fn new(kind: &'static Kind) -> Self {
        let (records, hasher, by_uid, by_name, indexes) = Default::default();
        Self { kind, records, hasher, by_uid, by_name, indexes }
    }

    fn at(&self, slot: &Slot) -> Option<&R> {
        self.records.get(*slot as usize)
    }

    fn slot_of(&self, uid: &Uid) -> Option<&Slot> {
        self.by_uid.find(self.hasher.hash_one(uid), |slot| self.at(slot).is_some_and(|it| it.meta().id.uid == *uid))
    }

    /// The records whose keys in an index start at `from`, for as long as `matches` holds.
    pub fn search<F: Fn(&IndexKey) -> bool>(
        &self,
        index: &'static Index<R>,
        from: &IndexKey,
        matches: F,
    ) -> impl Iterator<Item = &R> + use<'_, R, F> {
        let entries = self.built(index).slots.range(from..).take_while(move |(key, _)| matches(key));
        entries.flat_map(|(_, slots)| slots).filter_map(|slot| self.at(slot))
    }

    fn built(&self, index: &'static Index<R>) -> &Built<R> {
        let build = || {
            let mut built = Box::new(Built { index, slots: BTreeMap::new(), next: OnceLock::new() });
            self.records.iter().for_each(|(slot, record)| built.add(record, slot as Slot));
            built
        };
        let mut built = self.indexes.get_or_init(build);
        while !std::ptr::eq(built.index, index) {
            built = built.next.get_or_init(build);
        }
        built
    }

    fn each_index(indexes: &mut OnceLock<Box<Built<R>>>, mut edit: impl FnMut(&mut Built<R>)) {
        let mut next = indexes.get_mut();
        while let Some(built) = next {
            edit(built);
            next = built.next.get_mut();
        }
    }

    /// Adds a record whose UID and name are not in the table.
    pub fn insert(&mut self, record: R) {
        let (slot, id) = (self.records.vacant_key() as Slot, record.meta().id.clone());
        Self::each_index(&mut self.indexes, |built| built.add(&record, slot));
        self.records.insert(record);
        let (hasher, id_at) = (&self.hasher, |slot: &Slot| self.records.get(*slot as usize).map(|it| &it.meta().id));
        let rehash_uid = |slot: &Slot| id_at(slot).map_or(0, |id| hasher.hash_one(&id.uid));
        let rehash_name = |slot: &Slot| id_at(slot).map_or(0, |id| hasher.hash_one(name_of(id)));
        self.by_uid.insert_unique(hasher.hash_one(&id.uid), slot, rehash_uid);
        self.by_name.insert_unique(hasher.hash_one(name_of(&id)), slot, rehash_name);
    }
}

/// A [`Table`] of any type of record.
pub(super) trait AnyTable: Any + Send + Sync {
    fn kind(&self) -> &'static Kind;
    fn len(&self) -> usize;
    fn get(&self, uid: &Uid) -> Option<&dyn AnyRecord>;
    fn named(&self, namespace: &str, name: &str) -> Option<&dyn AnyRecord>;
    fn all(&self) -> Box<dyn Iterator<Item = &dyn AnyRecord> + '_>;
    fn remove(&mut self, uid: &Uid) -> Option<Box<dyn AnyRecord>>;
}

impl<R: Record> AnyTable for Table<R> {
    fn kind(&self) -> &'static Kind {
        self.kind
    }

    fn len(&self) -> usize {
        self.records.len()
    }

    fn get(&self, uid: &Uid) -> Option<&dyn AnyRecord> {
        Some(self.at(self.slot_of(uid)?)?)
    }

    fn named(&self, namespace: &str, name: &str) -> Option<&dyn AnyRecord> {
        let has_it = |slot: &Slot| self.at(slot).is_some_and(|it| name_of(&it.meta().id) == (namespace, name));
        Some(self.at(self.by_name.find(self.hasher.hash_one((namespace, name)), has_it)?)?)
    }

    fn all(&self) -> Box<dyn Iterator<Item = &dyn AnyRecord> + '_> {
        Box::new(self.records.iter().map(|(_, record)| record as _))
    }

    fn remove(&mut self, uid: &Uid) -> Option<Box<dyn AnyRecord>> {
        let slot = *self.slot_of(uid)?;
        let record = self.records.try_remove(slot as usize)?;
        let hashes = [self.hasher.hash_one(uid), self.hasher.hash_one(name_of(&record.meta().id))];
        for (table, hash) in [&mut self.by_uid, &mut self.by_name].into_iter().zip(hashes) {
            let _ = table.find_entry(hash, |other| *other == slot).map(|entry| entry.remove());
        }
        Self::each_index(&mut self.indexes, |built| built.remove(&record, slot));
        Some(Box::new(record))
    }
}

/// A record on its way into its table.
pub(crate) trait Incoming: Send {
    fn store(self: Box<Self>, tables: &mut Tables, previous: Option<&dyn AnyRecord>, received: Option<Timestamp>);
}

/// One table for each kind of which an object has been seen.
#[derive(Default)]
pub(crate) struct Tables(pub(super) Vec<(TypeId, Box<dyn AnyTable>)>);

impl<R: Record> Incoming for R {
    fn store(mut self: Box<Self>, tables: &mut Tables, previous: Option<&dyn AnyRecord>, received: Option<Timestamp>) {
        self.follow(previous.and_then(downcast), received);
        let kind = self.meta().id.kind;
        if tables.0.iter().all(|(_, table)| table.kind() != kind) {
            tables.0.push((TypeId::of::<R>(), Box::new(Table::<R>::new(kind))));
        }
        let table = tables.0.iter_mut().find(|(_, table)| table.kind() == kind);
        if let Some(table) = table.and_then(|(_, table)| (&mut **table as &mut dyn Any).downcast_mut::<Table<R>>()) {
            table.insert(*self);
        }
    }
}
