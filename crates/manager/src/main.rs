//! The `batchguard` binary.

mod cli;
mod command;
mod connect;
#[cfg(test)]
mod fixtures;
#[cfg(test)]
mod generate;
mod leader;
mod registry;
mod serve;
mod settings;
mod text;

use std::process::ExitCode;

/// The exit code for anything that kept a command from doing its job.
const TROUBLE: u8 = 2;

// One thread is enough for a process that mostly waits, and takes the least memory.
#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let result = async { cli::parse(std::env::args_os().collect())?.execute().await }.await;
    result.unwrap_or_else(|error| {
        eprintln!("error: {}", batchguard_core::text::causes(&*error));
        ExitCode::from(TROUBLE)
    })
}
