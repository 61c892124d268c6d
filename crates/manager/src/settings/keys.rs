//! The other two spellings of each flag of `run`: `--settle-time` is also `BATCHGUARD_SETTLE_TIME`,
//! and `settleTime` in the config file.

use anyhow::{Result, bail};
use batchguard_core::nearest;
use clap::{
    Arg, ArgAction, Command,
    error::{ContextKind, ContextValue},
};

const PREFIX: &str = "BATCHGUARD_";

/// Like kubectl's, these are neither variables nor keys.
const ONLY_FLAGS: [&str; 3] = ["all_namespaces", "as_user", "as_group"];

pub struct Keys(Vec<Key>);

pub struct Key {
    pub arg: Arg,
    pub in_file: String,
    variable: String,
}

fn camel_case(snake_case: &str) -> String {
    let mut words = snake_case.split('_');
    let mut name = words.next().unwrap_or_default().to_owned();
    for (first, rest) in words.filter_map(|word| word.split_at_checked(1)) {
        name += &(first.to_ascii_uppercase() + rest);
    }
    name
}

impl Keys {
    pub fn of(command: &Command) -> Self {
        let key = |arg: &Arg| {
            let id = arg.get_id().as_str();
            Key { arg: arg.clone(), in_file: camel_case(id), variable: format!("{PREFIX}{}", id.to_uppercase()) }
        };
        let flags = command.find_subcommand("run").into_iter().flat_map(Command::get_arguments);
        Self(flags.filter(|arg| !ONLY_FLAGS.contains(&arg.get_id().as_str())).map(key).collect())
    }

    pub fn iter(&self) -> impl Iterator<Item = &Key> {
        self.0.iter()
    }

    /// Checks the variables that are set, and lets `command` read them.
    pub fn with_variables(&self, command: Command) -> Result<Command> {
        for (name, value) in std::env::vars_os() {
            let (name, value) = (name.to_string_lossy(), value.to_string_lossy());
            if !name.starts_with(PREFIX) {
                continue;
            }
            // Kubernetes itself sets variables such as BATCHGUARD_PORT, so only near misses are errors.
            let distances = self.iter().map(|key| (strsim::damerau_levenshtein(&key.variable, &name), key));
            match distances.min_by_key(|(distance, _)| *distance) {
                Some((0, key)) => key.check(&value).or_else(|why| bail!("{name}: {why}"))?,
                Some((1..=2, key)) => bail!("{name} is not a setting; did you mean {}?", key.variable),
                _ => {}
            }
        }
        Ok(command.mut_subcommands(|subcommand| {
            subcommand.mut_args(|arg| match self.iter().find(|key| key.arg.get_id() == arg.get_id()) {
                Some(key) => arg.env(&key.variable).hide_env(true),
                None => arg,
            })
        }))
    }
}

impl Key {
    pub fn takes_a_list(&self) -> bool {
        matches!(self.arg.get_action(), ArgAction::Append)
    }

    /// Why the flag would refuse `value`, if it would.
    pub fn check(&self, value: &str) -> Result<(), String> {
        let flag = format!("--{}={value}", self.arg.get_long().unwrap_or_default());
        let Err(error) = Command::new("check").arg(self.arg.clone()).try_get_matches_from(["check", &flag]) else {
            return Ok(());
        };
        let why = match (std::error::Error::source(&error), error.get(ContextKind::ValidValue)) {
            (Some(cause), _) => cause.to_string(),
            (None, Some(ContextValue::Strings(valid))) if !valid.is_empty() => format!(
                "did you mean {}? Expected one of {}",
                nearest(value, valid).map_or("", String::as_str),
                valid.join(", ")
            ),
            _ => "expected a value".into(),
        };
        Err(format!("{value:?} is not valid: {why}"))
    }
}
