//! What `explain` reads of Kubernetes' own kinds. It has the form of a controller so that it shares their
//! watches, but it plans nothing.

use batchguard_core::{
    Body, Change, Context, Controller, Key, Kind, Meta, Need, ObjectRef, Plan, Record, Str, Subject, Timestamp, World,
    model::{Event, Pod, Resources, WireResources, kinds, pod::Phase, status::Flag},
    plan::{Outline, Wait},
    text::{clip, some_of},
};
use serde::{Deserialize, de::IgnoredAny};

use super::root::{self, Condition};

pub struct Kubernetes {
    /// A whole cluster has too many of them.
    pub reads_events: bool,
}

impl Controller for Kubernetes {
    fn name(&self) -> &'static str {
        "explain"
    }

    fn needs(&self) -> Vec<Need> {
        let always = [
            Need::optional::<Pod>(),
            Need::optional::<PodReasons>(),
            Need::optional::<Node>(),
            Need::optional::<ReplicaSet>(),
            Need::optional::<Job>(),
        ];
        always.into_iter().chain(self.reads_events.then(Need::optional::<Event>)).collect()
    }

    fn wake(&self, _: Change<'_>, _: &World, _: &mut dyn FnMut(Subject)) {}

    fn plan(&self, _: &Subject, _: Context<'_>) -> Plan {
        Plan::default()
    }

    fn outline(&self, object: &ObjectRef, world: &World) -> Option<Outline> {
        let of_job = || world.get(&object.uid).map(|Job(_, outline)| outline);
        let job = || world.get(&object.uid).map(|ReplicaSet(_, outline)| outline).or_else(of_job).cloned();
        let pod = || Some(of_pod(world.get(&object.uid)?, world.get(&object.uid)?, world));
        world.get(&object.uid).map(|node| of_node(node, world)).or_else(job).or_else(pod)
    }
}

fn of_node(node: &Node, world: &World) -> Outline {
    let mut outline = Outline::new(if node.not_ready_since.is_some() { "not Ready" } else { "Ready" });
    outline.is_shared = true;
    outline.pods = world.by::<Pod>(Key::Node(node.meta.id.name.clone())).map(|pod| pod.meta.id.clone()).collect();
    outline.wait = node.not_ready_since.map(|since| {
        let wait = Wait::new(format!("It has not been Ready since {since}."), "", Some(false));
        wait.advice("Check that machine and its kubelet.")
    });
    outline
}

fn of_pod(pod: &Pod, reasons: &PodReasons, world: &World) -> Outline {
    let is_unready = pod.phase == Phase::Running && !pod.ready && pod.conditions.iter().any(|name| name == "Ready");
    let mut outline = Outline::new(match (pod.phase, &pod.reason, &pod.waiting) {
        _ if pod.meta.is_terminating() => "Terminating".into(),
        (Phase::Failed, Some(reason), _) => format!("Failed ({})", clip(reason, 63)),
        (Phase::Pending | Phase::Running, _, Some(waiting)) => clip(waiting, 63).into(),
        _ if is_unready => "Running, not ready".into(),
        (phase, ..) => format!("{phase:?}"),
    });
    outline.has_ended = pod.is_terminal();
    outline.wait = match (&pod.node, &pod.waiting) {
        _ if !pod.is_active() => None,
        (None, _) if pod.gated => {
            Some(Wait::new(format!("It has the scheduling gate {}.", some_of(&reasons.gates)), "", None))
        }
        (None, _) => Some(unscheduled(pod, &reasons.message, world)),
        (_, Some(reason)) => {
            let wait = Wait::new(format!("A container is in {}.", clip(reason, 63)), &reasons.message, Some(false));
            Some(wait.advice("Read the pod's Events and its log."))
        }
        _ if pod.phase == Phase::Pending => Some(Wait::new("Its containers are being started.", "", Some(true))),
        _ => is_unready.then(|| Wait::new("It runs, but is not ready.", "", None)),
    };
    match pod.node.as_ref().filter(|_| !pod.is_terminal()) {
        Some(name) => outline.link(&kinds::NODE, &Str::new(), name, world),
        None => outline,
    }
}

/// The scheduler's words for a pod that is too large are the same as for one that only waits.
fn unscheduled(pod: &Pod, says: &str, world: &World) -> Wait {
    let requests = Resources::sum(pod.requests());
    let mut nodes = world.all::<Node>().peekable();
    let fits_none = nodes.peek().is_some() && nodes.all(|node| !requests.beyond(&node.allocatable).is_zero());
    match requests.in_words().filter(|_| fits_none) {
        Some(amounts) => Wait::new(format!("It asks for {amounts}, and no node is that large."), says, Some(false))
            .advice("Ask for less, or add a larger node. An autoscaler may be doing that."),
        None => Wait::new(format!("It waits for the scheduler {}.", clip(&pod.scheduler, 63)), says, None),
    }
}

macro_rules! owner_records {
    ($($name:ident($kind:expr)),*) => {$(
        struct $name(Meta, Outline);

        impl Record for $name {
            const KIND: &'static Kind = &$kind;
            type Wire = root::Wire;

            fn new(meta: Meta, wire: root::Wire) -> Self {
                let outline = wire.outline(&meta);
                Self(meta, outline)
            }

            fn meta(&self) -> &Meta {
                &self.0
            }
        }
    )*};
}

owner_records!(ReplicaSet(kinds::REPLICA_SET), Job(kinds::JOB));

struct Node {
    meta: Meta,
    not_ready_since: Option<Timestamp>,
    allocatable: Resources,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Status {
    conditions: Vec<Flag>,
    allocatable: WireResources,
}

impl Record for Node {
    const KIND: &'static Kind = &kinds::NODE;
    type Wire = Body<IgnoredAny, Status>;

    fn new(meta: Meta, Body { status, .. }: Self::Wire) -> Self {
        let not_ready_since = Flag::not_ready_since(&status.conditions, meta.created());
        Self { meta, not_ready_since, allocatable: status.allocatable.parse().unwrap_or_default() }
    }

    fn meta(&self) -> &Meta {
        &self.meta
    }
}

/// The texts of a pod's status, which the manager has no use for.
struct PodReasons {
    meta: Meta,
    gates: Vec<Str>,
    /// Why it is not scheduled, or else why a container waits.
    message: Str,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct PodSpec {
    scheduling_gates: Vec<Gate>,
}

#[derive(Deserialize)]
struct Gate {
    name: Str,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct PodStatus {
    conditions: Vec<Condition>,
    init_container_statuses: Vec<ContainerStatus>,
    container_statuses: Vec<ContainerStatus>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ContainerStatus {
    state: ContainerState,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ContainerState {
    waiting: Condition,
}

impl Record for PodReasons {
    const KIND: &'static Kind = &kinds::POD;
    type Wire = Body<PodSpec, PodStatus>;

    fn new(meta: Meta, Body { spec, status }: Self::Wire) -> Self {
        let unscheduled =
            status.conditions.into_iter().filter(|it| it.r#type == "PodScheduled" && it.status == "False");
        let containers = status.init_container_statuses.into_iter().chain(status.container_statuses);
        let mut messages = unscheduled.chain(containers.map(|it| it.state.waiting)).map(|it| it.message);
        let gates = spec.scheduling_gates.into_iter().map(|gate| gate.name).collect();
        Self { meta, gates, message: messages.find(|message| !message.is_empty()).unwrap_or_default() }
    }

    fn meta(&self) -> &Meta {
        &self.meta
    }
}
