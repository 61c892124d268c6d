//! Nebula's NodeClaims. Deleting one ends a paid instance, so each deletion rests on a fresh read
//! of its pod.

use std::time::Duration;

use batchguard_cluster::{
    Context, JOB_TRACKING, Phase, Pod,
    nebula::{Claim, ClaimStatus},
};
use batchguard_core::{Action, Check, Finding, POD, Patch, Plan, after};

use crate::{
    consent::{self, Consent},
    reason,
};

/// Nebula's finalizer, which calls the provider. It is never ours to remove.
const TERMINATE_INSTANCE: &str = "nebula.inftyai.com/terminate-instance";
const TERMINATED: &str = "Terminated";
/// How old a claim must be before its pod counts as missing. Nebula allows 15 s. One more is added
/// because creation times are cut to whole seconds.
const GRACE: Duration = Duration::from_secs(16);

pub fn plan(claim: &Claim, cx: Context<'_>) -> Plan {
    let (meta, named) = (&claim.meta, &claim.pod);
    if named.name.is_empty() || named.namespace.is_empty() || !cx.world.covers(&POD, &named.namespace) {
        return Plan::idle("PodOutOfScope", "its pod is not in a namespace that is watched");
    }
    let (any_uid, pod) = (named.uid.is_empty(), claim.its_pod(cx.world));
    if cx.world.is_ignored(pod.map_or(named, |pod| &pod.meta.id)) {
        return Plan::ignored("its pod or on that pod's namespace");
    }
    if meta.is_terminating() {
        let message = format!(
            "It is stuck on the finalizer {TERMINATE_INSTANCE}, so its instance may still cost money. \
             Check Nebula's controller and the provider."
        );
        let stuck = meta.has_finalizer(TERMINATE_INSTANCE).then(|| reason::StuckOnNebulaFinalizer.stuck(meta, message));
        return Plan::idle("Terminating", "it is already being deleted").and(stuck);
    }
    let grace_ends = after(meta.created(), GRACE);
    let finding = match pod {
        Some(pod) if !pod.is_terminal() => return Plan::idle("PodLive", format!("{named} has not finished")),
        Some(pod) if pod.meta.has_finalizer(JOB_TRACKING) => {
            return Plan::idle("NotCounted", format!("the Job of {named} has not counted it yet"));
        }
        // Once the instance has ended, Nebula may report the pod Failed. A success must be read before that.
        Some(pod) if pod.phase == Phase::Succeeded => match consent::ask_controller(pod, cx.world) {
            Err(objection) if objection.is_about_the_result() => {
                return Plan::idle("NotRead", format!("the owner of {named} may not have read its success yet"));
            }
            answer => release(claim, pod, answer.unwrap_or_default()),
        },
        Some(pod) => release(claim, pod, Consent::default()),
        None if cx.now < grace_ends => {
            return Plan::idle("NewClaim", "it is too new to believe that its pod is missing").until(grace_ends);
        }
        None => reason::ClaimOrphaned
            .due(meta, format!("{named} is gone or replaced, but its instance is still claimed."))
            .then(if any_uid { Check::vacant(&POD, &named.namespace, &named.name) } else { Check::gone(named) })
            .then(Action::delete(meta))
            .paced(),
    };
    // If the claim were deleted before Nebula has added its finalizer, its instance would keep running.
    finding.settled_if(!meta.has_finalizer(TERMINATE_INSTANCE)).into()
}

/// Marks the claim, and on the next pass deletes it.
fn release(claim: &Claim, pod: &Pod, consent: Consent) -> Finding {
    let meta = &claim.meta;
    let finding = reason::ClaimHeld
        .routine(meta, format!("{} has finished, but its instance is still claimed.", pod.meta.id))
        .since(pod.last_change())
        .remark();
    // A claim with no UID would also belong to a live successor of the pod, which the cache may not show yet.
    let finding = consent.apply_to(finding).then(Check::exists(&pod.meta.id));
    let mark = Patch::on_status(meta).require_version(meta);
    match &claim.status {
        Some(status) if status.phase == TERMINATED => finding.then(Action::delete(meta)).paced(),
        Some(_) => finding.then(mark.set(&["status", "phase"], TERMINATED)),
        None => finding.then(mark.set(&["status"], ClaimStatus { phase: TERMINATED.into() })),
    }
}
