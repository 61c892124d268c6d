//! Reports a job that has its group, but that Volcano's job controller no longer moves.

use batchguard_core::{
    Plan, World,
    model::{Pod, kinds::POD},
    plan::Stall,
    text::counted,
};

use super::{VolcanoJob, with_restart};
use crate::{
    group::{Group, Phase},
    reason,
    stalled::while_inqueue,
};

pub fn assess(job: &VolcanoJob, group: &Group, stall: Stall, world: &World) -> Plan {
    let healthy = Plan::idle("HasGroup", "its PodGroup exists");
    let pods = || world.owned_by::<Pod>(&job.meta.id);
    let replicas: usize = job.spec.tasks.iter().map(|task| task.replicas as usize).sum();
    if replicas == 0 || pods().any(|pod| !pod.is_terminal() || pod.meta.is_terminating()) {
        return healthy;
    }
    let held = group.holding().map(|held| format!(" That group holds {} of the queue {}.", held.amounts(), held.queue));
    let report = |what: String| {
        let finding = reason::JobStalled.warning(&job.meta, what + &held.unwrap_or_default());
        with_restart(finding.related([&group.meta.id]).holds(group.holding()).rests_on(&POD))
    };
    healthy.and(match pods().map(|pod| pod.last_change).max() {
        None if group.phase == Phase::Inqueue => while_inqueue(
            group,
            stall,
            world,
            report("Its PodGroup is Inqueue, but Volcano makes no pod for it.".into()),
        ),
        // Pods that are missing are made only once the group has had its turn.
        Some(last_end) if group.phase != Phase::Pending || pods().count() >= replicas => {
            stall.once_passed(last_end, || {
                let ended = counted(pods().count(), "pod");
                report(format!("Every pod of it has ended ({ended}), but Volcano still has it as {:?}.", job.phase))
            })
        }
        _ => Plan::default(),
    })
}
