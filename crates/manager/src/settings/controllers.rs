//! From settings to controllers.

use std::sync::Arc;

use anyhow::{Result, anyhow, bail, ensure};
use batchguard_cluster::Controller;
use batchguard_core::Config;

use super::{Settings, gates::Switches};
use crate::registry;

impl Settings {
    /// What the controllers are built from.
    pub fn controller_config(&self) -> Config {
        let mut config =
            Config { is_namespaced: !self.namespaces.is_empty(), stall_time: self.stall_time, ..Config::default() };
        // Gates combine one by one, so a flag that sets one leaves the others of the file and the variable.
        // clap shows the variable only if there is no flag, so it is read here too.
        let variable: Option<Switches> =
            std::env::var("BATCHGUARD_FEATURE_GATES").ok().and_then(|text| text.parse().ok());
        for Switches(switches) in self.file.gates.iter().chain(&variable).chain(&self.feature_gates) {
            config.gates.extend(switches.iter().copied());
        }
        let not_built = registry::gates().filter(|(_, is_built)| !is_built);
        config.gates.extend(not_built.map(|(gate, _)| (gate.name, false)));
        config.values.clone_from(&self.declared.values);
        config.sections.clone_from(&self.file.sections);
        config
    }

    /// The controllers whose gates are on.
    pub fn controllers(&self) -> Result<Vec<Arc<dyn Controller>>> {
        Self::build(self.controller_config())
    }

    /// Gates decide what is written, and not what is understood, so each that is on by default is on here.
    pub fn controllers_for_reading(&self) -> Result<Vec<Arc<dyn Controller>>> {
        let mut config = self.controller_config();
        config.gates.extend(
            registry::gates().filter(|(gate, is_built)| gate.default && *is_built).map(|(gate, _)| (gate.name, true)),
        );
        Self::build(Config { is_namespaced: false, ..config })
    }

    fn build(config: Config) -> Result<Vec<Arc<dyn Controller>>> {
        for (gate, _) in registry::gates().filter(|(gate, _)| config.is_on(gate)) {
            if let Some(required) = gate.requires.filter(|required| !config.is_on(required)) {
                bail!("{} needs {}, which is off", gate.name, required.name);
            }
        }
        let mut controllers = Vec::new();
        for build in registry::CONTROLLERS.iter().filter_map(|entry| entry.build) {
            controllers.extend(build(&config).map_err(|why| anyhow!(why))?);
        }
        ensure!(!controllers.is_empty(), "every controller's feature gate is off, so there is nothing to do");
        Ok(controllers)
    }

    pub fn is_on(&self, controller: &str) -> bool {
        let (config, mut all) = (self.controller_config(), registry::CONTROLLERS.iter().map(|entry| entry.descriptor));
        all.find(|it| it.name == controller).is_none_or(|it| it.gates.iter().any(|gate| config.is_on(gate)))
    }

    /// Whether the enabled controllers also work when only some namespaces are watched.
    pub fn works_on_some_namespaces(&self) -> bool {
        let mut config = self.controller_config();
        config.is_namespaced = true;
        registry::CONTROLLERS.iter().filter_map(|entry| entry.build).all(|build| build(&config).is_ok())
    }
}
