//! Others' Events.

use batchguard_core::{Meta, ObjectRef, Str, Timestamp, Uid};
use serde::Deserialize;

use crate::store::{Index, World, record};

static BY_OBJECT: Index<Event> =
    Index(|event| vec![(event.meta.id.namespace.clone(), event.wire.involved_object.uid.clone().into())]);

pub struct Event {
    meta: Meta,
    pub wire: WireEvent,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct WireEvent {
    involved_object: Involved,
    pub r#type: Str,
    pub reason: Str,
    pub message: Str,
    source: EventSource,
    pub last_timestamp: Option<Timestamp>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Involved {
    uid: Uid,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct EventSource {
    component: Str,
}

impl Event {
    /// Others' Events that say why something does not work, the latest first.
    pub fn troubles_of<'a>(object: &ObjectRef, world: &'a World) -> Vec<&'a WireEvent> {
        let mut events: Vec<&Self> = world.lookup(&BY_OBJECT, &object.namespace, &object.uid.clone().into()).collect();
        events.sort_by_key(|event| std::cmp::Reverse(event.meta.version));
        // A scheduler may say in a Normal Event that a queue is full.
        let is_trouble = |event: &&WireEvent| event.r#type == "Warning" || event.reason == "Unschedulable";
        let theirs =
            events.into_iter().map(|event| &event.wire).filter(|it| !it.source.component.starts_with("batchguard"));
        theirs.filter(is_trouble).collect()
    }

    fn new(meta: Meta, wire: WireEvent) -> Self {
        Self { meta, wire }
    }
}

record!(Event);
