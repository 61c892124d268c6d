//! What is wrong with a job of any kind. `audit` and the manager report these, and `explain` shows the same.

mod admission;
pub mod component;
pub mod container;
mod deadlock;
pub mod deletion;
pub mod idle;
pub mod leftover;
mod patience;
pub mod reason;
pub mod refused;
pub mod schedule;
pub mod unattended;
mod volume;

use batchguard_cluster::{Ask, Verdict, Webhooks, World, catalog};
use batchguard_core::{Meta, Plan, Timestamp};

use crate::{parts::Parts, verdict::Judge};

pub use self::patience::Patience;

/// `asks` are those of `parts`.
pub fn problems(parts: &Parts<'_>, asks: &[Ask], patience: Patience, judge: &Judge<'_>) -> Plan {
    let world = judge.world;
    if parts.meta.is_terminating() {
        return deletion::of_job(parts, patience, world);
    }
    if let Some(outage) = world
        .get(&parts.meta.id.uid)
        .filter(|it| component::is_known(it))
        .and_then(|it| component::outage(it, world))
        .filter(|it| !it.is_on_purpose)
    {
        return outage.report(parts.meta, "", Timestamp::MIN, patience);
    }
    let ended = leftover::after_the_end(parts, patience, world);
    if catalog::work(&parts.meta.id, world).is_some_and(|work| work.state.has_ended()) {
        return ended;
    }
    let proved = admission::assess(parts, asks, patience, judge);
    // Whatever else it waits for does not matter to a job that can never run.
    let waits = || {
        let unattended = unattended::assess(parts, asks, patience, world);
        unattended.and(volume::assess(parts, asks, patience, world)).and(deadlock::assess(parts, patience, judge))
    };
    let is_never = proved.findings.iter().any(|finding| reason::verdict_of(finding.reason) == Verdict::Never);
    let waits = (!is_never).then(waits);
    let plan =
        proved.and(waits).and(ended).and(container::assess(parts, patience, world)).and(schedule::assess(parts, world));
    // Any other finding, such as a webhook that is down, says more.
    let refused = plan.findings.is_empty().then(|| refused::assess(parts, patience, world));
    plan.and(refused)
}

/// `None` unless it is a claim, a namespace or a webhook configuration.
pub fn of_other_object(meta: &Meta, patience: Patience, world: &World) -> Option<Plan> {
    let (uid, stall) = (&meta.id.uid, patience.silent);
    let of_webhooks = |Webhooks { webhooks, .. }: &Webhooks| {
        let outage = webhooks.iter().find_map(|webhook| component::webhook_outage(meta, webhook, world));
        outage.map(|it| it.report(meta, "", Timestamp::MIN, patience).and(stall.look_again())).into()
    };
    let of_claim = world.get(uid).map(|claim| leftover::claim(claim, stall, world));
    of_claim
        .or_else(|| Some(deletion::of_namespace(world.get(uid)?, stall, world)))
        .or_else(|| Some(volume::of_claim(world.get(uid)?, patience, world)))
        .or_else(|| world.get(uid).map(of_webhooks))
}

/// What would be wrong with a job that has not been submitted.
pub fn before_submission(parts: &Parts<'_>, ask: &Ask, patience: Patience, judge: &Judge<'_>) -> Plan {
    let (asks, world) = (std::slice::from_ref(ask), judge.world);
    let proved = admission::assess(parts, asks, patience, judge).and(schedule::assess(parts, world));
    proved
        .and(unattended::before_submission(parts.meta, ask, patience, world))
        .and(volume::assess(parts, asks, patience, world))
}
