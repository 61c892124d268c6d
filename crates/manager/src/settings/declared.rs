//! Turns the settings that controllers declare into flags.

use std::{collections::HashMap, marker::PhantomData};

use batchguard_core::Setting;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};

use crate::registry;

/// Which settings a subcommand takes, each with its heading in `--help`.
pub trait SettingList {
    fn settings() -> Vec<(&'static str, Setting)>;
}

#[derive(Clone)]
pub struct EveryController;

impl SettingList for EveryController {
    fn settings() -> Vec<(&'static str, Setting)> {
        registry::settings()
    }
}

/// The values of the selected settings, as text. Each has been validated, and its controller parses it.
#[derive(Clone)]
pub struct Declared<S> {
    pub values: HashMap<&'static str, Vec<String>>,
    selection: PhantomData<S>,
}

/// Makes a flag a switch: `--name` alone means true, and `--name=false` turns it off.
pub trait Switch {
    fn switch(self, default: &str) -> Self;
}

impl Switch for Arg {
    fn switch(self, default: &str) -> Self {
        let optional_value = self.action(ArgAction::Set).num_args(0..=1).require_equals(true);
        optional_value.value_name("BOOL").default_value(default.to_owned()).default_missing_value("true")
    }
}

fn flag(heading: &'static str, setting: Setting) -> Arg {
    let Setting { name, flag, help, placeholder, is_switch, is_list, default, validate, .. } = setting;
    let flag = Arg::new(name).long(flag).help(help).help_heading(heading);
    if is_switch {
        return flag.switch(&default.concat()).value_parser(["true", "false"]);
    }
    let parser = move |text: &str| validate(text).map(|()| text.to_owned());
    let flag = flag.value_name(placeholder).default_values(default).value_parser(parser);
    if is_list { flag.action(ArgAction::Append).value_delimiter(',') } else { flag.action(ArgAction::Set) }
}

impl<S: SettingList> Args for Declared<S> {
    fn augment_args(command: Command) -> Command {
        command.args(S::settings().into_iter().map(|(heading, setting)| flag(heading, setting)))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<S: SettingList> FromArgMatches for Declared<S> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let texts = |name| matches.get_many::<String>(name).into_iter().flatten().cloned().collect();
        let values = S::settings().into_iter().map(|(_, setting)| (setting.name, texts(setting.name))).collect();
        Ok(Self { values, selection: PhantomData })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|updated| *self = updated)
    }
}
