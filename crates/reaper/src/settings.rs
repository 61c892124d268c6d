//! The controller's settings.

use batchguard_core::describe::{Section, format};

use crate::rule::Rules;

pub const RULES: Section =
    Section::of::<Rules>("reaperRules", "the two opt-in labels", "Only in the file; see [reaper](reaper.md#rules)");

batchguard_core::settings! {
    pub(crate) struct Settings {
        /// The most deletions a second [default: no limit]
        reap_rate: Option<f64> = None, format::RATE;
        /// Stop and alert after this many deletions in an hour [default: no cap]
        reap_max_per_hour: Option<u32> = None, format::POSITIVE;
    }
}
