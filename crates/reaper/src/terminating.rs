//! Deleted pods that do not go: the repairs, and else the reports.

use batchguard_cluster::{JOB_TRACKING, JOB_UID, Node, Owner, Pod, World};
use batchguard_core::{Brakes, Check, Command, Finding, JOB, ObjectRef, Patch, Plan, Stall, Uid};
use batchguard_diagnose::terminating::{held_pod, node_with_deleted_pods};

use crate::{
    force::{Force, OPT_IN},
    gates::{Releases, STUCK_POD_RELEASE},
    reason,
};

pub fn of_node(node: &Node, force: Option<&Force<'_>>, brakes: &Brakes, stall: Stall, world: &World) -> Plan {
    let gate = format!(" The feature gate {} would mend this for pods with {OPT_IN}=true.", STUCK_POD_RELEASE.name);
    let mut next_forced = Vec::new();
    let is_forced = |pod: &Pod| {
        force.is_some_and(|force| force.of(pod).map_err(|refusal| next_forced.extend(refusal.look_again)).is_ok())
    };
    let report =
        node_with_deleted_pods(node, is_forced, if force.is_some() { "" } else { &gate }, brakes, stall, world);
    next_forced.into_iter().fold(report, Plan::until)
}

pub fn of_pod(pod: &Pod, releases: Releases, force: Option<&Force<'_>>, stall: Stall, world: &World) -> Plan {
    let not_forced = match force.map(|force| force.of(pod)) {
        Some(Ok(forced)) => return forced.into(),
        Some(Err(objection)) => *objection,
        None => Plan::default(),
    };
    let report = on_job_finalizer(pod, releases, world)
        .map_or_else(|| held_pod(pod, releases.workloads, stall, world), Into::into);
    not_forced.and(Plan::idle("Terminating", "it is already being deleted")).and(report)
}

fn on_job_finalizer(pod: &Pod, releases: Releases, world: &World) -> Option<Finding> {
    let (meta, namespace) = (&pod.meta, &pod.meta.id.namespace);
    let job = match meta.controller() {
        Some(owner) => owner.resolve(&JOB, namespace),
        // An orphaned pod still names its Job in its labels.
        None => meta.labels.get("batch.kubernetes.io/job-name").zip(meta.labels.get(JOB_UID)).map(|(name, uid)| {
            ObjectRef { kind: &JOB, namespace: namespace.clone(), name: name.clone(), uid: Uid::new(uid) }
        }),
    };
    if !meta.has_finalizer(JOB_TRACKING) || job.as_ref().is_some_and(|job| world.get::<Owner>(&job.uid).is_some()) {
        return None;
    }
    let mends = releases.stuck_pods && job.is_some();
    let gate = if job.is_some() && !mends { STUCK_POD_RELEASE.would_mend() } else { String::new() };
    let message = format!("It is stuck on the finalizer {JOB_TRACKING}, though its Job is gone.{gate}");
    let finding =
        reason::StuckOnJobFinalizer.stuck(meta, message).rests_on(&JOB).then_all(job.as_ref().map(Check::gone));
    // The patch tests the resourceVersion, so another Job that has just adopted the pod stops it.
    let release = Patch::on(meta).require_version(meta).remove_finalizer(meta, JOB_TRACKING);
    let risk = "No Job is left to count it, so nothing is lost. Also check that kube-controller-manager runs.";
    Some(match mends {
        true => finding.then(release).paced(),
        false => finding.command(Command::remove_finalizer(meta, JOB_TRACKING), risk),
    })
}
