//! The settings of every command that reaches a cluster. Each flag is declared once, here or in its
//! controller's crate, and is also a `BATCHGUARD_*` variable and a key of the config file.

mod controllers;
pub mod declared;
mod file;
mod gates;
pub mod invocation;
mod keys;

use std::{collections::BTreeSet, path::PathBuf, time::Duration};

use batchguard_core::{
    Invocation, Str,
    format::{self, BYTES, COUNT, DEADLINE, DURATION, RATE},
};
use batchguard_engine::{DialLimits, WatchOptions};
use clap::{Args, builder::PossibleValuesParser};

use self::declared::{Declared, EveryController};
use crate::registry;

pub use file::File;
pub use gates::Switches;
#[cfg(test)]
pub use keys::Key;
pub use keys::Keys;

#[derive(Args, Clone)]
#[command(next_help_heading = "Cluster")]
pub struct Settings {
    /// The kubeconfig file [default: $KUBECONFIG, ~/.kube/config, or the pod's ServiceAccount]
    #[arg(long, value_name = "FILE")]
    pub kubeconfig: Option<PathBuf>,
    /// The kubeconfig context [default: the current one]
    #[arg(long, value_name = "NAME")]
    pub context: Option<String>,
    /// Look only at this namespace. Repeatable [default: all]
    #[arg(short, long = "namespace", value_name = "NAME", value_delimiter = ',')]
    #[arg(value_parser = format::NAMESPACE.parse)]
    pub namespaces: Vec<String>,
    /// Give this namespace no write and no finding. Repeatable [default: none]
    #[arg(long = "exclude-namespace", value_name = "NAME", value_delimiter = ',')]
    #[arg(value_parser = format::NAMESPACE.parse)]
    pub exclude_namespaces: Vec<String>,
    /// Look at every namespace, whatever the config file or the context says
    #[arg(short = 'A', long)]
    pub all_namespaces: bool,
    /// Act as this user or ServiceAccount, as kubectl does
    #[arg(long = "as", value_name = "USER")]
    pub as_user: Option<String>,
    /// Act as a member of this group. Repeatable
    #[arg(long, value_name = "GROUP", requires = "as_user")]
    pub as_group: Vec<String>,
    /// The most requests a second to the API server. Discovery, watches and the Lease are exempt [default: no limit]
    #[arg(long, value_name = "RATE", value_parser = RATE.parse)]
    pub kube_api_qps: Option<f64>,
    /// The deadline of each request
    #[arg(long, value_name = "DURATION", default_value = "30s", value_parser = DEADLINE.parse)]
    pub request_timeout: Duration,
    /// How often watches are renewed, up to 290s. A silently dead one is noticed 5s later
    #[arg(long, value_name = "DURATION", default_value = "1m", value_parser = DEADLINE.parse)]
    pub watch_timeout: Duration,

    /// A YAML file of settings, which flags and variables override
    #[arg(long, value_name = "FILE", help_heading = "Behaviour")]
    pub config: Option<PathBuf>,
    /// Name=true,Other=false
    #[arg(long, value_name = "GATES", help_heading = "Behaviour", long_help = gates::help())]
    pub feature_gates: Vec<Switches>,
    /// How long a fault must last before it is mended, if another controller would normally do so
    #[arg(long, value_name = "DURATION", help_heading = "Behaviour")]
    #[arg(default_value = "10s", value_parser = DURATION.parse)]
    pub settle_time: Duration,
    /// How long work may stand still before that is a finding
    #[arg(long, value_name = "DURATION", help_heading = "Behaviour")]
    #[arg(default_value = "5m", value_parser = DURATION.parse)]
    pub stall_time: Duration,
    /// Controllers that raise Events, and change nothing [default: none]
    #[arg(long, value_name = "CONTROLLER", value_delimiter = ',', help_heading = "Behaviour")]
    #[arg(value_parser = PossibleValuesParser::new(registry::names()))]
    pub report_only: Vec<String>,
    /// Writes in flight for each controller
    #[arg(long, value_name = "N", default_value = "32", value_parser = COUNT.parse, help_heading = "Behaviour")]
    pub workers: usize,

    /// Executor calls in flight. One sandbox gets an eighth of them
    #[arg(long, value_name = "N", default_value = "256", value_parser = COUNT.parse, help_heading = "Calls to pods")]
    pub executor_max_calls: usize,
    /// The largest reply that is read from an executor. A longer one counts as none
    #[arg(long, value_name = "BYTES", help_heading = "Calls to pods")]
    #[arg(default_value = "4194304", value_parser = BYTES.parse)]
    pub executor_max_reply_bytes: usize,

    #[command(flatten)]
    declared: Declared<EveryController>,
    #[arg(skip)]
    pub file: file::Structured,
    #[arg(skip)]
    pub invocation: Invocation,
}

impl Settings {
    pub fn only_reports(&self, controller: &str) -> bool {
        self.report_only.iter().any(|name| name == controller)
    }

    pub fn watch_options(&self) -> WatchOptions {
        let namespaces: BTreeSet<_> = self.namespaces.iter().map(Str::from).collect();
        WatchOptions { namespaces: namespaces.into_iter().collect(), timeout: self.watch_timeout }
    }

    pub fn dial_limits(&self) -> DialLimits {
        DialLimits { in_flight: self.executor_max_calls, reply_bytes: self.executor_max_reply_bytes }
    }
}
