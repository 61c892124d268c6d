//! Restores the group of a Volcano Job. Volcano's job controller does not notice when it is lost.

mod restored;
mod spec;

use batchguard_cluster::{
    Change, Pod, State, VolumeClaim, World,
    volcano::{BY_GROUP, BY_QUEUE, BY_VOLUME, Group, POD_GROUP, Queue, VolcanoJob},
};
use batchguard_core::{Check, Finding, OwnerRef, PRIORITY_CLASS, Plan, Stall, Str, StringMap, VOLUME_CLAIM};
use batchguard_diagnose::volcano::{closed_queue, missing_queue, stalled_job, with_restart};

use crate::{
    create::{NewMeta, create_group},
    reason,
    usage::overflow,
};

/// The jobs whose plans a change may alter.
pub fn affected<'a>(change: Change<'a>, world: &'a World) -> impl Iterator<Item = &'a VolcanoJob> {
    let groups = Group::changed(change);
    let of_groups = groups.flat_map(|Group { meta, .. }| world.lookup(&BY_GROUP, &meta.id.namespace, &meta.id.name));
    let claims = change.differing(|_: &VolumeClaim| ());
    let of_claims =
        claims.flat_map(|VolumeClaim { meta, .. }| world.lookup(&BY_VOLUME, &meta.id.namespace, &meta.id.name));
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
        Some(group) => stalled_job(job, group, stall, world),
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
    if let Some(report) = missing_queue(&queue, meta, world) {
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
    closed_queue(&queue, meta, world).or(withdrawn)
}

/// `namesake` is a group that has the job's bare name, but another owner.
fn restore(job: &VolcanoJob, namesake: Option<&Group>, world: &World) -> Plan {
    let (meta, namespace) = (&job.meta, &job.meta.id.namespace);
    if let Some(claim) = job.claims().find(|claim| world.named::<VolumeClaim>(namespace, claim).is_none()) {
        if !world.has_read_for(&VOLUME_CLAIM, &job.meta.id.namespace) {
            return Plan::not_seen(&VOLUME_CLAIM);
        }
        return Plan::idle("VolumeMissing", format!("it is due no PodGroup until the volume claim {claim} exists"));
    }
    if job.spec.tasks.iter().any(|task| task.template.shape.priority_class.is_some())
        && *world.state(&PRIORITY_CLASS) != State::Synced
    {
        return Plan::idle("PrioritiesUnknown", "its PodGroup depends on priority classes, which cannot be read");
    }
    let spec = match spec::group_spec(job, world) {
        Ok(spec) => spec,
        Err(error) => return overflow(meta, error).into(),
    };
    let old_style = Pod::of(&meta.id, world).any(|pod| pod.group_name() == Some(&meta.id.name));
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
    let create = create_group(namespace, &name, metadata, spec);
    reason::JobGroupLost.fault(meta, message).since(job.phase_since).then_all(checks).then(create).into()
}
