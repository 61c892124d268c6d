//! Deletes finished pods without harming their owners, and releases their Nebula NodeClaims.

mod claim;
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
    owner::{Job, Sandbox, VolcanoJob},
};

/// The Job controller's finalizer. Until it goes, the Job has not counted the pod.
const JOB_TRACKING: &str = "batch.kubernetes.io/job-tracking";

#[derive(Clone, Debug, Default)]
pub struct Reaper {
    pub rules: Rules,
    pub deletions_per_second: Option<f64>,
    pub max_deletions_per_hour: Option<u32>,
}

fn is_ending(pod: &Pod) -> bool {
    pod.is_terminal() || (pod.meta.is_terminating() && pod.meta.has_finalizer(JOB_TRACKING))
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
            Need::optional::<Sandbox>(),
        ]
    }

    fn limits(&self) -> Limits {
        Limits { per_second: self.deletions_per_second, per_hour: self.max_deletions_per_hour, serial: false }
    }

    fn wake(&self, change: Change<'_>, world: &World, wake: &mut dyn FnMut(Subject)) {
        for Pod { meta, .. } in change.records::<Pod>() {
            world
                .by::<Claim>(Key::Pod(meta.id.namespace.clone(), meta.id.name.clone()))
                .for_each(|claim| wake((&claim.meta).into()));
        }
        change.records::<Claim>().for_each(|claim| wake((&claim.meta).into()));
        let mut wake_ending = |pod: &Pod| {
            if is_ending(pod) {
                wake((&pod.meta).into());
            }
        };
        change.records().for_each(&mut wake_ending);
        if change.is_replay {
            return;
        }
        // A new failure can push an older one out of the last few that are kept.
        let failures =
            change.differing(|pod: &Pod| pod.phase).filter(|pod| world.get::<Pod>(&pod.meta.id.uid).is_some());
        failures.flat_map(|pod| pod::latest_failures(&self.rules, pod, world)).for_each(&mut wake_ending);
        owner::changed(change).flat_map(|owner| world.owned_by(&owner.id)).for_each(&mut wake_ending);
    }

    fn plan(&self, subject: &Subject, cx: Context<'_>) -> Plan {
        let plan = match *subject.kind == kinds::POD {
            true => cx.world.get(&subject.uid).map(|pod| pod::plan(&self.rules, pod, cx)),
            false => cx.world.get(&subject.uid).map(|claim| claim::plan(claim, cx)),
        };
        plan.unwrap_or_default()
    }
}
