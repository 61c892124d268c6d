//! What the controller watches, what wakes it, and which planner each subject goes to.

use std::time::Duration;

use batchguard_core::{
    Change, Context, Controller, Finding, Key, Need, ObjectRef, Plan, Record, Str, Subject, World,
    describe::Brakes,
    model::{Namespace, Pod, kinds},
    plan::{Limits, Outline, Stall},
};

use crate::{
    claim::{self, Claim},
    consent,
    force::{self, DeletedPod, Force, NodeCounts, NodeLease},
    gates::Releases,
    holder::{Node, Workload},
    operator::{self, Changes},
    outline,
    owner::{self, BatchSandbox, Job, NEBULA_SANDBOX, NebulaSandbox, VolcanoJob},
    pod, reason,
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
        let (pods, jobs) = (Need::primary::<Pod>(), Need::required::<Job>());
        let mut needs = vec![
            if self.rules.keeps_last_failed() { pods.with_indexes(&[&pod::FAILURES]) } else { pods },
            if self.rules.select_cron_jobs() { jobs.with_indexes(&[&owner::BY_CRON_JOB]) } else { jobs },
            Need::optional::<VolcanoJob>(),
            Need::optional::<BatchSandbox>(),
            Need::optional::<NebulaSandbox>(),
            Need::required::<Pod>().with_indexes(&[&terminating::DRAINING]),
            Need::optional::<Node>().with_summary::<NodeCounts>(),
            Need::optional::<Workload>(),
        ];
        needs.extend(self.releases.claims.then(|| Need::optional::<Claim>().with_indexes(&[&claim::BY_POD])));
        if self.releases.stuck_pods {
            needs.push(Need::required::<DeletedPod>().with_annotations(&[force::KUEUE_OPT_IN]));
            needs.push(Need::optional::<NodeLease>());
        } else {
            needs.push(Need::only_in_dumps::<NodeLease>());
        }
        needs.extend(operator::needs());
        needs
    }

    fn limits(&self) -> Limits {
        self.brakes.limits()
    }

    fn wake(&self, change: Change<'_>, world: &World, wake: &mut dyn FnMut(Subject)) {
        change.records::<Claim>().for_each(|claim| wake((&claim.meta).into()));
        let nodes = || change.differing(|node: &Node| (node.not_ready_since, node.is_unreachable));
        let node_named = |name: &Str| world.named::<Node>(&Str::new(), name);
        let is_down = |node: &&Node| node.not_ready_since.is_some();
        nodes().filter(is_down).for_each(|node| wake((&node.meta).into()));
        let mut wake_pod = |pod: &Pod| {
            let claims = world.lookup(&claim::BY_POD, &pod.meta.id.namespace, &pod.meta.id.name);
            claims.for_each(|claim| wake((&claim.meta).into()));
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
        let leases = change.records::<NodeLease>().map(Record::meta);
        let leases = leases.filter(|lease| node_named(&lease.id.name).is_none_or(|node| is_down(&node)));
        let on_nodes =
            nodes().map(Record::meta).chain(leases).flat_map(|it| world.by::<Pod>(Key::Node(it.id.name.clone())));
        on_nodes.filter(|pod| pod.meta.is_terminating()).for_each(&mut wake_pod);
        for Namespace(namespace) in
            change.differing(|it: &Namespace| it.0.is_marked(force::OPT_IN).then_some(it.0.version))
        {
            let deleted = world.all::<DeletedPod>().filter(|pod| pod.meta.id.namespace == namespace.id.name);
            deleted.filter_map(|pod| world.get(&pod.meta.id.uid)).for_each(&mut wake_pod);
        }
        // A new failure can push an older one out of the last few that are kept.
        let failures =
            change.differing(|pod: &Pod| pod.phase).filter(|pod| world.get::<Pod>(&pod.meta.id.uid).is_some());
        let of_owners = || owner::changed(change).flat_map(|owner| world.owned_by::<Pod>(&owner.id));
        // So can a Job that the cache shows only after its failed pod, since that tells whose failure it is.
        let of_cron_jobs = self.rules.select_cron_jobs().then(of_owners).into_iter().flatten();
        let newer = failures.chain(of_cron_jobs);
        newer.flat_map(|pod| pod::latest_failures(&self.rules, pod, world)).for_each(&mut wake_pod);
        of_owners().for_each(&mut wake_pod);
    }

    fn waits_for_cluster(&self, plan: &Plan) -> bool {
        let is_about_node = |finding: &Finding| finding.reason == reason::NodeHoldsDeletedPods;
        plan.note.as_ref().is_some_and(|note| [force::OUTAGE, consent::UNFINISHED].contains(&note.reason))
            || plan.findings.iter().any(is_about_node)
    }

    fn cluster_version(&self, world: &World) -> u64 {
        world.summary::<NodeCounts>().map_or(0, |counts| counts.version) + world.summary().map_or(0, |Changes(it)| *it)
    }

    fn is_observing(&self, cx: Context<'_>) -> bool {
        force::is_undecided(cx)
    }

    fn outline(&self, object: &ObjectRef, world: &World) -> Option<Outline> {
        outline::of(object, world)
    }

    fn routine_notes(&self) -> &'static [&'static str] {
        &["NotTerminal", "PodLive", "Terminating"]
    }

    fn plan(&self, subject: &Subject, cx: Context<'_>) -> Plan {
        let (world, stall) = (cx.world, Stall::new(self.stall_time, cx.now));
        let force = Force { after: self.settings.force_delete_after, brakes: &self.brakes, cx };
        let force = Some(&force).filter(|_| self.releases.stuck_pods);
        match subject.kind {
            kind if *kind == kinds::NODE => {
                world.get(&subject.uid).map(|node| terminating::of_node(node, force, &self.brakes, stall, world)).into()
            }
            kind if *kind == kinds::POD => match world.get::<Pod>(&subject.uid) {
                Some(pod) if pod.meta.is_terminating() => terminating::of_pod(pod, self.releases, force, stall, world),
                pod => pod.map(|pod| pod::plan(&self.rules, pod, cx)).into(),
            },
            _ => world.get(&subject.uid).map(|claim| claim::plan(claim, cx)).into(),
        }
    }
}
