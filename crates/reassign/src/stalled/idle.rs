//! A Workload that holds quota with no live pod.

use batchguard_core::{
    Check, Plan, Record, World,
    cache::State,
    kubectl,
    model::{
        Pod,
        kinds::{JOB, POD},
    },
    plan::{Assessment, Holding, Related, Stall},
    text::clip,
};

use super::{Job, pods};
use crate::{
    reason,
    record::{Quota, Workload},
};

const FINALIZER: &str = "kueue.x-k8s.io/resource-in-use";

pub fn assess(workload: &Workload, quota: &Quota, stall: Stall, world: &World) -> Assessment {
    let meta = &workload.meta;
    let holding = Holding::new(&quota.cluster_queue, quota.usage.iter());
    // Work that is scaled to zero holds nothing. An evicted Workload is stuck whatever it holds.
    if holding.is_none() && !workload.is("Evicted") {
        return Assessment::default();
    }
    if pods::may_have_unattributed(workload, world) {
        let note =
            Plan::idle("PodsNotChecked", "pods in its namespace name no Workload, so it is unknown whether it has any");
        return Assessment::from(note).and(stall.look_again());
    }
    let transitions = ["Admitted", "Evicted"].into_iter().filter_map(|name| workload.condition(name));
    let times = transitions
        .map(|condition| condition.last_transition_time)
        .chain(pods::of(workload, world).map(|pod| pod.last_change));
    let earliest = times.fold(meta.created(), std::cmp::max);
    let amounts = holding.as_ref().map(|held| format!(" of {} in the ClusterQueue {}", held.amounts(), held.queue));
    let holds = format!("holds its quota{}", amounts.unwrap_or_default());
    // Kueue does not release the quota of a Workload whose job it no longer follows.
    let mut delete = format!("{} --wait=false", kubectl::on("delete", &meta.id));
    if meta.has_finalizer(FINALIZER) {
        delete = format!("{} && {delete} --ignore-not-found", kubectl::remove_finalizer(meta, FINALIZER));
    }
    let evicted = workload.condition("Evicted").filter(|_| workload.is("Evicted"));
    let report = match (owners_are_gone(workload, world), evicted) {
        (Some(checks), _) => {
            let finding = reason::WorkloadOrphaned.warning(meta, format!("Its owner is gone, but it still {holds}."));
            finding.then_all(checks).detailed().command(delete, "Nothing is left that could use it.")
        }
        (None, Some(evicted)) => {
            let why = clip(&evicted.reason, 63);
            let message = format!("It was evicted ({why}) and has no live pod, but it still {holds}.");
            let risk =
                "First read the log of Kueue for errors on it. Its job, if it still exists, joins the queue again.";
            reason::QuotaNotReleased.warning(meta, message).detailed().command(delete, risk)
        }
        (None, None) => {
            let message = format!("It is admitted and {holds}, but its job runs no pod. The job's Events may say why.");
            let patch =
                format!(r#"{} --type=merge -p '{{"spec":{{"active":false}}}}'"#, kubectl::on("patch", &meta.id));
            reason::WorkloadIdle
                .warning(meta, message)
                .detailed()
                .command(patch, "This suspends its job until active is true again.")
        }
    };
    let owners = pods::of_the_job(workload, world).meta.owners.iter().take(100);
    // A pod that was deleted leaves no time behind.
    stall.if_it_lasts(
        earliest,
        report.holds(holding).related(owners.map(|owner| Related::owner(owner, &meta.id.namespace))),
    )
}

/// The checks that confirm it, if every owner is gone. An owner of a kind that we do not read is unknown.
fn owners_are_gone(workload: &Workload, world: &World) -> Option<Vec<Check>> {
    let (meta, reads_jobs) = (&pods::of_the_job(workload, world).meta, *world.state(Job::KIND) == State::Synced);
    let gone = meta.owners.iter().map(|owner| {
        let pod = owner.resolve(&POD, &meta.id.namespace).filter(|pod| world.get::<Pod>(&pod.uid).is_none());
        let job =
            owner.resolve(&JOB, &meta.id.namespace).filter(|job| reads_jobs && world.get::<Job>(&job.uid).is_none());
        pod.or(job).as_ref().map(Check::gone)
    });
    let checks: Vec<_> = gone.collect::<Option<_>>()?;
    (!checks.is_empty()).then(|| checks.into_iter().take(10).collect())
}
