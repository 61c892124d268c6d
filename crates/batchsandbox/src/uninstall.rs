//! Takes back each finalizer that we added, so that nothing waits for a controller that is gone.

use batchguard_cluster::{
    Change, Context, Controller, Need, Role, World,
    opensandbox::{BATCH_SANDBOX, Sandbox, TASK_CLEANUP},
};
use batchguard_core::{Finding, ObjectRef, Patch, Plan, Subject};

use crate::{controller::NAME, reason, validity::ADDED_FINALIZER};

fn finding(Sandbox { meta, .. }: &Sandbox) -> Option<Finding> {
    meta.annotations.is_true(ADDED_FINALIZER).then(|| {
        let patch = Patch::on(meta).remove_finalizer(meta, TASK_CLEANUP).annotations(meta, [(ADDED_FINALIZER, None)]);
        reason::FinalizerHandedBack.due(meta, "batchguard added its task-cleanup finalizer.").then(patch)
    })
}

/// The removal of each finalizer that we added. Sandboxes under `batchguard.io/ignore` are left out.
pub fn hand_back(world: &World) -> Vec<Finding> {
    world.all().filter_map(finding).filter(|finding| !world.ignores(finding)).collect()
}

/// The sandboxes that [`hand_back`] leaves out.
pub fn ignored_by_hand_back(world: &World) -> Vec<ObjectRef> {
    let ignored = world.all().filter_map(finding).filter(|finding| world.ignores(finding));
    ignored.map(|finding| finding.object).collect()
}

/// A controller whose only work is [`hand_back`].
pub struct HandBack;

impl Controller for HandBack {
    fn name(&self) -> &'static str {
        NAME
    }

    fn needs(&self) -> Vec<Need> {
        vec![Role::Primary.of(&BATCH_SANDBOX)]
    }

    fn wake(&self, change: Change<'_>, _: &World, wake: &mut dyn FnMut(Subject)) {
        change.records::<Sandbox>().for_each(|sandbox| wake((&sandbox.meta).into()));
    }

    fn plan(&self, subject: &Subject, cx: Context<'_>) -> Plan {
        Plan::default().and(cx.world.get(&subject.uid).and_then(finding))
    }
}
