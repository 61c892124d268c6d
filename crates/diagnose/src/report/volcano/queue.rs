//! Reports work that names a queue which takes none.

use batchguard_cluster::{
    State, World,
    volcano::{QUEUE, Queue},
};
use batchguard_core::{Check, Finding, LONGEST_NAME, Meta, Str, clip, nearest_name};

use super::reason;

/// Reports that `work` names a queue that takes no work. Nothing is reported where queues cannot be read.
pub fn unusable_queue(name: &Str, work: &Meta, world: &World) -> Option<Finding> {
    missing_queue(name, work, world).or_else(|| closed_queue(name, work, world))
}

pub fn missing_queue(name: &Str, work: &Meta, world: &World) -> Option<Finding> {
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

pub fn closed_queue(name: &Str, work: &Meta, world: &World) -> Option<Finding> {
    let queue = world.named::<Queue>("", name)?;
    let (message, advice) = queue.closure(world)?;
    let report = reason::QueueClosed.stuck(work, message).then(queue.still_in_its_state()).related([&queue.meta.id]);
    Some(report.advice(advice).cause(format!("queue {name}")))
}
