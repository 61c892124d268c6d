//! Deletes finished pods without harming their owners, and releases their Nebula NodeClaims.

mod claim;
mod consent;
mod controller;
mod force;
mod gates;
mod holder;
mod operator;
mod outline;
mod owner;
mod pod;
mod reason;
mod rule;
mod settings;
mod terminating;

use std::sync::Arc;

use batchguard_core::{
    Controller,
    describe::{Brakes, Config, Descriptor},
};

use crate::{controller::ReaperController, gates::Releases, settings::Settings};

/// What the manager, the chart and the manual know about this controller.
pub static DESCRIPTOR: Descriptor = Descriptor::new(
    controller::NAME,
    &[&gates::REAPING, &gates::CLAIM_RELEASE, &gates::STUCK_POD_RELEASE],
    reason::ALL,
)
.with_settings(Settings::declare)
.with_sections(&[settings::RULES]);

/// See [`batchguard_core::describe::Build`].
pub fn build(config: &Config) -> Result<Option<Arc<dyn Controller>>, String> {
    if !config.is_on(&gates::REAPING) {
        return Ok(None);
    }
    let (settings, rules) = (Settings::read(config)?, config.section(&settings::RULES)?);
    let (brakes, releases) = (Brakes::read(config)?, Releases::of(config));
    Ok(Some(Arc::new(ReaperController { settings, rules, brakes, releases, stall_time: config.stall_time })))
}
