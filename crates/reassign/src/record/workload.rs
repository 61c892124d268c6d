//! The Workload record.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use batchguard_core::{
    Body, Index, Key, Kind, Meta, ObjectRef, OwnerRef, Record, Str, Timestamp, World,
    model::{Pod, Quantity, QuantityError, Resources, WireResources, kinds::POD, pod::WORKLOAD_CHAIN},
};
use serde::{Deserialize, Serialize};

use super::{Assignment, GROUP, HostCount, PodSet, pod_set::Update};

const IS_GROUP: &str = "kueue.x-k8s.io/is-group-workload";

const ELASTIC: &str = "kueue.x-k8s.io/elastic-job";

/// Where Kueue 0.12 and 0.13 name a failed node. They have no `status.unhealthyNodes`.
const NODE_TO_REPLACE: &str = "alpha.kueue.x-k8s.io/node-to-replace";
const CONCURRENT_PARENT: &str = "kueue.x-k8s.io/concurrent-admission-parent";

const fn kind(version: &'static str, older: Option<&'static Kind>) -> Kind {
    Kind {
        short_names: &["wl", "kwl"],
        annotations: &[IS_GROUP, WORKLOAD_CHAIN, ELASTIC, NODE_TO_REPLACE],
        older,
        ..Kind::new(GROUP, version, "Workload", "workloads")
    }
}

pub static WORKLOAD: Kind = kind("v1beta2", Some(&WORKLOAD_V1BETA1));
static WORKLOAD_V1BETA1: Kind = kind("v1beta1", None);

pub const WORKLOADS_BY_HOST: Index<Workload> = Index::new("reassign/host", |workload| {
    workload.hosts().filter(|_| workload.holds_capacity()).map(|host| (Str::new(), host.clone())).collect()
});
pub const WORKLOADS_BY_NAME_IN_PODS: Index<Workload> = Index::new("reassign/name-in-pods", |workload| {
    vec![(workload.meta.id.namespace.clone(), workload.known_as().clone())]
});

pub struct Workload {
    pub meta: Meta,
    /// The pod sets that are assigned to hosts. A waiting Workload has none, and costs little.
    pub placements: Vec<Placement>,
    pub has_admission: bool,
    pub conditions: Vec<Condition>,
    /// `status.unhealthyNodes`.
    pub marks: Vec<Str>,
    /// The state of each admission check.
    pub checks: Vec<Str>,
    /// The position of each preemption gate.
    pub gates: Vec<Str>,
    /// Dispatched to another cluster by MultiKueue.
    pub remote: bool,
}

/// One pod set, and the hosts that it is assigned to.
pub struct Placement {
    /// Its index in `podSetAssignments`.
    pub position: usize,
    pub set: PodSet,
    pub host_counts: Vec<HostCount>,
    counts_by_host: HashMap<Str, u32>,
    /// What one pod takes of a node, its place in the pod count included.
    pub per_pod: Result<Resources, QuantityError>,
}

impl PartialEq for Placement {
    fn eq(&self, other: &Self) -> bool {
        (&self.host_counts, &self.per_pod) == (&other.host_counts, &other.per_pod)
    }
}

impl Placement {
    pub fn count_on(&self, host: &Str) -> u32 {
        self.counts_by_host.get(host).copied().unwrap_or(0)
    }
}

impl Workload {
    /// The Workloads that a pod belongs to. An elastic job, or concurrent admission, has several.
    pub fn of<'a>(pod: &Pod, world: &'a World) -> impl Iterator<Item = &'a Self> + use<'a> {
        let namespace = &pod.meta.id.namespace;
        let named = pod.workload_name().map(|name| world.lookup(&WORKLOADS_BY_NAME_IN_PODS, namespace, name));
        named.into_iter().flatten().chain(world.by(Key::Owner(namespace.clone(), pod.meta.id.uid.clone())))
    }

    /// The Workloads that hold capacity on the node with this hostname label.
    pub fn assigned_to<'a>(host: &Str, world: &'a World) -> impl Iterator<Item = &'a Self> + use<'a> {
        world.lookup(&WORKLOADS_BY_HOST, &Str::new(), host)
    }

    /// The name that its pods know it by.
    fn known_as(&self) -> &Str {
        let chain = self.meta.annotations.get(WORKLOAD_CHAIN);
        chain.or(self.parent().map(|parent| &parent.name)).unwrap_or(&self.meta.id.name)
    }

    /// With concurrent admission, Kueue admits and charges a variant, and copies that admission to
    /// the variant's parent. Pods name only the parent.
    pub fn parent(&self) -> Option<&OwnerRef> {
        self.meta.owners.iter().find(|owner| owner.is(&WORKLOAD))
    }

    pub fn is_parent(&self) -> bool {
        self.meta.labels.is_true(CONCURRENT_PARENT)
    }

    pub fn is_marked_by_annotation(&self) -> bool {
        self.meta.annotations.get(NODE_TO_REPLACE).is_some()
    }

    /// An elastic job has several Workloads while it grows, each with only some of its pods' nodes.
    pub fn is_elastic(&self) -> bool {
        self.meta.annotations.is_true(ELASTIC) || self.meta.annotations.get(WORKLOAD_CHAIN).is_some()
    }

    /// Whether the room that it holds is about to be free.
    pub fn is_leaving(&self, world: &World) -> bool {
        let parent = self.parent().and_then(|parent| world.get::<Self>(&parent.uid));
        let only_pod = parent.unwrap_or(self).only_pod().and_then(|pod| world.get::<Pod>(&pod.uid));
        self.is("Evicted") || only_pod.is_some_and(|pod| !pod.is_active())
    }

    pub fn condition(&self, name: &str) -> Option<&Condition> {
        self.conditions.iter().find(|condition| condition.name == name)
    }

    pub fn is(&self, name: &str) -> bool {
        self.condition(name).is_some_and(|condition| condition.status == "True")
    }

    /// A parent's admission is only a copy of its variant's.
    pub fn holds_capacity(&self) -> bool {
        self.has_admission && !self.is("Finished") && !self.is_parent()
    }

    /// The pod that it dies with. A pod group of size one can get another pod, so it has none.
    pub fn only_pod(&self) -> Option<ObjectRef> {
        match &*self.meta.owners {
            [owner] if !self.meta.annotations.is_true(IS_GROUP) => owner.resolve(&POD, &self.meta.id.namespace),
            _ => None,
        }
    }

    pub fn includes(&self, pod: &Pod) -> bool {
        let id = &pod.meta.id;
        id.namespace == self.meta.id.namespace
            && (pod.workload_name() == Some(self.known_as())
                || self.meta.owners.iter().any(|owner| owner.uid == id.uid))
    }

    pub fn pods<'a>(&self, world: &'a World) -> Vec<&'a Pod> {
        match self.only_pod() {
            Some(pod) => world.get(&pod.uid).into_iter().collect(),
            None => world.by(Key::Workload(self.meta.id.namespace.clone(), self.known_as().clone())).collect(),
        }
    }

    /// Every assigned host. One that several pod sets share is repeated.
    pub fn hosts(&self) -> impl Iterator<Item = &Str> {
        self.placements.iter().flat_map(|placement| &placement.host_counts).map(|entry| &entry.host)
    }

    /// The placement of a pod's own pod set.
    pub fn placement_of(&self, pod: &Pod) -> Option<&Placement> {
        let set = pod.meta.labels.get("kueue.x-k8s.io/podset")?;
        self.placements.iter().find(|placement| placement.set.name == *set)
    }
}

impl Record for Workload {
    const KIND: &'static Kind = &WORKLOAD;
    type Wire = Wire;

    fn new(meta: Meta, Body { mut spec, status }: Wire) -> Self {
        let place = |(position, admitted): (usize, &AdmittedSet)| {
            let host_counts = admitted.topology_assignment.host_counts()?;
            let mut set = spec.pod_sets.extract_if(.., |set| set.name == admitted.name).next()?;
            set.flavors = admitted.flavors.values().cloned().collect::<BTreeSet<_>>().into_iter().collect();
            let updates = status.admission_checks.iter().flat_map(|check| &check.pod_set_updates);
            set.updates = updates.filter(|update| update.name == set.name).cloned().collect();
            let mut counts_by_host = HashMap::<_, u32>::with_capacity(host_counts.len());
            for HostCount { host, count } in &host_counts {
                let total = counts_by_host.entry(host.clone()).or_default();
                *total = total.saturating_add(*count);
            }
            Some(Placement { position, per_pod: admitted.per_pod(&set), set, host_counts, counts_by_host })
        };
        let admitted_sets = status.admission.iter().flat_map(|admission| &admission.pod_set_assignments);
        Self {
            placements: admitted_sets.enumerate().filter_map(place).collect(),
            has_admission: status.admission.is_some(),
            conditions: status.conditions,
            marks: status.unhealthy_nodes.into_iter().map(|node| node.name).collect(),
            checks: status.admission_checks.into_iter().map(|check| check.state).collect(),
            gates: status.preemption_gates.into_iter().map(|gate| gate.position).collect(),
            remote: status.cluster_name.is_some(),
            meta,
        }
    }

    fn meta(&self) -> &Meta {
        &self.meta
    }

    /// A single pod's Workload is filed under that pod, which owns it without being its controller.
    fn keys(&self) -> Vec<Key> {
        self.only_pod().map(|pod| Key::Owner(pod.namespace, pod.uid)).into_iter().collect()
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Condition {
    #[serde(rename = "type")]
    pub name: Str,
    pub status: Str,
    pub reason: Str,
    pub message: Str,
    pub observed_generation: i64,
    pub last_transition_time: Timestamp,
}

type Wire = Body<Spec, Status>;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Spec {
    pod_sets: Vec<PodSet>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Status {
    admission: Option<Admission>,
    conditions: Vec<Condition>,
    unhealthy_nodes: Vec<Mark>,
    admission_checks: Vec<AdmissionCheck>,
    preemption_gates: Vec<Gate>,
    cluster_name: Option<Str>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Admission {
    pod_set_assignments: Vec<AdmittedSet>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct AdmittedSet {
    name: Str,
    count: u32,
    flavors: BTreeMap<String, Str>,
    resource_usage: WireResources,
    topology_assignment: Assignment,
}

impl AdmittedSet {
    fn per_pod(&self, set: &PodSet) -> Result<Resources, QuantityError> {
        let mut requests = set.template.spec.resources.defaulted_requests()?;
        // The admitted usage includes what a LimitRange adds. Only these resources are taken from it,
        // because it can also name quota that no node offers.
        let is_on_nodes = |name: &str| matches!(name, "cpu" | "memory" | "ephemeral-storage");
        for (name, total) in self.resource_usage.parse()?.iter().filter(|(name, _)| self.count > 0 && is_on_nodes(name))
        {
            requests.set(name, total.share(self.count).max(requests.get(name).unwrap_or_default()));
        }
        requests.set("pods", Quantity::ONE);
        Ok(requests)
    }
}

#[derive(Serialize, Deserialize)]
pub struct Mark {
    pub name: Str,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct AdmissionCheck {
    state: Str,
    pod_set_updates: Vec<Update>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Gate {
    position: Str,
}
