//! Validates OpenSandbox BatchSandboxes, makes sure that their deletion ends, and can run their
//! pods and tasks in place of OpenSandbox's controller.

mod controller;
mod deletion;
mod executor;
mod gates;
mod lease;
mod lifecycle;
mod outline;
mod pool;
mod reason;
mod sandbox;
mod settings;
pub mod spec;
mod status;
mod uninstall;
mod unstarted;
mod validation;
mod validity;

use std::sync::Arc;

use batchguard_core::{
    Controller,
    describe::{Brakes, Config, Descriptor},
};

pub use crate::uninstall::{HandBack, hand_back, ignored_by_hand_back};
use crate::{controller::SandboxController, settings::Settings, spec::LimitSettings};

/// What the manager, the chart and the manual know about this controller.
pub static DESCRIPTOR: Descriptor =
    Descriptor::new(controller::NAME, &[&gates::FINALIZER, &gates::LIFECYCLE], reason::ALL)
        .with_settings(|| [Settings::declare(), LimitSettings::declare()].concat());

/// See [`batchguard_core::describe::Build`].
pub fn build(config: &Config) -> Result<Option<Arc<dyn Controller>>, String> {
    if !config.is_on(&gates::FINALIZER) {
        return Ok(None);
    }
    let lifecycle = config.is_on(&gates::LIFECYCLE);
    let mut controller =
        SandboxController::new(lifecycle, Settings::read(config)?, LimitSettings::read(config)?, config.stall_time);
    controller.brakes = Brakes::read(config)?;
    Ok(Some(Arc::new(controller)))
}
