//! The BatchSandbox record. Its schemaless fields stay raw, so no content can make it unreadable.

use std::{collections::BTreeSet, sync::Arc};

use batchguard_core::{
    Body, Index, Kind, Meta, Patch, Record, Str, World,
    model::{Pod, kinds::BATCH_SANDBOX},
};
use serde::Deserialize;

use crate::{
    pool::ANY_POOL,
    spec::Spec,
    status::{Condition, Progress, Status, Wanted},
    validation::Validation,
};

pub const TASK_CLEANUP: &str = "batch-sandbox.sandbox.opensandbox.io/task-cleanup";

const ALLOCATED: &str = "sandbox.opensandbox.io/alloc-status";
const RELEASED: &str = "sandbox.opensandbox.io/alloc-release";

/// The pods that a sandbox holds of a Pool. Its deletion also waits for those that it has released.
pub const BY_ALLOCATED_POD: Index<Sandbox> = Index::new("batchsandbox/allocated-pod", |sandbox| {
    let released = if sandbox.meta.is_terminating() { sandbox.released() } else { Vec::new() };
    sandbox.allocated().chain(released).map(|pod| (sandbox.meta.id.namespace.clone(), pod)).collect()
});

pub struct Sandbox {
    pub meta: Meta,
    /// Without its templates and patches, which `validation` has for as long as they are needed.
    pub spec: Spec,
    pub has_post_stop_hook: bool,
    pub status: Option<Status>,
    /// Shared by all versions of one generation.
    pub validation: Arc<Validation>,
}

impl Sandbox {
    pub fn task_name(&self, index: u32) -> Str {
        format!("{}-{index}", self.meta.id.name).into()
    }

    /// The pods named by an allocation annotation, or `None` if that cannot be read.
    fn try_listed(&self, key: &str) -> Option<Vec<Str>> {
        #[derive(Deserialize)]
        struct Pods {
            pods: Option<Vec<Str>>,
        }
        let Some(text) = self.meta.annotations.get(key) else { return Some(Vec::new()) };
        serde_json::from_str::<Pods>(text).ok().map(|listed| listed.pods.unwrap_or_default())
    }

    fn listed(&self, key: &str) -> Vec<Str> {
        self.try_listed(key).unwrap_or_default()
    }

    pub fn released(&self) -> Vec<Str> {
        self.listed(RELEASED)
    }

    /// Every pod that it has had of a Pool. One that it has released may not have been recycled yet.
    pub fn ever_allocated(&self) -> Option<BTreeSet<Str>> {
        Some(self.try_listed(ALLOCATED)?.into_iter().chain(self.try_listed(RELEASED)?).collect())
    }

    /// A cheap test: it parses nothing.
    pub fn has_allocation_annotation(&self) -> bool {
        self.meta.annotations.get(ALLOCATED).is_some()
    }

    /// Whether a Pool has ever given it a pod.
    pub fn was_allocated(&self) -> bool {
        !self.listed(ALLOCATED).is_empty() || !self.released().is_empty()
    }

    pub fn allocated(&self) -> impl Iterator<Item = Str> {
        let released: std::collections::HashSet<_> = self.released().into_iter().collect();
        self.listed(ALLOCATED).into_iter().filter(move |name| !released.contains(name))
    }

    /// Its own pods, and those that it holds of a Pool. Users can edit the allocation, so a listed
    /// pod counts only if that Pool controls it.
    pub fn pods<'a>(&'a self, world: &'a World) -> impl Iterator<Item = &'a Pod> {
        let named = self.allocated().filter_map(|name| world.named(&self.meta.id.namespace, &name));
        world.owned_by(&self.meta.id).chain(named.filter(|pod| self.is_of_its_pool(pod)))
    }

    pub fn is_of_its_pool(&self, pod: &Pod) -> bool {
        pod.meta.controller().is_some_and(|owner| {
            owner.group() == BATCH_SANDBOX.group
                && owner.kind == "Pool"
                && [owner.name.as_str(), ANY_POOL].contains(&self.spec.pool_ref.as_str())
        })
    }

    pub fn condition(&self, name: &str) -> Option<&Condition> {
        self.status.as_ref()?.conditions.get(name)
    }

    /// A status patch that gives it `progress`, if any, and sets or removes conditions by type.
    pub fn status_patch(&self, progress: Option<&Progress>, conditions: Wanted<'_>) -> Patch {
        let patch = Patch::on_status(&self.meta).require_generation(&self.meta);
        match &self.status {
            Some(status) => status.update(progress, conditions, patch),
            None => Status::create(progress, conditions, patch),
        }
    }
}

type Wire = Body<Spec, Option<Status>>;

impl Record for Sandbox {
    const KIND: &'static Kind = &BATCH_SANDBOX;
    type Wire = Wire;

    fn new(meta: Meta, Body { spec, status }: Wire) -> Self {
        let has_post_stop_hook = spec.has_post_stop_hook();
        Self { meta, spec: spec.without_templates(), has_post_stop_hook, status, validation: Validation::new(spec) }
    }

    fn meta(&self) -> &Meta {
        &self.meta
    }

    fn inherit(&mut self, previous: &Self) {
        if self.meta.generation == previous.meta.generation {
            self.validation = previous.validation.clone();
        }
    }
}
