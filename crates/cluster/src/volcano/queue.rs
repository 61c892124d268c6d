//! Queues.

use batchguard_core::{Advice, Check, Command, Kind, Meta, Program, Quantity, Resources, Str, WireResources};
use serde::Deserialize;

use crate::store::{Body, World, record};

pub static QUEUE: Kind = Kind::new("scheduling.volcano.sh", "v1beta1", "Queue", "queues").also(&["q"]).cluster_scoped();

pub struct Queue {
    pub meta: Meta,
    /// Empty until Volcano has seen a new queue.
    pub state: Str,
    pub limits: QueueLimits,
}

#[derive(PartialEq)]
pub struct QueueLimits {
    pub capability: Resources,
    pub guarantee: Resources,
    pub deserved: Resources,
    pub weight: u32,
    pub priority: i32,
    pub parent: Option<Str>,
}
record!(Queue);

impl Queue {
    pub fn is_closed(&self) -> bool {
        matches!(&*self.state, "Closing" | "Closed")
    }

    /// Itself, and then each queue above it.
    pub fn levels<'a>(&'a self, world: &'a World) -> impl Iterator<Item = &'a Self> {
        std::iter::successors(Some(self), |queue| world.named("", queue.limits.parent.as_ref()?)).take(16)
    }

    /// The queue to open first, if this one is closed. Volcano opens none below a closed parent.
    pub fn first_to_open<'a>(&'a self, world: &'a World) -> Option<&'a Self> {
        self.levels(world).take_while(|queue| queue.is_closed()).last()
    }

    /// The sentence for work in it, and what to do, if it is closed.
    pub fn closure(&self, world: &World) -> Option<(String, Advice)> {
        let (name, first) = (&self.meta.id.name, &self.first_to_open(world)?.meta.id.name);
        let parent = if first == name {
            String::new()
        } else {
            format!(" It cannot be opened before the queue {first} above it.")
        };
        let open =
            Command::new(Program::Other("vcctl"), "queue operate -a open -n").word(first).needing("update", &QUEUE, "");
        Some((
            format!("Its queue {name} is {}, so Volcano will not start it.{parent}", self.state),
            open.at_risk("Someone may have closed it on purpose."),
        ))
    }

    /// Confirms that its state has not changed.
    pub fn still_in_its_state(&self) -> Check {
        Check::present(&self.meta.id).with(&["status", "state"], &self.state).into()
    }

    fn new(meta: Meta, Body { spec, status }: Body<Spec, Status>) -> Self {
        // Zero leaves cpu and memory unlimited, and forbids any other resource.
        let capability = spec.capability.or_empty();
        let is_limit =
            |(name, amount): &(&Str, Quantity)| *amount != Quantity::ZERO || !matches!(&***name, "cpu" | "memory");
        let limits = QueueLimits {
            capability: capability.iter().filter(is_limit).collect(),
            guarantee: spec.guarantee.resource.or_empty(),
            deserved: spec.deserved.or_empty(),
            weight: spec.weight.max(1),
            priority: spec.priority,
            parent: spec.parent.filter(|parent| !parent.is_empty() && *parent != meta.id.name),
        };
        Self { meta, state: status.state, limits }
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Spec {
    capability: WireResources,
    guarantee: Guarantee,
    deserved: WireResources,
    weight: u32,
    priority: i32,
    parent: Option<Str>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Guarantee {
    resource: WireResources,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Status {
    state: Str,
}
