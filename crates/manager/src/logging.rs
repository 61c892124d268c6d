//! The log of `run`, which goes to standard error from a thread of its own.

use std::io::{self, IsTerminal};

use batchguard_core::printable;
use clap::ValueEnum;
use tracing::Level;
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::{EnvFilter, field::MakeExt, fmt::format::debug_fn};

/// If nobody reads the log, lines beyond these are dropped, and the manager carries on.
const MOST_UNREAD_LINES: usize = 10_000;

#[derive(Clone, Copy, ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

/// Dropping the result flushes the log.
pub fn start(format: LogFormat, level: Level) -> WorkerGuard {
    let (writer, guard) = NonBlockingBuilder::default().buffered_lines_limit(MOST_UNREAD_LINES).finish(io::stderr());
    // Libraries' errors come back to us, and are logged with their context.
    let filter = EnvFilter::new(format!("off,batchguard={level}"));
    let logs = tracing_subscriber::fmt().with_env_filter(filter).with_writer(writer).with_target(false);
    let escaped_fields = debug_fn(|line, field, value| match field.name() {
        "message" => write!(line, "{}", printable(&format!("{value:?}"))),
        name => write!(line, "{name}={}", printable(&format!("{value:?}"))),
    });
    match format {
        LogFormat::Text => logs.with_ansi(io::stderr().is_terminal()).fmt_fields(escaped_fields.delimited(" ")).init(),
        LogFormat::Json => logs.json().flatten_event(true).init(),
    }
    guard
}
