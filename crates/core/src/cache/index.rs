//! Indexes that a controller adds to a type of record, its own or a shared one.

use super::record::{AnyRecord, Record, downcast};
use crate::model::Str;

/// A namespace and a value. The namespace is empty for a value that is not namespaced.
pub type IndexKey = (Str, Str);

/// A way to look records up without going through all of them. Register it with
/// [`crate::Need::with_indexes`], and read it with [`crate::World::lookup`].
///
/// ```
/// use batchguard_core::{Index, Need, Str, World, model::Pod};
/// use serde_json::json;
///
/// const BY_TEAM: Index<Pod> = Index::new("example/team", |pod| {
///     pod.meta.annotations.get("example.com/team").map(|team| (Str::new(), team.clone())).into_iter().collect()
/// });
/// let need = Need::primary::<Pod>().with_annotations(&["example.com/"]).with_indexes(&[&BY_TEAM]);
///
/// let pod = json!({"metadata": {"name": "web-0", "uid": "1", "annotations": {"example.com/team": "search"}}});
/// let world = World::from_objects::<Pod>(&[need.decoder], &[pod])?;
/// assert_eq!(world.lookup(&BY_TEAM, &Str::new(), &"search".into()).count(), 1);
/// assert_eq!(world.lookup(&BY_TEAM, &Str::new(), &"ads".into()).count(), 0);
/// # Ok::<(), serde_json::Error>(())
/// ```
pub struct Index<R> {
    name: &'static str,
    keys: fn(&R) -> Vec<IndexKey>,
}

impl<R: Record> Index<R> {
    /// Indexes of one name are taken to be the same, so start the name with the controller's.
    pub const fn new(name: &'static str, keys: fn(&R) -> Vec<IndexKey>) -> Self {
        Self { name, keys }
    }
}

/// An [`Index`] on any type of record.
pub trait AnyIndex: Sync {
    fn name(&self) -> &'static str;
    /// A record of another type has no keys.
    fn keys_of(&self, record: &dyn AnyRecord) -> Vec<IndexKey>;
}

impl<R: Record> AnyIndex for Index<R> {
    fn name(&self) -> &'static str {
        self.name
    }

    fn keys_of(&self, record: &dyn AnyRecord) -> Vec<IndexKey> {
        downcast(record).map(self.keys).unwrap_or_default()
    }
}
