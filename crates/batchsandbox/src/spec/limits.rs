//! The bounds past which a spec is invalid.

use batchguard_core::format::{self, Format};

const REPLICAS: Format<u32> = Format::new("N", |text| text.parse().or(Err("expected a whole number of 0 or more")));
/// The JSON parser itself stops at 127 levels.
const LEVELS: Format<usize> = Format::new("N", |text| {
    text.parse().ok().filter(|levels| (1..=120).contains(levels)).ok_or("expected a whole number from 1 to 120")
});

batchguard_core::settings! {
    /// Every bound on a spec. `batchguard validate` takes these and no others.
    pub struct LimitSettings {
        /// A sandbox with more replicas is invalid
        sandbox_max_replicas: u32 = 10_000, REPLICAS;
        /// A sandbox with a template or patch that is nested deeper is invalid. At most 120
        sandbox_max_nesting: usize = 64, LEVELS;
        /// A sandbox is invalid if a template and any one patch together have more JSON values
        sandbox_max_elements: usize = 10_000, format::COUNT;
        /// A sandbox is invalid if its template's size times its distinct patches is more
        sandbox_max_merged_bytes: usize = 64 << 20, format::BYTES;
    }
}
