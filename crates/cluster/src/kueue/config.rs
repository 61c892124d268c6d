//! Kueue's configuration.

use batchguard_core::{CONFIG_MAP, Kind, Meta, Scope, Selector, Str};
use serde::Deserialize;

use crate::{
    kubernetes::{ConfigMapData, configuration},
    store::{World, record},
};

pub static KUEUE_CONFIG: Kind = Kind { scope: Scope::Named("kueue-manager-config"), ..CONFIG_MAP };

pub struct KueueConfig {
    pub meta: Meta,
    pub settings: Option<KueueSettings>,
}

record!(KueueConfig);

impl KueueConfig {
    pub(super) fn of(world: &World) -> Option<&KueueSettings> {
        configuration::<Self>(&KUEUE_CONFIG, "kueue-system", world)?.settings.as_ref()
    }

    fn new(meta: Meta, data: ConfigMapData) -> Self {
        Self { meta, settings: data.yaml("controller_manager_config.yaml") }
    }
}

#[derive(Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct KueueSettings {
    pub(super) managed_jobs_namespace_selector: Option<Selector>,
    resources: ResourceSettings,
}

impl KueueSettings {
    /// Whether Kueue charges a resource under its own name.
    pub(super) fn charges(&self, resource: &str) -> bool {
        let ResourceSettings { exclude_resource_prefixes, transformations, .. } = &self.resources;
        !exclude_resource_prefixes.iter().any(|prefix| resource.starts_with(&**prefix))
            && !transformations.iter().any(|it| it.input == resource && it.strategy == "Replace")
    }

    pub(super) fn ignores_undeclared(&self) -> bool {
        self.resources.quota_check_strategy == "IgnoreUndeclared"
    }
}

#[derive(Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ResourceSettings {
    exclude_resource_prefixes: Vec<Str>,
    transformations: Vec<Transformation>,
    quota_check_strategy: Str,
}

#[derive(Default, PartialEq, Deserialize)]
#[serde(default)]
struct Transformation {
    input: Str,
    strategy: Str,
}
