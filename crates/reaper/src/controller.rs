//! What the controller watches, what wakes it, and which planner each subject goes to.

use std::time::Duration;

use batchguard_core::{
    Change, Context, Controller, Key, Need, ObjectRef, Plan, Str, Subject, World,
    model::{Pod, kinds},
    plan::{Assessment, Limits, Outline, Stall},
};

use crate::{
    claim::{self, Claim},
    holder::{Node, Workload},
    outline,
    owner::{self, BatchSandbox, Job, NEBULA_SANDBOX, NebulaSandbox, VolcanoJob},
    pod,
    rule::Rules,
    settings::Settings,
    terminating,
};

pub const NAME: &str = "reaper";

pub struct ReaperController {
    pub settings: Settings,
    pub rules: Rules,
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
        vec![
            if self.rules.keeps_last_failed() { pods.with_indexes(&[&pod::FAILURES]) } else { pods },
            if self.rules.select_cron_jobs() { jobs.with_indexes(&[&owner::BY_CRON_JOB]) } else { jobs },
            Need::optional::<Claim>().with_indexes(&[&claim::BY_POD]),
            Need::optional::<VolcanoJob>(),
            Need::optional::<BatchSandbox>(),
            Need::optional::<NebulaSandbox>(),
            Need::optional::<Node>(),
            Need::optional::<Workload>(),
        ]
    }

    fn limits(&self) -> Limits {
        Limits { per_second: self.settings.reap_rate, per_hour: self.settings.reap_max_per_hour, serial: false }
    }

    fn wake(&self, change: Change<'_>, world: &World, wake: &mut dyn FnMut(Subject)) {
        change.records::<Claim>().for_each(|claim| wake((&claim.meta).into()));
        let deleted = change.records::<Pod>().filter(|pod| pod.meta.is_terminating());
        let their_nodes = deleted.filter_map(|pod| world.named::<Node>(&Str::new(), pod.node.as_ref()?));
        let nodes = || change.differing(|node: &Node| node.not_ready_since);
        nodes()
            .chain(their_nodes)
            .filter(|node| node.not_ready_since.is_some())
            .for_each(|node| wake((&node.meta).into()));
        let mut wake_pod = |pod: &Pod| {
            let claims = world.lookup(&claim::BY_POD, &pod.meta.id.namespace, &pod.meta.id.name);
            claims.for_each(|claim| wake((&claim.meta).into()));
            if needs_a_plan(pod) {
                wake((&pod.meta).into());
            }
        };
        change.records().for_each(&mut wake_pod);
        if change.is_replay {
            return;
        }
        let on_nodes = nodes().flat_map(|node| world.by::<Pod>(Key::Node(node.meta.id.name.clone())));
        on_nodes.filter(|pod| pod.meta.is_terminating()).for_each(&mut wake_pod);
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

    fn outline(&self, object: &ObjectRef, world: &World) -> Option<Outline> {
        outline::of(object, world)
    }

    fn routine_notes(&self) -> &'static [&'static str] {
        &["NotTerminal", "PodLive", "Terminating"]
    }

    fn plan(&self, subject: &Subject, cx: Context<'_>) -> Plan {
        self.assess(subject, cx).plan
    }

    fn assess(&self, subject: &Subject, cx: Context<'_>) -> Assessment {
        let (world, stall) = (cx.world, Stall::new(self.stall_time, cx.now));
        match subject.kind {
            kind if *kind == kinds::NODE => {
                world.get(&subject.uid).map(|node| terminating::of_node(node, stall, world)).into()
            }
            kind if *kind == kinds::POD => {
                world.get(&subject.uid).map(|pod| pod::assess(&self.rules, pod, stall, cx)).into()
            }
            _ => world.get(&subject.uid).map(|claim| claim::plan(claim, cx)).into(),
        }
    }
}
