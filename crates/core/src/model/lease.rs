//! When somebody else's Lease counts as held: while it has a holder and is seen to change.
//!
//! Its `renewTime` is by the holder's clock, so that alone never shows that a holder is dead.

use std::time::Duration;

use jiff::Timestamp;
use serde::Deserialize;

use super::{Meta, Str};

/// A Lease that stands still for this long is not held, whatever duration it claims.
pub const LONGEST_SILENCE: Duration = Duration::from_secs(30);

/// How long a Lease with this `leaseDurationSeconds` stays held after it was last seen to change.
pub fn silence_allowed(duration: Duration) -> Duration {
    duration.min(LONGEST_SILENCE)
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct LeaseSpec {
    pub holder_identity: Str,
    lease_duration_seconds: u64,
    renew_time: Option<Timestamp>,
}

/// What is known of a Lease's renewals.
#[derive(Clone, Copy)]
pub struct Heartbeat {
    pub term: Duration,
    /// By the holder's clock.
    written: Timestamp,
    /// When a watch first delivered this version. A dump does not say.
    pub seen: Option<Timestamp>,
    /// Whether it was seen to change, and not merely found.
    pub has_changed: bool,
    version: u64,
}

impl Heartbeat {
    pub fn new(meta: &Meta, spec: &LeaseSpec) -> Self {
        Self {
            term: Duration::from_secs(spec.lease_duration_seconds),
            written: spec.renew_time.unwrap_or(meta.created()),
            seen: None,
            has_changed: false,
            version: meta.version,
        }
    }

    pub fn inherit(&mut self, previous: &Self) {
        // A relist shows the same version again, which is no renewal.
        if self.version == previous.version { *self = *previous } else { self.has_changed = true }
    }

    /// When it was last renewed, as far as can be told. The holder's own time counts only if no renewal was seen.
    pub fn last(&self) -> Timestamp {
        self.seen.map_or(self.written, |seen| if self.has_changed { seen } else { seen.min(self.written) })
    }
}
