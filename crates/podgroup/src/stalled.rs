//! Reports a group, of any owner, that holds its queue's capacity and does no work, or that can never get any.

use batchguard_core::{
    Check, Finding, Plan, World,
    advice::Command,
    model::Pod,
    plan::{Holding, Related, Stall, Wait},
    text::{counted, span},
};

use crate::{
    gang::Gang,
    gates::ORPHAN_RELEASE,
    group::{DEFAULT_QUEUE, Group, POD_GROUP, Phase, Waiting},
    orphan::{self, Orphan},
    queue, reason,
    summary::VolcanoSummary,
    vcjob::VolcanoJob,
};

/// `is_unused` says that the group is already reported, as a generated one that is due to be deleted.
pub fn assess(group: &Group, stall: Stall, world: &World, is_unused: impl Fn() -> bool) -> Plan {
    let Some(waiting) = &group.waiting else {
        return (group.phase == Phase::Pending).then(|| in_unusable_queue(group, world)).into();
    };
    let (mut placed, mut unplaced, mut succeeded) = (Vec::new(), Vec::new(), 0);
    for pod in group.pods(world) {
        let since = if pod.node.is_some() && !pod.is_terminal() { pod.meta.created() } else { pod.last_change };
        match pod {
            // One that drains is healthy, and the reaper reports one that is stuck. A gate is someone else's to lift.
            _ if !pod.is_terminal() && (pod.meta.is_terminating() || pod.gated) => return Plan::default(),
            _ if !stall.has_passed(since) => return stall.wait_for(since),
            _ if pod.is_terminal() => {
                succeeded += usize::from(pod.phase == batchguard_core::model::pod::Phase::Succeeded)
            }
            _ if pod.node.is_some() => placed.push(pod),
            _ => unplaced.push(pod),
        }
    }
    let is_inqueue = group.phase == Phase::Inqueue;
    match (&placed[..], &unplaced[..]) {
        ([], []) if is_inqueue && !is_of_active_job(group, world) && !is_unused() => idle(group, stall, world),
        ([], [_, ..]) if is_inqueue && waits_for_its_turn(waiting, world) => stall.look_again(),
        ([], [_, ..]) if is_inqueue => while_inqueue(group, stall, unschedulable(group, waiting, &unplaced)),
        ([_, ..], [_, ..]) if placed.len() + succeeded < group.spec.min_member as usize => {
            let since = unplaced.iter().map(|pod| pod.last_change).max().unwrap_or_default();
            stall.once_passed(since, || broken_gang(group, waiting, &placed, &unplaced))
        }
        _ => Plan::default(),
    }
}

/// Reports a state that needs the group to have been `Inqueue` for the stall time.
pub fn while_inqueue(group: &Group, stall: Stall, mut report: Finding) -> Plan {
    report = report.then(Check::present(&group.meta.id).with(&["status", "phase"], Phase::Inqueue));
    let report = report.holds(group.holding());
    match group.waiting.as_ref().map(|waiting| waiting.phase_written).filter(|time| stall.has_passed(*time)) {
        Some(at_the_latest) => stall.once_passed(at_the_latest, || report),
        None => stall.if_it_lasts(group.meta.created(), report),
    }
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
    let missing = queue::missing(&name, meta, world).filter(|_| name != DEFAULT_QUEUE);
    let report = missing.or_else(|| queue::closed(&name, meta, world))?;
    // An operator makes its pods only after `Inqueue`, but a generated group with no pod is no waiting work.
    let is_generated = Gang::from_group_name(&meta.id.namespace, &meta.id.name).is_some();
    let is_wanted = !meta.is_terminating() && (!is_generated || group.pods(world).any(Pod::is_active));
    is_wanted.then(|| report.related(meta.controller().map(|owner| Related::owner(owner, &meta.id.namespace))))
}

fn idle(group: &Group, stall: Stall, world: &World) -> Plan {
    // With nothing to hold, it does no harm.
    let Some(holding) = group.holding() else { return Plan::default() };
    let whose = match group.meta.controller() {
        Some(owner) => format!("Its owner, the {}, starts none.", describe(&Related::owner(owner, ""))),
        None => "It has no owner, so nothing will delete it.".into(),
    };
    let gate =
        if let Orphan::Yes(_) = orphan::judge(group, world) { ORPHAN_RELEASE.would_mend() } else { String::new() };
    let message = format!(
        "It has been Inqueue with no live pod for over {}, and holds {} of the queue {}. {whose}{gate}",
        span(stall.time()),
        holding.amounts(),
        holding.queue
    );
    let risk = "If its owner still means to start pods, they will wait until it makes the group again.";
    let report = with_owner(reason::GroupIdle.warning(&group.meta, message), group);
    while_inqueue(group, stall, report.command(Command::kubectl("delete", &group.meta.id), risk))
}

fn describe(object: &Related) -> String {
    format!("{} {}", object.kind, object.name)
}

/// Volcano lets a group become `Inqueue` before there is room for it. If room is all that it lacks, and
/// other work runs that will end, it only waits.
fn waits_for_its_turn(waiting: &Waiting, world: &World) -> bool {
    let lacks_room = Wait::lacks_only_room(&waiting.scheduler_says);
    let sees_all_groups = world.covers(&POD_GROUP, "");
    lacks_room && (!sees_all_groups || world.summary::<VolcanoSummary>().is_none_or(|all| all.running_groups > 0))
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
    let holding = Holding::new(&group.queue(), placed.iter().flat_map(|pod| pod.requests()));
    let held = holding.as_ref().map(|held| format!(", holding {} of the queue {}", held.amounts(), held.queue));
    let message = format!(
        "Its gang needs {} pods, but runs only {}{}, while {} cannot be scheduled.{}",
        group.spec.min_member,
        placed.len(),
        held.unwrap_or_default(),
        counted(unplaced.len(), "pod"),
        scheduler_says(waiting)
    );
    let report = with_owner(reason::GangBroken.warning(&group.meta, message), group).holds(holding);
    // Nothing shows that the running pods do no work, so no command deletes them.
    let advice = "Make room for its pending pods. If it cannot work without them, restarting the job frees the rest.";
    report.related(pod_names(placed).chain(pod_names(unplaced))).advice(advice)
}
