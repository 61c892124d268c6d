//! Pods that keep one of Kueue's scheduling gates, though their Workload is admitted and has room for them.

use std::collections::{BTreeMap, HashMap};

use batchguard_cluster::{
    Condition, Index, Pod, World,
    kueue::{CLUSTER_QUEUE, Quota, Workload, pods},
};
use batchguard_core::{Holding, POD, Plan, Stall, Str, counted};

use super::reason;

/// The pods of each namespace that have a gate of Kueue's. Most namespaces have none, and cost no look at their pods.
static GATED: Index<Pod> =
    Index(|pod| Vec::from_iter(pod.kueue_gate().map(|_| (pod.meta.id.namespace.clone(), Str::new()))));

pub fn assess(workload: &Workload, quota: &Quota, stall: Stall, world: &World) -> Plan {
    // Kueue holds pods back on purpose after an eviction, and while it replaces a node.
    let is_held_on_purpose = workload.is("Evicted") || !workload.marks.is_empty() || workload.is_marked_by_annotation();
    if is_held_on_purpose || world.lookup(&GATED, &workload.meta.id.namespace, &Str::new()).next().is_none() {
        return Plan::default();
    }
    let live: BTreeMap<_, _> =
        pods::of(workload, world).filter(|pod| !pod.is_terminal()).map(|pod| (&pod.meta.id.name, pod)).collect();
    let (gated, released): (Vec<&Pod>, Vec<&Pod>) = live.into_values().partition(|pod| pod.kueue_gate().is_some());
    let mut room = Room::new(quota);
    released.iter().for_each(|pod| _ = room.take(pod));
    let stuck: Vec<_> = gated.into_iter().filter(|pod| pod.is_active() && room.take(pod)).collect();
    let Some((oldest, gate)) =
        stuck.iter().min_by_key(|pod| pod.meta.created()).and_then(|pod| Some((pod, pod.kueue_gate()?)))
    else {
        return Plan::default();
    };
    let holding = match released.is_empty() {
        true => quota.holding(),
        false => Holding::new(CLUSTER_QUEUE.kind, &quota.cluster_queue, stuck.iter().flat_map(|pod| pod.requests())),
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
    let admitted = workload.condition("Admitted").map(Condition::since).unwrap_or_default();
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
        let of_set = pod.pod_set_name().and_then(|name| self.by_set.get_mut(name));
        if self.total == 0 || of_set.as_deref() == Some(&0) {
            return false;
        }
        of_set.into_iter().for_each(|left| *left -= 1);
        self.total -= 1;
        true
    }
}
