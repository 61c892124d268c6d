//! Volcano's Queues.

use batchguard_core::{
    Body, Check, Finding, Kind, Meta, Record, Str, World,
    advice::{Command, Program},
    cache::State,
    model::{LONGEST_NAME, Resources, Scope, WireResources},
    text::{clip, nearest_name},
};
use serde::Deserialize;

use crate::reason;

static QUEUE: Kind = Kind {
    short_names: &["q"],
    scope: Scope::Cluster,
    ..Kind::new("scheduling.volcano.sh", "v1beta1", "Queue", "queues")
};

pub struct Queue {
    pub meta: Meta,
    /// Empty until Volcano has seen a new queue.
    pub state: Str,
    pub capability: Resources,
}

impl Queue {
    pub fn is_closed(&self) -> bool {
        matches!(&*self.state, "Closing" | "Closed")
    }
}

/// Reports that `work` names a queue that takes no work. Nothing is reported where queues cannot be read.
pub fn unusable(name: &Str, work: &Meta, world: &World) -> Option<Finding> {
    missing(name, work, world).or_else(|| closed(name, work, world))
}

pub fn missing(name: &Str, work: &Meta, world: &World) -> Option<Finding> {
    if *world.state(&QUEUE) != State::Synced || world.named::<Queue>(&Str::new(), name).is_some() {
        return None;
    }
    let nearest = nearest_name(name, world.all::<Queue>().map(|queue| &queue.meta.id.name));
    let message =
        format!("Its queue {:?} does not exist, so Volcano will not start it.{nearest}", clip(name, LONGEST_NAME));
    let report = reason::QueueNotFound.stuck(work, message).then(Check::vacant(&QUEUE, &Str::new(), name));
    let advice = "Create that queue, or name another. A Volcano Job or a PodGroup has it in spec.queue, and must be \
        created again. Other work has it in the pod template's annotation scheduling.volcano.sh/queue-name.";
    Some(report.advice(advice).cause(format!("queue {}", clip(name, LONGEST_NAME))))
}

pub fn closed(name: &Str, work: &Meta, world: &World) -> Option<Finding> {
    let queue = world.named::<Queue>(&Str::new(), name).filter(|queue| queue.is_closed())?;
    let message = format!("Its queue {name} is {}, so Volcano will not start it.", queue.state);
    let still_closed = Check::present(&queue.meta.id).with(&["status", "state"], &queue.state);
    let open = Command::new(Program::Other("vcctl"), "queue operate -a open -n").word(name);
    let report = reason::QueueClosed.stuck(work, message).then(still_closed).related([&queue.meta.id]);
    Some(report.command(open, "Someone may have closed it on purpose.").cause(format!("queue {name}")))
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Spec {
    capability: WireResources,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Status {
    state: Str,
}

impl Record for Queue {
    const KIND: &'static Kind = &QUEUE;
    type Wire = Body<Spec, Status>;

    fn new(meta: Meta, Body { spec, status }: Self::Wire) -> Self {
        Self { meta, state: status.state, capability: spec.capability.parse().unwrap_or_default() }
    }

    fn meta(&self) -> &Meta {
        &self.meta
    }
}
