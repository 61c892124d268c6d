//! What a pod's containers ask for, and what that adds up to.

use std::collections::BTreeMap;

use batchguard_core::{Quantity, QuantityError, Resources, Str, is_device};

/// Effective requests and limits.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Demand {
    pub requests: Resources,
    pub limits: Resources,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Container {
    pub name: Str,
    pub demand: Demand,
    pub is_init: bool,
    /// False only for an init container that is no sidecar.
    pub keeps_running: bool,
}

/// The parts of a pod's spec that decide its [`Demand`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct PodResources {
    /// In the order in which they start.
    pub containers: Vec<Container>,
    pub overhead: Resources,
    pub whole_pod: Demand,
}

impl PodResources {
    pub fn demand(&self) -> Result<Demand, QuantityError> {
        let mut requests = self.peak(|of| of.requests.clone())?;
        requests.add(&self.overhead, 1)?;
        let mut limits = self.peak(|of| of.limits.clone())?;
        // Overhead does not put a limit on a resource that has none.
        for (name, extra) in self.overhead.iter() {
            if let Some(limit) = limits.get(name).filter(|limit| *limit != Quantity::ZERO) {
                limits.set(name, limit.plus(extra)?);
            }
        }
        Ok(Demand { requests, limits })
    }

    /// The requests of a pod made from this template, where a lone limit becomes a request.
    pub fn defaulted_requests(&self) -> Result<Resources, QuantityError> {
        let mut requests = self.peak(|of| of.limits.iter().chain(of.requests.iter()).collect())?;
        requests.add(&self.overhead, 1).map(|()| requests)
    }

    /// What a pod made from this template gets: a lone limit becomes a request, and `defaults` fill the gaps.
    pub fn when_created(&self, defaults: &Demand) -> Self {
        let mut created = self.clone();
        for Container { demand, .. } in &mut created.containers {
            demand.requests =
                defaults.requests.iter().chain(demand.limits.iter()).chain(demand.requests.iter()).collect();
            demand.limits = defaults.limits.iter().chain(demand.limits.iter()).collect();
        }
        let is_unasked = |name: &str| created.containers.iter().all(|it| it.demand.requests.get(name).is_none());
        let lone_limits = self.whole_pod.limits.only(is_unasked);
        created.whole_pod.requests = lone_limits.iter().chain(self.whole_pod.requests.iter()).collect();
        created
    }

    /// The most that runs at once. Sidecars run beside every container that starts after them.
    fn peak(&self, side: fn(&Demand) -> Resources) -> Result<Resources, QuantityError> {
        // Each container costs only its own resources, since a pod can have thousands of both.
        let (mut running, mut peak) = (BTreeMap::<Str, Quantity>::new(), BTreeMap::<Str, Quantity>::new());
        for container in &self.containers {
            for (name, amount) in side(&container.demand).iter() {
                let during = running.get(name).copied().unwrap_or_default().plus(amount)?;
                if container.keeps_running {
                    running.insert(name.clone(), during);
                }
                let highest = peak.entry(name.clone()).or_default();
                *highest = during.max(*highest);
            }
        }
        peak.extend(side(&self.whole_pod).iter().map(|(name, amount)| (name.clone(), amount)));
        Ok(Resources::sum(peak.iter().map(|(name, amount)| (name, *amount))))
    }
}

/// What a ResourceQuota charges for a pod.
pub fn quota_usage(demand: &Demand) -> Resources {
    let compute = |name: &str| matches!(name, "cpu" | "memory" | "ephemeral-storage");
    let mut usage = vec![("pods".to_owned(), Quantity::ONE), ("count/pods".to_owned(), Quantity::ONE)];
    for (name, amount) in demand.requests.iter() {
        // A quota knows an extended resource only by `requests.`; Volcano needs the bare name too.
        if compute(name) || name.starts_with("hugepages-") || is_device(name) {
            usage.extend([(name.to_string(), amount), (format!("requests.{name}"), amount)]);
        }
    }
    let limits = demand.limits.iter().filter(|(name, _)| compute(name));
    usage.into_iter().chain(limits.map(|(name, amount)| (format!("limits.{name}"), amount))).collect()
}
