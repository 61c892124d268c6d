//! The one pod record that all controllers share.

use std::{collections::HashMap, net::IpAddr, sync::Arc, time::Duration};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

pub use super::annotations::{GROUP_NAME, KUEUE_POD_GROUP, WORKLOAD, WORKLOAD_CHAIN};
use super::{
    Demand, Kind, Meta, PodResources, Pool, QuantityError, Str, intern, kinds,
    resources::{Container, Requirements, WireResources},
    status::Flag,
    time::after,
};
use crate::{Body, Key, Record, rate::Backoff};

/// The label that holds the index of a BatchSandbox's pod.
pub const SANDBOX_INDEX: &str = "batch-sandbox.sandbox.opensandbox.io/pod-index";
/// The label that holds the UID of a pod's Job. It stays when the pod is orphaned.
pub const JOB_UID: &str = "batch.kubernetes.io/controller-uid";
/// Kueue keeps this on a pod until its Workload has counted it.
pub const KUEUE_FINALIZER: &str = "kueue.x-k8s.io/managed";
pub const HOSTNAME: &str = "kubernetes.io/hostname";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    #[default]
    Pending,
    Running,
    Succeeded,
    Failed,
    #[serde(other)]
    Unknown,
}

#[derive(Debug)]
pub struct Pod {
    pub meta: Meta,
    pub scheduler: Str,
    pub priority_class: Option<Str>,
    pub node: Option<Str>,
    /// The hostname label that its `nodeSelector` asks for.
    pub pinned_to: Option<Str>,
    pub gated: bool,
    pub demand: Result<Arc<Demand>, QuantityError>,
    pub phase: Phase,
    /// `status.reason`, such as `Evicted`, or else why a container failed, such as `OOMKilled`.
    pub reason: Option<Str>,
    /// Why a container waits, unless it is merely starting.
    pub waiting: Option<Str>,
    pub ready: bool,
    pub ip: Option<IpAddr>,
    /// The latest time in its status. For a terminal pod, that is when it finished.
    pub last_change: Timestamp,
    /// The types of `status.conditions`, in order.
    pub conditions: Arc<Vec<Str>>,
}

impl Pod {
    pub fn is_terminal(&self) -> bool {
        matches!(self.phase, Phase::Succeeded | Phase::Failed)
    }

    /// Neither terminal nor terminating.
    pub fn is_active(&self) -> bool {
        !self.is_terminal() && !self.meta.is_terminating()
    }

    /// In the phase `Running`, and not terminating.
    pub fn is_running(&self) -> bool {
        self.phase == Phase::Running && !self.meta.is_terminating()
    }

    pub fn group_name(&self) -> Option<&Str> {
        self.meta.annotations.get(GROUP_NAME).filter(|name| !name.is_empty())
    }

    /// Its index in a BatchSandbox: from its label, or else from the end of its name.
    pub fn sandbox_index(&self) -> Option<u32> {
        let label = self.meta.labels.get(SANDBOX_INDEX).map(Str::as_str);
        label.or_else(|| self.meta.id.name.rsplit('-').next())?.parse().ok()
    }

    /// The Workload of its Kueue pod group, if it is in one.
    pub fn pod_group_workload(&self) -> Option<&Str> {
        self.meta.labels.get(KUEUE_POD_GROUP).or(self.meta.annotations.get(KUEUE_POD_GROUP))
    }

    pub fn requests(&self) -> impl Iterator<Item = (&Str, super::Quantity)> {
        self.demand.iter().flat_map(|demand| demand.requests.iter())
    }

    pub fn workload_name(&self) -> Option<&Str> {
        self.meta.annotations.get(WORKLOAD_CHAIN).or(self.meta.annotations.get(WORKLOAD))
    }
}

impl Record for Pod {
    const KIND: &'static Kind = &kinds::POD;
    type Wire = Wire;

    fn new(meta: Meta, Body { spec, status }: Wire) -> Self {
        static DEMANDS: Pool<Demand> = Pool::new();
        static CONDITIONS: Pool<Vec<Str>> = Pool::new();
        let named = |text: &str| (!text.is_empty()).then(|| intern(text));
        let states = || {
            status.init_container_statuses.iter().chain(&status.container_statuses).map(|container| &container.state)
        };
        let ended = || states().filter_map(|state| state.terminated.as_ref());
        let failure = ended().find(|end| end.exit_code != 0).and_then(|end| named(&end.reason));
        let mut waits = states().filter_map(|state| state.waiting.as_ref());
        let waiting = waits.find(|wait| !matches!(&*wait.reason, "ContainerCreating" | "PodInitializing"));
        let transitions = status.conditions.iter().map(|condition| condition.last_transition_time);
        let times = ended().map(|end| end.finished_at).chain(transitions).chain([status.start_time]);
        let resources = PodResources {
            containers: spec.containers,
            init_containers: spec.init_containers,
            overhead: spec.overhead,
            resources: spec.resources,
        };
        let conditions: Vec<_> = status.conditions.iter().map(|condition| intern(&condition.name)).collect();
        Self {
            scheduler: intern(&spec.scheduler_name),
            priority_class: named(&spec.priority_class_name),
            node: named(&spec.node_name),
            pinned_to: named(&spec.node_selector.hostname),
            gated: !spec.scheduling_gates.is_empty(),
            demand: resources.demand().map(|demand| DEMANDS.share(demand)),
            phase: status.phase,
            reason: named(&status.reason).or(failure),
            waiting: waiting.and_then(|wait| named(&wait.reason)),
            ready: status.conditions.iter().any(|condition| condition.holds("Ready")),
            ip: status.pod_ip.parse().ok(),
            last_change: times.flatten().fold(meta.created(), Timestamp::max),
            conditions: CONDITIONS.share(conditions),
            meta,
        }
    }

    fn meta(&self) -> &Meta {
        &self.meta
    }

    fn keys(&self) -> Vec<Key> {
        let namespace = || self.meta.id.namespace.clone();
        let keys = [
            self.meta.controller().map(|owner| Key::Owner(namespace(), owner.uid.clone())),
            self.node.clone().map(Key::Node),
            self.group_name().map(|name| Key::Group(namespace(), name.clone())),
            self.workload_name().map(|name| Key::Workload(namespace(), name.clone())),
        ];
        keys.into_iter().flatten().collect()
    }
}

type Wire = Body<Spec, Status>;

// `PodResources` is spelled out because `flatten` would buffer the whole spec of every pod.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Spec {
    scheduler_name: String,
    priority_class_name: String,
    node_name: String,
    node_selector: Pin,
    scheduling_gates: Vec<serde::de::IgnoredAny>,
    containers: Vec<Container>,
    init_containers: Vec<Container>,
    overhead: WireResources,
    resources: Requirements,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Pin {
    #[serde(rename = "kubernetes.io/hostname")]
    hostname: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Status {
    phase: Phase,
    reason: String,
    #[serde(rename = "podIP")]
    pod_ip: String,
    start_time: Option<Timestamp>,
    conditions: Vec<Flag>,
    container_statuses: Vec<ContainerStatus>,
    init_container_statuses: Vec<ContainerStatus>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ContainerStatus {
    state: ContainerState,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ContainerState {
    waiting: Option<StateDetail>,
    terminated: Option<StateDetail>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct StateDetail {
    reason: String,
    exit_code: i32,
    finished_at: Option<Timestamp>,
}

/// When a Job next makes a pod, if these are its pods and the latest has failed. The wait doubles with each failure.
pub fn next_retry<'a>(pods: impl Iterator<Item = &'a Pod>) -> Option<Timestamp> {
    const BACKOFF: Backoff = Backoff { first: Duration::from_secs(10), most: Duration::from_secs(600) };
    let of_job = |pod: &&Pod| pod.phase == Phase::Failed && pod.meta.controller().is_some_and(|it| it.is(&kinds::JOB));
    let failures: HashMap<_, _> = pods.filter(of_job).map(|pod| (&pod.meta.id.uid, pod.last_change)).collect();
    let wait = BACKOFF.delay(u32::try_from(failures.len()).ok()?.checked_sub(1)?, 0.0);
    // The first few waits are too short to look like a stall.
    failures.into_values().max().map(|last| after(last, wait)).filter(|_| wait > Duration::from_secs(60))
}
