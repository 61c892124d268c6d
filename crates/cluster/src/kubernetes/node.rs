//! Nodes.

use std::sync::Arc;

use batchguard_core::is_device;
use batchguard_core::{Brakes, Interner, Meta, Quantity, Resources, Str, Timestamp, WireResources};
use serde::Deserialize;

use super::condition::Conditions;
use crate::{
    shape::{Taint, Toleration},
    store::{Body, Change, Index, Summary, World, record},
};

pub const HOSTNAME: &str = "kubernetes.io/hostname";

static NODES_BY_HOST: Index<Node> =
    Index(|node| node.host().map(|host| (Str::new(), host.clone())).into_iter().collect());

pub struct Node {
    pub meta: Meta,
    pub state: NodeState,
}

#[derive(PartialEq)]
pub struct NodeState {
    /// `None` if it has no Ready condition.
    pub ready: Option<bool>,
    /// Its Ready condition is `Unknown`. With `False`, its kubelet still answers and can stop its pods.
    pub is_unreachable: bool,
    pub ready_changed: Timestamp,
    pub cordoned: bool,
    /// Those that keep pods away.
    pub taints: Vec<Taint>,
    pub allocatable: Arc<Resources>,
    /// The devices that it has, healthy or not.
    pub devices: Arc<Resources>,
}

record!(Node);

impl Node {
    pub fn named<'a>(name: &Str, world: &'a World) -> Option<&'a Self> {
        world.named(&Str::new(), name)
    }

    /// The node with this hostname label, which need not be its name. A replaced machine can leave
    /// a dead Node with the same label behind, so a Ready one is preferred.
    pub fn at<'a>(host: &Str, world: &'a World) -> Option<&'a Self> {
        Self::all_at(host, world).max_by_key(|node| (node.is_ready(), node.meta.created()))
    }

    pub fn all_at<'a>(host: &Str, world: &'a World) -> impl Iterator<Item = &'a Self> + use<'a> {
        world.lookup(&NODES_BY_HOST, &Str::new(), host)
    }

    pub fn host(&self) -> Option<&Str> {
        self.meta.labels.get(HOSTNAME)
    }

    pub fn is_ready(&self) -> bool {
        self.state.ready == Some(true)
    }

    /// Whether it is Ready, and neither cordoned nor under pressure.
    pub fn is_usable(&self) -> bool {
        self.state.ready != Some(false) && !self.state.cordoned && !self.state.taints.iter().any(Taint::is_passing)
    }

    /// Whether it names a device and offers none, though its labels say that it has such hardware. A device plugin
    /// that stops leaves that behind.
    pub fn has_lost(&self, device: &str) -> bool {
        let vendor = device.split('/').next().unwrap_or_default();
        self.state.allocatable.get(device) == Some(Quantity::ZERO)
            && (self.state.devices.get(device).is_some()
                || self.meta.labels.iter().any(|(key, value)| {
                    (key.starts_with(vendor) || key.contains("accelerator") || key.contains("gpu"))
                        && !matches!(&**value, "false" | "0")
                }))
    }

    pub fn not_ready_since(&self) -> Option<Timestamp> {
        (!self.is_ready()).then_some(self.state.ready_changed)
    }

    /// The key of the first taint that these tolerations do not tolerate without a time limit.
    pub fn untolerated_taint<'a>(&self, tolerations: impl Iterator<Item = &'a Toleration> + Clone) -> Option<&Str> {
        self.state
            .taints
            .iter()
            .find(|taint| !tolerations.clone().any(|toleration| toleration.tolerates(taint)))
            .map(|taint| &taint.key)
    }

    fn new(meta: Meta, Body { mut spec, status }: Body<Spec, Status>) -> Self {
        static SIZES: Interner<Resources> = Interner::new();
        let ready = status.conditions.get("Ready");
        spec.taints.retain(Taint::keeps_pods_away);
        let state = NodeState {
            ready: ready.map(|ready| ready.status == "True"),
            is_unreachable: ready.is_some_and(|ready| ready.status == "Unknown"),
            ready_changed: ready.and_then(|ready| ready.last_transition_time).unwrap_or(meta.created()),
            cordoned: spec.unschedulable,
            taints: spec.taints,
            devices: SIZES.share(status.capacity.or_empty().only(is_device)),
            allocatable: SIZES.share(status.allocatable.or_empty()),
        };
        Self { meta, state }
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Spec {
    unschedulable: bool,
    taints: Vec<Taint>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Status {
    capacity: WireResources,
    allocatable: WireResources,
    conditions: Conditions,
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
        let counts = |node: Option<&Node>| node.map_or([0, 0], |node| [1, usize::from(!node.is_ready())]);
        let (old, new) = (counts(change.before()), counts(change.after()));
        (self.nodes, self.not_ready) = (self.nodes + new[0] - old[0], self.not_ready + new[1] - old[1]);
        self.version += u64::from(old != new);
    }
}
