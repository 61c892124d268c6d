//! Pods that get no node because of a volume claim.

use batchguard_cluster::{
    Ask, Event, Node, PersistentVolume, PodSet, Presence, StorageClass, VolumeClaim, World, autoscalers, reason_given,
};
use batchguard_core::{NODE, Plan, Related, STORAGE_CLASS, Str, VOLUME, VOLUME_CLAIM, between, nearest_name, some_of};

use super::{patience::Patience, reason};
use crate::{
    fit::{Level, ailment, lasting_taint},
    parts::Parts,
};

pub fn assess(parts: &Parts<'_>, asks: &[Ask], patience: Patience, world: &World) -> Plan {
    let namespace = &parts.meta.id.namespace;
    let sets = asks.iter().flat_map(|ask| ask.request.pods.sets.iter().map(move |set| (ask, set)));
    // An operator may make the claims of a template together with its pods.
    let of_pods = sets.filter(|(_, set)| set.exists || !parts.meta.is_stored());
    let mut claims = of_pods.flat_map(|(ask, set)| set.shape.volume_claims.iter().map(move |name| (ask, set, name)));
    let found =
        claims.find_map(|(ask, set, name)| Some((ask, name, obstacle(namespace, name, set, &ask.says, world)?)));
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

/// For someone who asks about the claim itself.
pub fn of_claim(claim: &VolumeClaim, patience: Patience, world: &World) -> Plan {
    let report = |message: String, next| reason::VolumeUnusable.warning(&claim.meta, message).advice(next);
    match claim.meta.deleted() {
        Some(since) if claim.meta.has_finalizer("kubernetes.io/pvc-protection") => {
            patience.silent.once_passed(since, || {
                let next = "Delete the pods that `kubectl describe` lists under Used By, once their work has ended.";
                report("It is still Terminating, and goes only once no pod names it, even a finished one.".into(), next)
            })
        }
        _ if claim.phase != "Pending" => Plan::default(),
        _ => unbound(claim, world)
            .map(|(why, next)| {
                patience.silent.once_passed(claim.meta.created(), || report(format!("It is a claim {why}"), next))
            })
            .into(),
    }
}

/// The end of a sentence on what is wrong with a claim, and what to do.
fn obstacle(namespace: &Str, name: &Str, set: &PodSet, says: &str, world: &World) -> Option<(String, &'static str)> {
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
        // Only the scheduler matches a waiting claim with the volumes that exist.
        _ if says.contains("find available persistent volumes") && !says.contains("Insufficient") => {
            let why = "and the scheduler finds no free volume for it on any node that would do.";
            unbound(claim, world).or(Some((why.into(), "Provide such a volume, or use a class that makes them.")))
        }
        _ => unbound(claim, world),
    }
}

fn unbound(claim: &VolumeClaim, world: &World) -> Option<(String, &'static str)> {
    let events: Vec<_> = Event::of(&claim.meta.id, world).collect();
    let failure = events.iter().find(|event| event.r#type == "Warning" || event.reason == "FailedBinding");
    let says = failure.or(events.first()).map(|event| reason_given(&event.message)).unwrap_or_default();
    // This Event is repeated for as long as the provisioner does not answer.
    let is_unanswered = events.iter().filter(|it| it.reason == "ExternalProvisioning").any(|it| {
        it.first_timestamp.zip(it.last_seen()).is_none_or(|(first, last)| between(first, last).as_secs() >= 60)
    });
    let Some(name) = &claim.class else {
        let why = format!("which has no StorageClass, and no volume matches it.{says}");
        return (claim.phase == "Pending")
            .then_some((why, "Create the claim again with a class, or provide a volume."));
    };
    match world.find::<StorageClass>(&STORAGE_CLASS, &Str::new(), name) {
        // A volume that was made by hand needs no class.
        _ if let Some(volume) = claim.volume.as_ref().filter(|_| claim.phase == "Pending") => Some((
            format!("whose volume {volume} is not bound to it.{says}"),
            "Check that this volume exists and suits the claim, and that its claimRef names no other.",
        )),
        Presence::Absent => {
            let nearest = nearest_name(name, world.all::<StorageClass>().map(|class| &class.meta.id.name));
            Some((
                format!("whose StorageClass {name} does not exist.{nearest}"),
                "Create the claim again with a class that exists.",
            ))
        }
        _ if claim.phase != "Pending" => None,
        // Such a claim is rightly unbound until its pod has been given a node.
        Presence::Found(class) if class.waits_for_a_pod && failure.is_none() && !is_unanswered => None,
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
    let lead = format!("whose volume {} can be used only on a node with {}.", meta.id.name, some_of(node_terms));
    let nodes: Vec<&Node> = is_known.then(|| world.all().filter(|node| suits(node)).collect())?;
    let ailments = nodes.iter().map(|node| Some(format!("{} is {}", node.meta.id.name, ailment(set, node)?)));
    Some(match ailments.collect::<Option<Vec<_>>>()? {
        none if none.is_empty() => (
            format!("{lead} No such node suits the pod."),
            "Let the pod run where its volume is, or give it another volume.",
        ),
        all => (format!("{lead} {}.", some_of(all)), "Bring such a node back, or give the pod another volume."),
    })
}
