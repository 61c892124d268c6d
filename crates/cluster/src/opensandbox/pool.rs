//! Pools, and the sandboxes that use them.

use batchguard_core::{Kind, Meta, ObjectRef, Str};
use serde::Deserialize;

use super::{
    sandbox::{BATCH_SANDBOX, Sandbox},
    spec::ANY_POOL,
};
use crate::store::{Body, Index, State, World, record};

pub static POOL: Kind = Kind::new(BATCH_SANDBOX.group, "v1alpha1", "Pool", "pools");

pub static BY_POOL: Index<Sandbox> = Index(|sandbox| {
    let name = Some(&sandbox.spec.pool_ref).filter(|name| !name.is_empty());
    name.map(|name| (sandbox.meta.id.namespace.clone(), name.clone())).into_iter().collect()
});

/// The Pools that a sandbox can take pods from, or `None` if Pools cannot be read.
pub fn pools_of<'a>(sandbox: &Sandbox, world: &'a World) -> Option<Vec<&'a Pool>> {
    let (namespace, name) = (&sandbox.meta.id.namespace, &sandbox.spec.pool_ref);
    (*world.state(&POOL) == State::Synced).then(|| match name.as_str() {
        ANY_POOL => pools_in(namespace, world).collect(),
        _ => world.named(namespace, name).into_iter().collect(),
    })
}

/// The sandboxes that name this Pool, or ask for any.
pub fn sandboxes_of<'a>(pool: &'a ObjectRef, world: &'a World) -> impl Iterator<Item = &'a Sandbox> {
    let names = [pool.name.clone(), ANY_POOL.into()];
    names.into_iter().flat_map(|name| world.lookup(&BY_POOL, &pool.namespace, &name))
}

pub fn pools_in<'a>(namespace: &Str, world: &'a World) -> impl Iterator<Item = &'a Pool> {
    world.all::<Pool>().filter(move |pool| pool.meta.id.namespace == *namespace)
}

pub struct Pool {
    pub meta: Meta,
    pub max: i64,
    pub status: PoolStatus,
}

#[derive(Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct PoolStatus {
    pub total: i64,
    pub allocated: i64,
    pub available: i64,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct PoolSpec {
    capacity_spec: Capacity,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Capacity {
    pool_max: i64,
}

record!(Pool);

impl Pool {
    fn new(meta: Meta, Body { spec, status }: Body<PoolSpec, PoolStatus>) -> Self {
        Self { meta, max: spec.capacity_spec.pool_max, status }
    }
}
