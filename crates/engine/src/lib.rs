//! All I/O with a cluster or a dump: lists, watches, probes, work queues and the writer. It names no upstream project.

mod api;
mod files;
mod metrics;
mod probe;
mod run;
mod survey;
mod watch;
mod write;

pub use self::{
    api::{Api, ApiError},
    files::*,
    metrics::Metrics,
    probe::*,
    run::*,
    survey::*,
    watch::WatchOptions,
    write::*,
};
