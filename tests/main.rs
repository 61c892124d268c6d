//! End-to-end scenarios: the built binary, as the chart's ServiceAccount, against a real API server.

#![allow(
    clippy::unwrap_used,
    clippy::indexing_slicing,
    clippy::disallowed_methods,
    clippy::print_stdout,
    clippy::print_stderr,
    reason = "tests play the other actors, and may panic"
)]

mod batchsandbox;
mod chaos;
mod dumps;
mod explain;
mod guards;
mod harm;
mod interface;
mod operate;
mod peers;
mod podgroup;
#[cfg(target_os = "linux")]
mod real_node;
mod reaper;
mod reassign;
mod releases;
mod resilience;
mod scene;
mod ship;
mod stalls;
mod tools;
mod validate;
mod verdicts;
