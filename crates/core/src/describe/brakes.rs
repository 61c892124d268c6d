//! The settings that hold back more than one controller.

use super::format;

crate::settings! {
    pub struct Brakes {
        /// The most deletions and releases a second, for each controller [default: no limit]
        reap_rate: Option<f64> = None, format::RATE;
        /// Stop a controller and alert after this many deletions and releases in an hour [default: no cap]
        reap_max_per_hour: Option<u32> = None, format::POSITIVE;
        /// Move, evict and force nothing while more than this share of the nodes, and at least five, are not Ready
        max_unhealthy_nodes: u8 = 20, format::PERCENT;
    }
}

impl Brakes {
    /// For findings that are marked [`crate::Finding::paced`].
    pub fn limits(&self) -> Limits {
        Limits { per_second: self.reap_rate, per_hour: self.reap_max_per_hour, serial: false }
    }

    /// Whether so many nodes are down that a network partition is more likely than dead machines.
    pub fn is_outage(&self, unhealthy: usize, nodes: usize) -> bool {
        // In a small cluster a few dead machines are already a large share.
        const FEWEST_NODES: usize = 5;
        unhealthy >= FEWEST_NODES && unhealthy * 100 > nodes * usize::from(self.max_unhealthy_nodes)
    }
}

/// Bounds that a controller puts on its own writes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Limits {
    /// For findings marked [`crate::Finding::paced`].
    pub per_second: Option<f64>,
    pub per_hour: Option<u32>,
    /// Plan nothing until the previous write shows in the cache, because plans compete for capacity.
    pub serial: bool,
}
