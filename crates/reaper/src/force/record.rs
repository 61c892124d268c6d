//! What is read only to force the deletion of pods.

use batchguard_core::{
    Body, Change, Kind, Meta, Record, Str, Timestamp, World,
    cache::Summary,
    describe::Brakes,
    model::{
        Scope,
        kinds::POD,
        lease::{Heartbeat, LeaseSpec, silence_allowed},
        time::after,
    },
};
use serde::{Deserialize, de::IgnoredAny};

use crate::holder::Node;

pub const LEASE_NAMESPACE: &str = "kube-node-lease";

static NODE_LEASE: Kind =
    Kind { scope: Scope::Named("kube-node-lease/"), ..Kind::new("coordination.k8s.io", "v1", "Lease", "leases") };

/// A kubelet's heartbeat. It has its node's name.
pub struct NodeLease {
    pub meta: Meta,
    pub heartbeat: Heartbeat,
}

impl NodeLease {
    pub fn of<'a>(node: &Str, world: &'a World) -> Option<&'a Self> {
        world.named(&LEASE_NAMESPACE.into(), node)
    }

    /// Until when it must be watched before its silence counts. A kubelet renews it four times in each term.
    pub fn watched_until(&self) -> Option<Timestamp> {
        self.heartbeat.seen.map(|seen| after(seen, silence_allowed(self.heartbeat.term.saturating_mul(3) / 10)))
    }
}

impl Record for NodeLease {
    const KIND: &'static Kind = &NODE_LEASE;
    type Wire = Body<LeaseSpec>;

    fn new(meta: Meta, Body { spec, .. }: Self::Wire) -> Self {
        Self { heartbeat: Heartbeat::new(&meta, &spec), meta }
    }

    fn meta(&self) -> &Meta {
        &self.meta
    }

    fn received(&mut self, at: Timestamp) {
        self.heartbeat.seen = Some(at);
    }

    fn inherit(&mut self, previous: &Self) {
        self.heartbeat.inherit(&previous.heartbeat);
    }
}

/// Further fields of a pod that is being deleted.
pub struct DeletedPod {
    pub meta: Meta,
    pub has_volume_claim: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct PodWire {
    spec: PodSpec,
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

    fn new(meta: Meta, PodWire { spec }: PodWire) -> Self {
        let is_claim = |volume: &Volume| volume.persistent_volume_claim.is_some() || volume.ephemeral.is_some();
        Self { meta, has_volume_claim: spec.volumes.iter().any(is_claim) }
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

impl NodeCounts {
    /// Whether so many nodes are down that one of them may well be running still.
    pub fn is_outage(brakes: &Brakes, world: &World) -> bool {
        world.summary::<Self>().is_none_or(|all| brakes.is_outage(all.not_ready, all.nodes))
    }
}

impl Summary for NodeCounts {
    fn update(&mut self, change: Change<'_>, _: &World) {
        let counts = |node: Option<&Node>| node.map_or([0, 0], |node| [1, node.not_ready_since.iter().len()]);
        let (old, new) = (counts(change.before()), counts(change.after()));
        (self.nodes, self.not_ready) = (self.nodes + new[0] - old[0], self.not_ready + new[1] - old[1]);
        self.version += u64::from(old != new);
    }
}
