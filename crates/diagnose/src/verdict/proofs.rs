//! Remembers what each distinct request could get on the emptied cluster, until nodes or limits change.

use std::{collections::HashMap, sync::Arc};

use batchguard_cluster::{Change, Request, Summary, World, catalog};
use parking_lot::Mutex;

use super::ever::Proof;

/// Bounds the memory where every pod has a shape of its own.
const MOST: usize = 4096;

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
