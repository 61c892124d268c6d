//! A group that we restored, until its job's pods exist. If Volcano's job controller has lost the job,
//! they never will, and the group would hold its queue's capacity for nothing.

use batchguard_cluster::{
    Pod, World,
    volcano::{GROUP_NAME, Group, GroupPhase, VolcanoJob},
};
use batchguard_core::{Action, Check, POD, Patch, Plan, Stall, Timing, span};
use batchguard_diagnose::volcano::{stalled_job, with_restart};

use crate::reason;

/// On a job whose restored group we took back. It holds the job's UID, so that a copy starts afresh.
const WITHDRAWN: &str = "batchguard.io/group-withdrawn";

pub fn was_withdrawn(job: &VolcanoJob) -> bool {
    job.meta.annotations.get(WITHDRAWN).is_some_and(|uid| job.meta.id.uid == **uid)
}

pub fn assess(job: &VolcanoJob, group: &Group, stall: Stall, world: &World) -> Plan {
    let (meta, name) = (&job.meta, &group.meta.id.name);
    let has_pods = Pod::of(&meta.id, world).any(|pod| !pod.is_terminal());
    if has_pods || !matches!(group.phase, GroupPhase::Pending | GroupPhase::Inqueue) {
        return stalled_job(job, group, stall, world);
    }
    let no_pod = Check::no_pod_annotated(&meta.id.namespace, "", None, GROUP_NAME, name);
    if group.phase == GroupPhase::Pending || group.meta.is_terminating() {
        let message = format!("Its lost PodGroup {name} was restored, but is not Inqueue yet, so no pod has followed.");
        return reason::JobGroupRestored.due(meta, message).rests_on(&POD).into();
    }
    // The mark goes first, so that a restart between the two writes cannot lead to another restore.
    let mark = Patch::on(meta).annotations(meta, [(WITHDRAWN, Some(&*meta.id.uid.to_string()))]);
    let message = format!(
        "Its restored PodGroup {name} holds capacity, but Volcano makes no pod. After {} that group is taken back.",
        span(stall.time())
    );
    let withdrawal = reason::RestoredGroupUnused
        .warning(meta, message)
        .since(group.meta.created())
        .timing(Timing::After(stall.time()))
        .then(no_pod)
        .then_all(mark.has_edits().then_some(mark))
        .then(Action::delete(&group.meta));
    with_restart(withdrawal.holds(group.holding()).related([&group.meta.id])).into()
}
