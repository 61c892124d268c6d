//! Notices a repair that something else keeps undoing.

use std::collections::HashMap;

use jiff::Timestamp;

const WINDOW_SECONDS: i64 = 300;

/// The last three times of each repair, oldest first, by fingerprint. Seconds keep it small.
#[derive(Default)]
pub(super) struct Fights {
    repairs: HashMap<u64, [u32; 3]>,
    prune_at: usize,
}

impl Fights {
    pub fn record(&mut self, repair: u64, now: Timestamp) {
        if self.repairs.len() >= self.prune_at {
            self.repairs.retain(|_, [.., last]| i64::from(*last) + WINDOW_SECONDS > now.as_second());
            self.prune_at = 2 * self.repairs.len() + 256;
        }
        let times = self.repairs.entry(repair).or_default();
        let [_, second, third] = *times;
        *times = [second, third, now.as_second().try_into().unwrap_or(u32::MAX)];
    }

    /// If the repair was made three times in five minutes: the end of five quiet minutes.
    pub fn truce(&self, repair: u64, now: Timestamp) -> Option<Timestamp> {
        let [first, _, last] = self.repairs.get(&repair)?.map(i64::from);
        let end = Timestamp::from_second(last + WINDOW_SECONDS).ok()?;
        (last - first <= WINDOW_SECONDS && now < end).then_some(end)
    }
}
