//! Reports a group, of any owner, that holds its queue's capacity and does no work, or that can never get any.

use batchguard_cluster::{
    Ask, Bound, Event, POD_OWNERS, Phase, Pod, Verdict, World, catalog, namespace_bounds, next_retry,
    volcano::{
        BY_TEMPLATE_GROUP, DEFAULT_QUEUE, Gang, Group, GroupPhase, POD_GROUP, VOLCANO_JOB, VolcanoJob, VolcanoSummary,
        Waiting,
    },
};
use batchguard_core::{CRON_JOB, Command, Finding, Holding, POD, Plan, Related, Stall, Timestamp, counted};

use super::{
    queue::{closed_queue, missing_queue},
    reason,
};
use crate::verdict::{Judge, Proofs};

/// `is_unused` says that the group is already reported, as a generated one that is due to be deleted.
/// `remedy` is a sentence on the gate that would mend it if it is idle.
pub fn stalled_group(group: &Group, stall: Stall, world: &World, is_unused: impl Fn() -> bool, remedy: &str) -> Plan {
    let Some(waiting) = &group.waiting else {
        return (group.phase == GroupPhase::Pending).then(|| in_unusable_queue(group, world)).into();
    };
    let (mut placed, mut unplaced, mut succeeded) = (Vec::new(), Vec::new(), 0);
    for pod in group.pods(world) {
        let since = if pod.node.is_some() && !pod.is_terminal() { pod.meta.created() } else { pod.last_change() };
        match pod {
            // One that drains is healthy, and the reaper reports one that is stuck. A gate is someone else's to lift.
            _ if !pod.is_terminal() && (pod.meta.is_terminating() || pod.is_gated()) => return Plan::default(),
            _ if !stall.has_passed(since) => return stall.wait_for(since),
            _ if pod.is_terminal() => succeeded += usize::from(pod.phase == Phase::Succeeded),
            _ if pod.node.is_some() => placed.push(pod),
            _ => unplaced.push(pod),
        }
    }
    // A Job makes no pod while it backs off after failures.
    if let Some(retry) = next_retry(group.pods(world)).filter(|retry| !stall.has_passed(*retry)) {
        return stall.wait_for(retry);
    }
    let is_complete = placed.len() + unplaced.len() + succeeded >= group.spec.min_member as usize;
    let only_waits = || is_complete && waits_for_its_turn(group, waiting, world);
    let is_inqueue = group.phase == GroupPhase::Inqueue;
    match (&placed[..], &unplaced[..]) {
        ([], []) if is_inqueue && !is_of_active_job(group, world) && !is_unused() => idle(group, remedy, stall, world),
        ([], [_, ..]) if is_inqueue && (only_waits() || is_accounted_for(group, world)) => stall.look_again(),
        ([], [_, ..]) if is_inqueue => while_inqueue(group, stall, world, unschedulable(group, waiting, &unplaced)),
        ([_, ..], [_, ..]) if works_meanwhile(group, &placed) && only_waits() => stall.look_again(),
        ([_, ..], [_, ..]) if placed.len() + succeeded < group.spec.min_member as usize => {
            let since = unplaced.iter().map(|pod| pod.last_change()).max().unwrap_or_default();
            stall.once_passed(since, || broken_gang(group, waiting, &placed, &unplaced))
        }
        _ => Plan::default(),
    }
}

/// Reports a state that needs the group to have been `Inqueue` for the stall time.
pub(super) fn while_inqueue(group: &Group, stall: Stall, world: &World, report: Finding) -> Plan {
    let report = report.then(group.still_inqueue()).holds(group.holding()).rests_on(&POD);
    let Some(waiting) = &group.waiting else { return Plan::default() };
    match waiting.phase_written.filter(|time| !waiting.may_be_older || stall.has_passed(*time)) {
        Some(began) => stall.once_passed(began, || report),
        None => {
            // The scheduler raises a Normal Event each time that it leaves a group Pending.
            let refusals = Event::troubles_of(&group.meta.id, world).into_iter().filter(|it| it.r#type == "Normal");
            let earliest = refusals.filter_map(|event| event.last_timestamp).fold(group.meta.created(), Timestamp::max);
            stall.if_it_lasts(earliest, report)
        }
    }
}

/// Whether the controller `diagnose` runs, and has worked out why it is not placed: it never can be, which is a finding
/// of its own, or a ResourceQuota that other work uses keeps its gang incomplete.
fn is_accounted_for(group: &Group, world: &World) -> bool {
    let is_known = |ask @ Ask { request, own, .. }: &Ask| match &Judge::new(world).ever(ask).obstacle {
        Some(obstacle) => obstacle.verdict == Verdict::Never,
        None => {
            let bounds = namespace_bounds(&request.namespace, &request.pods, &own.iter().cloned().collect(), world);
            bounds.is_ok_and(|bounds| bounds.iter().any(Bound::is_short))
        }
    };
    world.summary::<Proofs>().is_some() && catalog::asks(&group.meta.id, world).iter().any(is_known)
}

/// Such a job's own plan reports a group with no pod.
fn is_of_active_job(group: &Group, world: &World) -> bool {
    group.meta.controller().and_then(|owner| world.get(&owner.uid)).is_some_and(VolcanoJob::is_due_a_group)
}

fn with_owner(finding: Finding, group: &Group) -> Finding {
    finding.related(group.meta.controller().map(|owner| Related::owner(owner, &group.meta.id.namespace)))
}

fn pod_names<'a>(pods: &'a [&Pod]) -> impl Iterator<Item = Related> + 'a {
    pods.iter().map(|pod| (&pod.meta.id).into())
}

fn in_unusable_queue(group: &Group, world: &World) -> Option<Finding> {
    let (meta, name) = (&group.meta, group.queue());
    // Volcano makes its default queue by itself.
    let missing = missing_queue(&name, meta, world).filter(|_| name != DEFAULT_QUEUE);
    let report = missing.or_else(|| closed_queue(&name, meta, world))?;
    // An operator makes its pods only after `Inqueue`, but a generated group with no pod is no waiting work.
    let is_generated = Gang::from_group_name(&meta.id.namespace, &meta.id.name).is_some();
    let is_wanted = !meta.is_terminating() && (!is_generated || group.pods(world).any(Pod::is_active));
    is_wanted.then(|| report.related(meta.controller().map(|owner| Related::owner(owner, &meta.id.namespace))))
}

fn idle(group: &Group, remedy: &str, stall: Stall, world: &World) -> Plan {
    // With nothing to hold, it does no harm.
    let Some(holding) = group.holding() else { return Plan::default() };
    let (meta, owner) = (&group.meta, group.meta.controller());
    let templates = world.lookup(&BY_TEMPLATE_GROUP, &meta.id.namespace, &meta.id.name);
    let user = templates.map(|owner| Related::from(&owner.meta.id)).min();
    let whose = match (&user, owner) {
        (Some(user), _) => format!("The pod template of the {} names it.", describe(user)),
        (None, Some(owner)) => format!("Its owner, the {}, starts none.", describe(&Related::owner(owner, ""))),
        (None, None) => "It has no owner, so nothing will delete it.".into(),
    };
    let message = format!(
        "It is Inqueue with no live pod, and holds {} of the queue {}. {whose}{remedy}",
        holding.amounts(),
        holding.queue
    );
    let delete = Command::kubectl("delete", &meta.id);
    let is_remade = owner.is_some() || Gang::from_group_name(&meta.id.namespace, &meta.id.name).is_some();
    let advice = match user {
        Some(_) => "Keep it, since those pods need it. Without spec.minResources it holds nothing between runs.".into(),
        None if is_remade => {
            delete.at_risk("If its owner still means to start pods, they will wait until it makes the group again.")
        }
        None if POD_OWNERS
            .into_iter()
            .chain([&CRON_JOB])
            .all(|kind| world.has_read_for(kind, &group.meta.id.namespace)) =>
        {
            delete.at_risk("Nothing makes it again. First check that no operator or pipeline names it in its pods.")
        }
        None => "Not all pod templates were seen. If none names it, it can be deleted. Nothing makes it again.".into(),
    };
    let report = with_owner(reason::GroupIdle.warning(meta, message), group).related(user).advice(advice);
    let is_of_job = owner.is_some_and(|owner| owner.is(&VOLCANO_JOB));
    while_inqueue(group, stall, world, if is_of_job { report.rests_on(&VOLCANO_JOB) } else { report })
}

fn describe(object: &Related) -> String {
    format!("{} {}", object.kind, object.name)
}

/// Volcano lets a group become `Inqueue` before there is room for it. If room is all that it lacks, and
/// other work runs that will end, it only waits.
fn waits_for_its_turn(group: &Group, waiting: &Waiting, world: &World) -> bool {
    // For a queue that has its fair share, the scheduler tries no node, and so gives no reason after its counts.
    let says = &waiting.scheduler_says;
    let gives_no_reason = says.contains("Pending:") && !says.contains("Origin reason");
    let sees_all = [&POD_GROUP, &POD].iter().all(|kind| world.has_read(kind) && world.covers(kind, ""));
    let others_run = |all: &VolcanoSummary| all.has_work_that_uses(&group.needs());
    (gives_no_reason || lacks_only_room(says)) && (!sees_all || world.summary().is_none_or(others_run))
}

/// Whether the running pods of a gang serve without the others: it has grown since they started, or is a service.
fn works_meanwhile(group: &Group, placed: &[&Pod]) -> bool {
    let is_service = |pod: &Pod| {
        let kind = pod.meta.controller().map_or("", |owner| &owner.kind);
        matches!(kind, "RayCluster" | "ReplicaSet" | "StatefulSet" | "DaemonSet")
    };
    placed.iter().all(|pod| pod.ready && (is_service(pod) || group.resized > Some(pod.meta.created())))
}

fn scheduler_says(waiting: &Waiting) -> String {
    match waiting.scheduler_says.as_str() {
        "" => String::new(),
        text => format!(" The scheduler says: {text}"),
    }
}

fn unschedulable(group: &Group, waiting: &Waiting, pods: &[&Pod]) -> Finding {
    let held = group.holding().map(|held| format!(", and holds {} of the queue {}", held.amounts(), held.queue));
    let message = format!(
        "It is Inqueue{}, but no pod of it has been scheduled: {} of a minimum of {} Pending.{}",
        held.unwrap_or_default(),
        pods.len(),
        group.spec.min_member,
        scheduler_says(waiting)
    );
    let advice = "Correct what keeps its pods from a node, or add nodes that fit. Deleting its owner frees the queue.";
    with_owner(reason::GroupUnschedulable.warning(&group.meta, message), group).related(pod_names(pods)).advice(advice)
}

fn broken_gang(group: &Group, waiting: &Waiting, placed: &[&Pod], unplaced: &[&Pod]) -> Finding {
    let holding = Holding::new("queue", &group.queue(), placed.iter().flat_map(|pod| pod.requests()));
    let held = holding.as_ref().map(|held| format!(", holding {} of the queue {}", held.amounts(), held.queue));
    let message = format!(
        "Its gang needs {} pods, but runs only {}{}, while {} cannot be scheduled.{}",
        group.spec.min_member,
        placed.len(),
        held.unwrap_or_default(),
        counted(unplaced.len(), "pod"),
        scheduler_says(waiting)
    );
    let report = with_owner(reason::GangBroken.warning(&group.meta, message), group).holds(holding).rests_on(&POD);
    // Nothing shows that the running pods do no work, so no command deletes them.
    let advice = "Make room for its pending pods. If it cannot work without them, restarting the job frees the rest.";
    report.related(pod_names(placed).chain(pod_names(unplaced))).advice(advice)
}

/// Whether the scheduler says that the work fits somewhere, once there is room.
fn lacks_only_room(says: &str) -> bool {
    let says = says.to_lowercase();
    let shortages = ["insufficient", "overused", "pod number exceeded", "too many pods", "free ports", "anti-affinity"];
    shortages.iter().any(|words| says.contains(words))
}
