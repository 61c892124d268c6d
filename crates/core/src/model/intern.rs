//! Sharing of equal values. The pods of one owner repeat nearly all of their labels, owners and
//! requests, so each distinct value is stored once.

use std::{
    borrow::{Borrow, Cow},
    collections::HashSet,
    hash::Hash,
    sync::{Arc, LazyLock},
};

use parking_lot::Mutex;
use serde::{Deserialize, Deserializer};

/// An immutable string, one word wide and cheap to clone.
pub type Str = arcstr::ArcStr;

struct Table<H> {
    handles: HashSet<H>,
    /// Unused values are dropped when the table reaches this size, which keeps sweeps amortised.
    sweep_at: usize,
}

impl<H: Clone + Eq + Hash> Table<H> {
    fn new() -> Mutex<Self> {
        Mutex::new(Self { handles: HashSet::new(), sweep_at: 0 })
    }

    fn add(&mut self, handle: H, in_use: fn(&H) -> bool) -> H {
        if self.handles.len() >= self.sweep_at {
            self.handles.retain(in_use);
            self.sweep_at = self.handles.len() + self.handles.len() / 4 + 256;
        }
        self.handles.insert(handle.clone());
        handle
    }
}

/// The shared copy of `text`.
pub fn intern(text: &str) -> Str {
    static STRINGS: LazyLock<Mutex<Table<Str>>> = LazyLock::new(Table::new);
    let mut table = STRINGS.lock();
    match table.handles.get(text) {
        Some(shared) => shared.clone(),
        None => table.add(text.into(), |shared| Str::strong_count(shared) > Some(1)),
    }
}

pub(super) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Str, D::Error> {
    Cow::<str>::deserialize(from).map(|text| intern(&text))
}

/// Shared copies of any comparable value. Meant to be a `static`.
pub struct Pool<T: ?Sized>(LazyLock<Mutex<Table<Arc<T>>>>);

impl<T: ?Sized + Eq + Hash> Pool<T> {
    #[expect(clippy::new_without_default, reason = "only statics hold one")]
    pub const fn new() -> Self {
        Self(LazyLock::new(Table::new))
    }

    pub fn share(&self, value: impl Borrow<T> + Into<Arc<T>>) -> Arc<T> {
        let mut table = self.0.lock();
        match table.handles.get(value.borrow()) {
            Some(shared) => shared.clone(),
            None => table.add(value.into(), |shared| Arc::strong_count(shared) > 1),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_in_use_stay_shared_and_the_rest_are_dropped() {
        let pool = Pool::<u32>::new();
        let held = pool.share(0);
        (1..100_000).for_each(|value| drop(pool.share(value)));
        assert!(Arc::ptr_eq(&held, &pool.share(0)));
        assert!(pool.0.lock().handles.len() < 1000);
    }
}
