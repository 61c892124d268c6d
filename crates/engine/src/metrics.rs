//! Every metric. No label holds an object's name, except a queue's.

use std::{collections::HashSet, time::Duration};

use batchguard_core::{LONGEST_NAME, Resources, excerpt};
use parking_lot::Mutex;
use prometheus::{
    CounterVec, Encoder, GaugeVec, HistogramOpts, HistogramVec, IntCounterVec, IntGauge, IntGaugeVec, Opts, Registry,
    Result, TextEncoder, core::Collector,
};

/// A user chooses the names of resources, so the number of their series is bounded.
pub(crate) const MOST_RESOURCES: usize = 100;

pub(crate) const MOST_QUEUES: usize = 100;

pub struct Metrics {
    registry: Registry,
    /// Held while gauges are reset and filled again, so that a scrape does not see them empty.
    pub(crate) updating: Mutex<()>,
    pub reconciles: IntCounterVec,
    pub reconcile_seconds: HistogramVec,
    pub queue_depth: IntGaugeVec,
    pub writes: IntCounterVec,
    pub repairs: IntCounterVec,
    pub findings: IntGaugeVec,
    pub kept: IntGaugeVec,
    pub cap_reached: IntGaugeVec,
    pub cache_objects: IntGaugeVec,
    pub unreadable: IntGauge,
    pub controller_state: IntGaugeVec,
    pub watch_state: IntGaugeVec,
    pub leader: IntGauge,
    pub(crate) held_resources: GaugeVec,
    pub(crate) node_resources: GaugeVec,
    pub(crate) waiting_jobs: IntGaugeVec,
    released_resources: CounterVec,
    /// The resources that have a series of their own in that counter.
    released_names: Mutex<HashSet<String>>,
    pub(crate) missed_wakeups: IntCounterVec,
}

impl Metrics {
    pub fn new() -> Result<Self> {
        fn add<C: Collector + Clone + 'static>(registry: &Registry, collector: C) -> Result<C> {
            registry.register(Box::new(collector.clone())).map(|()| collector)
        }
        let registry = Registry::new();
        #[cfg(target_os = "linux")]
        registry.register(Box::new(prometheus::process_collector::ProcessCollector::for_self()))?;
        let opts = |name: &str, help: &str| Opts::new(name, help).namespace("batchguard");
        let counter = |name, help, labels: &[&str]| add(&registry, IntCounterVec::new(opts(name, help), labels)?);
        let gauge = |name, help, labels: &[&str]| add(&registry, IntGaugeVec::new(opts(name, help), labels)?);
        let durations =
            HistogramOpts::from(opts("reconcile_duration_seconds", "Time to carry out one finding, writes included."));
        let held = opts("held_resources", "Quota that open findings hold, in cores, bytes or devices.");
        let on_nodes = opts("node_resources", "What the nodes offer: running, held, unavailable or free.");
        let released = opts("released_resources_total", "What repairs gave back, in cores, bytes or devices.");
        Ok(Self {
            reconciles: counter("reconciles_total", "Plans made.", &["controller"])?,
            reconcile_seconds: add(&registry, HistogramVec::new(durations, &["controller"])?)?,
            queue_depth: gauge("queue_depth", "Objects waiting to be planned or for their turn.", &["controller"])?,
            writes: counter(
                "writes_total",
                "Writes sent. A guard stopped those that are gone, replaced or stale.",
                &["controller", "verb", "outcome"],
            )?,
            repairs: counter("repairs_total", "Findings acted on.", &["controller", "reason"])?,
            findings: gauge("findings", "Findings that are open.", &["controller", "reason"])?,
            kept: gauge("kept", "Objects that are spared on purpose.", &["controller", "reason"])?,
            cap_reached: gauge(
                "deletion_cap_reached",
                "1 while the hourly cap holds deletions back.",
                &["controller"],
            )?,
            cache_objects: gauge("cache_objects", "Records in the cache.", &["resource"])?,
            unreadable: add(
                &registry,
                IntGauge::with_opts(opts("unreadable_objects", "Objects that do not decode."))?,
            )?,
            controller_state: gauge(
                "controller_state",
                "1 for the controller's state: synced, syncing, absent or forbidden.",
                &["controller", "state"],
            )?,
            watch_state: gauge(
                "watch_state",
                "1 for the watch's state: synced, syncing, absent or forbidden.",
                &["resource", "state"],
            )?,
            leader: add(&registry, IntGauge::with_opts(opts("leader", "1 while this process is the one that acts."))?)?,
            held_resources: add(&registry, GaugeVec::new(held, &["controller", "reason", "resource", "queue"])?)?,
            node_resources: add(&registry, GaugeVec::new(on_nodes, &["resource", "state"])?)?,
            waiting_jobs: gauge("waiting_jobs", "Jobs that wait for quota or for nodes.", &["queue", "verdict"])?,
            released_resources: add(&registry, CounterVec::new(released, &["controller", "resource"])?)?,
            released_names: Mutex::default(),
            missed_wakeups: counter(
                "missed_wakeups_total",
                "Findings that only the periodic resync found. Each is a bug in a controller's wake rules.",
                &["controller"],
            )?,
            registry,
            updating: Mutex::default(),
        })
    }

    pub(crate) fn count_released(&self, controller: &str, resources: &Resources) {
        let mut names = self.released_names.lock();
        for (name, amount) in resources.iter().map(|(name, amount)| (excerpt(name, LONGEST_NAME), amount)) {
            if names.contains(&name) || (names.len() < MOST_RESOURCES && names.insert(name.clone())) {
                let counter = self.released_resources.with_label_values(&[controller, &name]);
                counter.inc_by((amount.nanos() as f64 / 1e9).max(0.0));
            }
        }
    }

    /// The Prometheus text format.
    pub fn render(&self) -> Result<Vec<u8>> {
        // A loop that is stuck with the lock must not take the metrics with it.
        let _consistent = self.updating.try_lock_for(Duration::from_millis(100));
        let mut text = Vec::new();
        TextEncoder::new().encode(&self.registry.gather(), &mut text)?;
        Ok(text)
    }
}
