//! Pods that have a node, and whose containers do no work.

use batchguard_cluster::{
    ContainerTrouble, Event, Exit, Phase, Pod, Trouble, WireEvent, World, operators::Cohesion, reason_given,
};
use batchguard_core::{Advice, Command, DAEMON_SET, Plan, Reason, Stall, counted, some_of};

use super::{
    idle::{idle_since, is_sidecar, recovers_at},
    patience::Patience,
    reason,
};
use crate::{
    fit::is_device_plugin,
    parts::{Parts, label_of_pods},
};

/// The kubelet's Events that keep a pod from starting. Its other warnings do not.
const SETUP_FAILURES: [&str; 7] = [
    "FailedMount",
    "FailedAttachVolume",
    "FailedMapVolume",
    "FailedCreatePodSandBox",
    "FailedCreatePodContainer",
    "FailedPrepareDynamicResources",
    "NetworkNotReady",
];

/// Words of a mount that names something which does not exist.
const OF_THE_TEMPLATE: [&str; 3] = ["not found", "non-existent", "hostPath type check"];
/// Words of a runtime that cannot give a container its devices.
const OF_THE_NODE: [&str; 3] = ["nvidia-container-cli", "nvml error", "unresolvable CDI devices"];
/// Words of a pull that got no answer about the image.
const OF_THE_REGISTRY: [&str; 7] = [
    "i/o timeout",
    "connection refused",
    "handshake timeout",
    "x509",
    "Too Many Requests",
    "toomanyrequests",
    "Service Unavailable",
];

/// What is wrong with some pods that are alike.
pub struct Fault {
    pub message: String,
    pub next: Advice,
}

fn logs(pod: &Pod, container: &str, of_last_run: bool) -> Advice {
    let command = Command::logs(&pod.meta.id, container);
    if of_last_run { command.flags("--previous") } else { command }.at_risk("It only reads.")
}

/// The kubelet's last word on a pod whose containers it has not started: a failure of the set-up, or a pull.
pub fn last_step<'w>(pod: &Pod, world: &'w World) -> Option<&'w WireEvent> {
    let is_unstarted =
        pod.phase == Phase::Pending && pod.is_placed() && pod.is_active() && pod.status.trouble.is_none();
    is_unstarted
        .then(|| Event::of(&pod.meta.id, world))?
        .find(|it| SETUP_FAILURES.contains(&&*it.reason) || it.reason == "Pulling")
}

fn setup_fault(pod: &Pod, place: &str, world: &World) -> Option<Fault> {
    let (node, event) = (pod.node.as_deref()?, last_step(pod, world).filter(|it| it.reason != "Pulling")?);
    let next = match &*event.reason {
        "FailedMount"
            if OF_THE_TEMPLATE.iter().any(|words| event.message.contains(words))
                && !event.message.contains("CSI driver") =>
        {
            "Create what it names, or correct the pod template.".into()
        }
        _ if event.message.contains("Multi-Attach") => {
            "Its volume's access mode allows one node. End the pod that has it, or use a ReadWriteMany claim.".into()
        }
        _ => {
            format!("Have the node {node} checked: its container runtime, its network and its storage drivers.").into()
        }
    };
    Some(Fault {
        message: format!("It cannot start {place} on {node} ({}).{}", event.reason, reason_given(&event.message)),
        next,
    })
}

/// Describes the first of these pods, which stands for all.
pub fn fault(pods: &[&Pod], world: &World) -> Option<Fault> {
    let (pod, place) = (pods.first()?, label_of_pods(pods));
    let Some(Trouble { container, is_init, restarts, state, beside }) = &pod.status.trouble else {
        return setup_fault(pod, &place, world);
    };
    let what = format!("In {place}, the {}container {container}", if *is_init { "init " } else { "" });
    let (message, next) = match state {
        ContainerTrouble::CannotStart(reason, says) => {
            // While a pull backs off, only an Event may say why it failed.
            let pull =
                Event::troubles_of(&pod.meta.id, world).into_iter().find(|it| it.message.starts_with("Failed to pull"));
            let says = pull.filter(|_| reason == "ImagePullBackOff").map_or(says, |event| &event.message);
            let node = pod.node.as_deref().unwrap_or_default();
            let next = match &**reason {
                _ if says.contains("no space left") => {
                    format!("Free the disk of the node {node}. The fault is not the job's.").into()
                }
                _ if OF_THE_NODE.iter().any(|words| says.contains(words)) => {
                    format!("Have the device driver of the node {node} checked. The fault is not the job's.").into()
                }
                "ErrImagePull" | "ImagePullBackOff" if OF_THE_REGISTRY.iter().any(|words| says.contains(words)) => {
                    format!("Check that the node {node} reaches and trusts the registry. The kubelet keeps trying.")
                        .into()
                }
                "ErrImagePull" | "ImagePullBackOff" | "InvalidImageName" | "ErrImageNeverPull" => {
                    "Correct the name of its image, or its pull secret.".into()
                }
                "CreateContainerConfigError" => "Create what it names, or correct the pod template.".into(),
                "CrashLoopBackOff" => logs(pod, container, true),
                _ => "Correct what the kubelet names.".into(),
            };
            (format!("{what} cannot start ({reason}).{}", reason_given(says)), next)
        }
        ContainerTrouble::Exited(exit @ Exit { code, reason, .. })
        | ContainerTrouble::Restarted { exit: exit @ Exit { code, reason, .. }, .. } => {
            let containers = pod.shape.resources.iter().flat_map(|it| &it.containers);
            let limit = containers.filter(|it| it.name == *container).find_map(|it| it.demand.limits.get("memory"));
            let again = if *restarts > 0 {
                format!(", and has had {}", counted(*restarts as usize, "restart"))
            } else {
                String::new()
            };
            let probe =
                || Event::of(&pod.meta.id, world).find(|it| it.reason == "Killing" && it.message.contains(" probe"));
            let (message, next) = match (&**reason, limit) {
                _ if exit.was_stopped()
                    && let Some(event) = probe() =>
                {
                    (
                        format!("{what} was killed by the kubelet{again}.{}", reason_given(&event.message)),
                        "Have it answer that probe, or give the probe more time.".into(),
                    )
                }
                ("OOMKilled", Some(limit)) => {
                    let message =
                        format!("{what} was OOMKilled at its memory limit of {}{again}.", limit.spelled_for("memory"));
                    (message, "Raise that limit, or have it use less memory.".into())
                }
                ("OOMKilled", None) => (
                    format!("{what} was OOMKilled with no memory limit, so its node ran out{again}."),
                    "Request the memory that it uses.".into(),
                ),
                ("" | "Error" | "Completed", _) => (
                    format!("{what} exited with code {code}{again}."),
                    logs(pod, container, *restarts > 0 && !pod.is_terminal()),
                ),
                _ => (
                    format!("{what} exited with code {code} ({reason}){again}."),
                    logs(pod, container, *restarts > 0 && !pod.is_terminal()),
                ),
            };
            let is_kept =
                *restarts == 0 && !beside.is_empty() && beside.iter().all(|name| is_sidecar(name, pod, world));
            let kept = if is_kept {
                format!(" {} runs on, so the pod does not fail.", some_of(beside))
            } else {
                String::new()
            };
            (message + &kept, next)
        }
        ContainerTrouble::StillRuns(since) => (
            format!("{what} has been running since {since}, so the others have not started."),
            logs(pod, container, false),
        ),
        ContainerTrouble::Outlived(_) => (
            format!("{what} has completed, but {} runs on, so the pod never ends.", some_of(beside)),
            "Make that an init container with restartPolicy Always, or have it exit. Deleting the pod may \
             run the job again."
                .into(),
        ),
    };
    Some(Fault { message, next })
}

/// Lower for the fault that more likely causes the others: peers exit when one of them is missing or killed.
fn rank(pod: &Pod) -> u8 {
    match pod.status.trouble.as_ref().map(|trouble| &trouble.state) {
        None | Some(ContainerTrouble::CannotStart(..)) => 0,
        Some(ContainerTrouble::Exited(exit) | ContainerTrouble::Restarted { exit, .. })
            if exit.reason == "OOMKilled" =>
        {
            1
        }
        _ => 2,
    }
}

/// Describes the pods that have the likeliest root cause, and counts the others.
fn root_fault(pods: &[&Pod], world: &World) -> Option<Fault> {
    let first = pods.iter().min_by_key(|pod| rank(pod))?;
    let container = |pod: &Pod| pod.status.trouble.as_ref().map(|trouble| trouble.container.clone());
    let (alike, others): (Vec<&Pod>, Vec<&Pod>) =
        pods.iter().partition(|pod| rank(pod) == rank(first) && container(pod) == container(first));
    let mut fault = fault(&alike, world)?;
    if !others.is_empty() {
        fault.message += &format!(" It has {} with another fault.", counted(others.len(), "more pod"));
    }
    Some(fault)
}

pub fn assess(parts: &Parts<'_>, patience: Patience, world: &World) -> Plan {
    let now = patience.broken.now();
    let is_outlived =
        |pod: &&Pod| matches!(pod.status.trouble, Some(Trouble { state: ContainerTrouble::Outlived(_), .. }));
    let (outlived, mut failing): (Vec<_>, Vec<_>) =
        parts.placed().filter(|pod| idle_since(pod, now, world).is_some()).partition(is_outlived);
    let stall = if failing.is_empty() { patience.silent } else { patience.broken };
    // Only Events show this, and they are read only for a pod that has taken long.
    failing.extend(parts.placed().filter(|pod| {
        patience.silent.has_passed(pod.last_change()) && last_step(pod, world).is_some_and(|it| it.reason != "Pulling")
    }));
    // Where pods need each other, an init container waits for the one that fails.
    let waits = |pod: &&Pod| matches!(pod.status.trouble, Some(Trouble { state: ContainerTrouble::StillRuns(_), .. }));
    let is_cohesive = !failing.is_empty() && parts.owners(world).any(|owner| Cohesion::of(owner) != Cohesion::None);
    let waiting: Vec<_> = parts.placed().filter(waits).filter(|_| is_cohesive).collect();
    let report = |pods: &[&Pod], others: &[&Pod], reason: Reason, stall: Stall| {
        let since = pods.iter().map(|pod| idle_since(pod, now, world).unwrap_or(pod.last_change())).min()?;
        let (Fault { message, next }, pods) = (root_fault(pods, world)?, [pods, others].concat());
        let holds = parts.held_by(&pods, world);
        let held = holds.as_ref().map(|it| format!(" That holds {}.", it.amounts())).unwrap_or_default();
        let finding =
            reason.warning(parts.meta, message + &held).holds(holds).advice(next).cause(parts.meta.id.to_string());
        Some(stall.once_passed(since, || finding.related(pods.iter().map(|pod| &pod.meta.id))))
    };
    let is_plugin = *parts.meta.id.kind == DAEMON_SET && is_device_plugin(&parts.meta.id.name);
    let recovery = failing.iter().filter_map(|pod| recovers_at(pod)).min().map(|time| Plan::default().until(time));
    let reason = if is_plugin { reason::ComponentDown } else { reason::PodsCannotStart };
    let of_sidecars = report(&outlived, &[], reason::SidecarOutlivesJob, patience.silent);
    Plan::from(report(&failing, &waiting, reason, stall)).and(recovery).and(of_sidecars)
}
