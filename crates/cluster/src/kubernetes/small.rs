//! The kinds of which little more than the metadata is read.

use batchguard_core::{Meta, Str};
use serde::{Deserialize, de::IgnoredAny};

use super::condition::{Conditions, ConditionsOnly};
use crate::store::{Body, World, record};

/// `batchguard.io/ignore` on one applies to everything in it.
pub struct Namespace {
    pub meta: Meta,
    pub conditions: Conditions,
}

record!(Namespace);

impl Namespace {
    /// What its conditions say that its deletion waits for.
    pub fn remaining(&self) -> impl Iterator<Item = &str> {
        self.conditions
            .iter()
            .filter(|it| it.status == "True" && it.name.starts_with("Namespace"))
            .map(|it| &*it.message)
    }

    /// The kinds of which objects remain, as in `rayclusters.ray.io`.
    pub fn remaining_kinds(&self) -> impl Iterator<Item = &str> {
        let list = self.conditions.holding(&["NamespaceContentRemaining"]).and_then(|it| it.message.split_once(": "));
        list.into_iter()
            .flat_map(|(_, list)| list.split(", "))
            .filter_map(|it| Some(it.split_once(" has ")?.0.trim_end_matches('.')))
    }

    fn new(meta: Meta, Body { status, .. }: Body<IgnoredAny, ConditionsOnly>) -> Self {
        Self { meta, conditions: status.conditions }
    }
}

/// An object of which only the existence matters.
pub struct Plain {
    pub meta: Meta,
}

record!(Plain);

impl Plain {
    fn new(meta: Meta, _: IgnoredAny) -> Self {
        Self { meta }
    }
}

pub struct PriorityClass {
    pub meta: Meta,
    pub value: i32,
}

record!(PriorityClass);

impl PriorityClass {
    pub fn value_of(name: Option<&Str>, world: &World) -> Option<i32> {
        world.named::<Self>("", name?).map(|class| class.value)
    }

    fn new(meta: Meta, Priority { value }: Priority) -> Self {
        Self { meta, value }
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Priority {
    pub value: i32,
}
