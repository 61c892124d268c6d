//! When somebody else's Lease counts as held: while it has a holder and is seen to change.
//!
//! Its `renewTime` is by the holder's clock, so that alone never shows that a holder is dead.

use std::time::Duration;

use batchguard_core::{Meta, NODE_LEASE, Str, Timestamp};
use serde::Deserialize;

use crate::store::{Body, World, record};

/// A Lease that stands still for this long is not held, whatever duration it claims.
pub const LONGEST_SILENCE: Duration = Duration::from_secs(30);

/// How long a Lease with this `leaseDurationSeconds` stays held after it was last seen to change.
pub fn silence_allowed(duration: Duration) -> Duration {
    duration.min(LONGEST_SILENCE)
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Spec {
    holder_identity: Str,
    lease_duration_seconds: u64,
    renew_time: Option<Timestamp>,
}

pub struct Lease {
    pub meta: Meta,
    pub holder: Option<Str>,
    /// Whether the version before this one had a holder.
    pub had_holder: bool,
    pub term: Duration,
    /// By the holder's clock.
    written: Timestamp,
    /// When a watch first delivered this version. A dump does not say.
    pub seen: Option<Timestamp>,
    /// Whether it was seen to change, and not merely found.
    pub has_changed: bool,
}

record!(
    Lease,
    fn follow(&mut self, previous: Option<&Self>, received: Option<Timestamp>) {
        (self.seen, self.has_changed, self.had_holder) = match previous {
            // A relist shows the same version again, which is no renewal.
            Some(same) if same.meta.version == self.meta.version => (same.seen, same.has_changed, same.had_holder),
            _ => (received, previous.is_some(), previous.is_some_and(|previous| previous.holder.is_some())),
        };
    }
);

impl Lease {
    fn new(meta: Meta, Body { spec, .. }: Body<Spec>) -> Self {
        Self {
            holder: Some(spec.holder_identity).filter(|holder| !holder.is_empty()),
            had_holder: false,
            term: Duration::from_secs(spec.lease_duration_seconds),
            written: spec.renew_time.unwrap_or(meta.created()),
            seen: None,
            has_changed: false,
            meta,
        }
    }

    pub fn of_node<'a>(node: &str, world: &'a World) -> Option<&'a Self> {
        world.get(&world.meta_named(&NODE_LEASE, NODE_LEASE.scope.namespace()?, node)?.id.uid)
    }

    /// When it was last renewed, as far as can be told. The holder's own time counts only if no renewal was seen.
    pub fn last_renewal(&self) -> Timestamp {
        self.seen.map_or(self.written, |seen| if self.has_changed { seen } else { seen.min(self.written) })
    }
}
