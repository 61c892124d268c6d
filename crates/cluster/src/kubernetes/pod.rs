//! Pods.

use std::{collections::HashMap, net::IpAddr, sync::Arc, time::Duration};

use batchguard_core::{
    Backoff, Interner, JOB, LONGEST_MESSAGE, Meta, ObjectRef, Patch, Quantity, Second, Str, StringMap, Timestamp, Uid,
    after, clip, intern,
};
use serde::{Deserialize, Serialize};

use super::{
    condition::{Condition, Conditions},
    node::HOSTNAME,
    trouble::{ContainerStatus, Trouble},
};
use crate::{
    shape::{Demand, PodSpec, Shape, Template},
    store::{Body, Index, World, record},
    view::{Ask, PodSet, Pods},
};

/// The label that holds the UID of a pod's Job. It stays when the pod is orphaned.
pub const JOB_UID: &str = "batch.kubernetes.io/controller-uid";
/// The Job controller's finalizer. Until it goes, the Job has not counted the pod.
pub const JOB_TRACKING: &str = "batch.kubernetes.io/job-tracking";

static BY_CONTROLLER: Index<Pod> = Index(|pod| {
    Vec::from_iter(pod.meta.controller().map(|owner| (pod.meta.id.namespace.clone(), owner.uid.clone().into())))
});
static BY_NODE: Index<Pod> = Index(|pod| Vec::from_iter(pod.node.clone().map(|node| (Str::new(), node))));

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
    pub shape: Arc<Shape>,
    pub node: Option<Str>,
    pub phase: Phase,
    pub ready: bool,
    pub status: Arc<PodStatus>,
    pub ip: Option<IpAddr>,
    last_change: Second,
}

/// The part of a status that is the same for most pods.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct PodStatus {
    /// `status.reason`, such as `Evicted`, or else why a container failed, such as `OOMKilled`.
    pub reason: Option<Str>,
    /// Why a container waits, unless it is merely starting.
    pub waiting: Option<Str>,
    /// Why it is not scheduled, or else why it was evicted or refused.
    pub message: Str,
    pub trouble: Option<Trouble>,
    /// The types of its conditions, in order.
    pub conditions: Vec<Str>,
}

record!(Pod);

impl Pod {
    /// The latest time in its status. For a terminal pod, that is when it finished.
    pub fn last_change(&self) -> Timestamp {
        self.last_change.into()
    }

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

    pub fn requests(&self) -> impl Iterator<Item = (&Str, Quantity)> {
        self.shape.demand.iter().flat_map(|demand| demand.requests.iter())
    }

    /// Whether it takes room on a node.
    pub fn is_placed(&self) -> bool {
        self.node.is_some() && !self.is_terminal()
    }

    /// Whether it belongs to its node, and so stays when all work has ended.
    pub fn is_daemon(&self) -> bool {
        self.meta.controller().is_some_and(|owner| matches!(&*owner.kind, "DaemonSet" | "Node"))
    }

    /// Whether it waits for a scheduler.
    pub fn is_unscheduled(&self) -> bool {
        self.node.is_none() && self.is_active() && !self.is_gated()
    }

    /// Whether a scheduler has looked at it.
    pub fn was_tried(&self) -> bool {
        self.status.conditions.iter().any(|name| name == "PodScheduled")
    }

    /// A set of this many pods like it.
    pub fn as_set(&self, count: u32) -> PodSet {
        let template = Template {
            labels: self.meta.labels.clone(),
            annotations: StringMap::default(),
            shape: self.shape.clone(),
            node: None,
        };
        PodSet { exists: true, ..PodSet::new("", count, &template, &Demand::default()) }
    }

    /// What it asks of its scheduler by itself.
    pub fn ask(&self) -> Ask {
        Ask { says: self.status.message.clone(), ..Ask::new(&self.meta, Pods::gang(vec![self.as_set(1)], 1)) }
    }

    /// These pods as sets, by their shapes and by the names that `set_of` gives them.
    pub fn as_sets<'a>(
        pods: impl IntoIterator<Item = &'a Self>,
        set_of: impl Fn(&Self) -> Option<&Str>,
    ) -> Vec<PodSet> {
        let (mut sets, mut positions) = (Vec::<PodSet>::new(), HashMap::new());
        for pod in pods {
            let at = *positions.entry((Arc::as_ptr(&pod.shape), set_of(pod))).or_insert(sets.len());
            match sets.get_mut(at) {
                Some(set) => set.count += 1,
                None => sets.push(PodSet { name: set_of(pod).cloned().unwrap_or_default(), ..pod.as_set(1) }),
            }
        }
        sets
    }

    pub fn is_gated(&self) -> bool {
        !self.shape.gates.is_empty()
    }

    /// The hostname label that its `nodeSelector` asks for.
    pub fn pinned_to(&self) -> Option<&Str> {
        self.shape.node_selector.get(HOSTNAME).filter(|host| !host.is_empty())
    }

    pub fn on_node<'a>(name: &Str, world: &'a World) -> impl Iterator<Item = &'a Self> + use<'a> {
        world.lookup(&BY_NODE, &Str::new(), name)
    }

    pub fn controlled_by<'a>(
        namespace: &Str,
        owner: &Uid,
        world: &'a World,
    ) -> impl Iterator<Item = &'a Self> + use<'a> {
        world.lookup(&BY_CONTROLLER, namespace, &owner.clone().into())
    }

    pub fn of<'a>(owner: &ObjectRef, world: &'a World) -> impl Iterator<Item = &'a Self> + use<'a> {
        Self::controlled_by(&owner.namespace, &owner.uid, world)
    }

    /// Gives it the phase `Failed`, unless anything in it has changed. The condition `DisruptionTarget` tells a
    /// Job's `podFailurePolicy` that the pod is not to blame.
    pub fn disrupt(&self, reason: &str, message: &str, now: Timestamp) -> Patch {
        let condition = Condition::new("DisruptionTarget", true, reason, message, now);
        let patch = Patch::on_status(&self.meta).require_version(&self.meta);
        let patch = patch.set(&["status", "phase"], Phase::Failed).set(&["status", "reason"], reason);
        patch.condition(&self.meta, &mut self.status.conditions.clone(), &condition.name, Some(&condition))
    }

    fn new(meta: Meta, Body { mut spec, status }: Body<PodSpec, Status>) -> Self {
        static STATUSES: Interner<PodStatus> = Interner::new();
        let named = |text: &str| (!text.is_empty()).then(|| intern(text));
        let states = || status.init_container_statuses.iter().chain(&status.container_statuses).map(|it| &it.state);
        let (ended, waits) = (|| states().flat_map(|it| &it.terminated), || states().flat_map(|it| &it.waiting));
        let failure = ended().find(|end| end.exit_code != 0).and_then(|end| named(&end.reason));
        let waiting = waits().find(|wait| !wait.is_starting());
        let transitions = status.conditions.iter().map(|condition| condition.last_transition_time);
        let times = ended().map(|end| end.finished_at).chain(transitions).chain([status.start_time]);
        let unscheduled = status.conditions.failing("PodScheduled").map(|condition| &*condition.message);
        spec.request_lone_limits();
        let (node, shape) = (named(&spec.node_name), Shape::share(spec));
        Self {
            phase: status.phase,
            ready: status.conditions.holding(&["Ready"]).is_some(),
            status: STATUSES.share(PodStatus {
                reason: named(&status.reason).or(failure),
                waiting: waiting.and_then(|wait| named(&wait.reason)),
                message: clip(unscheduled.unwrap_or(&status.message), LONGEST_MESSAGE).into(),
                trouble: Trouble::find(&shape, &status.init_container_statuses, &status.container_statuses),
                conditions: status.conditions.names(),
            }),
            ip: status.pod_ip.parse().ok(),
            last_change: times.flatten().fold(meta.created(), Timestamp::max).into(),
            node,
            shape,
            meta,
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Status {
    phase: Phase,
    reason: String,
    message: String,
    #[serde(rename = "podIP")]
    pod_ip: String,
    start_time: Option<Timestamp>,
    conditions: Conditions,
    container_statuses: Vec<ContainerStatus>,
    init_container_statuses: Vec<ContainerStatus>,
}

/// When a Job next makes a pod, if these are its pods and the latest has failed. The wait doubles with each failure.
pub fn next_retry<'a>(pods: impl Iterator<Item = &'a Pod>) -> Option<Timestamp> {
    const BACKOFF: Backoff = Backoff { first: Duration::from_secs(10), most: Duration::from_secs(600) };
    let of_job = |pod: &&Pod| pod.phase == Phase::Failed && pod.meta.controller().is_some_and(|it| it.is(&JOB));
    let failures: HashMap<_, _> = pods.filter(of_job).map(|pod| (&pod.meta.id.uid, pod.last_change())).collect();
    let wait = BACKOFF.delay(u32::try_from(failures.len()).ok()?.checked_sub(1)?, 0.0);
    // The first few waits are too short to look like a stall.
    failures.into_values().max().map(|last| after(last, wait)).filter(|_| wait > Duration::from_secs(60))
}
