//! LocalQueues, ClusterQueues and Cohorts.

use std::collections::BTreeMap;

use batchguard_core::{Meta, Resources, Selector, Str, WireQuantity};
use serde::Deserialize;

use crate::{
    kubernetes::{ConditionsOnly, Priority},
    store::{Body, record},
};

pub struct ClusterQueue {
    pub meta: Meta,
    /// Kueue's words, if it admits nothing.
    pub inactive_because: Option<Str>,
    pub spec: QueueSpec,
}

record!(ClusterQueue);

impl ClusterQueue {
    fn new(meta: Meta, Body { spec, status }: Body<QueueSpec, ConditionsOnly>) -> Self {
        Self { meta, inactive_because: inactive_because(&status), spec }
    }
}

pub struct Cohort {
    pub meta: Meta,
    pub spec: QueueSpec,
}

record!(Cohort);

impl Cohort {
    fn new(meta: Meta, Body { spec, .. }: Body<QueueSpec>) -> Self {
        Self { meta, spec }
    }
}

pub struct WorkloadPriorityClass {
    pub meta: Meta,
    pub(super) value: i32,
}

record!(WorkloadPriorityClass);

impl WorkloadPriorityClass {
    fn new(meta: Meta, Priority { value }: Priority) -> Self {
        Self { meta, value }
    }
}

pub struct LocalQueue {
    pub meta: Meta,
    pub cluster_queue: Str,
    pub stop_policy: Str,
    pub inactive_because: Option<Str>,
}

record!(LocalQueue);

impl LocalQueue {
    fn new(meta: Meta, Body { spec, status }: Body<LocalSpec, ConditionsOnly>) -> Self {
        Self {
            meta,
            cluster_queue: spec.cluster_queue,
            stop_policy: spec.stop_policy,
            inactive_because: inactive_because(&status),
        }
    }
}

fn inactive_because(status: &ConditionsOnly) -> Option<Str> {
    status.conditions.failing("Active").map(|condition| condition.message.clone())
}

/// The spec of a ClusterQueue or of a Cohort.
#[derive(Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct QueueSpec {
    #[serde(rename = "cohortName", alias = "cohort", alias = "parentName", alias = "parent")]
    pub(super) parent: Str,
    pub(super) resource_groups: Vec<ResourceGroup>,
    pub(super) queueing_strategy: Str,
    pub(super) stop_policy: Str,
    /// An absent one matches no namespace.
    pub(super) namespace_selector: Option<Selector>,
    pub(super) admission_scope: Option<BTreeMap<Str, Str>>,
    admission_checks: Vec<Str>,
    admission_checks_strategy: CheckStrategy,
}

#[derive(Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct CheckStrategy {
    admission_checks: Vec<CheckRule>,
}

#[derive(Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct CheckRule {
    name: Str,
    /// Empty means all.
    on_flavors: Vec<Str>,
}

impl QueueSpec {
    /// The first admission check that applies to work with these flavors.
    pub(super) fn check_for(&self, flavors: &[&Str]) -> Option<&Str> {
        let applies =
            |it: &&CheckRule| it.on_flavors.is_empty() || it.on_flavors.iter().any(|it| flavors.contains(&it));
        let by_rule = self.admission_checks_strategy.admission_checks.iter().find(applies).map(|rule| &rule.name);
        self.admission_checks.first().or(by_rule)
    }

    pub(super) fn quota(&self, flavor: &str, resource: &str) -> Option<&FlavorQuota> {
        let flavors = self.resource_groups.iter().flat_map(|group| &group.flavors);
        flavors.filter(|it| it.name == flavor).flat_map(|it| &it.resources).find(|quota| quota.name == resource)
    }

    /// Its own quota, over all flavors.
    pub(super) fn nominal(&self) -> Resources {
        let quotas = self.resource_groups.iter().flat_map(|group| &group.flavors).flat_map(|it| &it.resources);
        Resources::sum(quotas.map(|quota| (&quota.name, quota.nominal_quota.0)))
    }
}

#[derive(Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct ResourceGroup {
    pub covered_resources: Vec<Str>,
    pub flavors: Vec<FlavorQuotas>,
}

#[derive(Default, PartialEq, Deserialize)]
#[serde(default)]
pub(super) struct FlavorQuotas {
    pub name: Str,
    resources: Vec<FlavorQuota>,
}

#[derive(Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct FlavorQuota {
    name: Str,
    pub nominal_quota: WireQuantity,
    pub borrowing_limit: Option<WireQuantity>,
    pub lending_limit: Option<WireQuantity>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct LocalSpec {
    cluster_queue: Str,
    stop_policy: Str,
}
