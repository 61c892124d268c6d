//! The command line.

use std::{ffi::OsString, process::ExitCode};

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::{
    command::{audit, explain, run},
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
  batchguard explain pod/web-0       Say what would happen to one object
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
  batchguard audit --fix")]
    Audit(audit::Arguments),
    /// Say what would be done to one object and when, or why nothing
    #[command(after_help = "\
Examples:
  batchguard explain pod/web-0 -n team-a
  batchguard explain vcjob/training
  batchguard explain nc/team-a-web-0")]
    Explain(explain::Arguments),
    /// Check BatchSandbox manifests, with no cluster
    #[cfg(feature = "batchsandbox")]
    #[command(after_help = "\
Exit codes: 0 valid, 1 invalid, 2 could not read.

Examples:
  batchguard validate -f sandbox.yaml -f manifests/
  helm template ./chart | batchguard validate -f -")]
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
}

impl Command {
    pub fn settings(&mut self) -> Option<&mut Settings> {
        match self {
            Self::Run(arguments) => Some(&mut arguments.settings),
            Self::Audit(arguments) => Some(&mut arguments.settings),
            Self::Explain(arguments) => Some(&mut arguments.settings),
            #[cfg(feature = "batchsandbox")]
            Self::ReleaseFinalizers(arguments) => Some(&mut arguments.settings),
            _ => None,
        }
    }
}

/// Reads flags, then variables, then the config file, in that order of precedence.
pub fn parse(arguments: Vec<OsString>) -> Result<Cli> {
    let command = Cli::command();
    let keys = settings::Keys::of(&command);
    let command = keys.with_variables(command)?;
    let parse = |command: clap::Command| Cli::from_arg_matches(&command.get_matches_from(&arguments));
    let mut cli = parse(command.clone())?;
    if let Some(path) = cli.command.settings().and_then(|settings| settings.config.clone()) {
        let file = settings::File::load(&path, &keys)?;
        cli = parse(file.as_defaults(command))?;
        cli.command.settings().into_iter().for_each(|settings| settings.file = file.structured.clone());
    }
    Ok(cli)
}

impl Cli {
    pub async fn execute(self) -> Result<ExitCode> {
        match self.command {
            Command::Run(arguments) => run::execute(arguments).await,
            Command::Audit(arguments) => audit::execute(arguments).await,
            Command::Explain(arguments) => explain::execute(arguments).await,
            #[cfg(feature = "batchsandbox")]
            Command::Validate(arguments) => crate::command::validate::execute(&arguments),
            #[cfg(feature = "batchsandbox")]
            Command::ReleaseFinalizers(arguments) => crate::command::release::execute(arguments).await,
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "batchguard", &mut script);
                crate::text::print(&String::from_utf8_lossy(&script))?;
                Ok(ExitCode::SUCCESS)
            }
        }
    }
}
