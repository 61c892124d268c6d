//! Keeps Kueue's topology assignments true to where pods run, and replaces failed nodes.

mod capacity;
mod drift;
mod evicted;
mod failure;
mod outage;
mod overcommit;
mod place;
mod record;
mod replace;
mod stranded;
mod write;

use std::time::Duration;

use batchguard_core::{
    Change, Configurable, Context, Controller, Key, Need, Plan, Record, Str, Subject, World, model::Pod, plan::Limits,
};

use crate::record::{Flavor, Node, Topology, Workload};

#[derive(Clone, Debug)]
pub struct Reassigner {
    /// The `WorkloadReassignment` gate.
    pub reassignment: bool,
    /// The `FailedNodeReplacement` gate.
    pub replacement: bool,
    /// The `SkipReassignmentForPodOwnedWorkloads` gate.
    pub skip_pod_owned: bool,
    /// If set, a node that is not Ready for this long has failed even while its pods run.
    pub node_failure_delay: Option<Duration>,
    pub max_failed_nodes: usize,
    /// How long a Workload waits for a replacement before it is evicted.
    pub replacement_timeout: Duration,
}

impl Default for Reassigner {
    fn default() -> Self {
        Self {
            reassignment: true,
            replacement: false,
            skip_pod_owned: true,
            node_failure_delay: None,
            max_failed_nodes: 4,
            replacement_timeout: Duration::from_secs(300),
        }
    }
}

/// See [`Configurable`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// While more than this percentage of the nodes are not Ready, failed nodes are left alone.
    pub max_unhealthy_percent: u8,
}

impl Default for Options {
    fn default() -> Self {
        Self { max_unhealthy_percent: 20 }
    }
}

impl Reassigner {
    /// Whether it must stay where it is, because it dies with its only pod.
    fn pins(&self, workload: &Workload) -> bool {
        self.skip_pod_owned && workload.only_pod().is_some()
    }

    fn plan_workload(&self, options: &Options, workload: &Workload, cx: Context<'_>) -> Plan {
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
            return evicted::plan(self, workload, cx);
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
            true => replace::plan(self, options, workload, cx),
        };
        plan.and(self.reassignment.then(|| drift::find(workload, cx.world)).flatten())
    }
}

impl Controller for Reassigner {
    fn name(&self) -> &'static str {
        "reassign"
    }

    fn needs(&self) -> Vec<Need> {
        let always = [
            Need::primary::<Workload>(),
            Need::required::<Pod>(),
            Need::required::<Node>(),
            Need::required::<Flavor>(),
        ];
        always.into_iter().chain(self.replacement.then(Need::required::<Topology>)).collect()
    }

    fn limits(&self) -> Limits {
        Limits { serial: self.replacement, ..Limits::default() }
    }

    fn wake(&self, change: Change<'_>, world: &World, wake: &mut dyn FnMut(Subject)) {
        let assigned = |host: &Str| world.by::<Workload>(Key::Host(host.clone()));
        for workload in change.records::<Workload>() {
            wake(workload.meta().into());
        }
        for host in change
            .differing(|workload: &Workload| (&workload.placements, workload.holds_capacity(), workload.is("Evicted")))
            .flat_map(Workload::hosts)
        {
            world.by::<Node>(Key::Host(host.clone())).for_each(|node| wake(node.meta().into()));
            assigned(host).for_each(|neighbour| wake(neighbour.meta().into()));
        }
        for pod in change.differing(|pod: &Pod| {
            (&pod.node, &pod.pinned_to, pod.gated, pod.phase, pod.meta.deleted(), pod.workload_name())
        }) {
            Workload::of(pod, world).for_each(|workload| wake(workload.meta().into()));
            let node = pod.node.as_ref().and_then(|name| Node::named(name, world));
            if let Some(host) = node.and_then(Node::host).or(pod.pinned_to.as_ref()) {
                world
                    .by(Key::Host(host.clone()))
                    .filter(|_| assigned(host).next().is_some())
                    .for_each(|node: &Node| wake(node.meta().into()));
                assigned(host).filter(|_| self.replacement).for_each(|workload| wake(workload.meta().into()));
            }
        }
        // Heartbeats change a node all the time, but nothing that matters here.
        for node in change.differing(|node: &Node| (&node.meta.labels, &node.state)) {
            let of_pods =
                world.by::<Pod>(Key::Node(node.meta.id.name.clone())).flat_map(|pod| Workload::of(pod, world));
            node.host().into_iter().flat_map(assigned).chain(of_pods).for_each(|workload| wake(workload.meta().into()));
            wake(node.meta().into());
        }
        if !change.is_replay
            && (change.records::<Flavor>().next().is_some() || change.records::<Topology>().next().is_some())
        {
            world.all::<Workload>().for_each(|workload| wake(workload.meta().into()));
        }
        if change.differing(Node::is_ready).next().is_some() || change.records::<Topology>().next().is_some() {
            world.all::<Topology>().chain(change.records()).for_each(|topology| wake(topology.meta().into()));
        }
    }

    fn plan(&self, subject: &Subject, cx: Context<'_>) -> Plan {
        self.plan_with(&Options::default(), subject, cx)
    }
}

impl Configurable for Reassigner {
    type Options = Options;

    fn plan_with(&self, options: &Options, subject: &Subject, cx: Context<'_>) -> Plan {
        let plan = match subject.kind {
            kind if kind == Node::KIND => {
                cx.world.get(&subject.uid).filter(|_| self.reassignment).map(|node| overcommit::plan(node, cx.world))
            }
            kind if kind == Topology::KIND => {
                cx.world.get(&subject.uid).map(|topology| outage::plan(topology, options, cx))
            }
            _ => cx.world.get(&subject.uid).map(|workload| self.plan_workload(options, workload, cx)),
        };
        plan.unwrap_or_default()
    }
}
