//! The causes that a job's pods show, or the lack of them.

use batchguard_cluster::{
    ContainerTrouble, Event, Node, Owner, Phase, Pod, Trouble, Verdict, WorkState, World, catalog, reason_given,
};
use batchguard_core::{CRON_JOB, Command, ObjectRef, POD, Reason, Stall, age};

use super::{cause::Cause, code};
use crate::{
    parts::{Parts, label_of_pods},
    problem::{container, unattended},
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

fn cause(verdict: Verdict, reason: Reason, pods: &[&Pod], message: String) -> Cause {
    Cause::new(verdict, reason, pods.iter().map(|pod| &pod.meta.id), message)
}

/// Why its last pod failed, or else its controller's words.
pub fn failure(parts: &Parts<'_>, verdict: Verdict, world: &World) -> Option<Cause> {
    let has_failed = |pod: &&Pod| {
        pod.phase == Phase::Failed
            || matches!(pod.status.trouble, Some(Trouble { state: ContainerTrouble::Exited { .. }, .. }))
    };
    let failed: Vec<_> = parts.pods.iter().copied().filter(has_failed).collect();
    let mut troubles = parts
        .objects
        .iter()
        .filter_map(|it| catalog::work(it, world).filter(|it| it.state == WorkState::Failed)?.trouble);
    let says = troubles.next().map(|says| reason_given(&says)).unwrap_or_default();
    // The pods that were stopped because another one failed say nothing of the cause.
    let was_stopped = |pod: &Pod| matches!(&pod.status.trouble, Some(Trouble { state: ContainerTrouble::Exited { code: 137 | 143, reason, .. }, .. }) if reason != "OOMKilled");
    let Some(last) = failed.iter().max_by_key(|pod| (!was_stopped(pod), pod.last_change)) else {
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
                if is_of_the_node {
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

/// Why an owner lacks pods, where something refuses them. A ResourceQuota that is merely full is computed instead.
pub fn not_made(parts: &Parts<'_>, world: &World) -> Option<Cause> {
    let (object, says) = refusal(parts, world)?;
    (!says.contains("exceeded quota")).then(|| {
        let cause =
            Cause::new(Verdict::Blocked, code::PodsNotMade, [object], format!("It cannot make its pods.{says}"));
        cause.advice("Correct what that names. Its controller keeps trying.")
    })
}

/// The owner that lacks pods, with a sentence on what refuses them.
pub fn refusal<'a>(parts: &'a Parts<'_>, world: &World) -> Option<(&'a ObjectRef, String)> {
    let of = |object: &ObjectRef| {
        let (work, owner) =
            (catalog::work(object, world).filter(|it| it.state == WorkState::Active)?, world.get::<Owner>(&object.uid));
        let live = || Pod::of(object, world).filter(|pod| !pod.is_terminal()).count();
        let written = owner.map(|it| it.replicas.iter().fold(0, |all: u32, it| all.saturating_add(it.count)));
        let is_short = match owner {
            Some(owner) if owner.controls_pods() => owner.missing_pods(world) > 0,
            _ => {
                Owner::below(object, world).next().is_none()
                    && work.wanted_pods.or(written).is_some_and(|wanted| live() < wanted as usize)
            }
        };
        let event = || {
            Event::of(object, world)
                .find(|it| it.reason.contains("Create"))
                .filter(|it| it.r#type == "Warning")
                .map(|it| it.message.clone())
        };
        let class = || Some(format!(" {}", unattended::missing_priority_class(&owner?.meta, owner?.shapes(), world)?));
        is_short.then(|| work.trouble.or_else(event).map(|says| reason_given(&says)).or_else(class))?
    };
    parts.objects.iter().filter(|it| *it.kind != CRON_JOB).find_map(|object| Some((object, of(object)?)))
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
    let is_unready = |pod: &&Pod| {
        pod.phase == Phase::Pending || (!pod.ready && pod.status.conditions.iter().any(|name| name == "Ready"))
    };
    let mut unready: Vec<_> = others.into_iter().filter(is_unready).collect();
    unready.sort_by_key(|pod| (pod.phase != Phase::Pending, pod.last_change));
    down.into_iter().chain(not_ready(&unready, stall, world)).collect()
}

fn not_ready(pods: &[&Pod], stall: Stall, world: &World) -> Option<Cause> {
    let (pod, place) = (pods.first()?, label_of_pods(pods));
    let (node, waited) = (pod.node.as_deref()?, age(pod.last_change, stall.now()));
    if let Some(Trouble { state: ContainerTrouble::StillRuns(since), .. }) = pod.status.trouble {
        let fault = container::fault(pods, world)?;
        let message = format!("{} That is {} so far.", fault.message, age(since, stall.now()));
        return Some(cause(Verdict::Starting, code::PodsStarting, pods, message).advice(fault.next));
    }
    let mut events = Event::of(&pod.meta.id, world);
    let is_late = stall.has_passed(pod.last_change);
    Some(match pod.phase {
        Phase::Pending => match events.find(|it| SETUP_FAILURES.contains(&&*it.reason) || it.reason == "Pulling") {
            Some(pull) if pull.reason == "Pulling" => cause(
                Verdict::Starting,
                code::PodsStarting,
                pods,
                format!("It has had {place} on {node} for {waited}, which pulls its image."),
            ),
            Some(event) => {
                let verdict =
                    if stall.short().has_passed(pod.last_change) { Verdict::Blocked } else { Verdict::Starting };
                let next = match &*event.reason {
                    "FailedMount" if event.message.contains("not found") => "Create what it names, or correct the pod template.".into(),
                    _ if event.message.contains("Multi-Attach") => "Its volume's access mode allows one node. End the pod that has it, or use a ReadWriteMany claim.".into(),
                    _ => format!("Have the node {node} checked, with its network and its storage drivers."),
                };
                cause(
                    verdict,
                    code::PodsNotStarting,
                    pods,
                    format!("It cannot start {place} on {node} ({}).{}", event.reason, reason_given(&event.message)),
                )
                .advice(next)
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
            let probe = events.find(|it| it.reason == "Unhealthy").map(|event| reason_given(&event.message));
            let verdict = if !is_late {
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
