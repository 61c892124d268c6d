//! The conditions in a status.

use batchguard_core::{Str, Timestamp, interned, whole_seconds};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Condition {
    #[serde(rename = "type", deserialize_with = "interned")]
    pub name: Str,
    #[serde(deserialize_with = "interned")]
    pub status: Str,
    #[serde(deserialize_with = "interned")]
    pub reason: Str,
    pub message: Str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub observed_generation: Option<i64>,
    pub last_transition_time: Option<Timestamp>,
}

impl Condition {
    pub fn new(name: &str, holds: bool, reason: &str, message: &str, now: Timestamp) -> Self {
        let [name, status, reason, message] =
            [name, if holds { "True" } else { "False" }, reason, message].map(Str::from);
        Self {
            name,
            status,
            reason,
            message,
            observed_generation: None,
            last_transition_time: Some(whole_seconds(now)),
        }
    }

    pub fn since(&self) -> Timestamp {
        self.last_transition_time.unwrap_or_default()
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
pub struct Conditions(Option<Box<[Condition]>>);

impl Conditions {
    pub fn iter(&self) -> impl Iterator<Item = &Condition> {
        self.0.iter().flatten()
    }

    pub fn get(&self, name: &str) -> Option<&Condition> {
        self.iter().find(|condition| condition.name == name)
    }

    /// The first of these conditions that is true.
    pub fn holding(&self, names: &[&str]) -> Option<&Condition> {
        self.iter().find(|condition| condition.status == "True" && names.contains(&&*condition.name))
    }

    /// The condition, if it is false.
    pub fn failing(&self, name: &str) -> Option<&Condition> {
        self.get(name).filter(|condition| condition.status == "False")
    }

    pub fn last_change(&self) -> Timestamp {
        self.iter().map(Condition::since).max().unwrap_or_default()
    }

    /// Their types, in order.
    pub fn names(&self) -> Vec<Str> {
        self.iter().map(|condition| condition.name.clone()).collect()
    }
}

/// A status of which only the conditions are read.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct ConditionsOnly {
    pub conditions: Conditions,
}
