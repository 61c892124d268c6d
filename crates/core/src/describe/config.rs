//! The user's configuration, as controllers read it.

use std::{collections::HashMap, time::Duration};

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{
    Gate,
    format::Format,
    setting::{Field, Section},
};

/// Flags, variables and the config file, already combined. What is absent has its default.
#[derive(Clone, Debug, Default)]
pub struct Config {
    pub gates: HashMap<&'static str, bool>,
    /// Each setting's values as they were typed, by [`super::Setting::name`].
    pub values: HashMap<&'static str, Vec<String>>,
    pub sections: HashMap<&'static str, Value>,
    /// Whether `--namespace` limits what is watched.
    pub is_namespaced: bool,
    /// How long work may stand still before that is a finding.
    pub stall_time: Duration,
}

impl Config {
    pub fn is_on(&self, gate: &Gate) -> bool {
        self.gates.get(gate.name).copied().unwrap_or(gate.default) && gate.part_of.is_none_or(|whole| self.is_on(whole))
    }

    /// A setting's value, or `None` if the user gave none.
    pub fn value<T, F: Field<T>>(&self, name: &str, format: Format<T>) -> Result<Option<F>, String> {
        let Some(texts) = self.values.get(name) else { return Ok(None) };
        let parse = |text: &String| (format.parse)(text).map_err(|why| format!("{name}: {text:?} is not valid: {why}"));
        Ok(F::from_values(texts.iter().map(parse).collect::<Result<_, _>>()?))
    }

    pub fn section<T: DeserializeOwned + Default>(&self, section: &Section) -> Result<T, String> {
        let Some(value) = self.sections.get(section.key) else { return Ok(T::default()) };
        T::deserialize(value).map_err(|error| format!("{}: {error}", section.key))
    }
}
