//! A pod's shape: all of its spec that decides where it can run. Thousands of pods and their templates share one.

use std::{collections::BTreeMap, sync::Arc};

use batchguard_core::{Interner, LONGEST_NAME, QuantityError, Requirement, Str, StringMap, WireResources, intern};
use serde::{
    Deserialize, Deserializer,
    de::{DeserializeOwned, IgnoredAny},
};
use serde_json::value::RawValue;

use super::{
    node::{Node, Toleration},
    requests::{Container, Demand, PodResources},
};

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    pub scheduler: Str,
    pub priority_class: Option<Str>,
    pub resources: Result<PodResources, QuantityError>,
    pub demand: Result<Demand, QuantityError>,
    pub node_selector: StringMap,
    /// Its required node affinity, of which one term must hold.
    pub node_terms: Option<Vec<NodeTerm>>,
    pub tolerations: Vec<Toleration>,
    /// Its scheduling gates.
    pub gates: Vec<Str>,
    /// Whether it requires the presence or the absence of other pods.
    pub has_pod_affinity: bool,
    pub has_hard_spread: bool,
    /// Whether it takes devices from dynamic resource allocation.
    pub claims_devices: bool,
    pub has_volume_claim: bool,
}

impl Shape {
    pub(crate) fn share(spec: PodSpec) -> Arc<Self> {
        static SHAPES: Interner<Shape> = Interner::new();
        let (resources, affinity) = (spec.resources(), spec.affinity);
        let claims = spec.containers.iter().chain(&spec.init_containers).flat_map(|it| &it.resources.claims);
        SHAPES.share(Self {
            scheduler: intern(&spec.scheduler_name),
            priority_class: (!spec.priority_class_name.is_empty()).then(|| intern(&spec.priority_class_name)),
            demand: resources.as_ref().map_err(|error| *error).and_then(PodResources::demand),
            resources,
            node_selector: spec.node_selector,
            node_terms: affinity.node_affinity.required.map(|selector| selector.node_selector_terms),
            tolerations: spec.tolerations,
            gates: spec.scheduling_gates.into_iter().map(|gate| gate.name).collect(),
            has_pod_affinity: !affinity.pod_affinity.required.is_empty()
                || !affinity.pod_anti_affinity.required.is_empty(),
            has_hard_spread: spec.topology_spread_constraints.iter().any(|it| it.when_unsatisfiable == "DoNotSchedule"),
            claims_devices: claims.chain(&spec.resource_claims).next().is_some(),
            has_volume_claim: spec.volumes.iter().any(|it| it.persistent_volume_claim.or(it.ephemeral).is_some()),
        })
    }

    /// Whether a node passes its node selector and its node affinity.
    pub fn selects(&self, node: &Node) -> bool {
        node.meta.labels.contains_all(&self.node_selector)
            && self.node_terms.as_ref().is_none_or(|terms| terms.iter().any(|term| term.matches(node)))
    }
}

/// What an owner makes its pods from.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "WireTemplate")]
pub struct Template {
    pub annotations: StringMap,
    pub shape: Arc<Shape>,
}

impl From<WireTemplate> for Template {
    fn from(WireTemplate { mut metadata, spec }: WireTemplate) -> Self {
        // Those that a scheduler reads hold a name or a number.
        metadata.annotations.retain(|_, value| value.len() <= LONGEST_NAME);
        Self { annotations: metadata.annotations.into(), shape: Shape::share(spec) }
    }
}

impl Default for Template {
    fn default() -> Self {
        WireTemplate::default().into()
    }
}

#[derive(Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct NodeTerm {
    match_expressions: Vec<Requirement>,
    match_fields: Vec<Requirement>,
}

impl NodeTerm {
    fn matches(&self, Node { meta, .. }: &Node) -> bool {
        let by_label = self.match_expressions.iter().all(|it| it.accepts(meta.labels.get(&it.key)));
        let by_name = self.match_fields.iter().all(|it| it.accepts(Some(&meta.id.name)));
        by_label && by_name && !(self.match_expressions.is_empty() && self.match_fields.is_empty())
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct WireTemplate {
    metadata: TemplateMeta,
    spec: PodSpec,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct TemplateMeta {
    annotations: BTreeMap<String, String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct PodSpec {
    scheduler_name: String,
    priority_class_name: String,
    pub node_name: String,
    node_selector: StringMap,
    #[serde(deserialize_with = "or_default")]
    affinity: Affinity,
    tolerations: Vec<Toleration>,
    topology_spread_constraints: Vec<Spread>,
    scheduling_gates: Vec<Named>,
    containers: Vec<WireContainer>,
    init_containers: Vec<WireContainer>,
    overhead: WireResources,
    resources: Requirements,
    resource_claims: Vec<IgnoredAny>,
    volumes: Vec<Volume>,
}

impl PodSpec {
    fn resources(&self) -> Result<PodResources, QuantityError> {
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
struct WireContainer {
    name: String,
    resources: Requirements,
    restart_policy: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Requirements {
    requests: WireResources,
    limits: WireResources,
    claims: Vec<IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Affinity {
    node_affinity: Hard<Option<NodeSelector>>,
    pod_affinity: Hard<Vec<IgnoredAny>>,
    pod_anti_affinity: Hard<Vec<IgnoredAny>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Hard<T> {
    #[serde(rename = "requiredDuringSchedulingIgnoredDuringExecution")]
    required: T,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct NodeSelector {
    node_selector_terms: Vec<NodeTerm>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Spread {
    when_unsatisfiable: Str,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Volume {
    persistent_volume_claim: Option<IgnoredAny>,
    ephemeral: Option<IgnoredAny>,
}
