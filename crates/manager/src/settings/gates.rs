//! `--feature-gates`.

use std::str::FromStr;

use batchguard_core::nearest;

use crate::registry;

/// The long help of `--feature-gates`.
pub fn help() -> String {
    let built = registry::gates().filter(|(_, is_built)| *is_built);
    let lines: String = built.map(|(gate, _)| format!("\n  {}={}", gate.name, gate.default)).collect();
    format!("Name=true,Other=false. The gates and their defaults:{lines}")
}

/// The gates that were set in one place: a flag, the variable or the config file.
#[derive(Clone, Debug, Default)]
pub struct Switches(pub Vec<(&'static str, bool)>);

impl FromStr for Switches {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let pairs = text.split(',').filter(|pair| !pair.trim().is_empty());
        pairs.map(parse_pair).collect::<Result<_, _>>().map(Self)
    }
}

fn parse_pair(pair: &str) -> Result<(&'static str, bool), String> {
    let (name, value) = pair.split_once('=').unwrap_or((pair, ""));
    let name = name.trim();
    let Some((gate, is_built)) = registry::gates().find(|(gate, _)| gate.name == name) else {
        let names: Vec<_> = registry::gates().map(|(gate, _)| gate.name).collect();
        let nearest = nearest(name, &names).copied().unwrap_or_default();
        return Err(format!(
            "unknown feature gate {name:?}; did you mean {nearest}? The gates are {}",
            names.join(", ")
        ));
    };
    match value.trim().to_lowercase().parse() {
        Ok(true) if !is_built => Err(format!("this build lacks the Cargo feature that {name} needs")),
        Ok(on) => Ok((gate.name, on)),
        Err(_) => Err(format!("expected {name}=true or {name}=false")),
    }
}
