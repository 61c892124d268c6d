//! The settings of every command that reaches a cluster. Each flag is declared once, and is also
//! a `BATCHGUARD_*` variable and a key of the config file.

mod controllers;
mod file;
mod gates;
mod keys;
pub mod parse;

use std::{path::PathBuf, time::Duration};

use batchguard_core::{Str, cache::WatchOptions, probe::DialLimits};
use clap::{ArgAction, Args, ValueEnum};
pub use file::File;
pub use gates::{Gate, Switches};
pub use keys::Keys;

#[derive(Args, Clone)]
#[command(next_help_heading = "Cluster")]
pub struct Settings {
    /// The kubeconfig file [default: $KUBECONFIG, ~/.kube/config, or the pod's ServiceAccount]
    #[arg(long, value_name = "FILE")]
    pub kubeconfig: Option<PathBuf>,
    /// The kubeconfig context
    #[arg(long, value_name = "NAME")]
    pub context: Option<String>,
    /// Look only at this namespace. Repeatable [default: all]
    #[arg(short, long = "namespace", value_name = "NAME", value_delimiter = ',', value_parser = parse::namespace)]
    pub namespaces: Vec<String>,
    /// The most requests a second to the API server [default: no limit]
    #[arg(long, value_name = "RATE", value_parser = parse::rate)]
    pub kube_api_qps: Option<f64>,
    /// The deadline of each request
    #[arg(long, value_name = "DURATION", default_value = "30s", value_parser = parse::deadline)]
    pub request_timeout: Duration,
    /// How often watches are renewed. A dead one is noticed 5s later
    #[arg(long, value_name = "DURATION", default_value = "1m", value_parser = parse::deadline)]
    pub watch_timeout: Duration,

    /// A YAML file of settings, which flags and variables override
    #[arg(long, value_name = "FILE", help_heading = "Behaviour")]
    pub config: Option<PathBuf>,
    /// Name=true,Other=false
    #[arg(long, value_name = "GATES", help_heading = "Behaviour", long_help = Gate::help())]
    pub feature_gates: Vec<Switches>,
    /// How long a fault must last before it is mended, if another controller would normally do so
    #[arg(long, value_name = "DURATION", default_value = "10s", value_parser = parse::duration, help_heading = "Behaviour")]
    pub settle_time: Duration,
    /// How long work may stand still before that is a finding
    #[arg(long, value_name = "DURATION", default_value = "5m", value_parser = parse::duration, help_heading = "Behaviour")]
    pub stall_time: Duration,
    /// Controllers that only report, and change nothing
    #[arg(long, value_name = "CONTROLLER", value_delimiter = ',', help_heading = "Behaviour")]
    pub report_only: Vec<ControllerName>,
    /// Writes in flight for each controller
    #[arg(long, value_name = "N", default_value = "32", value_parser = parse::count, help_heading = "Behaviour")]
    pub workers: usize,

    /// Bind the pods of this scheduler. Repeatable
    #[arg(
        long = "scheduler-name",
        value_name = "NAME",
        default_value = "volcano",
        value_delimiter = ',',
        help_heading = "podgroup"
    )]
    pub scheduler_names: Vec<String>,
    /// Take group-min-member and volcano.sh/ annotations from a pod's owner
    #[arg(long, value_name = "BOOL", default_value = "true", action = ArgAction::Set, num_args = 0..=1, require_equals = true, default_missing_value = "true", help_heading = "podgroup")]
    pub inherit_owner_annotations: bool,
    /// Take the queue from a pod's owner, unless the pod names one. Needs Volcano's pg-controller off
    #[arg(long, value_name = "BOOL", default_value = "false", action = ArgAction::Set, num_args = 0..=1, require_equals = true, default_missing_value = "true", help_heading = "podgroup")]
    pub inherit_owner_queue: bool,

    /// The longest that executors can hold up a deletion
    #[arg(long, value_name = "DURATION", default_value = "2m", value_parser = parse::duration, help_heading = "batchsandbox")]
    pub sandbox_cleanup_timeout: Duration,
    /// The only namespace where OpenSandbox's Lease counts [default: any]
    #[arg(long, value_name = "NAME", value_parser = parse::namespace, help_heading = "batchsandbox")]
    pub opensandbox_lease_namespace: Option<String>,
    #[command(flatten)]
    pub sandbox_limits: SandboxLimits,
    /// Executor calls in flight. One sandbox gets an eighth of them
    #[arg(long, value_name = "N", default_value = "256", value_parser = parse::count, help_heading = "batchsandbox")]
    pub executor_max_calls: usize,
    /// The largest reply that is read from an executor
    #[arg(long, value_name = "BYTES", default_value = "4194304", value_parser = parse::count, help_heading = "batchsandbox")]
    pub executor_max_reply_bytes: usize,

    /// The most deletions a second [default: no limit]
    #[arg(long, value_name = "RATE", value_parser = parse::rate, help_heading = "reaper")]
    pub reap_rate: Option<f64>,
    /// Stop and alert after this many deletions in an hour [default: no cap]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..), help_heading = "reaper")]
    pub reap_max_per_hour: Option<u32>,

    /// Treat a node as failed after it is not Ready for this long, even while its pods run
    #[arg(long, value_name = "DURATION", value_parser = parse::duration, help_heading = "reassign")]
    pub node_failure_delay: Option<Duration>,
    /// The most failed nodes of one Workload that are replaced at once
    #[arg(long, value_name = "N", default_value = "4", value_parser = parse::count, help_heading = "reassign")]
    pub max_failed_nodes: usize,
    /// Evict nothing while more than this share of the nodes, and at least five, are not Ready
    #[arg(long, value_name = "PERCENT", default_value = "20%", value_parser = parse::percent, help_heading = "reassign")]
    pub max_unhealthy_nodes: u8,
    /// How long a Workload waits for a replacement node before it is evicted
    #[arg(long, value_name = "DURATION", default_value = "5m", value_parser = parse::duration, help_heading = "reassign")]
    pub replacement_timeout: Duration,

    #[arg(skip)]
    pub file: file::Structured,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "batchsandbox")]
pub struct SandboxLimits {
    /// A sandbox with more replicas is invalid
    #[arg(long, value_name = "N", default_value = "10000")]
    pub sandbox_max_replicas: u32,
    /// A template or patch that is nested deeper is invalid
    #[arg(long, value_name = "N", default_value = "64", value_parser = clap::value_parser!(u8).range(1..=120))]
    pub sandbox_max_nesting: u8,
    /// A sandbox is invalid if its template's size times its distinct patches is more
    #[arg(long, value_name = "BYTES", default_value = "67108864", value_parser = parse::count)]
    pub sandbox_max_merged_bytes: usize,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum ControllerName {
    Podgroup,
    Batchsandbox,
    Reaper,
    Reassign,
}

impl Settings {
    pub fn only_reports(&self, controller: &str) -> bool {
        self.report_only.iter().filter_map(ValueEnum::to_possible_value).any(|name| name.get_name() == controller)
    }

    pub fn watch_options(&self) -> WatchOptions {
        let namespaces: std::collections::BTreeSet<_> = self.namespaces.iter().map(Str::from).collect();
        WatchOptions { namespaces: namespaces.into_iter().collect(), timeout: self.watch_timeout }
    }

    pub fn dial_limits(&self) -> DialLimits {
        DialLimits { in_flight: self.executor_max_calls, reply_bytes: self.executor_max_reply_bytes }
    }
}
