//! Queues.

use batchguard_core::{Check, Kind, Meta, Resources, Str, WireResources};
use serde::Deserialize;

use crate::store::{Body, record};

pub static QUEUE: Kind = Kind::new("scheduling.volcano.sh", "v1beta1", "Queue", "queues").also(&["q"]).cluster_scoped();

pub struct Queue {
    pub meta: Meta,
    /// Empty until Volcano has seen a new queue.
    pub state: Str,
    pub capability: Resources,
}
record!(Queue);

impl Queue {
    pub fn is_closed(&self) -> bool {
        matches!(&*self.state, "Closing" | "Closed")
    }

    /// Confirms that its state has not changed.
    pub fn still_in_its_state(&self) -> Check {
        Check::present(&self.meta.id).with(&["status", "state"], &self.state).into()
    }

    fn new(meta: Meta, Body { spec, status }: Body<Spec, Status>) -> Self {
        Self { meta, state: status.state, capability: spec.capability.or_empty() }
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Spec {
    capability: WireResources,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Status {
    state: Str,
}
