//! Reports a job that has its group, but that Volcano's job controller no longer moves.

use batchguard_cluster::{
    Pod, World,
    volcano::{Group, GroupPhase, VolcanoJob},
};
use batchguard_core::{Command, DEPLOYMENT, Finding, POD, Plan, Program, Stall, counted};

use super::{group::while_inqueue, reason};

pub fn stalled_job(job: &VolcanoJob, group: &Group, stall: Stall, world: &World) -> Plan {
    let healthy = Plan::idle("HasGroup", "its PodGroup exists");
    let pods = || Pod::of(&job.meta.id, world);
    let replicas: usize = job.spec.tasks.iter().map(|task| task.replicas as usize).sum();
    if replicas == 0 || pods().any(|pod| !pod.is_terminal() || pod.meta.is_terminating()) {
        return healthy;
    }
    let held = group.holding().map(|held| format!(" That group holds {} of the queue {}.", held.amounts(), held.queue));
    let report = |what: String| {
        let finding = reason::JobStalled.warning(&job.meta, what + &held.unwrap_or_default());
        with_restart(finding.related([&group.meta.id]).holds(group.holding()).rests_on(&POD))
    };
    healthy.and(match pods().map(|pod| pod.last_change()).max() {
        None if group.phase == GroupPhase::Inqueue => while_inqueue(
            group,
            stall,
            world,
            report("Its PodGroup is Inqueue, but Volcano makes no pod for it.".into()),
        ),
        // Pods that are missing are made only once the group has had its turn.
        Some(last_end) if group.phase != GroupPhase::Pending || pods().count() >= replicas => {
            stall.once_passed(last_end, || {
                let ended = counted(pods().count(), "pod");
                report(format!("Every pod of it has ended ({ended}), but Volcano still has it as {:?}.", job.phase))
            })
        }
        _ => Plan::default(),
    })
}

/// Restarting is the only known cure for a job that the controller has dropped from its cache.
pub fn with_restart(report: Finding) -> Finding {
    let risk = "First read the Events of the job for another cause. Running pods are not disturbed. Adjust the name if \
        Volcano is installed elsewhere.";
    let restart = Command::new(Program::Kubectl, "rollout restart deployment volcano-controllers");
    report.command(restart.within("volcano-system").needing("patch", &DEPLOYMENT, "volcano-system"), risk)
}
