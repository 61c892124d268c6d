//! The controller's settings.

use std::time::Duration;

use batchguard_cluster::kueue::Workload;
use batchguard_core::{Brakes, format};

batchguard_core::settings! {
    pub(crate) struct Settings {
        /// Treat a node as failed after it is not Ready for this long, even while its pods run [default: unset]
        node_failure_delay: Option<Duration> = None, format::DURATION;
        /// The most failed nodes of one Workload that are replaced at once
        max_failed_nodes: usize = 4, format::COUNT;
        /// How long a Workload waits for a replacement node before it is evicted
        replacement_timeout: Duration = Duration::from_secs(300), format::DURATION;
    }
}

/// The settings, together with the gate that planners read.
pub struct Policy {
    pub settings: Settings,
    pub brakes: Brakes,
    /// The `SkipReassignmentForPodOwnedWorkloads` gate.
    pub skip_pod_owned: bool,
}

impl Policy {
    /// Whether a Workload must stay where it is, because it dies with its only pod.
    pub fn pins(&self, workload: &Workload) -> bool {
        self.skip_pod_owned && workload.only_pod().is_some()
    }
}
