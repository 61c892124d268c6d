//! What the controller watches, what wakes it, and which planner each subject goes to.

use std::time::Duration;

use batchguard_cluster::{
    Change, Context, Controller, Need, Node, Pod, Role, Summary, World,
    kueue::{CLUSTER_QUEUE, FLAVOR, Flavor, LOCAL_QUEUE, TOPOLOGY, Topology, WORKLOAD, Workload},
};
use batchguard_core::{Finding, JOB, Limits, Meta, NODE, POD, Plan, RepairKey, Stall, Subject};
use batchguard_diagnose::kueue::{affected_workloads, stalled_workload};

use crate::{drift, evicted, orphan, outage, overcommit, replace, settings::Policy, summary::NodeSummary, uncounted};

pub const NAME: &str = "reassign";

pub struct ReassignController {
    /// The `WorkloadReassignment` gate.
    pub reassignment: bool,
    /// The `FailedNodeReplacement` gate.
    pub replacement: bool,
    /// The `OrphanedWorkloadRelease` gate.
    pub releases: bool,
    pub policy: Policy,
    pub stall_time: Duration,
}

impl ReassignController {
    fn plan_workload(&self, workload: &Workload, cx: Context<'_>) -> Plan {
        if workload.is("Finished") || workload.meta.is_terminating() || workload.remote {
            return Plan::idle("NotRunningHere", "it has finished, is being deleted, or runs in another cluster");
        }
        if workload.is_parent() || (workload.parent().is_some() && !workload.is("Evicted")) {
            return Plan::idle(
                "ConcurrentAdmission",
                "Kueue keeps a parent and its variant in step, so neither is moved",
            );
        }
        if workload.is("Evicted") {
            return evicted::plan(&self.policy, workload, cx);
        }
        if !workload.is("Admitted") || workload.hosts().next().is_none() {
            return Plan::idle("NoHostAssignment", "it is not admitted with an assignment to hosts");
        }
        let plan = match self.replacement {
            false => {
                Plan::idle("ReplacementOff", "FailedNodeReplacement is off, so failed nodes are Kueue's to replace")
            }
            true if workload.is_elastic() => {
                Plan::idle("Elastic", "it is elastic, so failed nodes are Kueue's to replace")
            }
            // Only Kueue removes that annotation, so it would act on it again after a move of ours.
            true if workload.is_marked_by_annotation() => {
                Plan::idle("MarkedByOlderKueue", "Kueue 0.12 or 0.13 is already replacing one of its nodes")
            }
            true => match [&POD, &NODE, &FLAVOR, &TOPOLOGY].into_iter().find(|kind| !cx.world.has_read(kind)) {
                Some(kind) => Plan::not_seen(kind),
                None => replace::plan(&self.policy, workload, cx),
            },
        };
        plan.and(self.reassignment.then(|| drift::find(workload, cx.world)).flatten())
    }

    /// A pod matters to its own Workloads, and uses capacity on its node that others may be promised.
    fn wake_for_pod(&self, pod: &Pod, world: &World, wake: &mut dyn FnMut(&Meta)) {
        Workload::of(pod, world).for_each(|workload| wake(&workload.meta));
        let node = pod.node.as_ref().and_then(|name| Node::named(name, world));
        let Some(host) = node.and_then(Node::host).or(pod.pinned_to()) else { return };
        if Workload::assigned_to(host, world).next().is_some() {
            Node::all_at(host, world).for_each(|node| wake(&node.meta));
        }
        if self.replacement {
            Workload::assigned_to(host, world).for_each(|workload| wake(&workload.meta));
        }
    }
}

/// A node matters to the Workloads that are assigned to it, and to those whose pods are on it.
fn wake_for_node(node: &Node, world: &World, wake: &mut dyn FnMut(&Meta)) {
    if let Some(host) = node.host() {
        Workload::assigned_to(host, world).for_each(|workload| wake(&workload.meta));
    }
    for pod in Pod::on_node(&node.meta.id.name, world) {
        Workload::of(pod, world).for_each(|workload| wake(&workload.meta));
    }
    wake(&node.meta);
}

impl Controller for ReassignController {
    fn name(&self) -> &'static str {
        NAME
    }

    fn needs(&self) -> Vec<Need> {
        let mut needs = vec![
            Role::Primary.of(&WORKLOAD),
            Role::Required.of(&POD),
            Role::Required.of(&NODE),
            Role::Required.of(&FLAVOR),
            Role::Optional.of(&LOCAL_QUEUE),
            Role::Optional.of(&CLUSTER_QUEUE),
            Role::Optional.of(&JOB),
        ];
        needs.extend(self.replacement.then(|| Role::Required.of(&TOPOLOGY)));
        needs
    }

    fn summaries(&self) -> Vec<Box<dyn Summary>> {
        Vec::from_iter(self.replacement.then(|| Box::<NodeSummary>::default() as _))
    }

    fn limits(&self) -> Limits {
        Limits { serial: self.replacement, ..self.policy.brakes.limits() }
    }

    fn wake(&self, change: Change<'_>, world: &World, wake: &mut dyn FnMut(Subject)) {
        let wake: &mut dyn FnMut(&Meta) = &mut |meta| wake(meta.into());
        change.records::<Workload>().for_each(|workload| wake(&workload.meta));
        let deleted = change.records::<Pod>().filter(|pod| self.releases && uncounted::waits_for_kueue(pod));
        deleted.for_each(|pod| wake(&pod.meta));
        affected_workloads(change, world).into_iter().for_each(|workload| wake(&workload.meta));
        // An assignment that changes also changes the capacity that is left for others on those hosts.
        let reassigned = change
            .differing(|workload: &Workload| (&workload.placements, workload.holds_capacity(), workload.is("Evicted")));
        for host in reassigned.flat_map(Workload::hosts) {
            Node::all_at(host, world).for_each(|node| wake(&node.meta));
            Workload::assigned_to(host, world).for_each(|neighbour| wake(&neighbour.meta));
        }
        let pods = change.differing(|pod: &Pod| {
            (&pod.node, pod.pinned_to(), pod.is_gated(), pod.phase, pod.meta.deleted(), pod.workload_name())
        });
        pods.for_each(|pod| self.wake_for_pod(pod, world, wake));
        // Heartbeats update a Node all the time, but change neither of these.
        let nodes = change.differing(|node: &Node| (&node.meta.labels, &node.state));
        nodes.for_each(|node| wake_for_node(node, world, wake));
        let changes_topology = change.records::<Topology>().next().is_some();
        if !change.is_replay && (changes_topology || change.records::<Flavor>().next().is_some()) {
            world.all::<Workload>().for_each(|workload| wake(&workload.meta));
        }
        // A Topology is the subject that reports an outage.
        if changes_topology || change.differing(Node::is_ready).next().is_some() {
            world.all::<Topology>().chain(change.records()).for_each(|topology| wake(&topology.meta));
        }
    }

    fn routine_notes(&self) -> &'static [&'static str] {
        &["Healthy", "NoHostAssignment", "NotRunningHere", "WithinCapacity"]
    }

    fn plan(&self, subject: &Subject, cx: Context<'_>) -> Plan {
        let stall = Stall::new(self.stall_time, cx.now);
        let plan = match subject.kind {
            kind if kind == &POD => {
                let pod = cx.world.get(&subject.uid).filter(|_| self.releases);
                return pod.map(|pod| uncounted::assess(pod, stall, cx.world)).into();
            }
            kind if kind == &NODE => {
                cx.world.get(&subject.uid).filter(|_| self.reassignment).map(|node| overcommit::plan(node, cx.world))
            }
            kind if kind == &TOPOLOGY => {
                cx.world.get(&subject.uid).map(|topology| outage::plan(topology, &self.policy.brakes, cx))
            }
            _ => cx.world.get(&subject.uid).map(|workload| self.plan_workload(workload, cx)),
        };
        let workload = cx.world.get::<Workload>(&subject.uid);
        let orphaned = workload.and_then(|workload| orphan::assess(workload, self.releases, stall, cx.world));
        Plan::from(orphaned.or_else(|| Some(stalled_workload(workload?, stall, cx.world)))).and(plan)
    }

    fn waits_for_cluster(&self, plan: &Plan) -> bool {
        replace::waits_for_capacity(plan)
    }

    fn cluster_version(&self, world: &World) -> u64 {
        world.summary::<NodeSummary>().map_or(0, |summary| summary.version)
    }

    /// Nodes can fail one after another. A repair is the same only if it starts from the same hosts and
    /// marks, and writes the same values.
    fn repair_key(&self, finding: &Finding, world: &World) -> RepairKey {
        let key = RepairKey::of(finding).and_values(finding);
        match world.get::<Workload>(&finding.object.uid).filter(|_| finding.writes().next().is_some()) {
            Some(workload) => workload.hosts().fold(key.and(&workload.marks), RepairKey::and),
            None => key,
        }
    }
}
