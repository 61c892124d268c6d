//! What is read only to force the deletion of pods.

use batchguard_core::{
    Body, Change, Kind, Meta, Record, Timestamp, World,
    cache::Summary,
    model::{Scope, kinds::POD},
};
use serde::{Deserialize, de::IgnoredAny};

use crate::holder::Node;

pub const LEASE_NAMESPACE: &str = "kube-node-lease";

static NODE_LEASE: Kind =
    Kind { scope: Scope::Named("kube-node-lease/"), ..Kind::new("coordination.k8s.io", "v1", "Lease", "leases") };

/// A kubelet's heartbeat. It has its node's name.
pub struct NodeLease {
    pub meta: Meta,
    pub renewed: Timestamp,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct LeaseSpec {
    renew_time: Option<Timestamp>,
}

impl Record for NodeLease {
    const KIND: &'static Kind = &NODE_LEASE;
    type Wire = Body<LeaseSpec>;

    fn new(meta: Meta, Body { spec, .. }: Self::Wire) -> Self {
        Self { renewed: spec.renew_time.unwrap_or(meta.created()), meta }
    }

    fn meta(&self) -> &Meta {
        &self.meta
    }
}

/// Further fields of a pod that is being deleted.
pub struct DeletedPod {
    pub meta: Meta,
    /// If not, it no longer waits for its kubelet.
    pub has_grace_period: bool,
    pub has_volume_claim: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct PodWire {
    metadata: PodMetadata,
    spec: PodSpec,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct PodMetadata {
    deletion_grace_period_seconds: i64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct PodSpec {
    volumes: Vec<Volume>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Volume {
    persistent_volume_claim: Option<IgnoredAny>,
    ephemeral: Option<IgnoredAny>,
}

impl Record for DeletedPod {
    const KIND: &'static Kind = &POD;
    const ONLY_WITH_FIELD: Option<&'static str> = Some("deletionTimestamp");
    type Wire = PodWire;

    fn new(meta: Meta, PodWire { metadata, spec }: PodWire) -> Self {
        let is_claim = |volume: &Volume| volume.persistent_volume_claim.is_some() || volume.ephemeral.is_some();
        let has_grace_period = metadata.deletion_grace_period_seconds > 0;
        Self { meta, has_grace_period, has_volume_claim: spec.volumes.iter().any(is_claim) }
    }

    fn meta(&self) -> &Meta {
        &self.meta
    }
}

#[derive(Default)]
pub struct NodeCounts {
    pub nodes: usize,
    pub not_ready: usize,
    /// Grows whenever either count changes.
    pub version: u64,
}

impl Summary for NodeCounts {
    fn update(&mut self, change: Change<'_>, _: &World) {
        let counts = |node: Option<&Node>| node.map_or([0, 0], |node| [1, node.not_ready_since.iter().len()]);
        let (old, new) = (counts(change.before()), counts(change.after()));
        (self.nodes, self.not_ready) = (self.nodes + new[0] - old[0], self.not_ready + new[1] - old[1]);
        self.version += u64::from(old != new);
    }
}
