//! A node that is not Ready, and keeps its pods Terminating.

use batchguard_cluster::{Node, NodeCounts, Pod, World};
use batchguard_core::{Brakes, Command, Finding, Plan, Related, Stall, Timestamp, counted};

use super::{
    reason,
    waiting::{held_quota, needs_its_kubelet, waiters, was_heard, who_waits},
};

/// One report for all the pods that wait for this node's kubelet.
/// `is_forced` says that a pod has a finding of its own. `remedy` is a sentence on the gate that would force them.
pub fn node_with_deleted_pods(
    node: &Node,
    mut is_forced: impl FnMut(&Pod) -> bool,
    remedy: &str,
    brakes: &Brakes,
    stall: Stall,
    world: &World,
) -> Plan {
    let Some(down_since) = node.not_ready_since() else { return Plan::default() };
    let pods = Pod::on_node(&node.meta.id.name, world);
    let waiting = pods.filter(|pod| needs_its_kubelet(pod) && !world.is_ignored(&pod.meta.id));
    // A deletionTimestamp is the end of the grace period, not its start.
    let deadlines = waiting.filter(|pod| !is_forced(pod)).filter_map(|pod| Some((pod.meta.deleted()?, pod)));
    let (stuck, draining): (Vec<_>, Vec<_>) = deadlines.partition(|(deadline, _)| stall.has_passed(*deadline));
    let earliest = |pods: &[(Timestamp, &Pod)]| pods.iter().map(|(deadline, _)| *deadline).min();
    let report = earliest(&stuck).map(|since| {
        let pods: Vec<_> = stuck.iter().map(|(_, pod)| *pod).collect();
        stall.once_passed(since, || match doubt(node, brakes, stall, world) {
            Some((why, advice)) => down_node(node, down_since, &pods, why, world).advice(advice),
            None => dead_node(node, down_since, &pods, remedy, world),
        })
    });
    let is_recent = report.is_some() && !stall.has_passed(down_since);
    Plan::from(report)
        .and(is_recent.then(|| stall.wait_for(down_since)))
        .and(earliest(&draining).map(|deadline| stall.wait_for(deadline)))
}

/// Why the containers on a node that is not Ready may still run, and what to do in that case.
fn doubt(node: &Node, brakes: &Brakes, stall: Stall, world: &World) -> Option<(&'static str, &'static str)> {
    if !node.state.is_unreachable || was_heard(&node.meta.id.name, stall, world) {
        let advice = "Read its Ready condition and the log of its kubelet, and mend what they name, such as the \
            container runtime. The pods then go by themselves.";
        return Some((" Its kubelet is alive, so their containers may still run.", advice));
    }
    let advice = "Check the network between the nodes and the control plane.";
    if node.not_ready_since().is_some_and(|since| !stall.has_passed(since)) {
        return Some((" That is so recent that it may still run.", advice));
    }
    NodeCounts::is_outage(brakes, world).then_some((" So many nodes are not Ready that it may still run.", advice))
}

fn down_node(node: &Node, down_since: Timestamp, pods: &[&Pod], remark: &str, world: &World) -> Finding {
    let mut waiters: Vec<_> = pods.iter().flat_map(|pod| waiters(pod, world)).collect();
    waiters.sort();
    waiters.dedup();
    let message = format!(
        "It has not been Ready since {down_since}, and keeps {} Terminating past the grace period.{}{remark}",
        counted(pods.len(), "pod"),
        who_waits(&waiters)
    );
    let finding = reason::NodeHoldsDeletedPods.warning(&node.meta, message).holds(held_quota(pods, world));
    finding.related(pods.iter().map(|pod| Related::from(&pod.meta.id)).chain(waiters))
}

fn dead_node(node: &Node, down_since: Timestamp, pods: &[&Pod], remedy: &str, world: &World) -> Finding {
    let taint =
        Command::kubectl("taint", &node.meta.id).flags("node.kubernetes.io/out-of-service=nodeshutdown:NoExecute");
    let risk = "Only once the machine is surely off. If it still runs, each pod may run twice and corrupt its volumes.";
    down_node(node, down_since, pods, remedy, world).command(taint, risk)
}
