//! Restores the group of a Volcano Job. Volcano's job controller does not notice when it is lost.

mod record;
mod spec;

use batchguard_core::{Check, Finding, OwnerRef, Plan, Record, StringMap, World, cache::State, model::Pod};
pub use record::{PriorityClass, VolcanoJob, VolumeClaim};

use crate::{
    gang::overflow,
    group::{self, Group, NewMeta, POD_GROUP},
};

pub fn plan(job: &VolcanoJob, world: &World) -> Plan {
    let (meta, namespace) = (&job.meta, &job.meta.id.namespace);
    if meta.is_terminating() || !matches!(job.phase.as_str(), "" | "Pending" | "Running") {
        return Plan::idle("NoGroupDue", "Volcano removes the PodGroup of a job that is ending or has ended");
    }
    // Before 1.6, Volcano named the group after the job alone. Only the owner tells whose it is.
    let namesake = world.named::<Group>(namespace, &meta.id.name);
    if world.named::<Group>(namespace, &job.group_name()).is_some()
        || namesake.is_some_and(|group| group.meta.is_controlled_by(&meta.id.uid))
    {
        return Plan::idle("HasGroup", "its PodGroup exists");
    }
    if let Some(claim) = job.claims().find(|claim| world.named::<VolumeClaim>(namespace, claim).is_none()) {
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
    Finding::fault(
        "JobGroupLost",
        meta,
        format!("It has no PodGroup of its own, so its pods cannot start. It needs {name}."),
    )
    .then(
        namesake
            .map_or_else(|| Check::vacant(&POD_GROUP, namespace, &meta.id.name), |group| Check::exists(&group.meta.id)),
    )
    .then(Check::vacant(&POD_GROUP, namespace, &name))
    .then(Check::unchanged(meta))
    .then(group::create(namespace, &name, metadata, spec))
    .into()
}
