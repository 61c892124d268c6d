//! The flags that a suggested command must repeat to act on the same cluster, as the same user, by the same rules.

use batchguard_core::{Invocation, quoted};
use clap::{ArgMatches, Args, Command, parser::ValueSource};

use super::Settings;

/// `matches` are those of the subcommand, with the config file's values as defaults.
pub fn of(subcommand: &Command, matches: &ArgMatches, is_plugin: bool) -> Invocation {
    let settings = Settings::augment_args(Command::new("settings"));
    let mut invocation = Invocation { program: is_plugin.then_some("kubectl batchguard"), ..Invocation::default() };
    for flag in subcommand.get_arguments() {
        let (id, Some(long)) = (flag.get_id().as_str(), flag.get_long()) else { continue };
        let is_setting = settings.get_arguments().any(|setting| setting.get_id() == id);
        let flags = match id {
            // kubectl does not read our config file, so these count wherever they were set.
            "kubeconfig" => &mut invocation.kubeconfig,
            "context" | "as_user" | "as_group" => &mut invocation.context_and_identity,
            "dump" | "now" => &mut invocation.dump,
            // Each command names its own namespace.
            "namespaces" | "all_namespaces" => continue,
            _ if is_setting && matches.value_source(id) != Some(ValueSource::DefaultValue) => &mut invocation.settings,
            _ => continue,
        };
        let values = matches.get_raw(id).into_iter().flatten();
        flags.extend(values.map(|value| format!("--{long}={}", quoted(&value.to_string_lossy()))));
    }
    invocation
}
