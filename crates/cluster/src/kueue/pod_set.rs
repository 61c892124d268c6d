//! What one pod set asks of a node and of the topology.

use std::collections::BTreeMap;

use batchguard_core::{Resources, Str, StringMap};
use serde::{Deserialize, de::IgnoredAny};

use super::flavor::Flavor;
use crate::{
    kubernetes::Node,
    shape::{Template, Toleration},
    store::World,
};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct WorkloadSet {
    pub name: Str,
    pub count: Option<u32>,
    pub min_count: Option<u32>,
    pub template: Template,
    pub topology_request: TopologyRequest,
    /// What Kueue charges for all of its pods, once it has tried to admit them.
    #[serde(skip)]
    pub(super) charged: Option<Resources>,
    /// From the admission.
    #[serde(skip)]
    pub flavors: Vec<Str>,
    /// From admission checks.
    #[serde(skip)]
    pub(super) updates: Vec<PodSetUpdate>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct PodSetUpdate {
    pub name: Str,
    node_selector: StringMap,
    tolerations: Vec<Toleration>,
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
    /// Whether it asks to be placed by topology at all.
    pub(super) fn is_explicit(&self) -> bool {
        self.required.is_some() || ["preferred", "unconstrained"].iter().any(|key| self.others.contains_key(*key))
    }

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

impl WorkloadSet {
    /// The part of its request that placement would have to guess at, if any.
    pub fn unsupported_request(&self) -> Option<String> {
        const HARMLESS: [&str; 5] =
            ["preferred", "unconstrained", "podIndexLabel", "subGroupIndexLabel", "subGroupCount"];
        let spec = &self.template.shape;
        let unknown = self.topology_request.others.keys().find(|key| !HARMLESS.contains(&key.as_str()));
        let others = [
            (spec.claims_devices, "devices from dynamic resource allocation"),
            (spec.has_pod_affinity, "required pod affinity or anti-affinity"),
            (spec.has_hard_spread, "a hard topology spread constraint"),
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
    set: &'a WorkloadSet,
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
        node.untolerated_taint(self.set.template.shape.tolerations.iter().chain(added))
    }

    /// Whether `node` is Ready, tolerated and of the admitted flavor.
    pub fn may_stay_on(&self, node: &Node) -> bool {
        node.is_ready()
            && self.flavors.iter().all(|flavor| node.meta.labels.contains_all(&flavor.spec.node_labels))
            && self.untolerated(node).is_none()
    }

    /// Whether the scheduler would put a new pod on `node`, given room.
    pub fn may_start_on(&self, node: &Node) -> bool {
        !node.state.cordoned
            && !node.meta.is_terminating()
            && self.may_stay_on(node)
            && self.set.updates.iter().all(|update| node.meta.labels.contains_all(&update.node_selector))
            && self.set.template.shape.selects(&node.meta)
    }
}
