//! Binds pods to Volcano PodGroups, and restores groups that are lost.

mod annotations;
mod bind;
mod controller;
mod gang;
mod gates;
mod group;
mod orphan;
mod outline;
mod owner;
mod queue;
mod reason;
mod settings;
mod stalled;
mod summary;
mod template;
mod upkeep;
mod usage;
mod vcjob;

use std::sync::Arc;

use batchguard_core::{
    Controller,
    describe::{Brakes, Config, Descriptor},
};

use crate::{controller::PodGroupController, settings::Settings};

/// What the manager, the chart and the manual know about this controller.
pub static DESCRIPTOR: Descriptor =
    Descriptor::new(controller::NAME, &[&gates::BINDING, &gates::ORPHAN_RELEASE], reason::ALL)
        .with_settings(Settings::declare);

/// See [`batchguard_core::describe::Build`].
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
