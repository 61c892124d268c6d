//! What the controller watches, what wakes it, and which planner each subject goes to.

use std::time::Duration;

use batchguard_cluster::{
    Change, Context, Controller, Index, Lease, Namespace, Need, Node, NodeCounts, Pod, Record, Role, Summary, World,
    kueue::WORKLOAD,
    nebula::{CLAIMS_BY_POD, Claim, NEBULA_SANDBOX, NODE_CLAIM},
    opensandbox::BATCH_SANDBOX,
    volcano::VOLCANO_JOB,
};
use batchguard_core::{Brakes, Finding, JOB, Limits, NODE, NODE_LEASE, POD, Plan, Stall, Str, Subject};

use crate::{
    claim,
    force::{self, Force},
    gates::Releases,
    objection::UNFINISHED,
    operator::{self, Changes},
    owner, pod,
    rule::Rules,
    settings::Settings,
    terminating,
};

pub const NAME: &str = "reaper";

pub struct ReaperController {
    pub settings: Settings,
    pub rules: Rules,
    pub brakes: Brakes,
    pub releases: Releases,
    pub stall_time: Duration,
}

static DELETED: Index<Pod> =
    Index(|pod| Vec::from_iter(pod.meta.deleted().map(|_| (pod.meta.id.namespace.clone(), Str::new()))));

/// Whether a pod can have a finding. Nearly all pods cannot, and cost no plan.
fn needs_a_plan(pod: &Pod) -> bool {
    pod.is_terminal()
        || pod.meta.is_terminating()
        || pod.meta.controller().is_some_and(|owner| owner.is(&NEBULA_SANDBOX))
}

impl Controller for ReaperController {
    fn name(&self) -> &'static str {
        NAME
    }

    fn needs(&self) -> Vec<Need> {
        let leases = if self.releases.stuck_pods { Role::Optional } else { Role::OnRequest };
        let mut needs = vec![Role::Primary.of(&POD), Role::Required.of(&JOB), leases.of(&NODE_LEASE)];
        needs.extend([&VOLCANO_JOB, &BATCH_SANDBOX, &NEBULA_SANDBOX, &NODE, &WORKLOAD].map(|it| Role::Optional.of(it)));
        needs.extend(self.releases.claims.then(|| Role::Optional.of(&NODE_CLAIM)));
        needs.extend(operator::needs());
        needs
    }

    fn summaries(&self) -> Vec<Box<dyn Summary>> {
        vec![Box::<NodeCounts>::default(), Box::<Changes>::default()]
    }

    fn limits(&self) -> Limits {
        self.brakes.limits()
    }

    fn wake(&self, change: Change<'_>, world: &World, wake: &mut dyn FnMut(Subject)) {
        change.records::<Claim>().filter(|_| self.releases.claims).for_each(|claim| wake((&claim.meta).into()));
        let nodes = || change.differing(|node: &Node| (node.not_ready_since(), node.state.is_unreachable));
        let node_named = |name: &Str| world.named::<Node>(&Str::new(), name);
        let is_down = |node: &&Node| node.not_ready_since().is_some();
        nodes().filter(is_down).for_each(|node| wake((&node.meta).into()));
        let mut wake_pod = |pod: &Pod| {
            let claims = world.lookup(&CLAIMS_BY_POD, &pod.meta.id.namespace, &pod.meta.id.name);
            claims.filter(|_| self.releases.claims).for_each(|claim| wake((&claim.meta).into()));
            let node = pod.node.as_ref().filter(|_| pod.meta.is_terminating()).and_then(node_named);
            node.filter(is_down).into_iter().for_each(|node| wake((&node.meta).into()));
            if needs_a_plan(pod) {
                wake((&pod.meta).into());
            }
        };
        change.records().for_each(&mut wake_pod);
        if change.is_replay {
            return;
        }
        // Every kubelet renews its Lease all the time, which matters only for a node that is down or gone.
        let leases = change.records::<Lease>().map(Record::meta).filter(|meta| *meta.id.kind == NODE_LEASE);
        let leases = leases.filter(|lease| node_named(&lease.id.name).is_none_or(|node| is_down(&node)));
        let on_nodes = nodes().map(Record::meta).chain(leases).flat_map(|it| Pod::on_node(&it.id.name, world));
        on_nodes.filter(|pod| pod.meta.is_terminating()).for_each(&mut wake_pod);
        for Namespace { meta, .. } in
            change.differing(|it: &Namespace| it.meta.is_marked(force::OPT_IN).then_some(it.meta.version))
        {
            world.lookup(&DELETED, &meta.id.name, &Str::new()).for_each(&mut wake_pod);
        }
        // A new failure can push an older one out of the last few that are kept.
        let failures =
            change.differing(|pod: &Pod| pod.phase).filter(|pod| world.get::<Pod>(&pod.meta.id.uid).is_some());
        let of_owners = || owner::changed(change).flat_map(|owner| Pod::of(&owner.id, world));
        // So can a Job that the cache shows only after its failed pod, since that tells whose failure it is.
        let of_cron_jobs = self.rules.select_cron_jobs().then(of_owners).into_iter().flatten();
        let newer = failures.chain(of_cron_jobs);
        newer.flat_map(|pod| pod::latest_failures(&self.rules, pod, world)).for_each(&mut wake_pod);
        of_owners().for_each(&mut wake_pod);
    }

    fn waits_for_cluster(&self, plan: &Plan) -> bool {
        let is_about_node =
            |finding: &Finding| finding.reason == batchguard_diagnose::terminating::reason::NodeHoldsDeletedPods;
        plan.note.as_ref().is_some_and(|note| [force::OUTAGE, UNFINISHED].contains(&note.reason))
            || plan.findings.iter().any(is_about_node)
    }

    fn cluster_version(&self, world: &World) -> u64 {
        world.summary::<NodeCounts>().map_or(0, |counts| counts.version) + world.summary().map_or(0, |Changes(it)| *it)
    }

    fn is_observing(&self, cx: Context<'_>) -> bool {
        force::is_undecided(cx)
    }

    fn routine_notes(&self) -> &'static [&'static str] {
        &["NotTerminal", "PodLive", "Terminating"]
    }

    fn plan(&self, subject: &Subject, cx: Context<'_>) -> Plan {
        let (world, stall) = (cx.world, Stall::new(self.stall_time, cx.now));
        let force = Force { after: self.settings.force_delete_after, brakes: &self.brakes, cx };
        let force = Some(&force).filter(|_| self.releases.stuck_pods);
        match subject.kind {
            kind if *kind == NODE => {
                world.get(&subject.uid).map(|node| terminating::of_node(node, force, &self.brakes, stall, world)).into()
            }
            kind if *kind == POD => match world.get::<Pod>(&subject.uid) {
                Some(pod) if pod.meta.is_terminating() => terminating::of_pod(pod, self.releases, force, stall, world),
                pod => pod.map(|pod| pod::plan(&self.rules, pod, cx)).into(),
            },
            _ => world.get(&subject.uid).map(|claim| claim::plan(claim, cx)).into(),
        }
    }
}
