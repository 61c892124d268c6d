//! A Workload that holds quota for owners that are gone. With `OrphanedWorkloadRelease` it is finished and then
//! loses Kueue's finalizer, as Kueue itself does from 0.18.

use batchguard_cluster::{
    JOB_UID, Owner, Pod, State, World,
    kueue::{IN_USE, WORKLOAD_NAME, Workload, pods},
};
use batchguard_core::{Action, Check, JOB, Listing, POD, Patch, Plan, Stall, Uid};
use batchguard_diagnose::kueue::idle;

use crate::{gates::ORPHAN_RELEASE, reason, write::Edit};

const OWNER_NOT_FOUND: &str = "OwnerNotFound";

/// `None` unless it is such a Workload.
pub fn assess(workload: &Workload, releases: bool, stall: Stall, world: &World) -> Option<Plan> {
    let meta = &workload.meta;
    let is_half_released = releases
        && meta.has_finalizer(IN_USE)
        && workload.condition("Finished").is_some_and(|it| it.status == "True" && it.reason == OWNER_NOT_FOUND);
    if !(workload.holds_capacity() || is_half_released) || workload.involves_another_cluster() {
        return None;
    }
    let owners_are_gone = owners_are_gone(pods::of_the_job(workload, world), world)?;
    if pods::of(workload, world).any(|pod| !pod.is_terminal()) || pods::may_have_unattributed(workload, world) {
        return None;
    }
    let holding = workload.quota.as_ref().and_then(|quota| quota.holding()).filter(|_| !is_half_released);
    let cause = match is_half_released {
        true => format!("Its owner is gone and it has finished, but it still has the finalizer {IN_USE}."),
        false => format!("Its owner is gone, but it still {}.", idle::holds_its_quota(holding.as_ref())),
    };
    // Kueue keeps a parent and its variants in step, so finishing one of them is left to Kueue.
    let can_mend = workload.parent().is_none() && (!meta.is_terminating() || meta.has_finalizer(IN_USE));
    let (since, related) = (idle::earliest(workload, world), idle::owners(workload, world));
    if !(releases && can_mend) {
        let message = cause + &if can_mend { ORPHAN_RELEASE.would_mend() } else { String::new() };
        let report = reason::WorkloadOrphaned.warning(meta, message).then_all(owners_are_gone.into_iter().take(10));
        let report = report.rests_on(&POD).advice(idle::deletion(workload, "Nothing is left that could use it."));
        return Some(stall.if_it_lasts(since, report.holds(holding).related(related)));
    }
    // Both writes test the resourceVersion, so an owner that has just adopted it stops them.
    let write = match is_half_released || meta.is_terminating() {
        true => Some(Action::from(Patch::on(meta).require_version(meta).remove_finalizer(meta, IN_USE))),
        false => {
            let message = "batchguard found that its owner no longer exists";
            Edit::of(workload).condition("Finished", true, OWNER_NOT_FOUND, message, stall.now()).into_action()
        }
    };
    let repair = match is_half_released {
        true => reason::WorkloadOrphaned.due(meta, cause),
        // A job's Workload is orphaned for a moment whenever that job is deleted.
        false => reason::WorkloadOrphaned.fault(meta, cause).paced(),
    };
    let repair = repair.since(since).then_all(owners_are_gone).then_all(has_no_pod(workload)).then_all(write);
    let repair = repair.holds(holding).related(related);
    // With no reference left, no request can confirm that the owner is gone, so that must last.
    Some(match meta.owners.is_empty() && !is_half_released {
        true => stall.if_it_lasts(since, repair),
        false => repair.listing(Listing::AfterSecondLook).into(),
    })
}

/// The checks that confirm it, if every owner is gone. An owner of a kind that we do not read is unknown.
fn owners_are_gone(workload: &Workload, world: &World) -> Option<Vec<Check>> {
    let (meta, reads_jobs) = (&workload.meta, *world.state(&JOB) == State::Synced);
    if meta.owners.is_empty() {
        // The garbage collector removes the reference when a job is deleted with --cascade=orphan.
        // Only the name that Kueue gave it then tells the owner's kind.
        let is_of_known_kind = ["job-", "pod-"].iter().any(|kind| meta.id.name.starts_with(kind));
        let uid = Uid::new(workload.former_job().filter(|_| is_of_known_kind)?);
        return (reads_jobs && world.get::<Owner>(&uid).is_none() && world.get::<Pod>(&uid).is_none()).then(Vec::new);
    }
    let gone = meta.owners.iter().map(|owner| {
        let pod = owner.resolve(&POD, &meta.id.namespace).filter(|pod| world.get::<Pod>(&pod.uid).is_none());
        let job =
            owner.resolve(&JOB, &meta.id.namespace).filter(|job| reads_jobs && world.get::<Owner>(&job.uid).is_none());
        pod.or(job).as_ref().map(Check::gone)
    });
    gone.collect()
}

/// One check for each way in which a pod can belong to it.
fn has_no_pod(workload: &Workload) -> Vec<Check> {
    let (namespace, name) = (&workload.meta.id.namespace, workload.known_as());
    let jobs = workload.meta.owners.iter().filter(|owner| owner.is(&JOB)).map(|owner| owner.uid.to_string());
    let jobs = jobs.chain(workload.former_job().map(ToString::to_string));
    let mut checks: Vec<_> = jobs.map(|uid| Check::no_pod_labelled(namespace, JOB_UID, &uid)).collect();
    checks.extend(
        workload.is_pod_group().then(|| crate::uncounted::has_no_member(namespace, name)).into_iter().flatten(),
    );
    checks.push(Check::no_pod_annotated(namespace, "", None, WORKLOAD_NAME, name));
    checks
}
