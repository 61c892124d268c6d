//! A slow periodic pass over the cache, in case a controller's wake rules missed a change. It plans from
//! the cache alone, so on a healthy cluster it sends no request.

use std::time::Duration;

use batchguard_core::{Timestamp, after};

use super::unique_queue::UniqueQueue;

pub(super) const PERIOD: Duration = Duration::from_secs(600);

#[derive(Default)]
pub(super) struct Resync {
    /// The subjects that the current pass has yet to plan. All other work goes first.
    pub remaining: UniqueQueue,
    /// `None` until the lane has begun to run.
    next: Option<Timestamp>,
    /// How many findings a pass was the first to see.
    pub missed: u64,
}

impl Resync {
    /// Whether it is time for a pass. If so, the next one is scheduled.
    pub fn is_due(&mut self, now: Timestamp) -> bool {
        let is_due = self.next.is_some_and(|next| next <= now);
        if is_due || self.next.is_none() {
            self.next = Some(after(now, PERIOD));
        }
        is_due
    }

    pub fn next_time(&self) -> Option<Timestamp> {
        self.next
    }

    pub fn stop(&mut self) {
        *self = Self { missed: self.missed, ..Self::default() };
    }
}
