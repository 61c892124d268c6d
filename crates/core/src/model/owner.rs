//! Pieces of an owner's wire form that several controllers decode.

use serde::Deserialize;

use super::Str;

/// The part of a condition that says whether it holds.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Flag {
    #[serde(rename = "type")]
    pub name: Str,
    pub status: Str,
}

impl Flag {
    pub fn holds(&self, name: &str) -> bool {
        self.name == name && self.status == "True"
    }
}

/// A Volcano Job's `status`.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct VolcanoJobStatus {
    pub state: VolcanoJobState,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct VolcanoJobState {
    pub phase: Str,
}
