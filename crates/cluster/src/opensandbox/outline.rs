//! The views of sandboxes and Pools.

use batchguard_core::{Kind, ObjectRef, POD, Quantity, Resources};
use serde_json::Value;

use super::{
    fields,
    pool::{POOL, Pool, sandboxes_of},
    sandbox::{BATCH_SANDBOX, SANDBOX_LEASE, Sandbox},
    spec::ANY_POOL,
};
use crate::{
    adapter::{Adapter, Reader},
    kubernetes::Lease,
    store::World,
    view::{Limit, Outline, Verdict, Wait, Work, WorkState},
};

pub(crate) struct OpenSandbox;

impl Adapter for OpenSandbox {
    fn project(&self) -> &'static str {
        "OpenSandbox"
    }

    fn fields(&self, kind: &Kind) -> &'static str {
        fields::of(kind)
    }

    fn readers(&self) -> Vec<Reader> {
        vec![Reader::of::<Sandbox>(&BATCH_SANDBOX), Reader::of::<Pool>(&POOL), Reader::of::<Lease>(&SANDBOX_LEASE)]
    }

    fn reads_annotation(&self, kind: &Kind, key: &str) -> bool {
        *kind == BATCH_SANDBOX && key.starts_with("sandbox.opensandbox.io/")
    }

    fn add_to_dump(&self, kind: &Kind, whole: &Value, kept: &mut Value) {
        if *kind == BATCH_SANDBOX {
            fields::add_masked_templates(whole, kept);
        }
    }

    fn kinds_outside_verdicts(&self) -> Vec<&'static Kind> {
        vec![&BATCH_SANDBOX, &POOL, &SANDBOX_LEASE]
    }

    fn outline(&self, object: &ObjectRef, world: &World) -> Option<Outline> {
        if let Some(Pool { status, .. }) = world.get(&object.uid) {
            let state = format!("{} of {} pods free", status.available, status.total);
            return Some(Outline { is_shared: true, ..Outline::new(state) });
        }
        let sandbox = world.get::<Sandbox>(&object.uid)?;
        let pool = &sandbox.spec.pool_ref;
        let outline = Outline {
            state: self.work(object, world)?.state.has_ended().then(|| "all tasks have ended".into()),
            pods: sandbox.pods(world).map(|pod| pod.meta.id.clone()).collect(),
            wait: waits(sandbox)
                .then(|| Wait::new(Verdict::Unknown, format!("It waits for a pod of the Pool {pool}."))),
            ..Outline::default()
        };
        let has_one_pool = !pool.is_empty() && pool != ANY_POOL;
        Some(if has_one_pool { outline.link(&POOL, &object.namespace, pool, world) } else { outline })
    }

    fn work(&self, object: &ObjectRef, world: &World) -> Option<Work> {
        let sandbox = world.get::<Sandbox>(&object.uid)?;
        let ended = sandbox.ended_tasks();
        let unfinished = u32::try_from(i64::from(sandbox.spec.count()).saturating_sub(ended)).unwrap_or(0);
        Some(Work {
            state: if ended > 0 && unfinished == 0 { WorkState::Succeeded } else { WorkState::Active },
            wanted_pods: Some(if sandbox.spec.pause == Some(true) { 0 } else { unfinished }),
            trouble: None,
        })
    }

    fn limit(&self, pool: &ObjectRef, world: &World) -> Option<Limit> {
        account(pool, world)
    }
}

fn waits(sandbox: &Sandbox) -> bool {
    let wants_pods = sandbox.spec.count() > 0 && sandbox.spec.pause != Some(true) && !sandbox.meta.is_terminating();
    wants_pods && !sandbox.spec.pool_ref.is_empty() && !sandbox.was_allocated()
}

/// A Pool's account is kept in pods.
fn account(pool: &ObjectRef, world: &World) -> Option<Limit> {
    let mut account = world.get::<Pool>(&pool.uid).map(|_| Limit::default())?;
    account.rests_on = vec![&BATCH_SANDBOX, &POD];
    let pods = |count: usize| Resources::from_iter(Quantity::ONE.times(count as u32).map(|count| ("pods", count)));
    for sandbox in sandboxes_of(pool, world) {
        let from_here = || sandbox.pods(world).filter(|pod| pod.meta.is_controlled_by(&pool.uid));
        let reserved =
            if sandbox.spec.pool_ref == pool.name { sandbox.allocated().count() } else { from_here().count() };
        let running = from_here().filter(|pod| pod.is_running() && !sandbox.meta.is_terminating()).count();
        account.reserve(&sandbox.meta.id, pods(reserved), Some(pods(running)));
        account.waiting.extend(waits(sandbox).then(|| sandbox.meta.id.clone()));
    }
    Some(account)
}
