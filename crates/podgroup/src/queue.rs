//! Volcano's Queues.

use batchguard_core::{Body, Check, Finding, Kind, Meta, Record, Str, World, cache::State, model::Scope, text::clip};
use serde::{Deserialize, de::IgnoredAny};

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
}

/// Reports that `work` names a queue that does not exist. Nothing is reported where queues cannot be read.
pub fn missing(name: &Str, work: &Meta, world: &World) -> Option<Finding> {
    if *world.state(&QUEUE) != State::Synced || world.named::<Queue>(&Str::new(), name).is_some() {
        return None;
    }
    let message = format!(
        "Its queue {:?} does not exist, so it gets no PodGroup. Create that queue, or create the job again with \
         another.",
        clip(name, 253)
    );
    Some(reason::QueueNotFound.stuck(work, message).then(Check::vacant(&QUEUE, &Str::new(), name)))
}

/// Reports that `work` names a queue for which Volcano's webhook refuses new groups.
pub fn closed(name: &Str, work: &Meta, world: &World) -> Option<Finding> {
    let queue =
        world.named::<Queue>(&Str::new(), name).filter(|queue| matches!(&*queue.state, "Closing" | "Closed"))?;
    let message = format!(
        "Its queue {name} is {}, so it gets no PodGroup. Open it with: vcctl queue operate -a open -n {name}",
        queue.state
    );
    let still_closed = Check::present(&queue.meta.id).with(&["status", "state"], &queue.state);
    Some(reason::QueueClosed.stuck(work, message).then(still_closed))
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Status {
    state: Str,
}

impl Record for Queue {
    const KIND: &'static Kind = &QUEUE;
    type Wire = Body<IgnoredAny, Status>;

    fn new(meta: Meta, Body { status, .. }: Self::Wire) -> Self {
        Self { meta, state: status.state }
    }

    fn meta(&self) -> &Meta {
        &self.meta
    }
}
