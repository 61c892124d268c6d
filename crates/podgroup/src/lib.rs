//! Binds pods to Volcano PodGroups, and restores groups that are lost.

mod annotations;
mod bind;
mod controller;
mod create;
mod gates;
mod orphan;
mod reason;
mod settings;
mod template;
mod upkeep;
mod usage;
mod vcjob;

use std::sync::Arc;

use batchguard_cluster::Controller;
use batchguard_core::{Brakes, Config, Descriptor};

use crate::{controller::PodGroupController, settings::Settings};

/// What the manager, the chart and the manual know about this controller.
pub static DESCRIPTOR: Descriptor = Descriptor {
    name: controller::NAME,
    gates: &[&gates::BINDING, &gates::ORPHAN_RELEASE],
    reasons: &[reason::ALL, batchguard_diagnose::volcano::reason::ALL],
    settings: Settings::declare,
    sections: &[],
};

/// See [`batchguard_cluster::Build`].
pub fn build(config: &Config) -> Result<Option<Arc<dyn Controller>>, String> {
    if !config.is_on(&gates::BINDING) {
        return Ok(None);
    }
    Ok(Some(Arc::new(PodGroupController {
        settings: Settings::read(config)?,
        brakes: Brakes::read(config)?,
        releases: config.is_on(&gates::ORPHAN_RELEASE),
        stall_time: config.stall_time,
    })))
}
