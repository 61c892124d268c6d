//! Deletes finished pods without harming their owners, and releases their Nebula NodeClaims.

mod claim;
mod consent;
mod owner;
mod pod;
mod rule;

use batchguard_core::{
    Change, Context, Controller, Key, Need, Plan, Subject, World,
    model::{Pod, kinds},
    plan::Limits,
};
pub use rule::{Rule, Rules};

use crate::{
    claim::Claim,
    owner::{BatchSandbox, Job, NEBULA_SANDBOX, NebulaSandbox, VolcanoJob},
};

/// The Job controller's finalizer. Until it goes, the Job has not counted the pod.
const JOB_TRACKING: &str = "batch.kubernetes.io/job-tracking";

#[derive(Clone, Debug, Default)]
pub struct Reaper {
    pub rules: Rules,
    pub deletions_per_second: Option<f64>,
    pub max_deletions_per_hour: Option<u32>,
}

/// Whether a pod can have a finding. Nearly all pods cannot, and cost no plan.
fn needs_a_plan(pod: &Pod) -> bool {
    pod.is_terminal()
        || (pod.meta.is_terminating() && pod.meta.has_finalizer(JOB_TRACKING))
        || pod.meta.controller().is_some_and(|owner| owner.is(&NEBULA_SANDBOX))
}

impl Controller for Reaper {
    fn name(&self) -> &'static str {
        "reaper"
    }

    fn needs(&self) -> Vec<Need> {
        vec![
            Need::primary::<Pod>(),
            Need::required::<Job>(),
            Need::optional::<Claim>(),
            Need::optional::<VolcanoJob>(),
            Need::optional::<BatchSandbox>(),
            Need::optional::<NebulaSandbox>(),
        ]
    }

    fn limits(&self) -> Limits {
        Limits { per_second: self.deletions_per_second, per_hour: self.max_deletions_per_hour, serial: false }
    }

    fn wake(&self, change: Change<'_>, world: &World, wake: &mut dyn FnMut(Subject)) {
        change.records::<Claim>().for_each(|claim| wake((&claim.meta).into()));
        let mut wake_pod = |pod: &Pod| {
            let claims = world.by::<Claim>(Key::Pod(pod.meta.id.namespace.clone(), pod.meta.id.name.clone()));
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
