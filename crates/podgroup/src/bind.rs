//! Which group a pod names, and the one patch that makes it name its own.

use batchguard_cluster::{
    Owner, Pod, World,
    volcano::{GROUP_NAME, Gang, Group, POD_GROUP, VOLCANO_JOB},
};
use batchguard_core::{Check, Command, LONGEST_NAME, Patch, Plan, Stall, Str, Timing, clip, could_be_name};

use crate::{reason, settings::Settings};

pub const WAITS_FOR_QUEUE: &str = "WaitsForQueue";

/// Which PodGroup a pod names.
pub enum Binding<'a> {
    None,
    /// The one that is generated for its gang.
    Own,
    /// Unscheduled, and names a generated group that is not its own and does not exist.
    Stale(&'a Str),
    /// A user's or another controller's choice, which is never overwritten.
    Foreign(&'a Str),
}

pub fn binding<'a>(pod: &'a Pod, world: &World) -> Binding<'a> {
    let namespace = &pod.meta.id.namespace;
    match pod.group_name() {
        None => Binding::None,
        Some(name) if Gang::of(pod).is_named(name) => Binding::Own,
        Some(name)
            if pod.node.is_none()
                && Gang::from_group_name(namespace, name).is_some()
                && world.named::<Group>(namespace, name).is_none() =>
        {
            Binding::Stale(name)
        }
        Some(name) => Binding::Foreign(name),
    }
}

/// `waits_for_queue` says whether a gang gets no group until its queue exists or opens.
pub fn assess(
    settings: &Settings,
    pod: &Pod,
    stall: Stall,
    world: &World,
    waits_for_queue: impl Fn(&Gang) -> bool,
) -> Plan {
    match binding(pod, world) {
        Binding::Foreign(name) if settings.schedules(pod) && pod.is_active() => foreign(pod, name, stall, world),
        _ => plan(settings, pod, world, waits_for_queue),
    }
}

fn plan(settings: &Settings, pod: &Pod, world: &World, waits_for_queue: impl Fn(&Gang) -> bool) -> Plan {
    if !settings.schedules(pod) {
        return Plan::idle("OtherScheduler", "its schedulerName is not one of --scheduler-name");
    }
    if !pod.is_active() {
        return Plan::idle("NotLive", "it is terminal or terminating");
    }
    let (gang, namespace) = (Gang::of(pod), &pod.meta.id.namespace);
    let own = gang.group_name();
    let finding = match binding(pod, world) {
        Binding::Own | Binding::Foreign(_) => return Plan::idle("Bound", "it names its own PodGroup"),
        Binding::None => reason::PodUnbound
            .routine(&pod.meta, format!("It names no PodGroup, and belongs in {own}."))
            .then(bind(pod, &own)),
        Binding::Stale(name) => reason::StaleBinding
            .fault(
                &pod.meta,
                format!("It names {name}, which is not its own PodGroup and does not exist. It belongs in {own}."),
            )
            .then(Check::vacant(&POD_GROUP, namespace, name))
            .then(bind(pod, &own).require_absent(&["spec", "nodeName"])),
    };
    match gang.group(world) {
        Some(group) if !group.meta.is_terminating() => finding.into(),
        None if waits_for_queue(&gang) => {
            Plan::idle(WAITS_FOR_QUEUE, "it gets no PodGroup until its queue exists and is open")
        }
        _ if gang.owner(world).is_none_or(Owner::wants_pods) => finding.timing(Timing::Blocked).into(),
        _ => Plan::idle("NotLive", "its owner wants no pods"),
    }
}

/// The group's name follows from the owner, so the patch also tests that the owner is the same.
fn bind(pod: &Pod, group: &str) -> Patch {
    let (meta, patch) = (&pod.meta, Patch::on(&pod.meta));
    let guarded = match meta.owners.iter().enumerate().find(|(_, owner)| owner.controller == Some(true)) {
        Some((at, owner)) => patch.require(&["metadata", "ownerReferences", &at.to_string(), "uid"], &owner.uid),
        None if meta.owners.is_empty() => patch.require_absent(&["metadata", "ownerReferences"]),
        None => patch.require_version(meta),
    };
    guarded.annotations(meta, [(GROUP_NAME, Some(group))])
}

fn foreign(pod: &Pod, name: &Str, stall: Stall, world: &World) -> Plan {
    let namespace = &pod.meta.id.namespace;
    // A Volcano Job's lost group is reported once, on the job.
    let of_vcjob = pod
        .meta
        .controller()
        .is_some_and(|owner| owner.is(&VOLCANO_JOB) && *name == format!("{}-{}", owner.name, owner.uid));
    let (shown, group) = (clip(name, LONGEST_NAME), world.named::<Group>(namespace, name));
    let of_owner =
        group.zip(pod.meta.controller()).is_some_and(|(group, owner)| group.meta.is_controlled_by(&owner.uid));
    if of_vcjob || of_owner {
        return Plan::idle("Bound", "it names its owner's PodGroup");
    }
    if pod.node.is_some() || group.is_some() {
        return Plan::idle("ForeignGroup", format!("it names the PodGroup {shown}, which is someone else's choice"));
    }
    let message = match could_be_name(name) {
        true => format!("It names the PodGroup {name}, which does not exist, so it cannot be scheduled."),
        false => format!(
            "It names the PodGroup {:?}, but no object can have that name, so it cannot be scheduled.",
            clip(name, 63)
        ),
    };
    let report = reason::GroupNotFound.fault(&pod.meta, message).then(Check::vacant(&POD_GROUP, namespace, name));
    let report = report.cause(POD_GROUP.describe(namespace, name));
    // LeaderWorkerSet makes only the groups that are named after their leader.
    let leader = leader_of(pod).filter(|leader| name.starts_with(&format!("{leader}-")));
    match leader.map(|leader| world.named::<Pod>(namespace, &leader)) {
        // LeaderWorkerSet makes the group just after the leader pod, and the group goes with that pod.
        Some(Some(leader)) if leader.meta.is_terminating() => return Plan::default(),
        Some(_) if !stall.has_passed(pod.meta.created()) => {
            let advice = "Check that LeaderWorkerSet's controller runs, and that it is set to make PodGroups.";
            return Plan::from(report.advice(advice)).and(stall.wait_for(pod.meta.created()));
        }
        Some(None) => report.advice("Check that LeaderWorkerSet's controller runs, since its leader pod is missing."),
        Some(Some(leader)) => report.command(
            Command::kubectl("delete", &leader.meta.id),
            "LeaderWorkerSet then makes the PodGroup again, and restarts all pods of this replica.",
        ),
        None if could_be_name(name) => {
            report.advice(format!("Create that group, or recreate the pod without {GROUP_NAME}."))
        }
        None => report.advice(format!("Recreate the pod with another {GROUP_NAME}, or with none.")),
    }
    .into()
}

/// The name of the leader pod, if this one belongs to a LeaderWorkerSet.
fn leader_of(pod: &Pod) -> Option<String> {
    let label = |name: &str| pod.meta.labels.get(&format!("leaderworkerset.sigs.k8s.io/{name}"));
    Some(format!("{}-{}", label("name")?, label("group-index")?))
}
