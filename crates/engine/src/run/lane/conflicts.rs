//! Notices a repair that another writer keeps undoing, so that the two do not overwrite each other for ever.

use std::collections::HashMap;

use batchguard_core::{RepairKey, Timestamp};

/// Three repairs within this time start a cool-down, which lasts as long again.
const WINDOW_SECONDS: i64 = 300;

#[derive(Default)]
pub(super) struct ConflictDetector {
    /// The last three times of each repair, oldest first. Whole seconds keep an entry small.
    repairs: HashMap<RepairKey, [u32; 3]>,
    /// Old entries are dropped when the map reaches this size.
    prune_at: usize,
}

impl ConflictDetector {
    pub fn record(&mut self, repair: RepairKey, now: Timestamp) {
        if self.repairs.len() >= self.prune_at {
            self.repairs.retain(|_, [.., last]| i64::from(*last) + WINDOW_SECONDS > now.as_second());
            self.prune_at = 2 * self.repairs.len() + 256;
        }
        let times = self.repairs.entry(repair).or_default();
        let [_, second, third] = *times;
        *times = [second, third, now.as_second().try_into().unwrap_or(u32::MAX)];
    }

    /// When the repair's cool-down ends, if it is in one.
    pub fn cool_down_end(&self, repair: RepairKey, now: Timestamp) -> Option<Timestamp> {
        let [first, _, last] = self.repairs.get(&repair)?.map(i64::from);
        let end = Timestamp::from_second(last + WINDOW_SECONDS).ok()?;
        (last - first <= WINDOW_SECONDS && now < end).then_some(end)
    }
}
