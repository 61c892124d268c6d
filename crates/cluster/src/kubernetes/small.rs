//! The kinds of which little more than the metadata is read.

use batchguard_core::Meta;
use serde::{Deserialize, de::IgnoredAny};

use super::condition::{Conditions, ConditionsOnly};
use crate::store::{Body, record};

/// `batchguard.io/ignore` on one applies to everything in it.
pub struct Namespace {
    pub meta: Meta,
    pub conditions: Conditions,
}

record!(Namespace);

impl Namespace {
    fn new(meta: Meta, Body { status, .. }: Body<IgnoredAny, ConditionsOnly>) -> Self {
        Self { meta, conditions: status.conditions }
    }
}

pub struct VolumeClaim {
    pub meta: Meta,
}

record!(VolumeClaim);

impl VolumeClaim {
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
    fn new(meta: Meta, Priority { value }: Priority) -> Self {
        Self { meta, value }
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Priority {
    value: i32,
}
