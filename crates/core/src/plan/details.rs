//! The parts of a finding that are for people: what it holds, what else it concerns, and whether it is listed.

use serde::Serialize;

use crate::{
    model::{Kind, ObjectRef, OwnerRef, Quantity, Resources, Str},
    text::{LONGEST_NAME, excerpt},
};

/// Whether an audit lists a finding.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Listing {
    #[default]
    Listed,
    /// Its objects do not say when it began, so it must still be there a little later.
    AfterSecondLook,
    /// Tidying up that does no harm if it is left undone.
    Unlisted,
}

/// Quota that nothing uses.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Holding {
    /// What its queue's kind is called.
    #[serde(skip)]
    pub queue_kind: &'static str,
    /// It is empty if several queues share the amounts.
    pub queue: Str,
    pub resources: Resources,
}

impl Holding {
    /// The `queue_kind` of what is held on nodes, and in no queue.
    pub const ON_NODES: &str = "node";

    /// `None` if every amount is zero.
    pub fn new<'a>(
        queue_kind: &'static str,
        queue: &Str,
        amounts: impl IntoIterator<Item = (&'a Str, Quantity)>,
    ) -> Option<Self> {
        let resources = Resources::sum(amounts.into_iter().filter(|(_, amount)| *amount != Quantity::ZERO));
        let is_empty = resources.iter().next().is_none();
        (!is_empty).then(|| Self { queue_kind, queue: queue.clone(), resources })
    }

    /// See [`Resources::in_words`].
    pub fn amounts(&self) -> String {
        self.resources.in_words().unwrap_or_default()
    }
}

/// Another object that a finding concerns. It need not exist.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Related {
    pub kind: String,
    pub namespace: String,
    pub name: String,
    /// Several projects have a kind called `Job`.
    #[serde(skip)]
    group: String,
}

impl Related {
    pub fn new(kind: &Kind, namespace: &str, name: &str) -> Self {
        Self::of([kind.group, kind.kind, namespace, name])
    }

    fn of(parts: [&str; 4]) -> Self {
        let [group, kind, namespace, name] = parts.map(|text| excerpt(text, LONGEST_NAME));
        Self { kind, namespace, name, group }
    }

    pub fn owner(owner: &OwnerRef, namespace: &str) -> Self {
        Self::of([owner.group(), &owner.kind, namespace, &owner.name])
    }
}

impl From<&ObjectRef> for Related {
    fn from(object: &ObjectRef) -> Self {
        Self::new(object.kind, &object.namespace, &object.name)
    }
}
