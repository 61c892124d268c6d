//! Pods that get no node because of a volume claim.

use batchguard_cluster::{
    Ask, Event, Node, PersistentVolume, PodSet, Presence, StorageClass, VolumeClaim, World, autoscalers, reason_given,
};
use batchguard_core::{NODE, Plan, Related, STORAGE_CLASS, Str, VOLUME, VOLUME_CLAIM, nearest_name, some_of};

use super::{patience::Patience, reason};
use crate::{
    fit::{Level, lasting_taint},
    parts::Parts,
};

pub fn assess(parts: &Parts<'_>, asks: &[Ask], patience: Patience, world: &World) -> Plan {
    let namespace = &parts.meta.id.namespace;
    let sets = asks.iter().flat_map(|ask| ask.request.pods.sets.iter().map(move |set| (ask, set)));
    // An operator may make the claims of a template together with its pods.
    let of_pods = sets.filter(|(_, set)| set.exists || !parts.meta.is_stored());
    let mut claims = of_pods.flat_map(|(ask, set)| set.shape.volume_claims.iter().map(move |name| (ask, set, name)));
    let found = claims.find_map(|(ask, set, name)| Some((ask, name, obstacle(namespace, name, set, world)?)));
    let plan = found.map(|(ask, name, (why, next))| {
        let finding = reason::VolumeUnusable
            .warning(parts.meta, format!("It waits for the volume claim {name}, {why}"))
            .advice(next);
        let finding = finding.related([Related::new(&VOLUME_CLAIM, namespace, name)]);
        // No wake rule leads from a claim to the pods that name it.
        patience.silent.once_passed(ask.since, || finding).and(patience.silent.look_again())
    });
    plan.into()
}

/// The end of a sentence on what is wrong with a claim, and what to do.
fn obstacle(namespace: &Str, name: &Str, set: &PodSet, world: &World) -> Option<(String, &'static str)> {
    let claim: &VolumeClaim = match world.find(&VOLUME_CLAIM, namespace, name) {
        Presence::Found(claim) => claim,
        Presence::Absent => {
            let others = world.all::<VolumeClaim>().map(|it| &it.meta.id).filter(|id| id.namespace == *namespace);
            return Some((
                format!("which does not exist.{}", nearest_name(name, others.map(|id| &id.name))),
                "Create that claim, or name another.",
            ));
        }
        Presence::NotSeen => return None,
    };
    match &*claim.phase {
        _ if claim.meta.is_terminating() => {
            Some(("which is being deleted.".into(), "Create it again once it is gone."))
        }
        "Lost" => Some(("whose volume no longer exists.".into(), "Restore that volume, or create the claim again.")),
        "Bound" => out_of_reach(claim, set, world),
        _ => unbound(claim, world),
    }
}

fn unbound(claim: &VolumeClaim, world: &World) -> Option<(String, &'static str)> {
    let events: Vec<_> = Event::of(&claim.meta.id, world).collect();
    let failure = events.iter().find(|event| event.r#type == "Warning" || event.reason == "FailedBinding");
    let says = failure.or(events.first()).map(|event| reason_given(&event.message)).unwrap_or_default();
    let Some(name) = &claim.class else {
        let why = format!("which has no StorageClass, and no volume matches it.{says}");
        return (claim.phase == "Pending")
            .then_some((why, "Create the claim again with a class, or provide a volume."));
    };
    match world.find::<StorageClass>(&STORAGE_CLASS, &Str::new(), name) {
        Presence::Absent => {
            let nearest = nearest_name(name, world.all::<StorageClass>().map(|class| &class.meta.id.name));
            Some((
                format!("whose StorageClass {name} does not exist.{nearest}"),
                "Create the claim again with a class that exists.",
            ))
        }
        _ if claim.phase != "Pending" => None,
        // Such a claim is rightly unbound until its pod has been given a node.
        Presence::Found(class) if class.waits_for_a_pod && failure.is_none() => None,
        Presence::Found(StorageClass { provisioner, .. }) => Some((
            format!(
                "for which {provisioner}, of the StorageClass {name}, has made no {} volume.{says}",
                some_of(&claim.access_modes)
            ),
            "Correct the claim, or have that provisioner checked.",
        )),
        Presence::NotSeen => failure
            .map(|_| (format!("which is not bound.{says}"), "Correct the claim, or have its provisioner checked.")),
    }
}

fn out_of_reach(claim: &VolumeClaim, set: &PodSet, world: &World) -> Option<(String, &'static str)> {
    let Presence::Found(PersistentVolume { meta, node_terms }) =
        world.find(&VOLUME, &Str::new(), claim.volume.as_ref()?)
    else {
        return None;
    };
    let suits = |node: &Node| {
        node_terms.iter().any(|term| term.matches(&node.meta))
            && set.shape.selects(&node.meta)
            && lasting_taint(set, node, Level::Mended(&[])).is_none()
            && set.demand.requests.beyond(&node.state.allocatable).is_zero()
    };
    let is_known = !node_terms.is_empty()
        && world.count(&NODE) > 0
        && autoscalers::autoscaler(&claim.meta.id.namespace, world).is_none();
    let why = format!(
        "whose volume {} can be used only on a node with {}. No such node suits the pod.",
        meta.id.name,
        some_of(node_terms)
    );
    (is_known && !world.all().any(suits))
        .then_some((why, "Let the pod run where its volume is, or give it another volume."))
}
