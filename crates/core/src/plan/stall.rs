//! States that are a fault only once they have lasted.

use std::time::Duration;

use jiff::Timestamp;

use super::{
    Plan,
    details::Listing,
    finding::{Finding, Timing},
};
use crate::model::after;

/// Decides whether work has stood still for `--stall-time`.
#[derive(Clone, Copy)]
pub struct Stall {
    time: Duration,
    now: Timestamp,
}

impl Stall {
    pub fn new(time: Duration, now: Timestamp) -> Self {
        Self { time, now }
    }

    pub fn none(now: Timestamp) -> Self {
        Self::new(Duration::ZERO, now)
    }

    pub fn now(self) -> Timestamp {
        self.now
    }

    pub fn time(self) -> Duration {
        self.time
    }

    /// For a state that is proved, and needs only the time in which a scheduler or an autoscaler would react.
    pub fn short(self) -> Self {
        Self { time: self.time.min(Duration::from_secs(60)), ..self }
    }

    pub fn has_passed(self, since: Timestamp) -> bool {
        self.end(since) <= self.now
    }

    /// Objects' times are cut to whole seconds, so the state may have begun up to a second later.
    fn end(self, since: Timestamp) -> Timestamp {
        after(since, self.time + if self.time.is_zero() { Duration::ZERO } else { Duration::from_secs(1) })
    }

    /// For a state that is known to have begun at `since`. There is no finding until it has lasted.
    pub fn once_passed(self, since: Timestamp, report: impl FnOnce() -> Finding) -> Plan {
        if self.has_passed(since) { report().since(since).into() } else { self.wait_for(since) }
    }

    /// For a state that began at `earliest` or at any later time. The manager reports it once it has seen it
    /// last. An audit does so if it can have lasted, and is still there at a second look.
    pub fn if_it_lasts(self, earliest: Timestamp, finding: Finding) -> Plan {
        finding.since(earliest).timing(Timing::After(self.time)).listing(Listing::AfterSecondLook).into()
    }

    /// No finding, and another plan when a state that began at `since` has lasted.
    pub fn wait_for(self, since: Timestamp) -> Plan {
        Plan::default().until(self.end(since))
    }

    /// No finding, and another plan later, for a state whose end no wake rule reports.
    pub fn look_again(self) -> Plan {
        self.wait_for(after(self.now, Duration::from_secs(1)))
    }
}
