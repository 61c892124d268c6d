//! `batchguard run`.

use std::{io::IsTerminal, process::ExitCode, sync::Arc, time::Duration};

use anyhow::Result;
use batchguard_core::{
    describe::format::{DEADLINE, NAMESPACE},
    metrics::Metrics,
    probe::Dialer,
    run::{Engine, Health, LaneOptions},
    write::{Fence, Mode, Permit, Writer},
};
use clap::{Args, ValueEnum};
use tokio::signal::unix::{SignalKind, signal};
use tracing::{Level, info};
use tracing_subscriber::EnvFilter;

use crate::{
    connect::connect,
    leader::Election,
    serve,
    settings::{Settings, declared::Switch},
};

#[derive(Args)]
pub struct Arguments {
    /// Log each decision once, and send no write at all
    #[arg(long, switch = "false")]
    dry_run: bool,
    /// Where to serve /metrics, or 0 for nowhere
    #[arg(long, value_name = "ADDRESS", default_value = ":8080")]
    metrics_bind_address: String,
    /// Where to serve /healthz and /readyz, or 0 for nowhere
    #[arg(long, value_name = "ADDRESS", default_value = ":8081")]
    health_probe_bind_address: String,
    /// Act only while holding a Lease
    #[arg(long, switch = "false")]
    leader_elect: bool,
    /// The Lease's namespace [default: the pod's or the context's]
    #[arg(long, value_name = "NAME", value_parser = NAMESPACE.parse)]
    leader_election_namespace: Option<String>,
    /// The Lease's name. Installs that share a cluster need one each
    #[arg(long, value_name = "NAME", default_value = "batchguard")]
    leader_election_id: String,
    /// How long a standby waits for a leader that has gone silent
    #[arg(long, value_name = "DURATION", default_value = "15s", value_parser = DEADLINE.parse)]
    leader_election_lease_duration: Duration,
    /// The format of log lines, which go to standard error: text or json
    #[arg(long, value_name = "FORMAT", default_value = "text")]
    log_format: LogFormat,
    /// error, warn, info or debug
    #[arg(long, value_name = "LEVEL", default_value = "info")]
    log_level: Level,
    #[command(flatten)]
    pub settings: Settings,
}

#[derive(Clone, Copy, ValueEnum)]
enum LogFormat {
    Text,
    Json,
}

pub async fn execute(arguments: Arguments) -> Result<ExitCode> {
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    let mut stop = std::pin::pin!(async {
        tokio::select! { _ = terminate.recv() => {}, _ = interrupt.recv() => {} }
        info!("stopping");
    });
    let settings = &arguments.settings;
    let controllers = settings.controllers()?;
    start_logging(arguments.log_format, arguments.log_level);
    let connection = tokio::select! {
        connection = connect(settings) => connection?,
        () = &mut stop => return Ok(ExitCode::SUCCESS),
    };
    let (metrics, health) = (Arc::new(Metrics::new()?), Arc::new(Health::default()));
    serve::metrics(&arguments.metrics_bind_address, metrics.clone()).await?;
    serve::probes(&arguments.health_probe_bind_address, health.clone()).await?;
    info!(version = env!("CARGO_PKG_VERSION"), dry_run = arguments.dry_run, "starting");

    let elect = arguments.leader_elect && !arguments.dry_run;
    let (permit, fence) = Fence::new(if elect { Permit::Denied } else { Permit::Always });
    let mode = if arguments.dry_run { Mode::DryRun } else { Mode::Live };
    let writer = Writer::new(connection.api.clone(), Dialer::new(settings.dial_limits()), fence, metrics.clone(), mode);
    let lanes = controllers.into_iter().map(|controller| {
        let mode = if mode == Mode::Live && settings.only_reports(controller.name()) { Mode::ReportOnly } else { mode };
        (
            controller,
            LaneOptions { settle: settings.settle_time, workers: settings.workers, mode, seed: fastrand::u64(..) },
        )
    });
    let engine =
        Engine::new(connection.api, settings.watch_options(), writer, lanes.collect(), metrics, health).run(stop);
    if elect {
        let namespace = arguments.leader_election_namespace.unwrap_or(connection.namespace);
        let mut election = Election::new(
            connection.urgent,
            namespace,
            arguments.leader_election_id,
            arguments.leader_election_lease_duration,
            permit,
        );
        // A write that is still on its way must not overlap the next leader's, so then the Lease is left to run out.
        if tokio::select! { drained = engine => drained, _ = election.campaign() => false } {
            election.resign().await;
        }
    } else {
        engine.await;
    }
    Ok(ExitCode::SUCCESS)
}

fn start_logging(format: LogFormat, level: Level) {
    // Libraries' errors come back to us, and are logged with their context.
    let filter = EnvFilter::new(format!("off,batchguard={level}"));
    let logs = tracing_subscriber::fmt().with_env_filter(filter).with_writer(std::io::stderr).with_target(false);
    match format {
        LogFormat::Text => logs.with_ansi(std::io::stderr().is_terminal()).init(),
        LogFormat::Json => logs.json().flatten_event(true).init(),
    }
}
