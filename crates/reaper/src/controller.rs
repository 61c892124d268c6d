//! What the controller watches, what wakes it, and which planner each subject goes to.

use batchguard_core::{
    Change, Context, Controller, Need, Plan, Subject, World,
    model::{Pod, kinds},
    plan::Limits,
};

use crate::{
    claim::{self, Claim},
    owner::{self, BatchSandbox, JOB_TRACKING, Job, NEBULA_SANDBOX, NebulaSandbox, VolcanoJob},
    pod,
    rule::Rules,
    settings::Settings,
};

pub const NAME: &str = "reaper";

pub struct ReaperController {
    pub settings: Settings,
    pub rules: Rules,
}

/// Whether a pod can have a finding. Nearly all pods cannot, and cost no plan.
fn needs_a_plan(pod: &Pod) -> bool {
    pod.is_terminal()
        || (pod.meta.is_terminating() && pod.meta.has_finalizer(JOB_TRACKING))
        || pod.meta.controller().is_some_and(|owner| owner.is(&NEBULA_SANDBOX))
}

impl Controller for ReaperController {
    fn name(&self) -> &'static str {
        NAME
    }

    fn needs(&self) -> Vec<Need> {
        let pods = Need::primary::<Pod>();
        vec![
            if self.rules.keeps_last_failed() { pods.with_indexes(&[&pod::FAILURES]) } else { pods },
            Need::required::<Job>(),
            Need::optional::<Claim>().with_indexes(&[&claim::BY_POD]),
            Need::optional::<VolcanoJob>(),
            Need::optional::<BatchSandbox>(),
            Need::optional::<NebulaSandbox>(),
        ]
    }

    fn limits(&self) -> Limits {
        Limits { per_second: self.settings.reap_rate, per_hour: self.settings.reap_max_per_hour, serial: false }
    }

    fn wake(&self, change: Change<'_>, world: &World, wake: &mut dyn FnMut(Subject)) {
        change.records::<Claim>().for_each(|claim| wake((&claim.meta).into()));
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
        // A new failure can push an older one out of the last few that are kept.
        let failures =
            change.differing(|pod: &Pod| pod.phase).filter(|pod| world.get::<Pod>(&pod.meta.id.uid).is_some());
        failures.flat_map(|pod| pod::latest_failures(&self.rules, pod, world)).for_each(&mut wake_pod);
        owner::changed(change).flat_map(|owner| world.owned_by(&owner.id)).for_each(&mut wake_pod);
    }

    fn plan(&self, subject: &Subject, cx: Context<'_>) -> Plan {
        let plan = match *subject.kind == kinds::POD {
            true => cx.world.get(&subject.uid).map(|pod| pod::plan(&self.rules, pod, cx)),
            false => cx.world.get(&subject.uid).map(|claim| claim::plan(claim, cx)),
        };
        plan.unwrap_or_default()
    }
}
