//! Keeps Kueue's topology assignments true to where pods run, and replaces failed nodes.

mod capacity;
mod controller;
mod drift;
mod evicted;
mod failure;
mod gates;
mod orphan;
mod outage;
mod overcommit;
mod place;
mod reason;
mod replace;
mod settings;
mod stranded;
mod summary;
mod uncounted;
mod write;

use std::sync::Arc;

use batchguard_cluster::Controller;
use batchguard_core::{Brakes, Config, Descriptor};

use crate::{
    controller::ReassignController,
    gates::{ORPHAN_RELEASE, REASSIGNMENT, REPLACEMENT, SKIP_POD_OWNED},
    settings::{Policy, Settings},
};

/// What the manager, the chart and the manual know about this controller.
pub static DESCRIPTOR: Descriptor = Descriptor {
    name: controller::NAME,
    gates: &[&REASSIGNMENT, &SKIP_POD_OWNED, &REPLACEMENT, &ORPHAN_RELEASE],
    reasons: &[reason::ALL, batchguard_diagnose::kueue::reason::ALL],
    settings: Settings::declare,
    sections: &[],
};

/// See [`batchguard_cluster::Build`].
pub fn build(config: &Config) -> Result<Option<Arc<dyn Controller>>, String> {
    let (reassignment, replacement) = (config.is_on(&REASSIGNMENT), config.is_on(&REPLACEMENT));
    if replacement && config.is_namespaced {
        let why = "free capacity depends on the pods and Workloads of every namespace";
        return Err(format!("{} cannot be used with --namespace: {why}", REPLACEMENT.name));
    }
    if !reassignment && !replacement {
        return Ok(None);
    }
    let policy = Policy {
        settings: Settings::read(config)?,
        brakes: Brakes::read(config)?,
        skip_pod_owned: config.is_on(&SKIP_POD_OWNED),
    };
    let releases = config.is_on(&ORPHAN_RELEASE);
    Ok(Some(Arc::new(ReassignController {
        reassignment,
        replacement,
        releases,
        policy,
        stall_time: config.stall_time,
    })))
}

#[cfg(test)]
fn empty_cluster() -> (batchguard_cluster::Loader, batchguard_cluster::World) {
    let config = Config { gates: [(REPLACEMENT.name, true)].into(), ..Config::default() };
    batchguard_cluster::Loader::empty_cluster(&[build(&config).unwrap().unwrap()])
}
