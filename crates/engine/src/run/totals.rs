//! Decides when to work out the totals over the whole cluster, which takes a look at every pod.

use std::time::Instant;

use batchguard_cluster::World;
use batchguard_core::Timestamp;

use super::{lane::Lane, status};
use crate::metrics::Metrics;

/// The pause between two times is this many times as long as the work, which bounds its share of the CPU.
const PAUSE_FACTOR: u32 = 200;

#[derive(Default)]
pub(super) struct Totals {
    pub is_outdated: bool,
    not_before: Option<Instant>,
}

impl Totals {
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
