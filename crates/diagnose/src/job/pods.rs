//! The causes that a job's pods show, or the lack of them.

use batchguard_cluster::{
    ContainerTrouble, Event, Node, Phase, Pod, Trouble, Verdict, WorkState, World, catalog, operators::Cohesion,
    reason_given,
};
use batchguard_core::{Command, Finding, POD, Reason, Stall, age, between, some_of};

use super::{cause::Cause, code};
use crate::{
    parts::{Parts, label_of_pods},
    problem::{container, idle::works_without_its_sidecar, reason, refused},
};

fn cause(verdict: Verdict, reason: Reason, pods: &[&Pod], message: String) -> Cause {
    Cause::new(verdict, reason, pods.iter().map(|pod| &pod.meta.id), message)
}

/// Why its last pod failed, or else its controller's words.
pub fn failure(parts: &Parts<'_>, verdict: Verdict, world: &World) -> Option<Cause> {
    let has_failed = |pod: &&Pod| {
        pod.phase == Phase::Failed
            || matches!(pod.status.trouble, Some(Trouble { state: ContainerTrouble::Exited(_), .. }))
    };
    let failed: Vec<_> = parts.pods.iter().copied().filter(has_failed).collect();
    let mut troubles = parts
        .objects
        .iter()
        .filter_map(|it| catalog::work(it, world).filter(|it| it.state == WorkState::Failed)?.trouble);
    let says = troubles.next().map(|says| reason_given(&says)).unwrap_or_default();
    // The pods that were stopped because another one failed say nothing of the cause.
    let was_stopped = |pod: &Pod| match &pod.status.trouble {
        Some(Trouble { state: ContainerTrouble::Exited(exit), .. }) => exit.was_stopped(),
        _ => false,
    };
    // Where pods need each other, the others exit after the first. A Job's later pods are further tries.
    let of_peers = parts.owners(world).any(|owner| Cohesion::of(owner) != Cohesion::None);
    let rank = |pod: &&&Pod| {
        let (is_oom, time) = (pod.status.reason.as_deref() == Some("OOMKilled"), pod.last_change().as_second());
        (!was_stopped(pod), of_peers && is_oom, if of_peers { -time } else { time })
    };
    let Some(last) = failed.iter().max_by_key(rank) else {
        return (verdict == Verdict::Failed)
            .then(|| Cause::new(verdict, code::Ended, [&parts.meta.id], format!("It has failed.{says}")));
    };
    let alike: Vec<_> = [*last]
        .into_iter()
        .chain(failed.iter().copied().filter(|it| it.meta.id != last.meta.id && it.status == last.status))
        .collect();
    let lead =
        if verdict == Verdict::Failed { "It has failed." } else { "It has had a pod fail, and may make another." };
    let (node, reason) = (last.node.as_deref().unwrap_or_default(), last.status.reason.as_deref().unwrap_or("Failed"));
    let (message, next) = match container::fault(&alike, world) {
        // The kubelet writes a message only where it ended or refused the pod itself.
        _ if !last.status.message.is_empty() && last.node.is_some() => {
            let is_of_the_node = reason != "DeadlineExceeded" && !last.status.message.contains("exceed");
            let message = format!(
                "The node {node} ended {} ({reason}).{}",
                label_of_pods(&alike),
                reason_given(&last.status.message)
            );
            (
                message,
                if last.status.message.contains("was using") {
                    "Request as much as it uses. A node that runs short evicts those who use more first.".into()
                } else if is_of_the_node {
                    format!("Have the node {node} checked, and run it again. The fault is likely the node's.")
                } else {
                    "Raise the limit that it names.".into()
                }
                .into(),
            )
        }
        Some(fault) => (fault.message, fault.next),
        None => (
            format!("{} has failed ({reason}).", label_of_pods(&alike)),
            Command::kubectl("describe", &last.meta.id)
                .needing("get", &POD, &last.meta.id.namespace)
                .at_risk("It only reads."),
        ),
    };
    Some(
        cause(
            verdict,
            code::PodFailed,
            &alike,
            format!("{lead} {message}{}", says.replace(" The reason given is", " Its controller says")),
        )
        .advice(next),
    )
}

/// Why an owner lacks pods, where something refuses them.
pub fn not_made(parts: &Parts<'_>, world: &World) -> Option<Cause> {
    let Finding { object, message, next, .. } = refused::report(parts, world)?;
    Some(Cause { advice: next, ..Cause::new(Verdict::Blocked, reason::PodsRefused, [&object], message) })
}

/// Why pods that have a node are not ready. Those whose containers fail have a finding.
pub fn placed(parts: &Parts<'_>, stall: Stall, world: &World) -> Vec<Cause> {
    let node_of = |pod: &Pod| Node::named(pod.node.as_ref()?, world).filter(|node| node.state.ready == Some(false));
    let (stranded, others): (Vec<_>, Vec<_>) =
        parts.placed().filter(|pod| pod.is_active()).partition(|pod| node_of(pod).is_some());
    let down = stranded.first().and_then(|pod| node_of(pod)).map(|Node { meta, state }| {
        let message = format!(
            "It has {} on the node {}, which has not been Ready since {}.",
            label_of_pods(&stranded),
            meta.id.name,
            state.ready_changed
        );
        cause(Verdict::Blocked, code::NodeDown, &stranded, message)
            .advice("Have that machine and its kubelet checked. The fault is not the job's.")
    });
    // An old crash says nothing of how it does now.
    let has_restarted = |pod: &&Pod| match pod.status.trouble {
        Some(Trouble { state: ContainerTrouble::Restarted { since, .. }, .. }) => {
            pod.ready && between(since, stall.now()).as_secs() < 3600
        }
        _ => false,
    };
    let restarted: Vec<_> = others.iter().copied().filter(has_restarted).collect();
    let crashes = container::fault(&restarted, world).map(|fault| {
        let message = format!("{} It runs again.", fault.message);
        cause(Verdict::Running, code::PodsRestarted, &restarted, message).advice(fault.next)
    });
    let is_unready = |pod: &&Pod| {
        pod.phase == Phase::Pending || (!pod.ready && pod.status.conditions.iter().any(|name| name == "Ready"))
    };
    let mut unready: Vec<_> = others.into_iter().filter(is_unready).collect();
    unready.sort_by_key(|pod| (pod.phase != Phase::Pending, pod.last_change()));
    down.into_iter().chain(not_ready(&unready, stall, world)).chain(crashes).collect()
}

fn not_ready(pods: &[&Pod], stall: Stall, world: &World) -> Option<Cause> {
    let (pod, place) = (pods.first()?, label_of_pods(pods));
    let (node, waited) = (pod.node.as_deref()?, age(pod.last_change(), stall.now()));
    if let Some(Trouble { state: ContainerTrouble::StillRuns(since), .. }) = pod.status.trouble {
        let fault = container::fault(pods, world)?;
        let message = format!("{} That is {} so far.", fault.message, age(since, stall.now()));
        return Some(cause(Verdict::Starting, code::PodsStarting, pods, message).advice(fault.next));
    }

    match &pod.status.trouble {
        Some(_) if works_without_its_sidecar(pod, world) => {
            let fault = container::fault(pods, world)?;
            let message = format!("{} Its own container runs meanwhile.", fault.message);
            return Some(cause(Verdict::Running, code::SidecarFails, pods, message).advice(fault.next));
        }
        Some(Trouble { container, beside, state: ContainerTrouble::Outlived(_), .. }) => {
            let message =
                format!("In {place}, the container {container} has completed, and {} still runs.", some_of(beside));
            return Some(cause(Verdict::Running, code::PartlyCompleted, pods, message));
        }
        _ => {}
    }
    let is_late = stall.has_passed(pod.last_change());
    Some(match pod.phase {
        Phase::Pending => match container::last_step(pod, world) {
            Some(pull) if pull.reason == "Pulling" => cause(
                Verdict::Starting,
                code::PodsStarting,
                pods,
                format!("It has had {place} on {node} for {waited}, which pulls its image."),
            ),
            // Once this has lasted, it is a finding.
            Some(_) => {
                let fault = container::fault(pods, world)?;
                cause(Verdict::Starting, code::PodsNotStarting, pods, fault.message).advice(fault.next)
            }
            None if is_late => cause(
                Verdict::Unknown,
                code::PodsStarting,
                pods,
                format!("It has had {place} on {node} for {waited} with no container started, and no Event says why."),
            ),
            None => cause(
                Verdict::Starting,
                code::PodsStarting,
                pods,
                format!("It has {place} on {node}, whose containers are being started."),
            ),
        },
        _ => {
            let probe = Event::of(&pod.meta.id, world)
                .find(|it| it.reason == "Unhealthy")
                .map(|event| reason_given(&event.message));
            // A startup probe is meant to fail for a while, and the kubelet ends a container that takes too long.
            let verdict = if !is_late || probe.as_ref().is_some_and(|says| says.contains("Startup probe")) {
                Verdict::Starting
            } else if probe.is_some() {
                Verdict::Blocked
            } else {
                Verdict::Unknown
            };
            cause(
                verdict,
                code::PodsStarting,
                pods,
                format!("It runs {place}, which has not been ready for {waited}.{}", probe.unwrap_or_default()),
            )
        }
    })
}
