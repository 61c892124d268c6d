//! Remembers what each distinct request could get on the emptied cluster, until nodes or limits change.

use std::{
    collections::{BTreeSet, HashMap},
    sync::Arc,
};

use batchguard_cluster::{Change, Request, Summary, Verdict, World, catalog};
use batchguard_core::{Advice, Kind, ObjectRef};
use parking_lot::Mutex;

use crate::fit::Row;

/// Bounds the memory where every pod has a shape of its own.
const MOST: usize = 4096;

#[derive(Default)]
pub struct Proof {
    /// `None` if it fits on the emptied cluster.
    pub obstacle: Option<Obstacle>,
    /// What was left out or assumed.
    pub caveats: BTreeSet<&'static str>,
}

pub struct Obstacle {
    /// `Never`, `Blocked` or `Unknown`.
    pub verdict: Verdict,
    pub place: Place,
    pub why: String,
    pub next: Option<Advice>,
    pub rows: Vec<Row>,
}

/// Where an obstacle lies.
#[derive(Clone, PartialEq)]
pub enum Place {
    /// In its own spec, or in a limit of its namespace.
    Spec,
    /// In its queue, which is named if that takes no such work at all.
    Queue(Option<ObjectRef>),
    Nodes,
    /// The nodes offer too little of a device that they have. This pod of their plugin does not work.
    Plugin(Option<ObjectRef>),
    NotSeen(&'static Kind),
}

#[derive(Default)]
pub struct Proofs {
    /// Grows whenever a proof may be out of date.
    pub version: u64,
    known: Mutex<Known>,
}

#[derive(Default)]
struct Known {
    /// The version, and the epoch of the world.
    valid_for: (u64, u64),
    proofs: HashMap<Request, Arc<Proof>>,
}

impl Proofs {
    pub(super) fn get(&self, request: &Request, world: &World, prove: impl FnOnce() -> Proof) -> Arc<Proof> {
        let Known { valid_for, proofs } = &mut *self.known.lock();
        if std::mem::replace(valid_for, (self.version, world.epoch)) != *valid_for || proofs.len() >= MOST {
            *proofs = HashMap::new();
        }
        proofs.get(request).cloned().unwrap_or_else(|| proofs.entry(request.clone()).or_insert(prove().into()).clone())
    }
}

impl Summary for Proofs {
    fn update(&mut self, change: Change<'_>, _: &World) {
        self.version += u64::from(catalog::alters_limits(change));
    }
}
