//! The controller's settings.

use batchguard_core::describe::{Section, format};

use serde::Deserialize;

use crate::rule::{self, Rules};

pub const RULES: Section =
    Section::of::<Rules>("reaperRules", "the two opt-in labels", "Only in the file; see [reaper](reaper.md#rules)")
        .with_warnings(|rules| rule::warnings(&Vec::deserialize(rules).unwrap_or_default()));

batchguard_core::settings! {
    pub(crate) struct Settings {
        /// The most deletions a second [default: no limit]
        reap_rate: Option<f64> = None, format::RATE;
        /// Stop and alert after this many deletions in an hour [default: no cap]
        reap_max_per_hour: Option<u32> = None, format::POSITIVE;
    }
}
