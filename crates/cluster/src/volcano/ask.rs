//! What Volcano's groups and jobs ask for.

use batchguard_core::{Meta, counted};

use super::{
    group::{DEFAULT_QUEUE, Group, GroupPhase, NetworkTopology},
    job::{Task, VolcanoJob},
    pod::{GROUP_NAME, MIN_MEMBER, queue_named_in},
    queue::QUEUE,
};
use crate::{
    kubernetes::{LimitRange, Owner, Phase, Pod, PriorityClass},
    store::World,
    view::{Ask, PodSet, Pods, Request},
};

const TASK: &str = "volcano.sh/task-spec";

/// `None` once enough of its pods have a node. Each further pod then asks for itself.
pub(super) fn of_group(group: &Group, world: &World) -> Option<Ask> {
    let (mut live, mut succeeded) = (Vec::new(), 0);
    for pod in group.pods(world) {
        succeeded += u32::from(pod.phase == Phase::Succeeded);
        live.extend(pod.is_active().then_some(pod));
    }
    let due = group.spec.min_member.saturating_sub(succeeded);
    let placed = live.iter().filter(|pod| pod.is_placed()).count();
    let has_started = placed >= due as usize && (placed > 0 || group.phase != GroupPhase::Pending);
    if has_started || group.phase == GroupPhase::Other || group.meta.is_terminating() {
        return None;
    }
    let owner = group.meta.controller().map(|owner| &owner.uid);
    let operator = owner.and_then(|uid| world.get::<Owner>(uid));
    let from_pods =
        Pod::as_sets(live.iter().copied(), |pod| pod.meta.labels.get(TASK).or(pod.meta.annotations.get(TASK)));
    let of_job = || owner.and_then(|uid| world.get(uid)).map(|job| sets_of(job, world));
    let written = || of_job().or_else(|| Some(operator?.pod_sets(world))).filter(|sets| !sets.is_empty());
    let mut sets =
        if live.len() >= due as usize && !live.is_empty() { from_pods } else { written().unwrap_or(from_pods) };
    // Volcano holds each task to its own minimum only if the group's covers them all.
    if succeeded == 0 && group.task_minimums.iter().map(|(_, min)| u64::from(*min)).sum::<u64>() <= due.into() {
        for (task, min) in &group.task_minimums {
            let mut of_task = sets.iter_mut().filter(|set| set.name == *task);
            if let (Some(set), None) = (of_task.next(), of_task.next()) {
                set.min = *min;
            }
        }
    }
    let total: u64 = sets.iter().map(|set| u64::from(set.count)).sum();
    let mut ask = Ask::new(&group.meta, Pods::gang(sets, due.max(1))).in_queue(&QUEUE, &group.queue());
    ask.own.extend(live.iter().map(|pod| pod.meta.id.uid.clone()));
    ask.priority = group.priority(world);
    ask.says = group
        .waiting
        .as_ref()
        .map(|it| it.scheduler_says.as_str().into())
        .or(group.pending_because.clone())
        .unwrap_or_default();
    ask.request.declared = Some(group.needs());
    ask.request.is_admitted = group.phase != GroupPhase::Pending;
    ask.request.left_out = group.spec.network_topology.as_ref().and_then(NetworkTopology::constraint);
    ask.request.is_partial = total < due.into();
    ask.request.flaw = operator.and_then(|owner| owner.waits_for_itself(due));
    Some(ask)
}

pub(super) fn of_pod(pod: &Pod, world: &World) -> Option<Vec<Ask>> {
    let group = world.named::<Group>(&pod.meta.id.namespace, pod.group_name().filter(|_| pod.is_unscheduled())?)?;
    let has_started = || {
        group
            .pods(world)
            .filter(|it| it.is_placed() || it.phase == Phase::Succeeded)
            .take(group.spec.min_member as usize)
            .count()
            == group.spec.min_member as usize
    };
    let mut ask = pod.ask().in_queue(&QUEUE, &group.queue());
    ask.request.is_admitted = true;
    Some(Vec::from_iter((group.phase != GroupPhase::Pending && has_started()).then_some(ask)))
}

fn sets_of(job: &VolcanoJob, world: &World) -> Vec<PodSet> {
    let defaults = LimitRange::defaults(&job.meta.id.namespace, world);
    job.spec
        .tasks
        .iter()
        .filter(|task| task.replicas > 0)
        .map(|task| PodSet::new(&task.name, task.replicas, &task.template, &defaults))
        .collect()
}

/// With the defaults that Volcano's webhook gives it.
pub(super) fn of_job(job: &VolcanoJob, world: &World) -> Ask {
    let tasks = job.spec.tasks.iter().filter(|task| task.replicas > 0);
    let minimums = tasks.clone().fold(0, |all: u32, task| all.saturating_add(task.min_member()));
    let size = if job.spec.min_available == 0 { minimums } else { job.spec.min_available };
    let with_minimum =
        |(set, task): (PodSet, &Task)| PodSet { min: if size >= minimums { task.min_member() } else { 0 }, ..set };
    let pods = Pods::gang(sets_of(job, world).into_iter().zip(tasks).map(with_minimum).collect(), size.max(1));
    let flaw = pods.together.filter(|all| *all < size).map(|all| {
        (
            format!("Its minAvailable is {size}, but its tasks have only {}.", counted(all as usize, "pod")),
            "Lower minAvailable.".into(),
        )
    });
    let mut ask = Ask::new(&job.meta, pods).in_queue(&QUEUE, &job.queue());
    ask.priority = PriorityClass::value_of(job.spec.priority_class_name.as_ref(), world).unwrap_or(0);
    ask.request.flaw = flaw;
    ask.request.left_out = job.spec.network_topology.as_ref().and_then(NetworkTopology::constraint);
    ask
}

/// Makes a gang of a job whose pods name Volcano as their scheduler.
pub(super) fn claim(ask: &mut Ask, job: &Meta, world: &World) {
    let (Request { pods, queue, flaw, declared, .. }, owner) = (&mut ask.request, world.get::<Owner>(&job.id.uid));
    let mut schedulers =
        pods.sets.iter().map(|set| &set.shape.scheduler).chain(owner.and_then(|it| it.detail().scheduler.as_ref()));
    if queue.is_some() || !schedulers.any(|name| name == "volcano") {
        return;
    }
    if owner.is_some_and(|it| it.detail().declares_all_pods) {
        *declared = Some(Pods::gang(pods.sets.clone(), u32::MAX).least(|set| set.demand.requests.clone()));
    }
    let annotations = owner.and_then(Owner::template).map_or(&job.annotations, |template| &template.annotations);
    let named = annotations.get(GROUP_NAME).and_then(|name| world.named::<Group>(&job.id.namespace, name));
    let of_operator = owner.filter(|_| job.id.kind.group.contains('.'));
    let size = named
        .map(|group| group.spec.min_member)
        .or(of_operator.map(|it| it.detail().min_available.unwrap_or(u32::MAX)));
    let size = size.or_else(|| job.annotations.get(MIN_MEMBER)?.parse().ok()).unwrap_or(1);
    *pods = Pods::gang(std::mem::take(&mut pods.sets), size.max(1));
    *flaw = of_operator.and_then(|owner| owner.waits_for_itself(pods.together?));
    let written = of_operator
        .and_then(|it| it.detail().queue.as_ref())
        .or(job.labels.get("volcano.sh/queue-name"))
        .or(queue_named_in(annotations));
    *queue = Some((&QUEUE, named.map(Group::queue).or(written.cloned()).unwrap_or_else(|| DEFAULT_QUEUE.into())));
}
