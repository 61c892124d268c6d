//! The command line.

use std::{
    collections::HashSet,
    ffi::OsString,
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context, Result};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::{
    command::{audit, capacity, check, dump, explain, run},
    settings::{self, Settings},
};

/// Keeps batch and AI workloads on Kubernetes from wedging or leaking
#[derive(Parser)]
#[command(
    name = "batchguard",
    version,
    after_help = "\
Examples:
  batchguard audit                   List what is wedged. It only reads
  batchguard explain job/train       Say why one job does not run, and whether it ever will
  batchguard check -f job.yaml       Say whether a job would run
  batchguard capacity                Show where the GPUs are, and who is next
  batchguard dump cluster.json.gz    Save what those four read, to share it
  batchguard run --dry-run           Log each decision, and write nothing
  batchguard validate -f manifests/  Check BatchSandbox manifests offline"
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Run the controllers
    #[command(after_help = "\
Examples:
  batchguard run --dry-run
  batchguard run -n team-a -n team-b --report-only reaper
  batchguard run --leader-elect --feature-gates FailedNodeReplacement=true")]
    Run(run::Arguments),
    /// List what is wedged or leaking, with the planned fix
    #[command(after_help = "\
Exit codes: 0 clean, 1 findings, 2 could not look at everything.

Examples:
  batchguard audit
  batchguard audit -n team-a -o json
  batchguard audit -l app=web --reason GroupIdle -o name
  batchguard audit -f dump.yaml
  batchguard audit --fix")]
    Audit(audit::Arguments),
    /// Say why an object does not run, and what to do
    #[command(after_help = "\
Examples:
  batchguard explain deploy/web -n team-a
  batchguard explain vcjob training
  batchguard explain jobs -n team-a
  batchguard explain queue/team-a
  batchguard explain job/report -f dump.yaml")]
    Explain(explain::Arguments),
    /// Say whether a job would run, without submitting it
    #[command(after_help = "\
Exit codes: 0 fine, 1 a job is Never or Blocked, 2 could not look.

Examples:
  batchguard check -f job.yaml
  helm template ./chart | batchguard check -n team-a -f -
  batchguard check -f job.yaml --dump cluster.json.gz")]
    Check(check::Arguments),
    /// Show where the resources are, what the queues hold, and who is next
    #[command(after_help = "\
Examples:
  batchguard capacity
  batchguard capacity --resource nvidia.com/gpu --by nvidia.com/gpu.product
  batchguard capacity --queue team-a -o json")]
    Capacity(capacity::Arguments),
    /// Save what audit, explain, check and capacity read, with no environment value, command or Secret
    #[command(after_help = "\
Exit codes: 0 written, 2 not written, or written without the pods or a kind whose list failed.

Examples:
  batchguard dump cluster.json.gz && batchguard audit --dump cluster.json.gz
  batchguard dump -n team-a - | jq '.items | length'")]
    Dump(dump::Arguments),
    /// Check BatchSandbox and Pool manifests, or a config file, with no cluster
    #[command(after_help = "\
Exit codes: 0 valid, 1 invalid, 2 could not read.

Examples:
  batchguard validate -f sandbox.yaml -f manifests/
  helm template ./chart | batchguard validate --strict -f -
  batchguard validate --config config.yaml")]
    Validate(crate::command::validate::Arguments),
    /// After an uninstall, remove the finalizers that batchguard added
    #[cfg(feature = "batchsandbox")]
    #[command(after_help = "\
Examples:
  helm uninstall batchguard -n batchguard-system --wait && batchguard release-finalizers")]
    ReleaseFinalizers(crate::command::release::Arguments),
    /// Print shell completions
    #[command(after_help = "\
Examples:
  source <(batchguard completions bash)
  batchguard completions fish | source")]
    Completions { shell: clap_complete::Shell },
    /// Write the man pages into a folder
    #[command(hide = true)]
    Man { folder: PathBuf },
}

impl Command {
    pub fn settings(&mut self) -> Option<&mut Settings> {
        match self {
            Self::Run(arguments) => Some(&mut arguments.settings),
            Self::Audit(arguments) => Some(&mut arguments.settings),
            Self::Explain(arguments) => Some(&mut arguments.settings),
            Self::Check(arguments) => Some(&mut arguments.settings),
            Self::Capacity(arguments) => Some(&mut arguments.settings),
            Self::Dump(arguments) => Some(&mut arguments.settings),
            #[cfg(feature = "batchsandbox")]
            Self::ReleaseFinalizers(arguments) => Some(&mut arguments.settings),
            _ => None,
        }
    }
}

/// Reads flags, then variables, then the config file, in that order of precedence.
pub fn parse(arguments: Vec<OsString>) -> Result<Cli> {
    let is_plugin = arguments.first().is_some_and(|program| Path::new(program).ends_with("kubectl-batchguard"));
    let command = if is_plugin { Cli::command().bin_name("kubectl batchguard") } else { Cli::command() };
    let keys = settings::Keys::of(&command);
    let command = with_short_help(keys.with_variables(command)?);
    let arguments = subcommand_first(arguments, &command);
    let parse = |mut command: clap::Command| {
        let matches = command.try_get_matches_from_mut(&arguments).unwrap_or_else(|error| error.exit());
        let mut cli = Cli::from_arg_matches(&matches)?;
        if let Some(((name, matches), settings)) = matches.subcommand().zip(cli.command.settings())
            && let Some(subcommand) = command.find_subcommand(name)
        {
            settings.invocation = settings::invocation::of(subcommand, matches, is_plugin);
        }
        anyhow::Ok(cli)
    };
    let mut cli = parse(command.clone())?;
    if let Some(path) = cli.command.settings().and_then(|settings| settings.config.clone()) {
        let file = settings::File::load(&path, &keys)?;
        cli = parse(file.as_defaults(command.clone()))?;
        cli.command.settings().into_iter().for_each(|settings| settings.file = file.structured.clone());
    }
    // `validate` reports a file's errors itself. A good one gives it its limits.
    if let Command::Validate(validate) = &cli.command
        && let Some(Ok(file)) = validate.config_file.as_ref().map(|path| settings::File::load(path, &keys))
    {
        cli = parse(file.as_defaults(command))?;
    }
    if let Some(settings) = cli.command.settings() {
        let mut seen = HashSet::new();
        settings.namespaces.retain(|name| !settings.all_namespaces && seen.insert(name.clone()));
    }
    Ok(cli)
}

/// The commands that answer a question take every setting, so that one config file suits all. Few matter to them.
fn with_short_help(command: clap::Command) -> clap::Command {
    const SHOWN: [&str; 8] =
        ["kubeconfig", "context", "namespaces", "all_namespaces", "as_user", "as_group", "config", "stall_time"];
    let settings = <Settings as clap::Args>::augment_args(clap::Command::new("settings"));
    let is_hidden = |flag: &clap::Arg| {
        !SHOWN.contains(&flag.get_id().as_str()) && settings.get_arguments().any(|it| it.get_id() == flag.get_id())
    };
    let shorten = |subcommand: clap::Command| {
        subcommand.mut_args(|flag| if is_hidden(&flag) { flag.hide(true) } else { flag.hide_env(true) })
    };
    ["explain", "check", "capacity", "dump"]
        .into_iter()
        .fold(command, |command, name| command.mut_subcommand(name, shorten))
}

pub fn settings_in(config: &Path) -> Result<Settings> {
    let mut cli = parse(vec!["batchguard".into(), "run".into(), "--config".into(), config.into()])?;
    cli.command.settings().cloned().context("run takes no settings")
}

/// kubectl takes flags before its subcommand too. Here each flag belongs to a subcommand, so that is moved ahead.
fn subcommand_first(mut arguments: Vec<OsString>, command: &clap::Command) -> Vec<OsString> {
    let takes_the_next_word = |word: &str| {
        let flags = command.get_subcommands().flat_map(clap::Command::get_arguments);
        let mut with_value = flags.filter(|flag| flag.get_action().takes_values() && !flag.is_require_equals_set());
        with_value.any(|flag| {
            let names = [flag.get_long().map(|long| format!("--{long}")), flag.get_short().map(|it| format!("-{it}"))];
            names.contains(&Some(word.into()))
        })
    };
    let mut at = 1;
    while let Some(flag) = arguments.get(at).and_then(|word| word.to_str()).filter(|word| word.starts_with('-')) {
        at += 1 + usize::from(takes_the_next_word(flag));
    }
    if at > 1 && arguments.get(at).is_some_and(|word| command.find_subcommand(word).is_some()) {
        let name = arguments.remove(at);
        arguments.insert(1, name);
    }
    arguments
}

impl Cli {
    pub async fn execute(self) -> Result<ExitCode> {
        match self.command {
            Command::Run(arguments) => run::execute(arguments).await,
            Command::Audit(arguments) => audit::execute(arguments).await,
            Command::Explain(arguments) => explain::execute(arguments).await,
            Command::Check(arguments) => check::execute(arguments).await,
            Command::Capacity(arguments) => capacity::execute(arguments).await,
            Command::Dump(arguments) => dump::execute(arguments).await,
            Command::Validate(arguments) => crate::command::validate::execute(&arguments, settings_in),
            #[cfg(feature = "batchsandbox")]
            Command::ReleaseFinalizers(arguments) => crate::command::release::execute(arguments).await,
            Command::Man { folder } => {
                let written = clap_mangen::generate_to(Self::command(), &folder);
                written.with_context(|| format!("cannot write into {}", folder.display())).map(|()| ExitCode::SUCCESS)
            }
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "batchguard", &mut script);
                crate::text::print(&String::from_utf8_lossy(&script))?;
                Ok(ExitCode::SUCCESS)
            }
        }
    }
}
