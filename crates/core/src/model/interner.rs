//! Sharing of equal values. The pods of one owner repeat nearly all of their labels, owners and
//! requests, so each distinct value is stored once.

use std::{
    borrow::{Borrow, Cow},
    collections::HashSet,
    hash::{Hash, Hasher},
    sync::{Arc, LazyLock},
};

use parking_lot::Mutex;
use serde::{Deserialize, Deserializer};

/// An immutable string, one word wide and cheap to clone.
pub type Str = arcstr::ArcStr;

/// What a value counts for besides its bytes.
const OVERHEAD: usize = 64;

struct Table<H> {
    handles: HashSet<H>,
    /// How many more bytes may be added before unused values are dropped. It follows the table's size,
    /// which keeps sweeps amortised. A count of values would let a few large ones fill the memory.
    until_sweep: usize,
}

impl<H: Clone + Eq + Hash> Table<H> {
    fn new() -> Mutex<Self> {
        Mutex::new(Self { handles: HashSet::new(), until_sweep: 0 })
    }

    fn add(&mut self, handle: H, in_use: fn(&H) -> bool) -> H {
        let mut size = ByteCounter(OVERHEAD);
        handle.hash(&mut size);
        self.until_sweep = self.until_sweep.checked_sub(size.0).unwrap_or_else(|| {
            self.handles.retain(in_use);
            (self.handles.len() / 2 + 512) * OVERHEAD
        });
        self.handles.insert(handle.clone());
        handle
    }
}

/// Hashing visits every byte of a value, those behind pointers too, so it can also measure it.
struct ByteCounter(usize);

impl Hasher for ByteCounter {
    fn write(&mut self, bytes: &[u8]) {
        self.0 += bytes.len();
    }

    fn finish(&self) -> u64 {
        self.0 as u64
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

/// For `deserialize_with`.
pub fn interned<'de, D: Deserializer<'de>>(from: D) -> Result<Str, D::Error> {
    Cow::<str>::deserialize(from).map(|text| intern(&text))
}

/// Shared copies of any comparable value. Meant to be a `static`.
pub struct Interner<T: ?Sized>(LazyLock<Mutex<Table<Arc<T>>>>);

impl<T: ?Sized + Eq + Hash> Interner<T> {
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
        let pool = Interner::<u32>::new();
        let held = pool.share(0);
        (1..100_000).for_each(|value| drop(pool.share(value)));
        assert!(Arc::ptr_eq(&held, &pool.share(0)));
        assert!(pool.0.lock().handles.len() < 1000);
    }

    #[test]
    fn large_values_that_fell_out_of_use_do_not_pile_up_among_many_small_ones() {
        let pool = Interner::<String>::new();
        let _held: Vec<_> = (0..40_000).map(|value| pool.share(format!("{value}"))).collect();
        for rewrite in 0..100 {
            pool.share(format!("{rewrite}{}", "x".repeat(250_000)));
        }
        assert!(pool.0.lock().handles.iter().map(|value| value.len()).sum::<usize>() < 2 << 20);
    }
}
