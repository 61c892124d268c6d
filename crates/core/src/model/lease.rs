//! When somebody else's Lease counts as held: while it has a holder and is seen to change.
//!
//! Its `renewTime` is never compared with our clock. Clocks differ, and anyone who may create a Lease
//! can write any time there.

use std::time::Duration;

/// A Lease that stands still for this long is not held, whatever duration it claims.
pub const LONGEST_SILENCE: Duration = Duration::from_secs(30);

/// How long a Lease with this `leaseDurationSeconds` stays held after it was last seen to change.
pub fn silence_allowed(duration: Duration) -> Duration {
    duration.min(LONGEST_SILENCE)
}
