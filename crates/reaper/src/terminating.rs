//! Pods that are still Terminating long after their grace period, and what holds them.

use batchguard_core::{
    Check, Finding, Index, Key, ObjectRef, Patch, Plan, Record, Str, Timestamp, Uid, World,
    advice::Command,
    cache::State,
    describe::{Brakes, Reason},
    model::{
        Namespace, Pod,
        kinds::JOB,
        pod::{JOB_UID, KUEUE_FINALIZER},
    },
    plan::{Holding, Related, Stall},
    text::{counted, some_of},
};

use crate::{
    force::{Force, NodeCounts, NodeLease, OPT_IN},
    gates::{Releases, STUCK_POD_RELEASE, WORKLOAD_RELEASE},
    holder::{Node, Workload},
    owner::{JOB_TRACKING, Job},
    reason,
};

/// The garbage collector's finalizer for a deletion in the foreground.
const FOREGROUND: &str = "foregroundDeletion";

/// The deleted pods of each namespace that do not themselves wait for dependents.
pub const DRAINING: Index<Pod> = Index::new("reaper/draining", |Pod { meta, .. }| {
    let drains = meta.is_terminating() && (meta.has_grace_period || !meta.has_finalizer(FOREGROUND));
    drains.then(|| (meta.id.namespace.clone(), Str::new())).into_iter().collect()
});

/// One report for all the pods that wait for this node's kubelet.
/// Those whose deletion is being forced have findings of their own.
pub fn of_node(node: &Node, force: Option<&Force<'_>>, brakes: &Brakes, stall: Stall, world: &World) -> Plan {
    let Some(down_since) = node.not_ready_since else { return Plan::default() };
    let pods = world.by::<Pod>(Key::Node(node.meta.id.name.clone()));
    let waiting = pods.filter(|pod| needs_its_kubelet(pod) && !world.is_ignored(&pod.meta.id));
    let mut next_forced = Plan::default();
    let waiting: Vec<_> = waiting
        .filter(|pod| match force.map(|force| force.of(pod)) {
            Some(Ok(_)) => false,
            Some(Err(objection)) => {
                next_forced.look_again = next_forced.look_again.into_iter().chain(objection.look_again).min();
                true
            }
            None => true,
        })
        .collect();
    // A deletionTimestamp is the end of the grace period, not its start.
    let deadlines = waiting.into_iter().filter_map(|pod| Some((pod.meta.deleted()?, pod)));
    let (stuck, draining): (Vec<_>, Vec<_>) = deadlines.partition(|(deadline, _)| stall.has_passed(*deadline));
    let earliest = |pods: &[(Timestamp, &Pod)]| pods.iter().map(|(deadline, _)| *deadline).min();
    let report = earliest(&stuck).map(|since| {
        let pods: Vec<_> = stuck.iter().map(|(_, pod)| *pod).collect();
        stall.once_passed(since, || match doubt(node, brakes, stall, world) {
            Some((why, advice)) => down_node(node, down_since, &pods, why, world).advice(advice),
            None => dead_node(node, down_since, &pods, force.is_some(), world),
        })
    });
    Plan::from(report).and(earliest(&draining).map(|deadline| stall.wait_for(deadline))).and(next_forced)
}

/// The kubelet has finished with a terminal pod that only a finalizer still holds.
fn needs_its_kubelet(pod: &Pod) -> bool {
    pod.node.is_some() && (!pod.is_terminal() || pod.meta.finalizers.is_empty())
}

/// Whether a node's Lease has been renewed within the stall time.
fn was_heard(node: &Str, stall: Stall, world: &World) -> bool {
    NodeLease::of(node, world).is_some_and(|lease| !stall.has_passed(lease.heartbeat.last()))
}

/// Why the containers on a node that is not Ready may still run, and what to do in that case.
fn doubt(node: &Node, brakes: &Brakes, stall: Stall, world: &World) -> Option<(&'static str, &'static str)> {
    if !node.is_unreachable || was_heard(&node.meta.id.name, stall, world) {
        let advice = "Read its Ready condition and the log of its kubelet, and mend what they name, such as the \
            container runtime. The pods then go by themselves.";
        return Some((" Its kubelet is alive, so their containers may still run.", advice));
    }
    let advice = "Check the network between the nodes and the control plane.";
    NodeCounts::is_outage(brakes, world).then_some((" So many nodes are not Ready that it may still run.", advice))
}

fn down_node(node: &Node, down_since: Timestamp, pods: &[&Pod], remark: &str, world: &World) -> Finding {
    let mut waiters: Vec<_> = pods.iter().flat_map(|pod| waiters(pod, world)).collect();
    waiters.sort();
    waiters.dedup();
    let message = format!(
        "It has not been Ready since {down_since}, and keeps {} Terminating past the grace period.{}{remark}",
        counted(pods.len(), "pod"),
        who_waits(&waiters)
    );
    let finding = reason::NodeHoldsDeletedPods.warning(&node.meta, message).holds(held_quota(pods, world));
    finding.related(pods.iter().map(|pod| Related::from(&pod.meta.id)).chain(waiters))
}

fn dead_node(node: &Node, down_since: Timestamp, pods: &[&Pod], can_force: bool, world: &World) -> Finding {
    let gate = format!(" The feature gate {} would mend this for pods with {OPT_IN}=true.", STUCK_POD_RELEASE.name);
    let taint =
        Command::kubectl("taint", &node.meta.id).flags("node.kubernetes.io/out-of-service=nodeshutdown:NoExecute");
    let risk = "Only once the machine is surely off. If it still runs, each pod may run twice and corrupt its volumes.";
    down_node(node, down_since, pods, if can_force { "" } else { &gate }, world).command(taint, risk)
}

pub fn of_pod(pod: &Pod, releases: Releases, force: Option<&Force<'_>>, stall: Stall, world: &World) -> Plan {
    let not_forced = match force.map(|force| force.of(pod)) {
        Some(Ok(forced)) => return forced.into(),
        Some(Err(objection)) => *objection,
        None => Plan::default(),
    };
    let report = on_job_finalizer(pod, releases, world).map_or_else(|| held(pod, releases, stall, world), Into::into);
    not_forced.and(Plan::idle("Terminating", "it is already being deleted")).and(report)
}

fn on_job_finalizer(pod: &Pod, releases: Releases, world: &World) -> Option<Finding> {
    let (meta, namespace) = (&pod.meta, &pod.meta.id.namespace);
    let job = match meta.controller() {
        Some(owner) => owner.resolve(&JOB, namespace),
        // An orphaned pod still names its Job in its labels.
        None => meta.labels.get("batch.kubernetes.io/job-name").zip(meta.labels.get(JOB_UID)).map(|(name, uid)| {
            ObjectRef { kind: &JOB, namespace: namespace.clone(), name: name.clone(), uid: Uid::new(uid) }
        }),
    };
    if !meta.has_finalizer(JOB_TRACKING) || job.as_ref().is_some_and(|job| world.get::<Job>(&job.uid).is_some()) {
        return None;
    }
    let mends = releases.stuck_pods && job.is_some();
    let gate = if job.is_some() && !mends { STUCK_POD_RELEASE.would_mend() } else { String::new() };
    let message = format!("It is stuck on the finalizer {JOB_TRACKING}, though its Job is gone.{gate}");
    let finding =
        reason::StuckOnJobFinalizer.stuck(meta, message).rests_on(&JOB).then_all(job.as_ref().map(Check::gone));
    // The patch tests the resourceVersion, so another Job that has just adopted the pod stops it.
    let release = Patch::on(meta).require_version(meta).remove_finalizer(meta, JOB_TRACKING);
    let risk = "No Job is left to count it, so nothing is lost. Also check that kube-controller-manager runs.";
    Some(match mends {
        true => finding.then(release).paced(),
        false => finding.command(Command::remove_finalizer(meta, JOB_TRACKING), risk),
    })
}

/// Reports a pod that something other than a dead node holds.
fn held(pod: &Pod, releases: Releases, stall: Stall, world: &World) -> Plan {
    let node = pod.node.as_ref().and_then(|name| world.named::<Node>(&Str::new(), name));
    let is_on_dead_node = needs_its_kubelet(pod) && node.is_some_and(|node| node.not_ready_since.is_some());
    let Some(deadline) = pod.meta.deleted().filter(|_| !is_on_dead_node) else { return Plan::default() };
    // Finalizers wait for the containers to stop, so until then it is the kubelet that holds the pod.
    let is_stopping = pod.node.is_some() && !pod.is_terminal() && pod.meta.has_grace_period;
    let Some(finalizer) = pod.meta.finalizers.first().filter(|_| !is_stopping) else {
        return stall.once_passed(deadline, || not_stopped(pod, node, stall, world));
    };
    // When the kubelet has finished, the API server moves the deletionTimestamp back to the start of the grace period.
    let since = if pod.is_terminal() { deadline.max(pod.last_change) } else { deadline };
    if !stall.has_passed(since) {
        return stall.wait_for(since);
    }
    if pod.meta.has_finalizer(FOREGROUND) {
        return waits_for_dependents(pod, since, stall, world);
    }
    if finalizer == KUEUE_FINALIZER && !world.has_read(Workload::KIND) {
        return stall.look_again().missing(Workload::KIND);
    }
    let is_for_reassign = pod.is_terminal()
        && pod.meta.has_finalizer(KUEUE_FINALIZER)
        && *world.state(Workload::KIND) == State::Synced
        && workload_of(pod, world).is_none();
    if is_kept_for_kueue(pod, world) || (is_for_reassign && releases.workloads) {
        return stall.look_again();
    }
    on_finalizer(pod, finalizer, is_for_reassign, world).since(since).into()
}

fn report(reason: Reason, pod: &Pod, what: String, world: &World) -> Finding {
    let waiters = waiters(pod, world);
    reason.warning(&pod.meta, what + &who_waits(&waiters)).then(Check::exists(&pod.meta.id)).related(waiters)
}

fn on_finalizer(pod: &Pod, finalizer: &Str, is_for_reassign: bool, world: &World) -> Finding {
    let (meta, is_kueues) = (&pod.meta, finalizer == KUEUE_FINALIZER);
    let why = if is_kueues { " Kueue has no Workload left to release it for." } else { "" };
    let hint = format!(" The feature gate {WORKLOAD_RELEASE} would mend this, once its group has no live pod.");
    let gate = if is_for_reassign { hint.as_str() } else { "" };
    let what = format!("It is still Terminating, held by the finalizer {}.{why}{gate}", some_of(&**meta.finalizers));
    let report = report(reason::PodStuckOnFinalizer, pod, what, world);
    let risk = "This skips whatever cleanup that finalizer stands for. First check that its controller runs.";
    // Of any other finalizer it is unknown what it waits for, and it may do so rightly.
    let advice = match is_kueues {
        true => Command::remove_finalizer(meta, finalizer).at_risk(risk),
        false => "Check that the controller of that finalizer runs, and read its log for what it waits for.".into(),
    };
    report.advice(advice).cause(format!("{finalizer} in {}", meta.id.namespace))
}

/// A pod's dependents can be of any kind, so any other deleted pod in its namespace may be one. If that is stuck,
/// it has a finding of its own.
fn waits_for_dependents(pod: &Pod, since: Timestamp, stall: Stall, world: &World) -> Plan {
    let namespace = &pod.meta.id.namespace;
    if world.lookup(&DRAINING, namespace, &Str::new()).next().is_some() {
        return stall.look_again();
    }
    let what = format!("It is still Terminating, held by the finalizer {FOREGROUND} until its dependents are gone.");
    let advice = "Find the objects that name it as their owner, and check that kube-controller-manager runs.";
    let report = report(reason::PodStuckOnFinalizer, pod, what, world).advice(advice).rests_on(Pod::KIND);
    stall.if_it_lasts(since, report.cause(format!("{FOREGROUND} in {namespace}"))).and(stall.look_again())
}

fn not_stopped(pod: &Pod, node: Option<&Node>, stall: Stall, world: &World) -> Finding {
    let name = pod.node.clone().unwrap_or_default();
    let is_gone = node.is_none() && world.has_read(Node::KIND);
    let state = match node {
        Some(_) => "which is Ready",
        None if is_gone => "which no longer exists",
        None => "whose state could not be read",
    };
    let what = format!("It is still Terminating, and waits for the kubelet of the node {name}, {state}.");
    let force = Command::kubectl("delete", &pod.meta.id).flags("--grace-period=0 --force");
    let advice = match is_gone && !was_heard(&name, stall, world) {
        true => force.at_risk("Only once the machine is surely off, or its containers may go on running."),
        false => "Read the log of that kubelet. The containers may still run, so do not force the deletion.".into(),
    };
    report(reason::PodNotStopped, pod, what, world).advice(advice).cause(format!("node {name}"))
}

/// Kueue keeps a pod group's deleted pod until another replaces it, for as long as the Workload exists.
fn is_kept_for_kueue(pod: &Pod, world: &World) -> bool {
    let has_workload = workload_of(pod, world).is_some_and(|workload| !workload.meta.is_terminating());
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
pub fn held_quota(pods: &[&Pod], world: &World) -> Option<Holding> {
    let charged: Vec<_> =
        pods.iter().filter_map(|pod| Some((workload_of(pod, world)?.charged_to.as_ref()?, pod))).collect();
    let queue = charged.first()?.0;
    let queue = if charged.iter().all(|(other, _)| *other == queue) { queue.clone() } else { Str::new() };
    Holding::new(&queue, charged.iter().flat_map(|(_, pod)| pod.requests()))
}
