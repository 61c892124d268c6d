//! Labels and annotations, as the cache keeps them.

use std::{collections::BTreeMap, iter::from_fn, sync::Arc};

use serde::Deserialize;

use super::interner::{Interner, Str, intern};

/// Sorted by key. Objects whose values differ mostly still have the same keys, so those are shared by themselves.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
struct Pairs {
    keys: Arc<Vec<Str>>,
    values: Box<[Str]>,
}

impl Pairs {
    fn share<'a>(pairs: impl Iterator<Item = (&'a String, &'a String)>) -> Arc<Self> {
        static KEYS: Interner<Vec<Str>> = Interner::new();
        static PAIRS: Interner<Pairs> = Interner::new();
        let (keys, values): (Vec<_>, Vec<_>) = pairs.map(|(key, value)| (intern(key), intern(value))).unzip();
        PAIRS.share(Self { keys: KEYS.share(keys), values: values.into() })
    }

    fn iter(&self) -> impl Iterator<Item = (&Str, &Str)> {
        self.keys.iter().zip(&self.values)
    }
}

/// Labels or annotations: sorted, and shared between the objects that have the same ones.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(from = "BTreeMap<String, String>")]
pub struct StringMap {
    /// Kept apart, so that the pods of one owner can share all the others.
    per_pod: Arc<Pairs>,
    others: Arc<Pairs>,
}

/// Whether an owner gives each of its pods another value for this key, as for `job-completion-index`.
fn is_per_pod(key: &str) -> bool {
    key.ends_with("-index") || key.ends_with("/pod-name")
}

impl StringMap {
    pub fn get(&self, key: &str) -> Option<&Str> {
        let pairs = if is_per_pod(key) { &self.per_pod } else { &self.others };
        pairs.values.get(pairs.keys.binary_search_by(|other| other.as_str().cmp(key)).ok()?)
    }

    pub fn is_true(&self, key: &str) -> bool {
        self.get(key).is_some_and(|value| value == "true")
    }

    /// In the order of the keys.
    pub fn iter(&self) -> impl Iterator<Item = (&Str, &Str)> {
        let (mut per_pod, mut others) = (self.per_pod.iter().peekable(), self.others.iter().peekable());
        let next =
            move || per_pod.next_if(|pair| others.peek().is_none_or(|other| pair < other)).or_else(|| others.next());
        from_fn(next)
    }

    pub fn is_empty(&self) -> bool {
        self.per_pod.keys.is_empty() && self.others.keys.is_empty()
    }

    pub fn contains_all(&self, wanted: &Self) -> bool {
        wanted.iter().all(|(key, value)| self.get(key) == Some(value))
    }
}

impl From<BTreeMap<String, String>> for StringMap {
    fn from(map: BTreeMap<String, String>) -> Self {
        let part = |wanted| Pairs::share(map.iter().filter(|(key, _)| is_per_pod(key) == wanted));
        Self { per_pod: part(true), others: part(false) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(index: &str) -> BTreeMap<String, String> {
        let pairs = [("a-index", index), ("app", "web"), ("m/pod-name", index), ("team", "x"), ("z-index", index)];
        pairs.map(|(key, value)| (key.into(), value.into())).into()
    }

    #[test]
    fn it_reads_like_the_map_that_it_was_made_from() {
        let (plain, map) = (labels("0"), StringMap::from(labels("0")));
        assert!(map.iter().map(|(key, value)| (key.to_string(), value.to_string())).eq(plain.clone()));
        assert!(plain.iter().all(|(key, value)| map.get(key).is_some_and(|found| found == value)));
        assert_eq!((map.get("b-index"), map.get("b")), (None, None));
    }

    #[test]
    fn the_pods_of_one_owner_share_all_but_their_index() {
        let [first, second] = ["0", "1"].map(|index| StringMap::from(labels(index)));
        assert!(Arc::ptr_eq(&first.others, &second.others));
        assert_ne!(first, second);
    }
}
