//! LocalQueues and ClusterQueues.

use batchguard_core::{Meta, Str};
use serde::{Deserialize, de::IgnoredAny};

use crate::{
    kubernetes::ConditionsOnly,
    store::{Body, record},
};

pub struct ClusterQueue {
    pub meta: Meta,
    /// Kueue's words, if it admits nothing.
    pub inactive_because: Option<Str>,
}

record!(ClusterQueue);

impl ClusterQueue {
    fn new(meta: Meta, Body { status, .. }: Body<IgnoredAny, ConditionsOnly>) -> Self {
        let inactive = status.conditions.failing("Active");
        Self { meta, inactive_because: inactive.map(|condition| condition.message.clone()) }
    }
}

pub struct LocalQueue {
    pub meta: Meta,
    pub cluster_queue: Str,
    pub inactive_because: Option<Str>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Spec {
    cluster_queue: Str,
}

record!(LocalQueue);

impl LocalQueue {
    fn new(meta: Meta, Body { spec, status }: Body<Spec, ConditionsOnly>) -> Self {
        let inactive_because = status.conditions.failing("Active").map(|condition| condition.message.clone());
        Self { meta, cluster_queue: spec.cluster_queue, inactive_because }
    }
}
