//! What `explain` shows of sandboxes and Pools.

use batchguard_core::{
    ObjectRef, Record, World,
    model::{Pod, Quantity, Resources},
    plan::{Account, Outline, Wait},
};

use crate::{
    pool::{self, Pool},
    sandbox::Sandbox,
};

pub fn of(object: &ObjectRef, world: &World) -> Option<Outline> {
    if let Some(pool) = world.get::<Pool>(&object.uid) {
        let mut outline = Outline::new(format!("{} of {} pods free", pool.status.available, pool.status.total));
        outline.is_shared = true;
        return Some(outline);
    }
    let sandbox = world.get::<Sandbox>(&object.uid)?;
    let (mut outline, pool) = (Outline::default(), &sandbox.spec.pool_ref);
    let progress = sandbox.status.iter().map(|status| &status.progress);
    let ended: i64 = progress.map(|progress| progress.task_succeed.saturating_add(progress.task_failed)).sum();
    let unfinished = u32::try_from(i64::from(sandbox.spec.count()).saturating_sub(ended)).unwrap_or(0);
    outline.pods = sandbox.pods(world).map(|pod| pod.meta.id.clone()).collect();
    outline.wanted_pods = Some(if sandbox.spec.pause == Some(true) { 0 } else { unfinished });
    outline.has_ended = ended > 0 && unfinished == 0;
    outline.state = outline.has_ended.then(|| "all tasks have ended".into());
    outline.wait = waits(sandbox).then(|| Wait::new(format!("It waits for a pod of the Pool {pool}."), "", None));
    let has_one_pool = !pool.is_empty() && pool != pool::ANY_POOL;
    Some(if has_one_pool { outline.link(Pool::KIND, &object.namespace, pool, world) } else { outline })
}

fn waits(sandbox: &Sandbox) -> bool {
    let wants_pods = sandbox.spec.count() > 0 && sandbox.spec.pause != Some(true) && !sandbox.meta.is_terminating();
    wants_pods && !sandbox.spec.pool_ref.is_empty() && !sandbox.was_allocated()
}

/// A Pool's account is kept in pods.
pub fn account(pool: &ObjectRef, world: &World) -> Option<Account> {
    let mut account = world.get::<Pool>(&pool.uid).map(|_| Account::default())?;
    account.rests_on = vec![Sandbox::KIND, Pod::KIND];
    let pods = |count: usize| Resources::from_iter(Quantity::ONE.times(count as u32).map(|count| ("pods", count)));
    for sandbox in pool::sandboxes_of(pool, world) {
        let from_here = || sandbox.pods(world).filter(|pod| pod.meta.is_controlled_by(&pool.uid));
        let reserved =
            if sandbox.spec.pool_ref == pool.name { sandbox.allocated().count() } else { from_here().count() };
        let running = from_here().filter(|pod| pod.is_running() && !sandbox.meta.is_terminating()).count();
        account.add_share(&sandbox.meta.id, pods(reserved), Some(pods(running)));
        account.waiting.extend(waits(sandbox).then(|| sandbox.meta.id.clone()));
    }
    Some(account)
}
