//! The scheduler's configuration.

use batchguard_core::{CONFIG_MAP, Kind, Meta, Scope};
use serde::Deserialize;

use crate::{
    kubernetes::{ConfigMapData, configuration},
    store::{World, record},
};

pub static VOLCANO_CONFIG: Kind = Kind { scope: Scope::Named("volcano-scheduler-configmap"), ..CONFIG_MAP };

pub struct VolcanoConfig {
    pub meta: Meta,
    /// `None` if it does not decode. The scheduler then keeps the one that it had.
    pub policy: Option<Policy>,
}

record!(VolcanoConfig);

/// The actions and plugins that limit a group.
#[derive(Clone, Copy, PartialEq)]
pub struct Policy {
    pub enqueues: bool,
    pub has_gangs: bool,
    pub overcommit: Option<f64>,
    pub shares_by_weight: bool,
    /// With `proportion` or `capacity`.
    pub limits_queues: bool,
    pub has_hierarchy: bool,
}

impl Policy {
    const OF_THE_CHART: Self = Self {
        enqueues: true,
        has_gangs: true,
        overcommit: Some(1.2),
        shares_by_weight: true,
        limits_queues: true,
        has_hierarchy: false,
    };

    /// The policy, and whether it was read rather than assumed.
    pub fn of(world: &World) -> (Self, bool) {
        let read = configuration::<VolcanoConfig>(&VOLCANO_CONFIG, "volcano-system", world).and_then(|it| it.policy);
        (read.unwrap_or(Self::OF_THE_CHART), read.is_some())
    }
}

impl VolcanoConfig {
    fn new(meta: Meta, data: ConfigMapData) -> Self {
        let policy = data.yaml("volcano-scheduler.conf").map(|Conf { actions, tiers }| {
            let plugin = |name: &str| tiers.iter().flat_map(|tier| &tier.plugins).find(|plugin| plugin.name == name);
            Policy {
                enqueues: actions.contains("enqueue"),
                has_gangs: plugin("gang").is_some(),
                overcommit: plugin("overcommit")
                    .map(|it| it.arguments.overcommit_factor.filter(|it| *it >= 1.0).unwrap_or(1.2)),
                shares_by_weight: plugin("proportion").is_some(),
                limits_queues: plugin("proportion").or(plugin("capacity")).is_some(),
                has_hierarchy: plugin("capacity").is_some_and(|it| it.enable_hierarchy),
            }
        });
        Self { meta, policy }
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Conf {
    actions: String,
    tiers: Vec<Tier>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Tier {
    plugins: Vec<Plugin>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Plugin {
    name: String,
    enable_hierarchy: bool,
    arguments: PluginArguments,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
struct PluginArguments {
    overcommit_factor: Option<f64>,
}
