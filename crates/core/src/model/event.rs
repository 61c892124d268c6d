//! Others' Events.

use jiff::Timestamp;
use serde::Deserialize;

use super::{Kind, Meta, ObjectRef, Str, Uid, kinds};
use crate::{Key, Record, World};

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
        let mut events: Vec<&Self> = world.owned_by(object).collect();
        events.sort_by_key(|event| std::cmp::Reverse(event.meta.version));
        // Volcano says in a Normal Event that a queue is full.
        let is_trouble = |event: &&WireEvent| event.r#type == "Warning" || event.reason == "Unschedulable";
        let theirs =
            events.into_iter().map(|event| &event.wire).filter(|it| !it.source.component.starts_with("batchguard"));
        theirs.filter(is_trouble).collect()
    }
}

impl Record for Event {
    const KIND: &'static Kind = &kinds::EVENT;
    type Wire = WireEvent;

    fn new(meta: Meta, wire: WireEvent) -> Self {
        Self { meta, wire }
    }

    fn meta(&self) -> &Meta {
        &self.meta
    }

    /// It is filed under the object that it is about.
    fn keys(&self) -> Vec<Key> {
        vec![Key::Owner(self.meta.id.namespace.clone(), self.wire.involved_object.uid.clone())]
    }
}
