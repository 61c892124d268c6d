//! The `batchguard` binary.

mod cli;
mod command;
mod connect;
#[cfg(test)]
mod fixtures;
#[cfg(test)]
mod generate;
mod leader;
mod logging;
mod page;
mod registry;
mod serve;
mod settings;
mod supervisor;
mod text;

use std::process::ExitCode;

/// The exit code for anything that kept a command from doing its job.
const TROUBLE: u8 = 2;

fn main() -> ExitCode {
    run().unwrap_or_else(|error| {
        text::note(&format!("error: {}\n", batchguard_core::causes(&*error)));
        ExitCode::from(TROUBLE)
    })
}

fn run() -> anyhow::Result<ExitCode> {
    let cli = cli::parse(std::env::args_os().collect())?;
    // One thread is enough for a loop that mostly waits, and takes the least memory.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let result = runtime.block_on(cli.execute());
    // Dropping the runtime would wait for a name lookup or a credential plugin that hangs.
    runtime.shutdown_background();
    result
}
