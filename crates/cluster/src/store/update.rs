//! What a watch reports to the cache.

use std::{
    collections::BTreeSet,
    hash::{BuildHasher, RandomState},
    sync::LazyLock,
};

use batchguard_core::{Kind, Meta, Scope, Str, Timestamp};

use super::table::Incoming;

pub(crate) type Decoded = serde_json::Result<Box<dyn Incoming>>;

/// One watch: a kind in one namespace, or in all if the namespace is empty.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Feed {
    pub kind: &'static Kind,
    pub namespace: Str,
}

impl Feed {
    /// The watches of a kind. No namespaces means all.
    pub fn of(kind: &'static Kind, namespaces: &[Str]) -> Vec<Self> {
        match kind.scope {
            Scope::Namespaced if !namespaces.is_empty() => {
                namespaces.iter().map(|namespace| Self { kind, namespace: namespace.clone() }).collect()
            }
            scope => vec![Self { kind, namespace: scope.namespace().unwrap_or_default().into() }],
        }
    }

    pub fn covers(&self, kind: &Kind, namespace: &str) -> bool {
        self.kind == kind && (self.namespace.is_empty() || self.namespace == namespace)
    }
}

/// How far a kind's cache can be trusted, from best to worst.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum State {
    Synced,
    /// Its CRD is not installed.
    Absent,
    /// A dump has only some pages of its list.
    Partial,
    /// A dump has neither an object nor an empty list of it.
    NotInDump,
    Syncing,
    /// It holds the API server's message.
    Forbidden(String),
}

impl State {
    pub fn label(&self) -> &'static str {
        match self {
            Self::Synced => "synced",
            Self::Absent => "absent",
            Self::Partial => "partial",
            Self::NotInDump => "notInDump",
            Self::Syncing => "syncing",
            Self::Forbidden(_) => "forbidden",
        }
    }
}

/// One step of a watch.
pub struct Update {
    pub feed: Feed,
    pub step: Step,
    /// When a watch or a list delivered it, by the API server's clock. A dump does not say.
    pub received: Option<Timestamp>,
}

/// An object as it is stored, or its removal.
pub struct Entry {
    pub meta: Meta,
    pub(crate) record: Option<Decoded>,
}

pub enum Step {
    Put(Entry),
    /// The objects that follow come in the order of their names, not of their versions.
    ListStarted,
    /// Only the objects whose UIDs have these [`fingerprint`]s still exist.
    /// Records are replaced in place during a list, so no second copy is held.
    Listed(BTreeSet<u64>),
    /// A request failed for this reason, and will be repeated.
    Failed(String),
    /// A watch works again, before the cache had lost its trust.
    Recovered,
    State(State),
}

impl Update {
    pub fn new(feed: &Feed, step: Step) -> Self {
        Self { feed: feed.clone(), step, received: None }
    }

    pub fn changes_state(&self) -> bool {
        matches!(self.step, Step::State(_) | Step::Listed(_))
    }
}

/// Stands for a UID during a list, at an eighth of its memory. The key is random, so nobody can make two collide.
pub fn fingerprint(uid: &str) -> u64 {
    static KEY: LazyLock<RandomState> = LazyLock::new(RandomState::new);
    KEY.hash_one(uid)
}
