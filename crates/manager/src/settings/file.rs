//! The config file. Its values become the defaults of the flags, which gives the order of precedence.

use std::{collections::HashMap, fmt, path::Path};

use anyhow::{Context, Result, anyhow, ensure};
use batchguard_core::nearest;
use clap::{Command, Id};
use serde::de::{Deserialize, Deserializer, IgnoredAny, MapAccess, Visitor};
use serde_json::Value;
use serde_path_to_error::Segment;
use serde_saphyr::Spanned;

use super::{gates::Switches, keys::Keys};
use crate::registry;

const VERSION: &str = "batchguard.io/v1";

/// An error or a warning: the item of the key's list that it is about, and the text that follows the key's name.
type Remark = (Option<usize>, String);

#[derive(Default)]
pub struct File {
    defaults: Vec<(Id, Vec<String>)>,
    pub structured: Structured,
}

/// The keys whose values cannot become a flag's default.
#[derive(Clone, Default)]
pub struct Structured {
    pub gates: Vec<Switches>,
    pub sections: HashMap<&'static str, Value>,
    /// What loads but cannot be meant, each with its file and line.
    pub warnings: Vec<String>,
}

impl File {
    pub fn load(path: &Path, keys: &Keys) -> Result<Self> {
        let name = path.display();
        let content = std::fs::File::open(path)
            .and_then(batchguard_engine::manifests::read_text)
            .with_context(|| format!("cannot read the config file {name}"))?;
        let options = serde_saphyr::options! { with_snippet: false, strict_booleans: true };
        let Entries(entries) =
            serde_saphyr::from_str_with_options(&content, options).map_err(|error| anyhow!("{name}: {error}"))?;
        let mut file = Self::default();
        for (key, value) in &entries {
            let line = |item: Option<usize>| {
                let lines = item_lines(&content, &key.value);
                item.and_then(|index| lines.get(index).copied()).unwrap_or(key.referenced.line())
            };
            let at = |(item, text): Remark| format!("{name}:{}: {}{text}", line(item), key.value);
            let warnings = file.read(&key.value, value, keys).map_err(|error| anyhow!(at(error)))?;
            file.structured.warnings.extend(warnings.into_iter().map(at));
        }
        ensure!(
            entries.iter().any(|(key, _)| key.value == "apiVersion"),
            "{name}: it needs the line `apiVersion: {VERSION}`"
        );
        Ok(file)
    }

    /// Returns the key's warnings.
    fn read(&mut self, name: &str, value: &Value, keys: &Keys) -> Result<Vec<Remark>, Remark> {
        let section = registry::sections().find(|section| section.key == name);
        // If this counted as absent, a list whose items are commented out would widen what is done.
        if value.is_null() && (section.is_some() || matches!(name, "namespaces" | "excludeNamespaces")) {
            return Err((None, ": expected a list; leave the key out for the default".into()));
        }
        let Some(section) = section else {
            return self.read_setting(name, value, keys).map(|()| Vec::new()).map_err(|why| (None, why));
        };
        (section.validate)(value).map_err(|error| explain(&error))?;
        self.structured.sections.insert(section.key, value.clone());
        Ok((section.warnings)(value).into_iter().map(|(item, why)| (Some(item), format!("[{item}]: {why}"))).collect())
    }

    fn read_setting(&mut self, name: &str, value: &Value, keys: &Keys) -> Result<(), String> {
        match (name, value) {
            ("apiVersion", version) if version == VERSION => {}
            ("apiVersion", other) => return Err(format!(": expected {VERSION}, got {other}")),
            ("featureGates", Value::Object(gates)) => {
                let switches =
                    gates.iter().map(|(gate, on)| format!("{gate}={}", scalar(on).unwrap_or_default()).parse());
                self.structured.gates = switches.collect::<Result<_, _>>().map_err(|why| format!(": {why}"))?;
            }
            ("featureGates", other) if !other.is_null() => {
                return Err(": expected a map such as {PodReaping: false}".into());
            }
            _ => self.read_flag(name, value, keys)?,
        }
        Ok(())
    }

    /// Reads a key that stands for a flag.
    fn read_flag(&mut self, name: &str, value: &Value, keys: &Keys) -> Result<(), String> {
        let in_file = || keys.iter().filter(|key| key.in_file != "config");
        let Some(key) = in_file().find(|key| key.in_file == name) else {
            let mut names: Vec<_> = in_file().map(|key| key.in_file.as_str()).collect();
            names.push("apiVersion");
            names.extend(registry::sections().map(|section| section.key));
            return Err(format!(": unknown key; did you mean {}?", nearest(name, names).unwrap_or_default()));
        };
        let values = match value {
            Value::Null => return Ok(()),
            Value::Array(items) if key.takes_a_list() => items.iter().map(scalar).collect(),
            single => scalar(single).map(|value| vec![value]),
        };
        let expected = if key.takes_a_list() { "a list of plain values" } else { "one plain value" };
        let values = values.ok_or_else(|| format!(": expected {expected}"))?;
        values.iter().try_for_each(|value| key.check(value)).map_err(|why| format!(": {why}"))?;
        self.defaults.push((key.arg.get_id().clone(), values));
        Ok(())
    }

    pub fn as_defaults(&self, command: Command) -> Command {
        command.mut_subcommands(|subcommand| {
            subcommand.mut_args(|arg| match self.defaults.iter().find(|(id, _)| id == arg.get_id()) {
                Some((_, values)) => arg.default_values(values),
                None => arg,
            })
        })
    }
}

fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Bool(_) | Value::Number(_) => Some(value.to_string()),
        _ => None,
    }
}

/// Adds the place, and the nearest of the names that serde says it expected.
fn explain(error: &serde_path_to_error::Error<serde_json::Error>) -> Remark {
    let (place, message) = (error.path().to_string(), error.inner().to_string());
    let mut quoted = message.split('`').skip(1).step_by(2).filter(|_| message.starts_with("unknown"));
    let hint = quoted.next().and_then(|given| nearest(given, quoted)).map(|name| format!("; did you mean {name}?"));
    let item = error.path().iter().next().and_then(|step| match step {
        Segment::Seq { index } => Some(*index),
        _ => None,
    });
    (item, format!("{}: {message}{}", place.trim_start_matches('.'), hint.unwrap_or_default()))
}

/// The line of each item in the list under one key.
fn item_lines(content: &str, key: &str) -> Vec<u64> {
    struct Finder<'a>(&'a str);

    impl<'de> Visitor<'de> for Finder<'_> {
        type Value = Vec<Spanned<IgnoredAny>>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a map of settings")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
            let mut items = Vec::new();
            while let Some(key) = map.next_key::<String>()? {
                if key == self.0 { items = map.next_value()? } else { map.next_value::<IgnoredAny>().map(drop)? }
            }
            Ok(items)
        }
    }

    let items = serde_saphyr::with_deserializer_from_str(content, |from| from.deserialize_map(Finder(key)));
    items.iter().flatten().map(|item| item.referenced.line()).collect()
}

/// The top level of the file, with the line of each key.
struct Entries(Vec<(Spanned<String>, Value)>);

impl<'de> Deserialize<'de> for Entries {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_map(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Entries {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map of settings")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}
