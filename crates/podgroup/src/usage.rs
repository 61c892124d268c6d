//! What a ResourceQuota charges for a pod, which is the unit of a group's `minResources`.

use batchguard_core::model::{Demand, Quantity, Resources};

pub fn quota_usage(demand: &Demand) -> Resources {
    let compute = |name: &str| matches!(name, "cpu" | "memory" | "ephemeral-storage");
    let extended = |name: &str| name.contains('/') && !name.contains("kubernetes.io/");
    let mut usage = Resources::default();
    usage.set("pods", Quantity::ONE);
    usage.set("count/pods", Quantity::ONE);
    for (name, amount) in demand.requests.iter() {
        // A quota knows an extended resource only by `requests.`; Volcano needs the bare name too.
        if compute(name) || name.starts_with("hugepages-") || extended(name) {
            usage.set(name, amount);
            usage.set(&format!("requests.{name}"), amount);
        }
    }
    for (name, amount) in demand.limits.iter().filter(|(name, _)| compute(name)) {
        usage.set(&format!("limits.{name}"), amount);
    }
    usage
}
