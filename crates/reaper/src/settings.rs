//! The controller's settings.

use std::time::Duration;

use batchguard_core::{Section, format};
use serde::Deserialize;

use crate::rule::{self, Rules};

pub const RULES: Section =
    Section::of::<Rules>("reaperRules", "the two opt-in labels", "Only in the file; see [reaper](reaper.md#rules)")
        .with_warnings(|rules| rule::warnings(&Vec::deserialize(rules).unwrap_or_default()));

batchguard_core::settings! {
    pub(crate) struct Settings {
        /// With StuckPodRelease, how long past its grace period a pod on a dead node waits
        force_delete_after: Duration = Duration::from_secs(600), format::DURATION;
    }
}
