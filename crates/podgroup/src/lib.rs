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
    describe::{Brakes, Config, Descriptor, STALL_TIME},
    plan::Delegate,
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

/// The controller, for programs that embed it. Any setting that is not a field here has its default.
#[derive(Clone, Debug)]
pub struct PodGroups {
    pub scheduler_names: Vec<String>,
    pub inherit_owner_annotations: bool,
    pub inherit_owner_queue: bool,
}

impl Default for PodGroups {
    fn default() -> Self {
        let Settings { scheduler_names, inherit_owner_annotations, inherit_owner_queue, .. } = Settings::default();
        Self { scheduler_names, inherit_owner_annotations, inherit_owner_queue }
    }
}

impl Delegate for PodGroups {
    fn controller(&self) -> impl Controller {
        let mut settings = Settings::default();
        settings.scheduler_names.clone_from(&self.scheduler_names);
        settings.inherit_owner_annotations = self.inherit_owner_annotations;
        settings.inherit_owner_queue = self.inherit_owner_queue;
        PodGroupController { settings, brakes: Brakes::default(), releases: false, stall_time: STALL_TIME }
    }
}
