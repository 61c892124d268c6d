//! Deletes finished pods without harming their owners, and releases their Nebula NodeClaims.

mod claim;
mod consent;
mod controller;
mod force;
mod gates;
mod objection;
mod operator;
mod owner;
mod pod;
mod reason;
mod rule;
mod settings;
mod terminating;

use std::sync::Arc;

use batchguard_cluster::Controller;
use batchguard_core::{Brakes, Config, Descriptor};

use crate::{controller::ReaperController, gates::Releases, settings::Settings};

/// What the manager, the chart and the manual know about this controller.
pub static DESCRIPTOR: Descriptor = Descriptor {
    name: controller::NAME,
    gates: &[&gates::REAPING, &gates::CLAIM_RELEASE, &gates::STUCK_POD_RELEASE],
    reasons: &[reason::ALL, batchguard_diagnose::terminating::reason::ALL],
    settings: Settings::declare,
    sections: &[settings::RULES],
};

/// See [`batchguard_cluster::Build`].
pub fn build(config: &Config) -> Result<Option<Arc<dyn Controller>>, String> {
    if !config.is_on(&gates::REAPING) {
        return Ok(None);
    }
    let (settings, rules) = (Settings::read(config)?, config.section(&settings::RULES)?);
    let (brakes, releases) = (Brakes::read(config)?, Releases::of(config));
    Ok(Some(Arc::new(ReaperController { settings, rules, brakes, releases, stall_time: config.stall_time })))
}
