//! Nodes, their taints, and tolerations.

use std::sync::Arc;

use batchguard_core::{
    Body, Index, Kind, Meta, Record, Str, Timestamp, World,
    model::{Pool, Resources, WireResources, kinds::NODE, pod::HOSTNAME, status::Flag},
};
use serde::Deserialize;

pub const NODES_BY_HOST: Index<Node> =
    Index::new("reassign/host", |node| node.host().map(|host| (Str::new(), host.clone())).into_iter().collect());

pub struct Node {
    pub meta: Meta,
    pub state: State,
}

#[derive(PartialEq)]
pub struct State {
    /// `None` if it has no Ready condition.
    pub ready: Option<bool>,
    pub ready_changed: Timestamp,
    pub cordoned: bool,
    /// Those that keep pods away.
    taints: Vec<Taint>,
    pub allocatable: Arc<Resources>,
}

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

    /// The key of the first taint that these tolerations do not tolerate without a time limit.
    pub fn untolerated_taint<'a>(&self, tolerations: impl Iterator<Item = &'a Toleration> + Clone) -> Option<&Str> {
        self.state
            .taints
            .iter()
            .find(|taint| !tolerations.clone().any(|toleration| toleration.tolerates(taint)))
            .map(|taint| &taint.key)
    }
}

#[derive(Default, PartialEq, Deserialize)]
#[serde(default)]
struct Taint {
    key: Str,
    value: Str,
    effect: Str,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Toleration {
    key: Str,
    operator: Str,
    value: Str,
    effect: Str,
    toleration_seconds: Option<i64>,
}

impl Toleration {
    pub fn is_understood(&self) -> bool {
        matches!(self.operator.as_str(), "" | "Equal" | "Exists")
    }

    fn tolerates(&self, taint: &Taint) -> bool {
        let lasts = self.toleration_seconds.is_none() || taint.effect != "NoExecute";
        let applies =
            (self.effect.is_empty() || self.effect == taint.effect) && (self.key.is_empty() || self.key == taint.key);
        // An operator that we do not know may well tolerate it, and a node must not fail on a guess.
        lasts && applies && (!matches!(self.operator.as_str(), "" | "Equal") || self.value == taint.value)
    }
}

type Wire = Body<Spec, Status>;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Spec {
    unschedulable: bool,
    taints: Vec<Taint>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Status {
    allocatable: WireResources,
    conditions: Vec<Flag>,
}

impl Record for Node {
    const KIND: &'static Kind = &NODE;
    type Wire = Wire;

    fn new(meta: Meta, Body { mut spec, status }: Wire) -> Self {
        static SIZES: Pool<Resources> = Pool::new();
        let ready = status.conditions.iter().find(|condition| condition.name == "Ready");
        spec.taints.retain(|taint| taint.effect != "PreferNoSchedule");
        let state = State {
            ready: ready.map(|ready| ready.status == "True"),
            ready_changed: ready.and_then(|ready| ready.last_transition_time).unwrap_or(meta.created()),
            cordoned: spec.unschedulable,
            taints: spec.taints,
            allocatable: SIZES.share(status.allocatable.parse().unwrap_or_default()),
        };
        Self { meta, state }
    }

    fn meta(&self) -> &Meta {
        &self.meta
    }
}
