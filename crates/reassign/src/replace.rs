//! What to do about a Workload's failed nodes: replace them, mark them and wait, or evict.

use std::{
    collections::{BTreeSet, HashSet},
    time::Duration,
};

use batchguard_cluster::{Context, Node, Phase, World, kueue::Workload};
use batchguard_core::{Plan, Reason, Severity, Str, Timing, after, some_of, span};

use crate::{
    capacity::{self, Users},
    failure::{self, NodeAssessment},
    outage::Outage,
    place::{self, NoPlace},
    reason,
    settings::{Policy, Settings},
    stranded,
    write::Edit,
};

/// How often a Workload looks whether an outage has ended: the settle time, within these bounds.
const OUTAGE_POLL: (Duration, Duration) = (Duration::from_secs(2), Duration::from_secs(10));

const NO_ROOM: &str = "NoRoom";

/// A second after a node is marked, Kueue replaces it from its copy of that moment. Had we acted in
/// between, it would overwrite us, or find the only spare taken and evict.
const WAIT_FOR_KUEUE: Duration = Duration::from_secs(3);

pub fn plan(policy: &Policy, workload: &Workload, cx: Context<'_>) -> Plan {
    let settings = &policy.settings;
    let nodes = failure::assess(settings, workload, cx);
    let plan = if policy.pins(workload) {
        stay(workload, &nodes)
    } else if nodes.failed.is_empty() {
        healthy(workload, &nodes, cx).and_all(stranded::find(workload, cx))
    } else if Outage::find(&policy.brakes, cx).is_some() {
        // The nodes are not marked either, because by default Kueue evicts a second after a mark.
        Plan::idle("TooManyUnhealthyNodes", "so many nodes are not Ready that its own are not taken to have failed")
            .until(after(cx.now, cx.settle.clamp(OUTAGE_POLL.0, OUTAGE_POLL.1)))
    } else {
        failed(settings, workload, &nodes, cx).and_all(stranded::find(workload, cx))
    };
    nodes.next_failure.into_iter().fold(plan, Plan::until)
}

/// Whether a plan found no node with room.
pub fn waits_for_capacity(plan: &Plan) -> bool {
    plan.note.as_ref().is_some_and(|note| note.reason == NO_ROOM)
        || plan.findings.iter().any(|finding| finding.reason == reason::NoReplacement)
}

fn describe(nodes: &NodeAssessment) -> String {
    some_of(nodes.failed.iter().map(|(host, failure)| format!("{host} {}", failure.why)))
}

/// A Workload that dies with its only pod is never moved, and never marked: an older Kueue would move it.
fn stay(workload: &Workload, nodes: &NodeAssessment) -> Plan {
    let meta = &workload.meta;
    let unmark = Edit::of(workload).marks([]).into_action().map(|unmark| {
        reason::PodOwnedMarked.due(meta, "It dies with its only pod, so no node of it is to be replaced.").then(unmark)
    });
    let checks = nodes.failed.values().flat_map(|failure| failure.checks.clone());
    let message = || format!("Its node {}. It is not moved, because it dies with its only pod.", describe(nodes));
    let report =
        (!nodes.failed.is_empty()).then(|| reason::PodOwnedNodeFailed.warning(meta, message()).then_all(checks));
    Plan::idle("PodOwned", "it dies with its only pod, so it is never moved").and(unmark).and(report)
}

fn healthy(workload: &Workload, nodes: &NodeAssessment, cx: Context<'_>) -> Plan {
    let meta = &workload.meta;
    if let Some(unmark) = Edit::of(workload).marks([]).into_action() {
        let message =
            format!("{} is marked unhealthy, but has recovered or is no longer assigned.", some_of(&workload.marks));
        return reason::NodeRecovered
            .due(meta, message)
            .event(Severity::Normal)
            .then_all(nodes.recovered.clone())
            .then(unmark)
            .into();
    }
    let over_admitted = over_admitted(workload, cx.world);
    if over_admitted.is_empty() {
        return Plan::idle("Healthy", "none of its nodes has failed");
    }
    let hosts = over_admitted.iter().map(|(host, _)| (*host).clone()).collect();
    match reassign(workload, &hosts, cx.world) {
        Ok((edit, targets)) => {
            let message = format!(
                "{} is promised more than it has, and no pod of it has started there. That share goes to {targets}.",
                some_of(&hosts)
            );
            // Where assignments alone do not exceed the node, the cause may be a pod that is about to go.
            let certain = over_admitted
                .iter()
                .all(|(_, node)| !capacity::over_committed(node, cx.world, Users::StayingAssignments).is_empty());
            reason::OverAdmitted.warning(meta, message).settled_if(!certain).then_all(edit.into_action()).into()
        }
        Err(_) => Plan::idle(NO_ROOM, "it is over-admitted, but there is nowhere to move it"),
    }
}

/// The over-admitted hosts where none of the Workload's pods has started.
fn over_admitted<'a>(workload: &'a Workload, world: &'a World) -> Vec<(&'a Str, &'a Node)> {
    let pods = workload.pods(world);
    let started: HashSet<_> =
        pods.iter().filter(|pod| pod.phase != Phase::Failed).filter_map(|pod| pod.node.as_ref()).collect();
    let asks_for = |resource: &&Str| {
        workload
            .placements
            .iter()
            .flat_map(|placement| &placement.per_pod)
            .any(|per_pod| per_pod.get(resource).is_some())
    };
    let nodes = workload.hosts().filter_map(|host| Some((host, Node::at(host, world)?)));
    nodes
        .filter(|(_, node)| {
            !started.contains(&node.meta.id.name)
                && capacity::over_committed(node, world, Users::Staying).iter().any(asks_for)
        })
        .collect()
}

fn failed(settings: &Settings, workload: &Workload, nodes: &NodeAssessment, cx: Context<'_>) -> Plan {
    let (meta, what) = (&workload.meta, describe(nodes));
    let checks = || nodes.failed.values().flat_map(|failure| failure.checks.clone());
    let hosts: BTreeSet<_> = nodes.failed.keys().cloned().collect();
    let placed = if hosts.len() > settings.max_failed_nodes {
        Err(NoPlace::TooMany(settings.max_failed_nodes))
    } else {
        reassign(workload, &hosts, cx.world)
    };
    let why_not = match placed {
        Ok((edit, targets)) => {
            let timing = if nodes.failed.values().any(|failure| failure.mark.is_some() || failure.gone) {
                Timing::After(WAIT_FOR_KUEUE)
            } else {
                Timing::Now
            };
            let finding = reason::NodeFailed.warning(meta, format!("Its node {what}. That share goes to {targets}."));
            return finding.timing(timing).then_all(checks()).then_all(edit.marks([]).into_action()).into();
        }
        Err(why_not) => why_not,
    };
    let mark = Edit::of(workload)
        .marks(nodes.failed.iter().map(|(host, failure)| failure.mark.clone().unwrap_or_else(|| host.clone())))
        .into_action();
    let report =
        |reason: Reason, message: String| reason.warning(meta, message).then_all(checks()).then_all(mark.clone());
    if let NoPlace::NotUnderstood(_) = why_not {
        return report(
            reason::ReplacementLeftToKueue,
            format!("Its node {what}. It is marked and left to Kueue, because {why_not}."),
        )
        .into();
    }
    let timeout = settings.replacement_timeout;
    let waiting = report(
        reason::NoReplacement,
        format!("Its node {what}, and {why_not}. It is marked, and is evicted if that lasts {}.", span(timeout)),
    );
    let message = format!("Its node {what}, and no replacement was found within {}.", span(timeout));
    let evict = Edit::of(workload).evict(&message, cx.now).into_action();
    let eviction = reason::ReplacementTimedOut
        .warning(meta, message)
        .timing(Timing::After(timeout))
        .then_all(checks())
        .then_all(evict);
    Plan::default().and_all([eviction, waiting])
}

/// The edit that moves the Workload off `hosts`, and the names of the hosts that take their pods.
fn reassign<'a>(
    workload: &'a Workload,
    hosts: &BTreeSet<Str>,
    world: &'a World,
) -> Result<(Edit<'a>, String), NoPlace> {
    let solution = place::solve(workload, hosts, world)?;
    let changed = workload
        .placements
        .iter()
        .zip(&solution.host_counts)
        .filter(|(placement, host_counts)| placement.host_counts != **host_counts);
    Ok((
        changed.fold(Edit::of(workload), |edit, (placement, host_counts)| edit.assign(placement, host_counts)),
        some_of(&solution.targets),
    ))
}
