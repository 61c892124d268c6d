//! Kueue's configuration.

use batchguard_core::{
    CONFIG_MAP, CRON_JOB, JOB, Kind, Meta, NAMESPACE, Quantity, Resources, Scope, Selector, Str, WireResources,
};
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

/// Kueue's selector of namespaces, if it leaves this one out.
pub fn unmanaged_by<'a>(namespace: &str, world: &'a World) -> Option<&'a Selector> {
    let (selector, home) = (
        KueueConfig::of(world)?.managed_jobs_namespace_selector.as_ref()?,
        world.meta_named(&NAMESPACE, "", namespace)?,
    );
    (!selector.matches(&home.labels)).then_some(selector)
}

#[derive(Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct KueueSettings {
    pub(super) managed_jobs_namespace_selector: Option<Selector>,
    pub(super) manage_jobs_without_queue_name: bool,
    integrations: Integrations,
    wait_for_pods_ready: WaitForPodsReady,
    resources: ResourceSettings,
}

#[derive(Default, PartialEq, Deserialize)]
#[serde(default)]
struct Integrations {
    frameworks: Vec<Str>,
}

impl KueueSettings {
    /// Only a Job is judged by this list. Other kinds can be managed through their Jobs or their pods.
    pub(super) fn may_manage(&self, kind: &Kind) -> bool {
        let frameworks = &self.integrations.frameworks;
        ![&JOB, &CRON_JOB].contains(&kind) || frameworks.is_empty() || frameworks.iter().any(|it| it == "batch/job")
    }

    /// Whether Kueue charges a resource under its own name.
    fn charges(&self, resource: &str) -> bool {
        let is_replaced = |it: &Transformation| it.input == resource && it.strategy == "Replace";
        !self.excludes(resource) && !self.resources.transformations.iter().any(is_replaced)
    }

    /// What Kueue charges for a pod that asks for these.
    pub(super) fn transformed(&self, requests: &Resources) -> Resources {
        let mut charged = requests.only(|name| self.charges(name));
        for Transformation { input, multiply_by, outputs, .. } in &self.resources.transformations {
            let whole = |name: &str| requests.nanos(name) as f64 / Quantity::ONE.nanos() as f64;
            let factor = whole(input) * if multiply_by.is_empty() { 1.0 } else { whole(multiply_by) };
            let outputs = outputs.or_empty();
            let added =
                outputs.iter().map(|(name, each)| (name, Quantity::from_nanos((each.nanos() as f64 * factor) as i128)));
            charged = Resources::sum(charged.iter().chain(added.filter(|_| factor > 0.0 && !self.excludes(input))));
        }
        charged
    }

    fn excludes(&self, resource: &str) -> bool {
        self.resources.exclude_resource_prefixes.iter().any(|prefix| resource.starts_with(&**prefix))
    }

    /// Whether it admits nothing while an admitted Workload is not ready.
    pub(super) fn blocks_admission(&self) -> bool {
        self.wait_for_pods_ready.block_admission && self.wait_for_pods_ready.enable != Some(false)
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
#[serde(default, rename_all = "camelCase")]
struct Transformation {
    input: Str,
    strategy: Str,
    multiply_by: Str,
    outputs: WireResources,
}

#[derive(Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct WaitForPodsReady {
    enable: Option<bool>,
    block_admission: bool,
}
