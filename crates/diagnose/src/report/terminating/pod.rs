//! A deleted pod that a finalizer or a live kubelet holds.

use batchguard_cluster::{
    Index, Node, Pod, State, World,
    kueue::{KUEUE_FINALIZER, WORKLOAD},
};
use batchguard_core::{Check, Command, Finding, NODE, POD, Plan, Reason, Stall, Str, Timestamp, some_of};

use super::{
    reason,
    waiting::{needs_its_kubelet, waiters, was_heard, who_waits, workload_of},
};

/// The garbage collector's finalizer for a deletion in the foreground.
const FOREGROUND: &str = "foregroundDeletion";

/// A gate of the controller reassign. It mends one case that the reaper would otherwise report.
pub const WORKLOAD_RELEASE: &str = "OrphanedWorkloadRelease";

/// The deleted pods of each namespace that do not themselves wait for dependents.
static DRAINING: Index<Pod> = Index(|Pod { meta, .. }| {
    let drains = meta.is_terminating() && (meta.has_grace_period || !meta.has_finalizer(FOREGROUND));
    drains.then(|| (meta.id.namespace.clone(), Str::new())).into_iter().collect()
});

/// Reports a pod that something other than a dead node holds.
/// `is_released` says whether the gate [`WORKLOAD_RELEASE`] is on.
pub fn held_pod(pod: &Pod, is_released: bool, stall: Stall, world: &World) -> Plan {
    let node = pod.node.as_ref().and_then(|name| world.named::<Node>(&Str::new(), name));
    let is_on_dead_node = needs_its_kubelet(pod) && node.is_some_and(|node| node.not_ready_since().is_some());
    let Some(deadline) = pod.meta.deleted().filter(|_| !is_on_dead_node) else { return Plan::default() };
    // Finalizers wait for the containers to stop, so until then it is the kubelet that holds the pod.
    let is_stopping = pod.node.is_some() && !pod.is_terminal() && pod.meta.has_grace_period;
    let Some(finalizer) = pod.meta.finalizers.first().filter(|_| !is_stopping) else {
        return stall.once_passed(deadline, || not_stopped(pod, node, stall, world));
    };
    // When the kubelet has finished, the API server moves the deletionTimestamp back to the start of the grace period.
    let since = if pod.is_terminal() { deadline.max(pod.last_change()) } else { deadline };
    if !stall.has_passed(since) {
        return stall.wait_for(since);
    }
    if pod.meta.has_finalizer(FOREGROUND) {
        return waits_for_dependents(pod, since, stall, world);
    }
    if finalizer == KUEUE_FINALIZER && !world.has_read_for(&WORKLOAD, &pod.meta.id.namespace) {
        return stall.look_again().missing(&WORKLOAD);
    }
    let is_for_reassign = pod.is_terminal()
        && pod.meta.has_finalizer(KUEUE_FINALIZER)
        && *world.state(&WORKLOAD) == State::Synced
        && workload_of(pod, world).is_none();
    if is_kept_for_kueue(pod, world) || (is_for_reassign && is_released) {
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
    let report = report(reason::PodStuckOnFinalizer, pod, what, world).advice(advice).rests_on(&POD);
    stall.if_it_lasts(since, report.cause(format!("{FOREGROUND} in {namespace}"))).and(stall.look_again())
}

fn not_stopped(pod: &Pod, node: Option<&Node>, stall: Stall, world: &World) -> Finding {
    let name = pod.node.clone().unwrap_or_default();
    let is_gone = node.is_none() && world.has_read(&NODE);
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
