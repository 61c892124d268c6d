//! The Workload record.

mod wire;

use std::collections::HashMap;

use batchguard_core::{
    Index, Key, Meta, ObjectRef, OwnerRef, Str, Timestamp, World,
    model::{
        Pod, QuantityError, Resources,
        kinds::{POD, WORKLOAD},
        pod::WORKLOAD_CHAIN,
    },
    plan::Holding,
};
use serde::{Deserialize, Serialize};

pub use self::wire::Mark;
use super::{HostCount, PodSet};

const IS_GROUP: &str = "kueue.x-k8s.io/is-group-workload";

/// The label that holds the UID of the job, or the pod, that a Workload was made for.
pub const JOB_UID: &str = "kueue.x-k8s.io/job-uid";

const ELASTIC: &str = "kueue.x-k8s.io/elastic-job";

/// Where Kueue 0.12 and 0.13 name a failed node. They have no `status.unhealthyNodes`.
const NODE_TO_REPLACE: &str = "alpha.kueue.x-k8s.io/node-to-replace";
const CONCURRENT_PARENT: &str = "kueue.x-k8s.io/concurrent-admission-parent";

pub const WORKLOAD_ANNOTATIONS: &[&str] = &[IS_GROUP, WORKLOAD_CHAIN, ELASTIC, NODE_TO_REPLACE];

pub const WORKLOADS_BY_HOST: Index<Workload> = Index::new("reassign/host", |workload| {
    workload.hosts().filter(|_| workload.holds_capacity()).map(|host| (Str::new(), host.clone())).collect()
});
pub const WORKLOADS_BY_NAME_IN_PODS: Index<Workload> = Index::new("reassign/name-in-pods", |workload| {
    vec![(workload.meta.id.namespace.clone(), workload.known_as().clone())]
});

/// The Workloads that have quota, by the UID of each owner. One that was orphaned is filed under its former job.
pub const ADMITTED_BY_OWNER: Index<Workload> = Index::new("reassign/admitted-by-owner", |workload| {
    let owners =
        workload.meta.owners.iter().map(|owner| owner.uid.clone().into()).chain(workload.former_job().cloned());
    let has_quota = workload.has_admission && !workload.is("Finished");
    owners.filter(|_| has_quota).map(|uid| (workload.meta.id.namespace.clone(), uid)).collect()
});
pub const WAITING_BY_QUEUE: Index<Workload> = Index::new("reassign/waiting-by-queue", |workload| {
    workload.waits_in().map(|queue| (workload.meta.id.namespace.clone(), queue.clone())).into_iter().collect()
});

/// The quota that a Workload holds.
pub struct Quota {
    pub cluster_queue: Str,
    pub usage: Resources,
    /// How many pods each pod set may run.
    pub counts: Vec<(Str, u32)>,
}

impl Quota {
    pub fn holding(&self) -> Option<Holding> {
        Holding::new(&self.cluster_queue, self.usage.iter())
    }
}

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
    /// Its LocalQueue, unless it is deactivated.
    pub queue: Option<Str>,
    pub quota: Option<Box<Quota>>,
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

    /// The LocalQueue from which it waits to be admitted.
    pub fn waits_in(&self) -> Option<&Str> {
        self.queue.as_ref().filter(|_| !self.has_admission && !self.is("Finished") && !self.meta.is_terminating())
    }

    /// The UID of the job that it was made for, if it has no owner any more. A prebuilt Workload never had one.
    pub fn former_job(&self) -> Option<&Str> {
        self.meta.labels.get(JOB_UID).filter(|uid| self.meta.owners.is_empty() && !uid.is_empty())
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
