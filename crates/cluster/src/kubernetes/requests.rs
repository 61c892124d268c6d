//! What a pod's containers ask for, and what that adds up to.

use std::collections::BTreeMap;

use batchguard_core::{Quantity, QuantityError, Resources, Str};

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
