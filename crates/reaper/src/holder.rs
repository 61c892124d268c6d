//! The little that the reaper reads of Nodes and Workloads, to say what holds a deleted pod.

use batchguard_core::{
    Body, Key, Kind, Meta, Record, Str, Timestamp,
    model::{kinds, status::Flag},
};
use serde::{Deserialize, de::IgnoredAny};

pub struct Node {
    pub meta: Meta,
    pub not_ready_since: Option<Timestamp>,
    /// Its Ready condition is `Unknown`. With `False`, its kubelet still answers and can stop its pods.
    pub is_unreachable: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Status {
    conditions: Vec<Flag>,
    admission: Option<Admission>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Admission {
    cluster_queue: Str,
}

impl Record for Node {
    const KIND: &'static Kind = &kinds::NODE;
    type Wire = Body<IgnoredAny, Status>;

    fn new(meta: Meta, Body { status, .. }: Self::Wire) -> Self {
        let is_unreachable = status.conditions.iter().any(|it| it.name == "Ready" && it.status == "Unknown");
        Self { not_ready_since: Flag::not_ready_since(&status.conditions, meta.created()), is_unreachable, meta }
    }

    fn meta(&self) -> &Meta {
        &self.meta
    }
}

pub struct Workload {
    pub meta: Meta,
    /// The ClusterQueue in which it holds quota.
    pub charged_to: Option<Str>,
}

impl Record for Workload {
    const KIND: &'static Kind = &kinds::WORKLOAD;
    type Wire = Body<IgnoredAny, Status>;

    fn new(meta: Meta, Body { status, .. }: Self::Wire) -> Self {
        let is_finished = status.conditions.iter().any(|condition| condition.holds("Finished"));
        Self { meta, charged_to: status.admission.filter(|_| !is_finished).map(|admission| admission.cluster_queue) }
    }

    fn meta(&self) -> &Meta {
        &self.meta
    }

    fn keys(&self) -> Vec<Key> {
        self.meta
            .owners
            .iter()
            .take(1)
            .map(|owner| Key::Owner(self.meta.id.namespace.clone(), owner.uid.clone()))
            .collect()
    }
}
