//! Restores the group of a Volcano Job. Volcano's job controller does not notice when it is lost.

mod record;
mod restored;
mod spec;
mod stalled;

use batchguard_core::{
    Change, Check, Finding, OwnerRef, Plan, Record, Str, StringMap, World,
    advice::{Command, Program},
    cache::State,
    model::Pod,
    plan::Stall,
};
pub use record::{BY_GROUP, BY_QUEUE, BY_VOLUME, PriorityClass, VolcanoJob, VolumeClaim};

use crate::{
    group::{self, Group, NewMeta, POD_GROUP},
    queue::{self, Queue},
    reason,
    usage::overflow,
};

/// The jobs whose plans a change may alter.
pub fn affected<'a>(change: Change<'a>, world: &'a World) -> impl Iterator<Item = &'a VolcanoJob> {
    let groups = Group::changed(change);
    let of_groups = groups.flat_map(|Group { meta, .. }| world.lookup(&BY_GROUP, &meta.id.namespace, &meta.id.name));
    let claims = change.differing(|_: &VolumeClaim| ());
    let of_claims = claims.flat_map(|VolumeClaim(meta)| world.lookup(&BY_VOLUME, &meta.id.namespace, &meta.id.name));
    let pods = change.differing(|pod: &Pod| (pod.is_terminal(), pod.meta.is_terminating(), &pod.meta.owners));
    let of_pods = pods.filter_map(|pod| world.get(&pod.meta.controller()?.uid));
    let queues = change.differing(|queue: &Queue| &queue.state);
    let of_queues = queues.flat_map(|queue| world.lookup(&BY_QUEUE, &Str::new(), &queue.meta.id.name));
    change.records().chain(of_groups).chain(of_claims).chain(of_pods).chain(of_queues)
}

pub fn assess(job: &VolcanoJob, stall: Stall, world: &World) -> Plan {
    let (meta, namespace) = (&job.meta, &job.meta.id.namespace);
    if !job.is_due_a_group() {
        return Plan::idle("NoGroupDue", "Volcano removes the PodGroup of a job that is ending or has ended");
    }
    // Before 1.6, Volcano named the group after the job alone. Only the owner tells whose it is.
    let namesake = world.named::<Group>(namespace, &meta.id.name);
    let own_namesake = namesake.filter(|group| group.meta.is_controlled_by(&meta.id.uid));
    match world.named::<Group>(namespace, &job.group_name()).or(own_namesake) {
        Some(group) if group.written_by_us => restored::assess(job, group, stall, world),
        Some(group) => stalled::assess(job, group, stall, world),
        None => match why_no_pod_would_follow(job, world) {
            // Its queue takes no work, whether or not it has a group.
            Some(report) if report.cause.is_some() && !world.has_read(&POD_GROUP) => report.into(),
            Some(report) => report.then(Check::vacant(&POD_GROUP, namespace, &job.group_name())).into(),
            None => restore(job, namesake, world),
        },
    }
}

/// The report for a job that a group would not help.
fn why_no_pod_would_follow(job: &VolcanoJob, world: &World) -> Option<Finding> {
    let (meta, queue) = (&job.meta, job.queue());
    if let Some(report) = queue::missing(&queue, meta, world) {
        return Some(report);
    }
    // Volcano writes the phase before it makes the group, so this job has not lost one.
    if job.phase.is_empty() {
        let message = "Volcano has not taken it up: it has no phase and no PodGroup. Its controller manager \
            does not run, or has lost the job.";
        return Some(with_restart(reason::JobNotTakenUp.stuck(meta, message).then(Check::unchanged(meta))));
    }
    let withdrawn = restored::was_withdrawn(job).then(|| {
        let message = "It has no PodGroup. One was restored, but no pod followed, so it was taken back.";
        with_restart(reason::JobGroupWithdrawn.fault(meta, message))
    });
    queue::closed(&queue, meta, world).or(withdrawn)
}

/// Restarting is the only known cure for a job that the controller has dropped from its cache.
fn with_restart(report: Finding) -> Finding {
    let risk = "First read the Events of the job for another cause. Running pods are not disturbed. Adjust the name if \
        Volcano is installed elsewhere.";
    let restart = Command::new(Program::Kubectl, "rollout restart deployment volcano-controllers");
    report.command(restart.within("volcano-system"), risk)
}

/// `namesake` is a group that has the job's bare name, but another owner.
fn restore(job: &VolcanoJob, namesake: Option<&Group>, world: &World) -> Plan {
    let (meta, namespace) = (&job.meta, &job.meta.id.namespace);
    if let Some(claim) = job.claims().find(|claim| world.named::<VolumeClaim>(namespace, claim).is_none()) {
        if !world.has_read(VolumeClaim::KIND) {
            return Plan::not_seen(VolumeClaim::KIND);
        }
        return Plan::idle("VolumeMissing", format!("it is due no PodGroup until the volume claim {claim} exists"));
    }
    if job.spec.tasks.iter().any(|task| task.template.spec.priority_class_name.is_some())
        && *world.state(PriorityClass::KIND) != State::Synced
    {
        return Plan::idle("PrioritiesUnknown", "its PodGroup depends on priority classes, which cannot be read");
    }
    let spec = match job.group_spec(world) {
        Ok(spec) => spec,
        Err(error) => return overflow(meta, error).into(),
    };
    let old_style = world.owned_by::<Pod>(&meta.id).any(|pod| pod.group_name() == Some(&meta.id.name));
    let name = if old_style { meta.id.name.clone() } else { job.group_name() };
    let copy = |map: &StringMap| map.iter().map(|(key, value)| (key.clone(), value.clone())).collect();
    let metadata = NewMeta {
        owner_references: vec![OwnerRef::controller(&meta.id)],
        labels: copy(&meta.labels),
        annotations: copy(&meta.annotations),
    };
    let message = format!("It has no PodGroup of its own, so its pods cannot start. It needs {name}.");
    // The cache may lack a group with the old style of name, so that name is confirmed too.
    let bare_name_is_as_cached = match namesake {
        Some(group) => Check::exists(&group.meta.id),
        None => Check::vacant(&POD_GROUP, namespace, &meta.id.name),
    };
    let checks = [bare_name_is_as_cached, Check::vacant(&POD_GROUP, namespace, &name), Check::unchanged(meta)];
    let create = group::create(namespace, &name, metadata, spec);
    reason::JobGroupLost.fault(meta, message).since(job.phase_since).then_all(checks).then(create).into()
}
