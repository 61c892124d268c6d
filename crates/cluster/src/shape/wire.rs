//! A pod's spec, as the API server sends it.

use batchguard_core::{QuantityError, Str, StringMap, WireResources, intern};
use serde::{
    Deserialize, Deserializer,
    de::{DeserializeOwned, IgnoredAny},
};
use serde_json::value::RawValue;

use super::{
    affinity::{NodeTerm, PodTerm},
    requests::{Container, Demand, PodResources},
    taint::Toleration,
};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct PodSpec {
    pub(super) scheduler_name: String,
    pub(super) priority_class_name: String,
    pub node_name: String,
    pub(super) node_selector: StringMap,
    #[serde(deserialize_with = "or_default")]
    pub(super) affinity: Affinity,
    pub(super) tolerations: Vec<Toleration>,
    pub(super) topology_spread_constraints: Vec<Spread>,
    pub(super) scheduling_gates: Vec<Named>,
    pub(super) containers: Vec<WireContainer>,
    pub(super) init_containers: Vec<WireContainer>,
    pub(super) overhead: WireResources,
    pub(super) resources: Requirements,
    pub(super) resource_claims: Vec<IgnoredAny>,
    pub(super) volumes: Vec<PodVolume>,
    pub(super) priority: Option<i32>,
    pub(super) host_network: bool,
    pub(super) runtime_class_name: String,
    pub(super) active_deadline_seconds: Option<IgnoredAny>,
    pub(super) restart_policy: String,
    #[serde(skip)]
    pub(super) is_incomplete: bool,
}

impl PodSpec {
    /// Takes the selector that its job gives all of its pods, unless it has its own.
    pub(crate) fn or_selecting(mut self, selector: &StringMap) -> Self {
        if self.node_selector.is_empty() {
            self.node_selector = selector.clone();
        }
        self
    }

    pub(crate) fn tolerating(mut self, tolerations: &[Toleration]) -> Self {
        self.tolerations.extend_from_slice(tolerations);
        self
    }

    /// Makes each lone limit a request, as the API server does for a pod. One that was typed into a file has not had
    /// that.
    pub(crate) fn request_lone_limits(&mut self) {
        for WireContainer { resources, .. } in self.containers.iter_mut().chain(&mut self.init_containers) {
            resources.requests.fill_from(&resources.limits);
        }
    }

    pub(super) fn resources(&self) -> Result<PodResources, QuantityError> {
        let demand = |of: &Requirements| Ok(Demand { requests: of.requests.parse()?, limits: of.limits.parse()? });
        let all = self.init_containers.iter().map(|it| (it, true)).chain(self.containers.iter().map(|it| (it, false)));
        let containers = all.map(|(it, is_init)| {
            let keeps_running = !is_init || it.restart_policy == "Always";
            Ok(Container { name: intern(&it.name), demand: demand(&it.resources)?, is_init, keeps_running })
        });
        let mut containers = containers.collect::<Result<Vec<_>, _>>()?;
        containers.shrink_to_fit();
        Ok(PodResources { containers, overhead: self.overhead.parse()?, whole_pod: demand(&self.resources)? })
    }
}

/// For a part of a custom resource that its schema does not check. The API server makes no pod from a bad one.
pub(crate) fn or_default<'de, D: Deserializer<'de>, T: DeserializeOwned + Default>(from: D) -> Result<T, D::Error> {
    Ok(serde_json::from_str(<&RawValue>::deserialize(from)?.get()).unwrap_or_default())
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Named {
    pub name: Str,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct WireContainer {
    pub(super) name: String,
    pub(super) resources: Requirements,
    pub(super) restart_policy: String,
    pub(super) ports: Vec<Port>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Port {
    pub(super) container_port: u16,
    pub(super) host_port: u16,
    #[serde(rename = "hostIP")]
    pub(super) host_ip: String,
    pub(super) protocol: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Requirements {
    pub requests: WireResources,
    pub limits: WireResources,
    pub claims: Vec<IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Affinity {
    pub(super) node_affinity: Hard<Option<NodeSelector>>,
    pub(super) pod_affinity: Hard<Vec<IgnoredAny>>,
    pub(super) pod_anti_affinity: Hard<Vec<PodTerm>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Hard<T> {
    #[serde(rename = "requiredDuringSchedulingIgnoredDuringExecution")]
    pub(super) required: T,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct NodeSelector {
    pub node_selector_terms: Vec<NodeTerm>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Spread {
    pub(super) when_unsatisfiable: Str,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct PodVolume {
    pub(super) persistent_volume_claim: Option<ClaimName>,
    pub(super) ephemeral: Option<IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct ClaimName {
    pub(super) claim_name: Str,
}
