//! A pod's shape: all of its spec that decides where it can run. Thousands of pods and their templates share one.

use std::{collections::BTreeMap, sync::Arc};

use batchguard_core::{Interner, LONGEST_NAME, Meta, QuantityError, Str, StringMap, intern};
use serde::Deserialize;

use super::{
    affinity::{NodeTerm, PodTerm},
    requests::{Demand, PodResources},
    taint::Toleration,
    wire::{PodSpec, Requirements, WireContainer},
};

pub const DEFAULT_SCHEDULER: &str = "default-scheduler";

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
    /// The names of those claims, until it has a node. They differ for each pod of a StatefulSet.
    pub volume_claims: Vec<Str>,
    pub priority: Option<i32>,
    pub host_ports: Vec<HostPort>,
    /// Its required anti-affinity.
    pub repels: Vec<PodTerm>,
    pub needs_other_pods: bool,
    /// A RuntimeClass can add overhead, a selector and tolerations.
    pub has_runtime_class: bool,
    pub has_deadline: bool,
    /// Whether its operator may add tolerations, requests and limits from objects or settings that are not read.
    pub is_incomplete: bool,
    /// Whether its containers are meant to end.
    pub runs_to_completion: bool,
}

/// A port that a pod takes on all addresses of its node.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct HostPort {
    pub number: u16,
    protocol: Str,
}

impl Shape {
    pub(crate) fn share(spec: PodSpec) -> Arc<Self> {
        static SHAPES: Interner<Shape> = Interner::new();
        let (resources, affinity) = (spec.resources(), spec.affinity);
        let claims = spec.containers.iter().chain(&spec.init_containers).flat_map(|it| &it.resources.claims);
        // On the host's network, a container's ports are the host's.
        let ports =
            spec.containers.iter().flat_map(|it| &it.ports).filter(|port| matches!(&*port.host_ip, "" | "0.0.0.0"));
        let host_ports = ports.map(|port| HostPort {
            number: if spec.host_network { port.container_port } else { port.host_port },
            protocol: intern(if port.protocol.is_empty() { "TCP" } else { &port.protocol }),
        });
        let claimed =
            spec.volumes.iter().filter(|_| spec.node_name.is_empty()).flat_map(|it| &it.persistent_volume_claim);
        SHAPES.share(Self {
            volume_claims: claimed.map(|claim| claim.claim_name.clone()).collect(),
            priority: spec.priority,
            host_ports: host_ports.filter(|port| port.number != 0).collect(),
            needs_other_pods: !affinity.pod_affinity.required.is_empty(),
            has_runtime_class: !spec.runtime_class_name.is_empty(),
            is_incomplete: spec.is_incomplete,
            has_deadline: spec.active_deadline_seconds.is_some(),
            runs_to_completion: matches!(&*spec.restart_policy, "Never" | "OnFailure"),
            scheduler: intern(if spec.scheduler_name.is_empty() { DEFAULT_SCHEDULER } else { &spec.scheduler_name }),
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
            has_volume_claim: spec
                .volumes
                .iter()
                .any(|it| it.persistent_volume_claim.is_some() || it.ephemeral.is_some()),
            repels: affinity.pod_anti_affinity.required,
        })
    }

    /// Whether a node passes its node selector and its node affinity.
    pub fn selects(&self, node: &Meta) -> bool {
        node.labels.contains_all(&self.node_selector) && self.has_affinity_for(node)
    }

    pub fn has_affinity_for(&self, node: &Meta) -> bool {
        self.node_terms.as_ref().is_none_or(|terms| terms.iter().any(|term| term.matches(node)))
    }
}

/// What an owner makes its pods from.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "WireTemplate")]
pub struct Template {
    pub labels: StringMap,
    pub annotations: StringMap,
    pub shape: Arc<Shape>,
    pub node: Option<Str>,
}

impl From<WireTemplate> for Template {
    fn from(WireTemplate { mut metadata, spec }: WireTemplate) -> Self {
        // Those that a scheduler reads hold a name or a number.
        metadata.annotations.retain(|_, value| value.len() <= LONGEST_NAME);
        let node = (!spec.node_name.is_empty()).then(|| intern(&spec.node_name));
        Self { labels: metadata.labels, annotations: metadata.annotations.into(), node, shape: Shape::share(spec) }
    }
}

impl Template {
    /// For an operator that gives a pod's size in fields of its own, and the rest as in a pod's spec.
    pub(crate) fn sized(mut spec: PodSpec, metadata: TemplateMeta, resources: Requirements) -> Self {
        spec.containers = vec![WireContainer { name: "main".into(), resources, ..WireContainer::default() }];
        spec.is_incomplete = true;
        WireTemplate { metadata, spec }.into()
    }
}

impl Default for Template {
    fn default() -> Self {
        WireTemplate::default().into()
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
pub(crate) struct TemplateMeta {
    labels: StringMap,
    pub annotations: BTreeMap<String, String>,
}
