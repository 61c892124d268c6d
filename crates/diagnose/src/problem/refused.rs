//! Owners whose pods the API server refuses.

use batchguard_cluster::{Event, Owner, WorkState, World, catalog, reason_given};
use batchguard_core::{CRON_JOB, Finding, ObjectRef, Plan};

use super::{patience::Patience, reason, unattended};
use crate::parts::{Parts, is_short};

/// The owner that lacks pods, with a sentence on what refuses them.
pub fn refusal<'a>(parts: &'a Parts<'_>, world: &World) -> Option<(&'a ObjectRef, String)> {
    let of = |object: &ObjectRef| {
        let (work, owner) =
            (catalog::work(object, world).filter(|it| it.state == WorkState::Active)?, world.get::<Owner>(&object.uid));
        let event = || {
            Event::of(object, world)
                .find(|it| it.reason.contains("Create"))
                .filter(|it| it.r#type == "Warning")
                .map(|it| it.message.clone())
        };
        let class = || Some(format!(" {}", unattended::missing_priority_class(&owner?.meta, owner?.shapes(), world)?));
        is_short(object, &work, world)
            .then(|| work.trouble.or_else(event).map(|says| reason_given(&says)).or_else(class))?
    };
    parts.objects.iter().filter(|it| *it.kind != CRON_JOB).find_map(|object| Some((object, of(object)?)))
}

/// A ResourceQuota that is merely full is computed instead.
pub fn report(parts: &Parts<'_>, world: &World) -> Option<Finding> {
    let (object, says) = refusal(parts, world).filter(|(_, says)| !says.contains("exceeded quota"))?;
    let finding = reason::PodsRefused.warning(parts.meta, format!("It cannot make its pods.{says}"));
    Some(
        finding
            .related([object].into_iter().filter(|it| **it != parts.meta.id))
            .advice("Correct what that names. Its controller keeps trying."),
    )
}

pub fn assess(parts: &Parts<'_>, patience: Patience, world: &World) -> Plan {
    // A reservation with no pods has a finding of its own.
    if parts.objects.iter().any(|object| catalog::holding(object, world).is_some()) {
        return Plan::default();
    }
    report(parts, world).map(|finding| patience.silent.if_it_lasts(parts.meta.created(), finding)).into()
}
