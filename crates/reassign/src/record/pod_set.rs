//! What one pod set asks of a node and of the topology.

use std::collections::BTreeMap;

use batchguard_core::{
    Str, StringMap, World,
    model::{PodResources, Requirement},
};
use serde::{Deserialize, de::IgnoredAny};

use super::{Flavor, Node, Toleration};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct PodSet {
    pub name: Str,
    pub count: Option<u32>,
    pub(super) template: Template,
    pub topology_request: TopologyRequest,
    /// From the admission.
    #[serde(skip)]
    pub flavors: Vec<Str>,
    /// From admission checks.
    #[serde(skip)]
    pub(super) updates: Vec<Update>,
    /// All that is kept of the template's containers.
    #[serde(skip)]
    pub(super) claims_devices: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Template {
    pub spec: Spec,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Spec {
    node_selector: StringMap,
    tolerations: Vec<Toleration>,
    affinity: Affinity,
    topology_spread_constraints: Vec<Spread>,
    resource_claims: Vec<IgnoredAny>,
    #[serde(flatten)]
    pub resources: PodResources,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Update {
    pub name: Str,
    node_selector: StringMap,
    tolerations: Vec<Toleration>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Affinity {
    node_affinity: Hard<Option<NodeTerms>>,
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
struct NodeTerms {
    node_selector_terms: Vec<Term>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Term {
    match_expressions: Vec<Requirement>,
    match_fields: Vec<Requirement>,
}

impl Term {
    fn matches(&self, node: &Node) -> bool {
        let by_label = self
            .match_expressions
            .iter()
            .all(|requirement| requirement.accepts(node.meta.labels.get(&requirement.key)));
        let by_name = self.match_fields.iter().all(|requirement| requirement.accepts(Some(&node.meta.id.name)));
        by_label && by_name && !(self.match_expressions.is_empty() && self.match_fields.is_empty())
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Spread {
    when_unsatisfiable: Str,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct TopologyRequest {
    pub required: Option<Str>,
    pub pod_set_group_name: Option<Str>,
    pod_set_slice_required_topology: Option<Str>,
    pod_set_slice_size: Option<u32>,
    podset_slice_required_topology_constraints: Vec<SliceConstraint>,
    #[serde(flatten)]
    others: BTreeMap<String, IgnoredAny>,
}

#[derive(Deserialize)]
struct SliceConstraint {
    topology: Str,
    size: u32,
}

impl TopologyRequest {
    /// Each run of so many ranks must share a domain at that level.
    pub fn slices(&self) -> impl Iterator<Item = (&Str, u32)> {
        let single =
            self.pod_set_slice_required_topology.as_ref().map(|level| (level, self.pod_set_slice_size.unwrap_or(0)));
        self.podset_slice_required_topology_constraints
            .iter()
            .map(|constraint| (&constraint.topology, constraint.size))
            .chain(single)
    }
}

impl PodSet {
    /// The part of its request that placement would have to guess at, if any.
    pub fn unsupported_request(&self) -> Option<String> {
        const HARMLESS: [&str; 5] =
            ["preferred", "unconstrained", "podIndexLabel", "subGroupIndexLabel", "subGroupCount"];
        let spec = &self.template.spec;
        let unknown = self.topology_request.others.keys().find(|key| !HARMLESS.contains(&key.as_str()));
        let others = [
            (!spec.resource_claims.is_empty() || self.claims_devices, "devices from dynamic resource allocation"),
            (
                !spec.affinity.pod_affinity.required.is_empty() || !spec.affinity.pod_anti_affinity.required.is_empty(),
                "required pod affinity or anti-affinity",
            ),
            (
                spec.topology_spread_constraints.iter().any(|spread| spread.when_unsatisfiable == "DoNotSchedule"),
                "a hard topology spread constraint",
            ),
            (!spec.tolerations.iter().all(Toleration::is_understood), "an unknown toleration operator"),
            (self.topology_request.slices().any(|(_, size)| size == 0), "a slice with no size"),
        ];
        unknown
            .map(|key| format!("the unknown constraint topologyRequest.{key}"))
            .or_else(|| others.iter().find(|(applies, _)| *applies).map(|(_, what)| (*what).into()))
    }

    /// Its terms together with its flavors'. `Err` names a flavor that does not exist.
    pub fn terms<'a>(&'a self, world: &'a World) -> Result<Terms<'a>, &'a Str> {
        let flavors =
            self.flavors.iter().map(|name| world.named(&Str::new(), name).ok_or(name)).collect::<Result<_, _>>()?;
        Ok(Terms { set: self, flavors })
    }
}

/// Which nodes a pod set may use.
pub struct Terms<'a> {
    set: &'a PodSet,
    flavors: Vec<&'a Flavor>,
}

impl<'a> Terms<'a> {
    pub fn topology(&self) -> Option<&'a Str> {
        self.flavors.iter().find_map(|flavor| flavor.spec.topology_name.as_ref())
    }

    /// The key of a taint on `node` that its pods do not tolerate.
    pub fn untolerated<'n>(&self, node: &'n Node) -> Option<&'n Str> {
        let added = self
            .set
            .updates
            .iter()
            .flat_map(|update| &update.tolerations)
            .chain(self.flavors.iter().flat_map(|flavor| &flavor.spec.tolerations));
        node.untolerated_taint(self.set.template.spec.tolerations.iter().chain(added))
    }

    /// Whether `node` is Ready, tolerated and of the admitted flavor.
    pub fn may_stay_on(&self, node: &Node) -> bool {
        node.is_ready()
            && self.flavors.iter().all(|flavor| node.meta.labels.contains_all(&flavor.spec.node_labels))
            && self.untolerated(node).is_none()
    }

    /// Whether the scheduler would put a new pod on `node`, given room.
    pub fn may_start_on(&self, node: &Node) -> bool {
        let spec = &self.set.template.spec;
        let selectors = self.set.updates.iter().map(|update| &update.node_selector).chain([&spec.node_selector]);
        let affinity = spec.affinity.node_affinity.required.as_ref();
        !node.state.cordoned
            && !node.meta.is_terminating()
            && self.may_stay_on(node)
            && selectors.into_iter().all(|selector| node.meta.labels.contains_all(selector))
            && affinity.is_none_or(|terms| terms.node_selector_terms.iter().any(|term| term.matches(node)))
    }
}
