//! The Workload record.

mod wire;

use std::{cmp::Reverse, sync::Arc};

use batchguard_core::{
    Holding, Meta, ObjectRef, OwnerRef, POD, Quantity, QuantityError, Resources, Str, Timestamp, Uid,
};

use super::{
    assignment::HostCount,
    names::{CLUSTER_QUEUE, KUEUE_JOB_UID, WORKLOAD, WORKLOAD_CHAIN},
    pod_set::WorkloadSet,
    queue::LocalQueue,
};
use crate::{
    kubernetes::{Condition, Conditions, Pod},
    store::{Index, World},
};

pub use self::wire::Mark;

const IS_GROUP: &str = "kueue.x-k8s.io/is-group-workload";

const ELASTIC: &str = "kueue.x-k8s.io/elastic-job";

/// Where Kueue 0.12 and 0.13 name a failed node. They have no `status.unhealthyNodes`.
const NODE_TO_REPLACE: &str = "alpha.kueue.x-k8s.io/node-to-replace";
const CONCURRENT_PARENT: &str = "kueue.x-k8s.io/concurrent-admission-parent";

pub static WORKLOADS_BY_HOST: Index<Workload> = Index(|workload| {
    workload.hosts().filter(|_| workload.holds_capacity()).map(|host| (Str::new(), host.clone())).collect()
});
pub static WORKLOADS_BY_NAME_IN_PODS: Index<Workload> =
    Index(|workload| vec![(workload.meta.id.namespace.clone(), workload.known_as().clone())]);

/// The Workloads that have quota, by the UID of each owner. One that was orphaned is filed under its former job.
pub static ADMITTED_BY_OWNER: Index<Workload> = Index(|workload| {
    let owners =
        workload.meta.owners.iter().map(|owner| owner.uid.clone().into()).chain(workload.former_job().cloned());
    let has_quota = workload.has_admission && !workload.is("Finished");
    owners.filter(|_| has_quota).map(|uid| (workload.meta.id.namespace.clone(), uid)).collect()
});
static BY_FIRST_OWNER: Index<Workload> = Index(|Workload { meta, .. }| {
    Vec::from_iter(meta.owners.first().map(|owner| (meta.id.namespace.clone(), owner.uid.clone().into())))
});

pub(super) static PODS_BY_WORKLOAD: Index<Pod> =
    Index(|pod| Vec::from_iter(pod.workload_name().map(|name| (pod.meta.id.namespace.clone(), name.clone()))));

pub static WAITING_BY_QUEUE: Index<Workload> = Index(|workload| {
    workload.waits_in().map(|queue| (workload.meta.id.namespace.clone(), queue.clone())).into_iter().collect()
});

/// The quota that a Workload holds.
#[derive(PartialEq, Eq, Hash)]
pub struct Quota {
    pub cluster_queue: Str,
    pub usage: Resources,
    /// The same by flavor and resource.
    pub(super) by_flavor: Box<[(Str, Str, Quantity)]>,
    /// How many pods each pod set may run.
    pub counts: Vec<(Str, u32)>,
}

impl Quota {
    pub fn holding(&self) -> Option<Holding> {
        Holding::new(CLUSTER_QUEUE.kind, &self.cluster_queue, self.usage.iter())
    }
}

pub struct Workload {
    pub meta: Meta,
    /// The pod sets that are assigned to hosts. A waiting Workload has none, and costs little.
    pub placements: Vec<Placement>,
    pub has_admission: bool,
    pub conditions: Conditions,
    /// `status.unhealthyNodes`.
    pub marks: Vec<Str>,
    /// The state of each admission check.
    pub checks: Vec<Str>,
    /// The first that is not Ready, with its message.
    pub(super) awaited_check: Option<Box<(Str, String)>>,
    /// Its pod sets, until it has quota.
    pub(super) asked: Box<[WorkloadSet]>,
    pub priority: i32,
    /// When its back-off after an eviction ends.
    pub(super) requeue_at: Option<Timestamp>,
    /// The position of each preemption gate.
    pub gates: Vec<Str>,
    /// Dispatched to another cluster by MultiKueue.
    pub remote: bool,
    /// Its LocalQueue, unless it is deactivated.
    pub queue: Option<Str>,
    pub quota: Option<Arc<Quota>>,
}

/// One pod set, and the hosts that it is assigned to.
pub struct Placement {
    /// Its index in `podSetAssignments`.
    pub position: usize,
    pub set: WorkloadSet,
    pub host_counts: Vec<HostCount>,
    /// Sorted by host, with each host once.
    counts_by_host: Box<[(Str, u32)]>,
    /// What one pod takes of a node, its place in the pod count included.
    pub per_pod: Result<Arc<Resources>, QuantityError>,
}

impl PartialEq for Placement {
    fn eq(&self, other: &Self) -> bool {
        (&self.host_counts, &self.per_pod) == (&other.host_counts, &other.per_pod)
    }
}

impl Placement {
    pub fn count_on(&self, host: &Str) -> u32 {
        let at = self.counts_by_host.binary_search_by(|(other, _)| other.cmp(host));
        at.ok().and_then(|at| self.counts_by_host.get(at)).map_or(0, |(_, count)| *count)
    }
}

impl Workload {
    /// The Workloads that a pod belongs to. An elastic job, or concurrent admission, has several.
    pub fn of<'a>(pod: &Pod, world: &'a World) -> impl Iterator<Item = &'a Self> + use<'a> {
        let namespace = &pod.meta.id.namespace;
        let named = pod.workload_name().map(|name| world.lookup(&WORKLOADS_BY_NAME_IN_PODS, namespace, name));
        named.into_iter().flatten().chain(Self::owned_by(&pod.meta.id.namespace, &pod.meta.id.uid, world))
    }

    /// The Workloads whose first owner this is. Only a pod group's has several, and its pods name it.
    pub fn owned_by<'a>(namespace: &Str, owner: &Uid, world: &'a World) -> impl Iterator<Item = &'a Self> + use<'a> {
        world.lookup(&BY_FIRST_OWNER, namespace, &owner.clone().into())
    }

    /// The Workloads that hold capacity on the node with this hostname label.
    pub fn assigned_to<'a>(host: &Str, world: &'a World) -> impl Iterator<Item = &'a Self> + use<'a> {
        world.lookup(&WORKLOADS_BY_HOST, &Str::new(), host)
    }

    /// The LocalQueue from which it waits to be admitted.
    pub fn waits_in(&self) -> Option<&Str> {
        self.queue.as_ref().filter(|_| !self.has_admission && !self.is("Finished") && !self.meta.is_terminating())
    }

    pub fn cluster_queue<'a>(&'a self, world: &'a World) -> Option<&'a Str> {
        let local = || world.named::<LocalQueue>(&self.meta.id.namespace, self.queue.as_ref()?);
        self.quota.as_ref().map(|quota| &quota.cluster_queue).or_else(|| Some(&local()?.cluster_queue))
    }

    /// Its place in line: by priority, and then by its creation or its last eviction for a timeout or a check.
    pub(super) fn order(&self) -> (Reverse<i32>, Timestamp, &Str) {
        let evicted = self
            .conditions
            .holding(&["Evicted"])
            .filter(|it| matches!(&*it.reason, "PodsReadyTimeout" | "AdmissionCheck"));
        (Reverse(self.priority), evicted.map_or(self.meta.created(), Condition::since), &self.meta.id.name)
    }

    /// The UID of the job that it was made for, if it has no owner any more. A prebuilt Workload never had one.
    pub fn former_job(&self) -> Option<&Str> {
        self.meta.labels.get(KUEUE_JOB_UID).filter(|uid| self.meta.owners.is_empty() && !uid.is_empty())
    }

    /// Whether MultiKueue runs it elsewhere, or has copied it here from a cluster that has its owner.
    pub fn involves_another_cluster(&self) -> bool {
        self.remote || self.meta.labels.get("kueue.x-k8s.io/multikueue-origin").is_some()
    }

    pub fn is_pod_group(&self) -> bool {
        self.meta.annotations.is_true(IS_GROUP)
    }

    /// The name that its pods know it by.
    pub fn known_as(&self) -> &Str {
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
        self.conditions.get(name)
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
        match self.meta.owners.as_slice() {
            [owner] if !self.is_pod_group() => owner.resolve(&POD, &self.meta.id.namespace),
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
            None => world.lookup(&PODS_BY_WORKLOAD, &self.meta.id.namespace, self.known_as()).collect(),
        }
    }

    /// Every assigned host. One that several pod sets share is repeated.
    pub fn hosts(&self) -> impl Iterator<Item = &Str> {
        self.placements.iter().flat_map(|placement| &placement.host_counts).map(|entry| &entry.host)
    }

    /// The placement of a pod's own pod set.
    pub fn placement_of(&self, pod: &Pod) -> Option<&Placement> {
        let set = pod.pod_set_name()?;
        self.placements.iter().find(|placement| placement.set.name == *set)
    }
}
