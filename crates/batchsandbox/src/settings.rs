//! The controller's settings. The bounds on a spec are in `spec/limits.rs`.

use std::time::Duration;

use batchguard_core::format;

batchguard_core::settings! {
    pub(crate) struct Settings {
        /// The longest that executors can hold up a deletion
        sandbox_cleanup_timeout: Duration = Duration::from_secs(120), format::DURATION;
        /// The only namespace where OpenSandbox's Lease counts [default: any]
        opensandbox_lease_namespace: Option<String> = None, format::NAMESPACE;
    }
}
