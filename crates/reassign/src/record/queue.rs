//! LocalQueues and ClusterQueues.

use batchguard_core::{Body, Kind, Meta, Record, Str, model::Scope};
use serde::{Deserialize, de::IgnoredAny};

use super::{GROUP, workload::Condition};

const fn local(version: &'static str, older: Option<&'static Kind>) -> Kind {
    Kind { short_names: &["lq"], older, ..Kind::new(GROUP, version, "LocalQueue", "localqueues") }
}

const fn cluster(version: &'static str, older: Option<&'static Kind>) -> Kind {
    Kind {
        short_names: &["cq"],
        scope: Scope::Cluster,
        older,
        ..Kind::new(GROUP, version, "ClusterQueue", "clusterqueues")
    }
}

static LOCAL_QUEUE: Kind = local("v1beta2", Some(&local("v1beta1", None)));
static CLUSTER_QUEUE: Kind = cluster("v1beta2", Some(&cluster("v1beta1", None)));

pub struct ClusterQueue {
    pub meta: Meta,
    /// Kueue's words, if it admits nothing.
    pub inactive_because: Option<Str>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Status {
    conditions: Vec<Condition>,
}

impl Record for ClusterQueue {
    const KIND: &'static Kind = &CLUSTER_QUEUE;
    type Wire = Body<IgnoredAny, Status>;

    fn new(meta: Meta, Body { status, .. }: Self::Wire) -> Self {
        let inactive = status.conditions.into_iter().find(|it| it.name == "Active" && it.status == "False");
        Self { meta, inactive_because: inactive.map(|condition| condition.message) }
    }

    fn meta(&self) -> &Meta {
        &self.meta
    }
}

pub struct LocalQueue {
    pub meta: Meta,
    pub cluster_queue: Str,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Spec {
    cluster_queue: Str,
}

impl Record for LocalQueue {
    const KIND: &'static Kind = &LOCAL_QUEUE;
    type Wire = Body<Spec>;

    fn new(meta: Meta, Body { spec, .. }: Self::Wire) -> Self {
        Self { meta, cluster_queue: spec.cluster_queue }
    }

    fn meta(&self) -> &Meta {
        &self.meta
    }
}
