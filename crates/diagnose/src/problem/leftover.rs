//! What goes on holding capacity for work that has ended, or that does not use it.

use std::collections::BTreeSet;

use batchguard_cluster::{
    DeviceClaim, Owner, Pod, WorkState, World, ancestors,
    operators::Operator,
    volcano::{Group, GroupPhase},
};
use batchguard_core::{
    Check, Command, Holding, ObjectRef, POD, Plan, Quantity, Resources, Stall, Str, Timestamp, counted, is_device,
    some_of,
};

use super::{component, patience::Patience, reason};
use crate::parts::Parts;

/// Whether a pod's job has ended, and no other work runs on it.
pub fn outlives_its_job(pod: &Pod, world: &World) -> bool {
    let owners = ancestors(&pod.meta, world).filter_map(|meta| world.get::<Owner>(&meta.id.uid));
    for (level, owner) in owners.enumerate() {
        if owner.is_borrowed(world) {
            return false;
        } else if owner.work.state.has_ended() {
            return level == 0 || Operator::of(owner.meta.id.kind).is_none_or(|it| !it.launches_others);
        }
    }
    false
}

/// The pods that run on below an operator's job that has ended.
pub fn after_the_end(parts: &Parts<'_>, patience: Patience, world: &World) -> Plan {
    let ended = parts
        .owners(world)
        .find_map(|it| Some((it, Operator::of(it.meta.id.kind)?)).filter(|_| it.work.state.has_ended()));
    let Some((owner @ Owner { meta, work, .. }, operator)) = ended else { return Plan::default() };
    let detail = owner.detail();
    // A pod that only a label ties to the job has no owner that could say otherwise.
    let is_left =
        |pod: &&Pod| ancestors(&pod.meta, world).all(|above| above.id != meta.id) || outlives_its_job(pod, world);
    let (pods, used): (Vec<_>, Vec<_>) =
        Parts::of(meta, world).placed().filter(|pod| pod.is_active()).partition(is_left);
    if !used.is_empty() {
        // Deleting the job would end those too. No wake rule leads from the work that uses them.
        return patience.silent.look_again();
    }
    let Some(holds) = parts.held_by(&pods, world) else { return Plan::default() };
    let outage = || component::of_operator(meta.id.kind, world).map(|outage| outage.message).unwrap_or_default();
    let hint = if detail.cleans_up {
        format!("Its operator should have removed them. {}", outage())
    } else {
        operator.cleanup.into()
    };
    let (how, nodes) = (
        if work.state == WorkState::Failed { "failed" } else { "succeeded" },
        BTreeSet::from_iter(pods.iter().filter_map(|pod| pod.node.as_ref())),
    );
    let message = format!(
        "It has {how}, but still runs {} on {}, holding {}. {}",
        counted(pods.len(), "pod"),
        some_of(nodes),
        holds.amounts(),
        hint
    );
    // Deleting only what stands between keeps the job's own record.
    let between = Owner::below(&meta.id, world).find(|it| Operator::of(it.meta.id.kind).is_some_and(|it| !it.can_end));
    let delete = match between {
        Some(owner) => Command::kubectl("delete", &owner.meta.id).at_risk("Its dashboard and its logs go with it."),
        None => Command::kubectl("delete", &meta.id).at_risk("Its status and the logs of its pods go with it."),
    };
    let finding = reason::EndedWorkHolds
        .warning(meta, message.trim_end())
        .holds(Some(holds))
        .related(pods.iter().map(|pod| &pod.meta.id))
        .advice(delete);
    match detail.ended {
        Some(since) => patience.silent.once_passed(since, || finding),
        None => patience.silent.if_it_lasts(meta.created(), finding),
    }
}

pub fn claim(claim @ DeviceClaim { meta, pods, .. }: &DeviceClaim, stall: Stall, world: &World) -> Plan {
    if !claim.outlives_its_pods(world) {
        return Plan::default();
    }
    let holds =
        Holding::new(Holding::ON_NODES, &Str::new(), claim.devices.iter().map(|driver| (driver, Quantity::ONE)));
    let (amounts, names) =
        (holds.as_ref().map(Holding::amounts).unwrap_or_default(), some_of(pods.iter().map(ObjectRef::label)));
    let finding = reason::ClaimOutlivesPod
        .warning(meta, format!("The claim keeps {amounts} for {names}, which no longer exists."))
        .holds(holds);
    let advice = "Check that kube-controller-manager runs, and read its log: it releases such a claim. First make \
        sure that the pod's node no longer uses the devices.";
    let finding = finding.then_all(pods.iter().map(Check::gone)).advice(advice);
    match meta.deleted() {
        Some(since) => stall.once_passed(since, || finding),
        None => stall.if_it_lasts(meta.created(), finding),
    }
}

/// The devices that a running group reserves, and that neither its pods nor its owner's templates ask for.
pub fn unused_minimum(group: &Group, world: &World) -> Option<Holding> {
    let names_devices = group
        .spec
        .min_resources
        .iter()
        .flat_map(Resources::iter)
        .any(|(name, _)| is_device(name) && !name.starts_with("count/"));
    if group.phase != GroupPhase::Running || !names_devices {
        return None;
    }
    let owner = group.meta.controller().and_then(|owner| world.get::<Owner>(&owner.uid));
    let is_asked_for = |name: &str| {
        group.pods(world).any(|pod| pod.requests().any(|(own, _)| own == name))
            || owner
                .is_some_and(|owner| owner.pod_sets(world).iter().any(|set| set.demand.requests.get(name).is_some()))
    };
    let is_complete = group.pods(world).any(Pod::is_running) && (owner.is_some() || group.meta.controller().is_none());
    Holding::new(
        "queue",
        &group.queue(),
        group.needs().only(|name| is_complete && is_device(name) && !is_asked_for(name)).iter(),
    )
}

pub fn group(group: &Group, stall: Stall, world: &World) -> Plan {
    let Some(holds) = unused_minimum(group, world) else { return Plan::default() };
    let message = format!(
        "Its minResources reserve {} of the queue {}, which none of its pods asks for.",
        holds.amounts(),
        holds.queue
    );
    let finding = reason::MinimumUnused
        .warning(&group.meta, message)
        .holds(Some(holds))
        .rests_on(&POD)
        .advice("Take that out of its spec.minResources.");
    let since = group.pods(world).map(|pod| pod.meta.created()).fold(group.meta.created(), Timestamp::max);
    stall.once_passed(since, || finding).and(stall.look_again())
}
