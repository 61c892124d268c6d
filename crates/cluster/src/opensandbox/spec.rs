//! A BatchSandbox's spec. Its schemaless fields stay raw, so no content can make it unreadable.

use std::{
    any::Any,
    sync::{Arc, OnceLock},
};

use batchguard_core::{Str, Timestamp};
use parking_lot::Mutex;
use serde::{Deserialize, de::IgnoredAny};
use serde_json::value::RawValue;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct SandboxSpec {
    replicas: Option<i64>,
    pub pool_ref: Str,
    pub pause: Option<bool>,
    expire_time: Str,
    task_resource_policy_when_completed: Str,
    template: Option<IgnoredAny>,
    task_template: Option<IgnoredAny>,
}

impl SandboxSpec {
    pub fn count(&self) -> u32 {
        self.replicas.unwrap_or(1).clamp(0, u32::MAX.into()) as u32
    }

    pub fn has_tasks(&self) -> bool {
        self.task_template.is_some()
    }

    pub fn has_template(&self) -> bool {
        self.template.is_some()
    }

    pub fn releases_pods(&self) -> bool {
        self.task_resource_policy_when_completed == "Release"
    }

    pub fn expiry(&self) -> Option<Timestamp> {
        self.expire_time.parse().ok()
    }
}

/// The whole spec as JSON, until a planner has made its own value of it. All versions of one generation share it.
#[derive(Default)]
pub struct RawSpec {
    json: Mutex<Box<RawValue>>,
    parsed: OnceLock<Arc<dyn Any + Send + Sync>>,
}

impl RawSpec {
    pub(super) fn new(json: Box<RawValue>) -> Self {
        Self { json: Mutex::new(json), parsed: OnceLock::new() }
    }

    /// Calls `parse` once, and lets the JSON go. It is `None` if another type was asked for first.
    pub fn parsed<T: Any + Send + Sync>(&self, parse: impl FnOnce(&str) -> T) -> Option<Arc<T>> {
        let parse = || Arc::new(parse(std::mem::take(&mut *self.json.lock()).get())) as _;
        self.parsed.get_or_init(parse).clone().downcast().ok()
    }
}

/// A `poolRef` that asks for any Pool.
pub const ANY_POOL: &str = "*";
