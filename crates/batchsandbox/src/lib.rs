//! Validates OpenSandbox BatchSandboxes, makes sure that their deletion ends, and can run their
//! pods and tasks in place of OpenSandbox's controller.

mod controller;
mod deletion;
mod executor;
mod gates;
mod lease;
mod lifecycle;
mod pool_finalizer;
mod reason;
mod settings;
pub mod spec;
mod uninstall;
mod unstarted;
mod validation;
mod validity;

use std::sync::Arc;

use batchguard_cluster::Controller;
use batchguard_core::{Brakes, Config, Descriptor};

use crate::{controller::SandboxController, settings::Settings, spec::LimitSettings, validation::Terms};

pub use crate::uninstall::{HandBack, hand_back, ignored_by_hand_back};

/// What the manager, the chart and the manual know about this controller.
pub static DESCRIPTOR: Descriptor = Descriptor {
    name: controller::NAME,
    gates: &[&gates::FINALIZER, &gates::LIFECYCLE],
    reasons: &[reason::ALL, batchguard_diagnose::opensandbox::reason::ALL],
    settings: || [Settings::declare(), LimitSettings::declare()].concat(),
    sections: &[],
};

/// See [`batchguard_cluster::Build`].
pub fn build(config: &Config) -> Result<Option<Arc<dyn Controller>>, String> {
    if !config.is_on(&gates::FINALIZER) {
        return Ok(None);
    }
    let lifecycle = config.is_on(&gates::LIFECYCLE);
    Ok(Some(Arc::new(SandboxController {
        lifecycle,
        settings: Settings::read(config)?,
        terms: Terms { limits: LimitSettings::read(config)?, keeps_spec: lifecycle },
        stall_time: config.stall_time,
        brakes: Brakes::read(config)?,
    })))
}
