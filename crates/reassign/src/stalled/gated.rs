//! Pods that keep one of Kueue's scheduling gates, though their Workload is admitted and has room for them.

use std::collections::{BTreeMap, HashMap};

use batchguard_core::{
    Plan, Str, World,
    model::{Pod, kinds::POD},
    plan::{Holding, Stall},
    text::counted,
};

use super::pods;
use crate::{
    reason,
    record::{GatedPod, Quota, Workload},
};

pub fn assess(workload: &Workload, quota: &Quota, stall: Stall, world: &World) -> Plan {
    // Kueue holds pods back on purpose after an eviction, and while it replaces a node.
    let is_held_on_purpose = workload.is("Evicted") || !workload.marks.is_empty() || workload.is_marked_by_annotation();
    if is_held_on_purpose || world.all::<GatedPod>().next().is_none() {
        return Plan::default();
    }
    let live: BTreeMap<_, _> =
        pods::of(workload, world).filter(|pod| !pod.is_terminal()).map(|pod| (&pod.meta.id.name, pod)).collect();
    let gate_of = |pod: &Pod| world.get::<GatedPod>(&pod.meta.id.uid)?.kueue_gate.as_ref();
    let (gated, released): (Vec<&Pod>, Vec<&Pod>) = live.into_values().partition(|pod| gate_of(pod).is_some());
    let mut room = Room::new(quota);
    released.iter().for_each(|pod| _ = room.take(pod));
    let stuck: Vec<_> = gated.into_iter().filter(|pod| pod.is_active() && room.take(pod)).collect();
    let Some((oldest, gate)) =
        stuck.iter().min_by_key(|pod| pod.meta.created()).and_then(|pod| Some((pod, gate_of(pod)?)))
    else {
        return Plan::default();
    };
    let holding = match released.is_empty() {
        true => quota.holding(),
        false => Holding::new(&quota.cluster_queue, stuck.iter().flat_map(|pod| pod.requests())),
    };
    let held = holding
        .as_ref()
        .map(|held| format!(" That leaves {} of the ClusterQueue {} unused.", held.amounts(), held.queue));
    let message = format!(
        "It is admitted and has room, but the scheduling gate {gate} stays on {}.{}",
        counted(stuck.len(), "pod"),
        held.unwrap_or_default()
    );
    let report = reason::PodGateNotLifted.warning(&workload.meta, message).holds(holding).rests_on(&POD);
    let report = report.advice(
        "Remove the gate from the pod template if it was copied there, and otherwise read Kueue's log. Then delete \
         those pods, for their owner to make new ones. Do not lift the gate by hand, which bypasses quota.",
    );
    let admitted = workload.condition("Admitted").map(|condition| condition.last_transition_time).unwrap_or_default();
    // The room may have come only a moment ago, when another pod was deleted.
    stall.if_it_lasts(admitted.max(oldest.meta.created()), report.related(stuck.iter().map(|pod| &pod.meta.id)))
}

/// How many more pods the admission covers, in all and for each pod set.
struct Room<'a> {
    total: u64,
    by_set: HashMap<&'a Str, u32>,
}

impl<'a> Room<'a> {
    fn new(quota: &'a Quota) -> Self {
        let total = quota.counts.iter().map(|(_, count)| u64::from(*count)).sum();
        Self { total, by_set: quota.counts.iter().map(|(name, count)| (name, *count)).collect() }
    }

    /// Returns whether the pod had room.
    fn take(&mut self, pod: &Pod) -> bool {
        let of_set = pod.meta.labels.get("kueue.x-k8s.io/podset").and_then(|name| self.by_set.get_mut(name));
        if self.total == 0 || of_set.as_deref() == Some(&0) {
            return false;
        }
        of_set.into_iter().for_each(|left| *left -= 1);
        self.total -= 1;
        true
    }
}
