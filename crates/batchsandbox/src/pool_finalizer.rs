//! A deleted sandbox that waits for the Pool controller's finalizer.

use batchguard_cluster::{
    Pod, World,
    opensandbox::{ANY_POOL, POOL, Sandbox, pools_of},
};
use batchguard_core::{Check, Finding, LONGEST_NAME, POD, Patch, clip};

use crate::reason;

/// It keeps a used pod from reaching another tenant.
const POOL_ALLOCATION: &str = "pool.sandbox.opensandbox.io/pool-allocation";

pub fn assess(sandbox: &Sandbox, world: &World) -> Option<Finding> {
    let (meta, namespace, pool) = (&sandbox.meta, &sandbox.meta.id.namespace, &sandbox.spec.pool_ref);
    if !meta.has_finalizer(POOL_ALLOCATION) {
        return None;
    }
    let shown = format!("{:?}", clip(pool, LONGEST_NAME));
    let stuck = |why: &str| {
        reason::StuckOnPoolFinalizer.stuck(meta, format!("It is stuck on the finalizer {POOL_ALLOCATION}{why}"))
    };
    if !pools_of(sandbox, world).is_some_and(|pools| pools.is_empty()) {
        let finding = stuck(&format!(", which only OpenSandbox's controller may remove, for the Pool {shown}."));
        return Some(finding.advice("Check that OpenSandbox's controller runs."));
    }
    let pool_is_gone =
        if pool == ANY_POOL { Check::none(&POOL, namespace, "", "") } else { Check::vacant(&POOL, namespace, pool) };
    let for_ever =
        || stuck(&format!(". Its Pool {shown} is gone, so nothing will ever remove that.")).then(pool_is_gone.clone());
    let Some(names) = sandbox.ever_allocated() else {
        return Some(
            for_ever().advice("Its allocation cannot be read. Delete any pod that it used, then that finalizer."),
        );
    };
    let pods: Vec<_> = names.iter().filter_map(|name| world.named::<Pod>(namespace, name)).collect();
    if !pods.is_empty() {
        let advice = match pods.iter().all(|pod| pod.meta.is_terminating()) {
            true => "Wait for the pods that it used to go. batchguard then removes that finalizer.",
            false => "Delete the pods that it used. batchguard then removes that finalizer.",
        };
        return Some(for_ever().related(pods.iter().map(|pod| &pod.meta.id)).advice(advice));
    }
    // The patch tests the resourceVersion, since the allocation is in annotations that can change.
    let release = stuck(&format!(", but its Pool {shown} and its pods are gone."))
        .then_all(names.iter().map(|name| Check::vacant(&POD, namespace, name)))
        .then(pool_is_gone)
        .then(Patch::on(meta).require_version(meta).remove_finalizer(meta, POOL_ALLOCATION));
    Some(release.paced())
}
