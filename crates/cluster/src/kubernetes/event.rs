//! Others' Events.

use std::cmp::Reverse;

use batchguard_core::EVENT;
use batchguard_core::{Meta, ObjectRef, Str, Timestamp, Uid};
use serde::Deserialize;

use crate::store::{Index, World, record};

static BY_OBJECT: Index<Event> =
    Index(|event| vec![(event.meta.id.namespace.clone(), event.wire.involved_object.uid.clone().into())]);

pub struct Event {
    pub meta: Meta,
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
    reporting_component: Str,
    pub first_timestamp: Option<Timestamp>,
    pub last_timestamp: Option<Timestamp>,
    event_time: Option<Timestamp>,
    series: Option<EventSeries>,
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
    /// Others' Events on an object, the latest first.
    pub fn of<'a>(object: &ObjectRef, world: &'a World) -> impl Iterator<Item = &'a WireEvent> + use<'a> {
        // The Events of a whole cluster are too many to ask for.
        (!object.namespace.is_empty()).then(|| world.sees(&EVENT, &object.namespace));
        let mut events: Vec<&Self> = world.lookup(&BY_OBJECT, &object.namespace, &object.uid.clone().into()).collect();
        events.sort_by_key(|event| Reverse((event.wire.last_seen(), event.meta.version)));
        events.into_iter().map(|event| &event.wire).filter(|it| !it.component().starts_with("batchguard"))
    }

    /// Those that say why something does not work. A scheduler may say in a Normal Event that a queue is full.
    pub fn troubles_of<'a>(object: &ObjectRef, world: &'a World) -> Vec<&'a WireEvent> {
        Self::of(object, world).filter(|event| event.r#type == "Warning" || event.reason == "Unschedulable").collect()
    }

    fn new(meta: Meta, wire: WireEvent) -> Self {
        Self { meta, wire }
    }
}

record!(Event);

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct EventSeries {
    last_observed_time: Option<Timestamp>,
}

impl WireEvent {
    pub fn last_seen(&self) -> Option<Timestamp> {
        self.series.as_ref().and_then(|it| it.last_observed_time).or(self.last_timestamp).or(self.event_time)
    }

    pub fn component(&self) -> &Str {
        if self.source.component.is_empty() { &self.reporting_component } else { &self.source.component }
    }
}
