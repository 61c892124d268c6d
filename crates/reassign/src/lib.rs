//! Keeps Kueue's topology assignments true to where pods run, and replaces failed nodes.

mod capacity;
mod controller;
mod drift;
mod evicted;
mod failure;
mod gates;
mod orphan;
mod outage;
mod outline;
mod overcommit;
mod place;
mod reason;
mod record;
mod replace;
mod settings;
mod stalled;
mod stranded;
mod summary;
mod uncounted;
mod write;

use std::sync::Arc;

use batchguard_core::{
    Controller,
    describe::{Brakes, Config, Descriptor},
};

use crate::{
    controller::ReassignController,
    gates::{ORPHAN_RELEASE, REASSIGNMENT, REPLACEMENT, SKIP_POD_OWNED},
    settings::{Policy, Settings},
};

/// What the manager, the chart and the manual know about this controller.
pub static DESCRIPTOR: Descriptor =
    Descriptor::new(controller::NAME, &[&REASSIGNMENT, &SKIP_POD_OWNED, &REPLACEMENT, &ORPHAN_RELEASE], reason::ALL)
        .with_settings(Settings::declare);

/// See [`batchguard_core::describe::Build`].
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
fn needs_of_replacement() -> Vec<batchguard_core::Need> {
    let mut config = Config::default();
    config.gates.insert(REPLACEMENT.name, true);
    build(&config).unwrap().unwrap().needs()
}
