//! The views of Kubernetes' own kinds.

use batchguard_core::{
    CRON_JOB, DEPLOYMENT, EVENT, JOB, Kind, LEASE, NAMESPACE, NODE, NODE_LEASE, ObjectRef, POD, PRIORITY_CLASS,
    REPLICATION_CONTROLLER, Resources, Str, VOLUME_CLAIM, clip, excerpt, some_of,
};

use super::{
    event::Event,
    lease::Lease,
    node::Node,
    owner::{DAEMON_SET_GENERATION, Owner, POD_OWNERS},
    pod::{Phase, Pod},
    small::{Namespace, PriorityClass, VolumeClaim},
};
use crate::{
    adapter::{Adapter, Reader},
    store::World,
    view::{Outline, Wait, Work, WorkState},
};

pub(crate) struct Kubernetes;

impl Adapter for Kubernetes {
    fn project(&self) -> &'static str {
        "Kubernetes"
    }

    fn readers(&self) -> Vec<Reader> {
        let own = [
            Reader::of::<Pod>(&POD),
            Reader::of::<Node>(&NODE),
            Reader::of::<Namespace>(&NAMESPACE),
            Reader::of::<Event>(&EVENT),
            Reader::of::<VolumeClaim>(&VOLUME_CLAIM),
            Reader::of::<PriorityClass>(&PRIORITY_CLASS),
            Reader::of::<Lease>(&LEASE),
            Reader::of::<Lease>(&NODE_LEASE),
        ];
        let owners = POD_OWNERS.into_iter().chain([&DEPLOYMENT, &CRON_JOB, &REPLICATION_CONTROLLER]);
        own.into_iter().chain(owners.map(Reader::of::<Owner>)).collect()
    }

    fn reads_annotation(&self, _: &Kind, key: &str) -> bool {
        key == DAEMON_SET_GENERATION
    }

    fn outline(&self, ObjectRef { uid, .. }: &ObjectRef, world: &World) -> Option<Outline> {
        let pod = world.get(uid).map(|pod| of_pod(pod, world));
        let node = || world.get(uid).map(|node| of_node(node, world));
        pod.or_else(node).or_else(|| world.get(uid).map(of_namespace)).or_else(|| world.get(uid).and_then(of_job))
    }

    fn work(&self, object: &ObjectRef, world: &World) -> Option<Work> {
        world.get::<Owner>(&object.uid).map(|owner| owner.work.clone())
    }
}

fn of_job(Owner { meta, work, .. }: &Owner) -> Option<Outline> {
    let state = if work.state == WorkState::Failed { "Failed" } else { "Complete" };
    (*meta.id.kind == JOB && work.state.has_ended()).then(|| Outline::new(state))
}

/// Its conditions say what its deletion waits for.
fn of_namespace(namespace: &Namespace) -> Outline {
    let remaining = namespace.conditions.iter().filter(|it| it.status == "True" && it.name.starts_with("Namespace"));
    Outline { faults: remaining.map(|condition| excerpt(&condition.message, 700)).collect(), ..Outline::default() }
}

fn of_node(node: &Node, world: &World) -> Outline {
    let mut outline = Outline::new(if node.not_ready_since().is_some() { "not Ready" } else { "Ready" });
    outline.is_shared = true;
    outline.pods = Pod::on_node(&node.meta.id.name, world).map(|pod| pod.meta.id.clone()).collect();
    outline.wait = node.not_ready_since().map(|since| {
        let wait = Wait::new(format!("It has not been Ready since {since}."), "", Some(false));
        wait.advice("Check that machine and its kubelet.")
    });
    outline
}

fn of_pod(pod: &Pod, world: &World) -> Outline {
    let is_unready =
        pod.phase == Phase::Running && !pod.ready && pod.status.conditions.iter().any(|name| name == "Ready");
    let mut outline = Outline::new(match (pod.phase, &pod.status.reason, &pod.status.waiting) {
        _ if pod.meta.is_terminating() => "Terminating".into(),
        (Phase::Failed, Some(reason), _) => format!("Failed ({})", clip(reason, 63)),
        (Phase::Pending | Phase::Running, _, Some(waiting)) => clip(waiting, 63).into(),
        _ if is_unready => "Running, not ready".into(),
        (phase, ..) => format!("{phase:?}"),
    });
    outline.wait = match (&pod.node, &pod.status.waiting) {
        _ if !pod.is_active() => None,
        (None, _) if pod.is_gated() => {
            Some(Wait::new(format!("It has the scheduling gate {}.", some_of(&pod.shape.gates)), "", None))
        }
        (None, _) => Some(unscheduled(pod, &pod.status.message, world)),
        (_, Some(reason)) => {
            let wait = Wait::new(format!("A container is in {}.", clip(reason, 63)), &pod.status.message, Some(false));
            Some(wait.advice("Read the pod's Events and its log."))
        }
        _ if pod.phase == Phase::Pending => Some(Wait::new("Its containers are being started.", "", Some(true))),
        _ => is_unready.then(|| Wait::new("It runs, but is not ready.", "", None)),
    };
    match pod.node.as_ref().filter(|_| !pod.is_terminal()) {
        Some(name) => outline.link(&NODE, &Str::new(), name, world),
        None => outline,
    }
}

/// The scheduler's words for a pod that is too large are the same as for one that only waits.
fn unscheduled(pod: &Pod, says: &str, world: &World) -> Wait {
    let requests = Resources::sum(pod.requests());
    let mut nodes = world.all::<Node>().peekable();
    let fits_none = nodes.peek().is_some() && nodes.all(|node| !requests.beyond(&node.state.allocatable).is_zero());
    match requests.in_words().filter(|_| fits_none) {
        Some(amounts) => Wait::new(format!("It asks for {amounts}, and no node is that large."), says, Some(false))
            .advice("Ask for less, or add a larger node. An autoscaler may be doing that."),
        None => Wait::new(format!("It waits for the scheduler {}.", clip(&pod.shape.scheduler, 63)), says, None),
    }
}
