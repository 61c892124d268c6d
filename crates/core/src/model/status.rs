//! Pieces of `status` that several records decode.

use jiff::Timestamp;
use serde::Deserialize;

use super::Str;

/// The part of a condition that says whether it holds, and since when.
#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Flag {
    #[serde(rename = "type")]
    pub name: Str,
    pub status: Str,
    pub last_transition_time: Option<Timestamp>,
}

impl Flag {
    pub fn holds(&self, name: &str) -> bool {
        self.name == name && self.status == "True"
    }

    /// Since when a Node with these conditions has not been Ready, if it is not.
    pub fn not_ready_since(conditions: &[Self], created: Timestamp) -> Option<Timestamp> {
        let ready = conditions.iter().find(|condition| condition.name == "Ready");
        let since = ready.and_then(|ready| ready.last_transition_time).unwrap_or(created);
        ready.is_none_or(|ready| ready.status != "True").then_some(since)
    }
}

/// A Volcano Job's `status`.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct VolcanoJobStatus {
    pub state: VolcanoJobState,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct VolcanoJobState {
    pub phase: Str,
    pub last_transition_time: Option<Timestamp>,
}
