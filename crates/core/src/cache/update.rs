//! What a watch reports to the cache.

use std::{any::TypeId, collections::HashSet};

use jiff::Timestamp;
use tokio::sync::OwnedSemaphorePermit;

use super::record::AnyRecord;
use crate::model::{Kind, Meta, Scope, Str, Uid};

pub(super) type Decoded = Result<Box<dyn AnyRecord>, serde_json::Error>;

/// One watch: a kind in one namespace, or in all if the namespace is empty.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Feed {
    pub kind: &'static Kind,
    pub namespace: Str,
}

impl Feed {
    /// The watches of a kind. No namespaces means all.
    pub(super) fn of(kind: &'static Kind, namespaces: &[Str]) -> Vec<Self> {
        match kind.scope {
            Scope::Namespaced if !namespaces.is_empty() => {
                namespaces.iter().map(|namespace| Self { kind, namespace: namespace.clone() }).collect()
            }
            scope => vec![Self { kind, namespace: scope.namespace().unwrap_or_default().into() }],
        }
    }

    pub(super) fn covers(&self, kind: &Kind, namespace: &str) -> bool {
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
    pub(super) feed: Feed,
    pub(super) step: Step,
    /// Its share of the bytes that its kind may have waiting. The watch pauses until enough are given back.
    pub(crate) permit: Option<OwnedSemaphorePermit>,
    /// Whether it takes a list further than any earlier try has come.
    pub(crate) is_progress: bool,
    /// When a watch or a list delivered it, by the API server's clock. A dump does not say.
    pub received: Option<Timestamp>,
}

pub(super) enum Step {
    /// An object was stored or, if there are no records, removed.
    Put(Meta, Vec<(TypeId, Decoded)>),
    ListStarted,
    /// A request failed for this reason, and will be repeated.
    Failed(String),
    /// A watch works again, before the cache had lost its trust.
    Recovered,
    /// The feed's state changed. If a set is given, only the objects in it still exist.
    State(State, Option<HashSet<Uid>>),
}

impl Update {
    pub(super) fn new(feed: &Feed, step: Step) -> Self {
        Self { feed: feed.clone(), step, permit: None, is_progress: false, received: None }
    }

    pub(super) fn put(feed: &Feed, meta: Meta, records: Vec<(TypeId, Decoded)>) -> Self {
        Self::new(feed, Step::Put(meta, records))
    }

    /// A list has begun. The objects that follow come in the order of their names, not of their versions.
    pub fn listing(feed: &Feed) -> Self {
        Self::new(feed, Step::ListStarted)
    }

    /// A list has ended. Records are replaced in place during it, so no second copy is held.
    pub fn listed(feed: &Feed, present: HashSet<Uid>) -> Self {
        Self::new(feed, Step::State(State::Synced, Some(present)))
    }

    pub fn state(feed: &Feed, state: State) -> Self {
        let present = (state != State::Syncing).then(HashSet::new);
        Self::new(feed, Step::State(state, present))
    }

    pub fn kind(&self) -> &'static Kind {
        self.feed.kind
    }

    pub fn changes_state(&self) -> bool {
        matches!(self.step, Step::State(..))
    }
}
