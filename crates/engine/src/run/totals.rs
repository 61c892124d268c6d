//! Decides when to work out the totals over the whole cluster, which takes a look at every pod.

use std::time::{Duration, Instant};

use batchguard_cluster::World;
use batchguard_core::Timestamp;

use super::{lane::Lane, status};
use crate::metrics::Metrics;

/// The pause between two times is this many times as long as the work, which bounds its share of the CPU.
const PAUSE_FACTOR: u32 = 200;
/// The longest that the totals are put off for a backlog of repairs.
const LONGEST_DELAY: Duration = Duration::from_secs(30);

#[derive(Default)]
pub(super) struct Totals {
    pub is_outdated: bool,
    not_before: Option<Instant>,
    put_off_since: Option<Instant>,
}

impl Totals {
    /// Working them out holds up the loop, so repairs go first.
    pub fn can_wait(&mut self, repairs_wait: bool) -> bool {
        let since = self.put_off_since.take().unwrap_or_else(Instant::now);
        self.put_off_since = (repairs_wait && since.elapsed() < LONGEST_DELAY).then_some(since);
        self.put_off_since.is_some()
    }

    /// `lanes` are those that run.
    pub fn refresh(&mut self, metrics: &Metrics, world: &World, lanes: &[&Lane], now: Timestamp) {
        let start = Instant::now();
        if !self.is_outdated || self.not_before.is_some_and(|time| start < time) {
            return;
        }
        let leftovers = || lanes.iter().flat_map(|lane| lane.leftovers(world, now)).collect();
        let gauges: Vec<_> =
            lanes.iter().filter_map(|lane| lane.controller.gauges(&leftovers, lane.context(world, now))).collect();
        let _updating = metrics.updating.lock();
        status::set_cluster_gauges(metrics, &gauges);
        (self.is_outdated, self.not_before) = (false, Some(start + start.elapsed() * PAUSE_FACTOR));
    }
}
