//! LocalQueues and ClusterQueues.

use batchguard_core::{Body, Kind, Meta, Record, Str, metadata_record, model::Scope};
use serde::Deserialize;

use super::GROUP;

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

metadata_record!(ClusterQueue, CLUSTER_QUEUE);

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
