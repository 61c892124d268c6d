//! `batchguard run`.

use std::{process::ExitCode, sync::Arc, time::Duration};

use anyhow::{Result, ensure};
use batchguard_cluster::Controller;
use batchguard_core::{
    format::{self, DEADLINE},
    span,
};
use batchguard_engine::{Api, Dialer, Engine, Fence, Health, LaneOptions, Metrics, Mode, Permit, Writer};
use clap::Args;
use tokio::sync::oneshot;
use tracing::{Level, info, warn};

use crate::{
    connect::{Connection, Pool, connect},
    leader::Election,
    logging::{self, LogFormat},
    serve,
    settings::{Settings, declared::Switch},
    supervisor::Supervisor,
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
    #[arg(long, value_name = "NAME", value_parser = format::NAMESPACE.parse)]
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

pub async fn execute(arguments: Arguments) -> Result<ExitCode> {
    let controllers = arguments.settings.controllers()?;
    let _log = logging::start(arguments.log_format, arguments.log_level);
    arguments.settings.file.warnings.iter().for_each(|warning| warn!("{warning}"));
    let supervisor = Supervisor::start()?;
    let connection = tokio::select! {
        connection = connect(&arguments.settings) => connection?,
        () = supervisor.stop_signal() => return Ok(ExitCode::SUCCESS),
    };
    manage(arguments, controllers, connection, &supervisor).await.map(|()| ExitCode::SUCCESS)
}

async fn manage(
    arguments: Arguments,
    controllers: Vec<Arc<dyn Controller>>,
    Connection { api, transport, namespace, .. }: Connection,
    supervisor: &Supervisor,
) -> Result<()> {
    let settings = &arguments.settings;
    let (metrics, health) = (Arc::new(Metrics::new()?), Arc::new(Health::default()));
    supervisor.runtime.spawn(serve::metrics(arguments.metrics_bind_address, metrics.clone())).await??;
    supervisor.runtime.spawn(serve::probes(arguments.health_probe_bind_address, health.clone())).await??;
    info!(version = env!("CARGO_PKG_VERSION"), dry_run = arguments.dry_run, "starting");

    let elect = arguments.leader_elect && !arguments.dry_run;
    let (permit, fence) = Fence::new(if elect { Permit::Denied } else { Permit::Always });
    let (report_drained, drained) = oneshot::channel();
    let election = elect.then(|| {
        let _on_its_runtime = supervisor.runtime.enter();
        // It has no rate limit, so that a backlog cannot cost the leader its Lease.
        let api = Api::new(transport.client(Pool::Lease), settings.request_timeout, None);
        let namespace = arguments.leader_election_namespace.unwrap_or(namespace);
        let (name, duration) = (arguments.leader_election_id, arguments.leader_election_lease_duration);
        tokio::spawn(Election::new(api, namespace, name, duration, permit).run(health.clone(), drained))
    });

    let mode = if arguments.dry_run { Mode::DryRun } else { Mode::Live };
    let writer = Writer::new(api.clone(), Dialer::new(settings.dial_limits()), fence, metrics.clone(), mode);
    let lane = |controller: Arc<dyn Controller>| {
        let mode = if mode == Mode::Live && settings.only_reports(controller.name()) { Mode::ReportOnly } else { mode };
        let (settle, workers) = (settings.settle_time, settings.workers);
        (controller, LaneOptions { settle, workers, mode, seed: fastrand::u64(..) })
    };
    let lanes = controllers.into_iter().map(lane).collect();
    let mut is_rejected = false;
    let stop = async {
        tokio::select! {
            () = supervisor.stop_signal() => {}
            () = transport.rejected_for(settings.request_timeout) => is_rejected = true,
        }
    };
    let engine = Engine::new(api, settings.watch_options(), writer, lanes, metrics, health)
        .excluding(&settings.exclude_namespaces);
    let _ = report_drained.send(engine.run(stop).await);
    if let Some(election) = election {
        election.await?;
    }
    ensure!(
        !is_rejected,
        "the API server has rejected the credentials for {}, and no new ones could be had",
        span(settings.request_timeout)
    );
    Ok(())
}
