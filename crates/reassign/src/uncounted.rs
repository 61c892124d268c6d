//! A deleted pod that has ended, and that Kueue's finalizer holds for a Workload that is gone.

use std::collections::BTreeSet;

use batchguard_cluster::{
    Pod, World,
    kueue::{KUEUE_FINALIZER, KUEUE_JOB_UID, KUEUE_POD_GROUP, PREBUILT, WORKLOAD, Workload, pods::BY_POD_GROUP},
};
use batchguard_core::{Check, Patch, Plan, Stall, Str};

use crate::reason;

pub fn waits_for_kueue(pod: &Pod) -> bool {
    pod.is_terminal() && pod.meta.is_terminating() && pod.meta.has_finalizer(KUEUE_FINALIZER)
}

pub fn assess(pod: &Pod, stall: Stall, world: &World) -> Plan {
    let (meta, namespace) = (&pod.meta, &pod.meta.id.namespace);
    let Some(deadline) = meta.deleted().filter(|_| waits_for_kueue(pod)) else { return Plan::default() };
    if !stall.has_passed(deadline) {
        return stall.wait_for(deadline);
    }
    let names =
        [pod.workload_name(), pod.pod_group_workload(), meta.labels.get(PREBUILT), meta.annotations.get(PREBUILT)];
    let names = BTreeSet::from_iter(names.into_iter().flatten());
    let could_count = |workload: &Workload| {
        workload.meta.id.namespace == *namespace
            && (names.contains(&workload.meta.id.name) || names.contains(workload.known_as()) || workload.includes(pod))
    };
    if world.all().any(could_count) {
        return stall.look_again();
    }
    let message = format!("It has ended, but {KUEUE_FINALIZER} holds it for a Workload that is gone.");
    let mut group = pod.pod_group_workload().into_iter().flat_map(|name| world.lookup(&BY_POD_GROUP, namespace, name));
    if group.any(|member| !member.is_terminal()) {
        let advice =
            "Check that Kueue runs. Its pod group has a live pod, for which Kueue should make a Workload again.";
        let report = reason::PodLeftOnKueueFinalizer.warning(meta, message).advice(advice);
        return Plan::from(report).and(stall.look_again());
    }
    let kind = world.served(&WORKLOAD);
    let finding = reason::PodLeftOnKueueFinalizer
        .warning(meta, message)
        .then_all(pod.pod_group_workload().into_iter().flat_map(|name| has_no_member(namespace, name)))
        .then(Check::none(kind, namespace, &format!("{KUEUE_JOB_UID}={}", meta.id.uid), ""))
        .then_all(names.into_iter().map(|name| Check::vacant(kind, namespace, name)));
    finding.then(Patch::on(meta).require_version(meta).remove_finalizer(meta, KUEUE_FINALIZER)).paced().into()
}

/// Confirms that a pod group has no live pod.
pub fn has_no_member(namespace: &Str, group: &Str) -> impl Iterator<Item = Check> + use<> {
    // A name that is too long for a label can only be in the annotation.
    let by_label = (group.len() <= 63).then(|| Check::no_pod_labelled(namespace, KUEUE_POD_GROUP, group));
    by_label.into_iter().chain([Check::no_pod_annotated(namespace, "", None, KUEUE_POD_GROUP, group)])
}
