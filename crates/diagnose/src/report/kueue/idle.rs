//! A Workload that holds quota with no live pod, though its owner may still exist.

use batchguard_cluster::{
    Condition, Owner, World,
    kueue::{IN_USE, Quota, Workload, pods},
    next_retry,
};
use batchguard_core::{Advice, Command, Holding, POD, Plan, Related, Stall, Timestamp, clip};

use super::reason;

pub fn assess(workload: &Workload, quota: &Quota, stall: Stall, world: &World) -> Plan {
    let (meta, holding) = (&workload.meta, quota.holding());
    // Work that is scaled to zero holds nothing. An evicted Workload is stuck whatever it holds.
    if holding.is_none() && !workload.is("Evicted") {
        return Plan::default();
    }
    if pods::may_have_unattributed(workload, world) {
        let note =
            Plan::idle("PodsNotChecked", "pods in its namespace name no Workload, so it is unknown whether it has any");
        return note.and(stall.look_again());
    }
    let holds = holds_its_quota(holding.as_ref());
    let report = match workload.condition("Evicted").filter(|_| workload.is("Evicted")) {
        Some(evicted) => {
            let why = clip(&evicted.reason, 63);
            let message = format!("It was evicted ({why}) and has no live pod, but it still {holds}.");
            let risk =
                "First read the log of Kueue for errors on it. Its job, if it still exists, joins the queue again.";
            reason::QuotaNotReleased.warning(meta, message).advice(deletion(workload, risk))
        }
        None => {
            let message = format!("It is admitted and {holds}, but its job runs no pod. The job's Events may say why.");
            let patch =
                Command::kubectl("patch", &meta.id).flags("--type=merge -p").word(r#"{"spec":{"active":false}}"#);
            reason::WorkloadIdle
                .warning(meta, message)
                .command(patch, "This suspends its job until active is true again.")
        }
    };
    // A Job makes no pod while it backs off after failures.
    let retry = next_retry(pods::of(workload, world)).filter(|_| !workload.is("Evicted"));
    if let Some(retry) = retry.filter(|retry| stall.now() < *retry) {
        return Plan::default().until(retry);
    }
    let report = report.holds(holding).related(owners(workload, world)).rests_on(&POD);
    stall.if_it_lasts(earliest(workload, world).max(retry.unwrap_or_default()), report)
}

pub fn holds_its_quota(holding: Option<&Holding>) -> String {
    let amounts = holding.map(|held| format!(" of {} in the ClusterQueue {}", held.amounts(), held.queue));
    format!("holds its quota{}", amounts.unwrap_or_default())
}

/// The earliest that it can have been without pods. A pod that was deleted leaves no time behind.
pub fn earliest(workload: &Workload, world: &World) -> Timestamp {
    let transitions = ["Admitted", "Evicted"].into_iter().filter_map(|name| workload.condition(name));
    let owners = workload.meta.owners.iter().filter_map(|owner| world.get::<Owner>(&owner.uid));
    let times = transitions.map(Condition::since).chain(owners.map(|owner| owner.changed.into()));
    times.chain(pods::of(workload, world).map(|pod| pod.last_change())).fold(workload.meta.created(), Timestamp::max)
}

pub fn owners(workload: &Workload, world: &World) -> Vec<Related> {
    let owners = pods::of_the_job(workload, world).meta.owners.iter().take(100);
    owners.map(|owner| Related::owner(owner, &workload.meta.id.namespace)).collect()
}

/// Kueue does not release the quota of a Workload whose job it no longer follows, so its finalizer must go too.
pub fn deletion(Workload { meta, .. }: &Workload, risk: &'static str) -> Advice {
    let delete = Command::kubectl("delete", &meta.id).flags("--wait=false");
    match meta.has_finalizer(IN_USE) {
        true => delete.flags("--ignore-not-found").at_risk(risk).after(Command::remove_finalizer(meta, IN_USE)),
        false => delete.at_risk(risk),
    }
}
