//! Reports pods that are still Terminating long after their grace period, and says what holds them.

use batchguard_core::{
    Check, Key, Record, Str, Timestamp, World,
    cache::State,
    describe::Reason,
    kubectl,
    model::{Namespace, Pod},
    plan::{Assessment, Diagnosis, Holding, Related, Stall},
    text::{counted, some_of},
};

use crate::{
    holder::{Node, Workload},
    reason,
};

const KUEUE_FINALIZER: &str = "kueue.x-k8s.io/managed";

/// One report for all the pods that wait for this node's kubelet.
pub fn of_node(node: &Node, stall: Stall, world: &World) -> Assessment {
    let Some(down_since) = node.not_ready_since else { return Assessment::default() };
    let pods = world.by::<Pod>(Key::Node(node.meta.id.name.clone()));
    let waiting = pods.filter(|pod| needs_its_kubelet(pod) && !world.is_ignored(&pod.meta.id));
    // A deletionTimestamp is the end of the grace period, not its start.
    let deadlines = waiting.filter_map(|pod| Some((pod.meta.deleted()?, pod)));
    let (stuck, draining): (Vec<_>, Vec<_>) = deadlines.partition(|(deadline, _)| stall.has_passed(*deadline));
    let earliest = |pods: &[(Timestamp, &Pod)]| pods.iter().map(|(deadline, _)| *deadline).min();
    let report = earliest(&stuck).map(|since| {
        let pods: Vec<_> = stuck.iter().map(|(_, pod)| *pod).collect();
        stall.once_passed(since, || dead_node(node, down_since, &pods, world))
    });
    Assessment::from(report).and(earliest(&draining).map(|deadline| stall.wait_for(deadline)))
}

/// The kubelet has finished with a terminal pod that only a finalizer still holds.
fn needs_its_kubelet(pod: &Pod) -> bool {
    pod.node.is_some() && (!pod.is_terminal() || pod.meta.finalizers.is_empty())
}

fn dead_node(node: &Node, down_since: Timestamp, pods: &[&Pod], world: &World) -> Diagnosis {
    let mut waiters: Vec<_> = pods.iter().flat_map(|pod| waiters(pod, world)).collect();
    waiters.sort();
    waiters.dedup();
    let message = format!(
        "It has not been Ready since {down_since}, and keeps {} Terminating past the grace period.{}",
        counted(pods.len(), "pod"),
        who_waits(&waiters)
    );
    let taint =
        format!("{} node.kubernetes.io/out-of-service=nodeshutdown:NoExecute", kubectl::on("taint", &node.meta.id));
    let risk = "Only once the machine is surely off. If it still runs, each pod may run twice and corrupt its volumes.";
    let finding = reason::NodeHoldsDeletedPods.warning(&node.meta, message).detailed().holds(held_quota(pods, world));
    finding.related(pods.iter().map(|pod| Related::from(&pod.meta.id)).chain(waiters)).command(taint, risk)
}

/// Reports a pod that something other than a dead node holds.
pub fn of_pod(pod: &Pod, stall: Stall, world: &World) -> Assessment {
    let node = pod.node.as_ref().and_then(|name| world.named::<Node>(&Str::new(), name));
    let is_on_dead_node = needs_its_kubelet(pod) && node.is_some_and(|node| node.not_ready_since.is_some());
    let Some(deadline) = pod.meta.deleted().filter(|_| !is_on_dead_node) else { return Assessment::default() };
    if is_kept_for_kueue(pod, world) {
        return stall.look_again();
    }
    stall.once_passed(deadline, || {
        let (meta, waiters) = (&pod.meta, waiters(pod, world));
        let report = |reason: Reason, what: String| {
            let finding = reason.warning(meta, what + &who_waits(&waiters)).then(Check::exists(&meta.id));
            finding.detailed().related(waiters.clone())
        };
        match (meta.finalizers.first(), &pod.node) {
            (Some(finalizer), _) => {
                let why =
                    if finalizer == KUEUE_FINALIZER { " Kueue has no Workload left to release it for." } else { "" };
                let what =
                    format!("It is still Terminating, held by the finalizer {}.{why}", some_of(&**meta.finalizers));
                let risk =
                    "This skips whatever cleanup that finalizer stands for. First check that its controller runs.";
                let report =
                    report(reason::PodStuckOnFinalizer, what).command(kubectl::remove_finalizer(meta, finalizer), risk);
                report.cause(format!("{finalizer} in {}", meta.id.namespace))
            }
            (None, name) => {
                let name = name.as_deref().unwrap_or_default();
                let state = match (node, world.state(Node::KIND)) {
                    (Some(_), _) => "which is Ready",
                    (None, State::Synced) => "which no longer exists",
                    (None, _) => "whose state could not be read",
                };
                let what = format!("It is still Terminating, and waits for the kubelet of the node {name}, {state}.");
                let force = format!("{} --grace-period=0 --force", kubectl::on("delete", &meta.id));
                let risk = "First read the log of that kubelet. Its containers may go on running.";
                report(reason::PodNotStopped, what).command(force, risk).cause(format!("node {name}"))
            }
        }
    })
}

/// Kueue keeps a pod group's deleted pod until another replaces it, for as long as the Workload exists.
fn is_kept_for_kueue(pod: &Pod, world: &World) -> bool {
    let is_unknown = matches!(world.state(Workload::KIND), State::Forbidden(_) | State::Syncing);
    let has_workload = is_unknown || workload_of(pod, world).is_some_and(|workload| !workload.meta.is_terminating());
    pod.meta.finalizers.first().is_some_and(|first| first == KUEUE_FINALIZER) && has_workload
}

fn workload_of<'a>(pod: &Pod, world: &'a World) -> Option<&'a Workload> {
    let by_name =
        pod.workload_name().or(pod.pod_group_workload()).and_then(|name| world.named(&pod.meta.id.namespace, name));
    let owners = [Some(&pod.meta.id.uid), pod.meta.controller().map(|owner| &owner.uid)].into_iter().flatten();
    let mut owned = owners.flat_map(|uid| world.by(Key::Owner(pod.meta.id.namespace.clone(), uid.clone())));
    by_name.or_else(|| owned.next())
}

/// The objects that cannot go on until the pod is gone. A ReplicaSet does not wait, so it is not among them.
fn waiters(pod: &Pod, world: &World) -> Vec<Related> {
    let namespace = &pod.meta.id.namespace;
    let owner =
        pod.meta.controller().filter(|owner| owner.kind != "ReplicaSet").map(|owner| Related::owner(owner, namespace));
    let workload = workload_of(pod, world).map(|workload| (&workload.meta.id).into());
    let ending =
        world.named::<Namespace>(&Str::new(), namespace).map(Record::meta).filter(|meta| meta.is_terminating());
    [owner, workload, ending.map(|meta| (&meta.id).into())].into_iter().flatten().collect()
}

fn who_waits(waiters: &[Related]) -> String {
    match some_of(waiters.iter().map(|waiter| format!("{} {}", waiter.kind, waiter.name))) {
        list if list.is_empty() => list,
        list => format!(" Waiting for that: {list}."),
    }
}

/// The requests of the pods for which Kueue still reserves quota.
fn held_quota(pods: &[&Pod], world: &World) -> Option<Holding> {
    let charged: Vec<_> =
        pods.iter().filter_map(|pod| Some((workload_of(pod, world)?.charged_to.as_ref()?, pod))).collect();
    let queue = charged.first()?.0;
    let queue = if charged.iter().all(|(other, _)| *other == queue) { queue.clone() } else { Str::new() };
    Holding::new(&queue, charged.iter().flat_map(|(_, pod)| pod.requests()))
}
