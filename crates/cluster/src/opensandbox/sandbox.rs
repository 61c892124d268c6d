//! BatchSandboxes.

use std::{collections::BTreeSet, sync::Arc};

use batchguard_core::{Kind, LEASE, Meta, Patch, Scope, Str, Timestamp};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::{
    spec::{ANY_POOL, RawSpec, SandboxSpec},
    status::{Progress, SandboxStatus, Wanted},
};
use crate::{
    kubernetes::{Condition, Pod},
    store::{Body, Index, Record, World},
};

pub static BATCH_SANDBOX: Kind =
    Kind::new("sandbox.opensandbox.io", "v1alpha1", "BatchSandbox", "batchsandboxes").also(&["bsbx"]);
pub static SANDBOX_LEASE: Kind = Kind { scope: Scope::Named("2fa1c467.opensandbox.io"), ..LEASE };

pub const SANDBOX_INDEX: &str = "batch-sandbox.sandbox.opensandbox.io/pod-index";
pub const TASK_CLEANUP: &str = "batch-sandbox.sandbox.opensandbox.io/task-cleanup";

const ALLOCATED: &str = "sandbox.opensandbox.io/alloc-status";
const RELEASED: &str = "sandbox.opensandbox.io/alloc-release";

/// The pods that a sandbox holds of a Pool. Its deletion also waits for those that it has released.
pub static BY_ALLOCATED_POD: Index<Sandbox> = Index(|sandbox| {
    let released = if sandbox.meta.is_terminating() { sandbox.released() } else { Vec::new() };
    sandbox.allocated().chain(released).map(|pod| (sandbox.meta.id.namespace.clone(), pod)).collect()
});

pub struct Sandbox {
    pub meta: Meta,
    pub spec: SandboxSpec,
    pub status: Option<SandboxStatus>,
    /// It is empty unless a controller asks for the record whole.
    pub raw_spec: Arc<RawSpec>,
}

impl Pod {
    /// Its index in a BatchSandbox: from its label, or else from the end of its name.
    pub fn sandbox_index(&self) -> Option<u32> {
        let label = self.meta.labels.get(SANDBOX_INDEX).map(Str::as_str);
        label.or_else(|| self.meta.id.name.rsplit('-').next())?.parse().ok()
    }
}

impl Sandbox {
    pub fn task_name(&self, index: u32) -> Str {
        format!("{}-{index}", self.meta.id.name).into()
    }

    /// How many of its tasks have ended.
    pub fn ended_tasks(&self) -> i64 {
        self.status
            .as_ref()
            .map_or(0, |status| status.progress.task_succeed.saturating_add(status.progress.task_failed))
    }

    pub fn has_finished(&self) -> bool {
        self.spec.has_tasks() && self.ended_tasks() >= self.spec.count().into()
    }

    /// How many pods its controller makes from its template, even after all tasks have finished.
    pub fn own_pods(&self) -> u32 {
        if self.spec.has_template() && self.spec.pool_ref.is_empty() { self.spec.count() } else { 0 }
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
        Pod::of(&self.meta.id, world).chain(named.filter(|pod| self.is_of_its_pool(pod)))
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
            None => SandboxStatus::create(progress, conditions, patch),
        }
    }
}

impl Record for Sandbox {
    fn decode(meta: Meta, json: &str) -> serde_json::Result<Self> {
        let Body::<Option<Box<RawValue>>, _> { spec: raw, status } = serde_json::from_str(json)?;
        let spec = raw.as_ref().map(|raw| serde_json::from_str(raw.get())).transpose()?.unwrap_or_default();
        Ok(Self { meta, spec, status, raw_spec: Arc::new(RawSpec::new(raw.unwrap_or_default())) })
    }

    fn meta(&self) -> &Meta {
        &self.meta
    }

    fn follow(&mut self, previous: Option<&Self>, _: Option<Timestamp>) {
        if let Some(same) = previous.filter(|previous| previous.meta.generation == self.meta.generation) {
            self.raw_spec = same.raw_spec.clone();
        }
    }

    fn trim(&mut self) {
        self.raw_spec = Arc::default();
    }
}
