//! Keeps Kueue's topology assignments true to where pods run, and replaces failed nodes.

mod capacity;
mod controller;
mod drift;
mod evicted;
mod failure;
mod gates;
mod orphan;
mod outage;
mod outline;
mod overcommit;
mod place;
mod reason;
mod record;
mod replace;
mod settings;
mod stalled;
mod stranded;
mod summary;
mod uncounted;
mod write;

use std::{sync::Arc, time::Duration};

use batchguard_core::{
    Controller,
    describe::{Brakes, Config, Descriptor, STALL_TIME},
    plan::Delegate,
};

use crate::{
    controller::ReassignController,
    gates::{ORPHAN_RELEASE, REASSIGNMENT, REPLACEMENT, SKIP_POD_OWNED},
    settings::{Policy, Settings},
};

/// What the manager, the chart and the manual know about this controller.
pub static DESCRIPTOR: Descriptor =
    Descriptor::new(controller::NAME, &[&REASSIGNMENT, &SKIP_POD_OWNED, &REPLACEMENT, &ORPHAN_RELEASE], reason::ALL)
        .with_settings(Settings::declare);

/// See [`batchguard_core::describe::Build`].
pub fn build(config: &Config) -> Result<Option<Arc<dyn Controller>>, String> {
    let (reassignment, replacement) = (config.is_on(&REASSIGNMENT), config.is_on(&REPLACEMENT));
    if replacement && config.is_namespaced {
        let why = "free capacity depends on the pods and Workloads of every namespace";
        return Err(format!("{} cannot be used with --namespace: {why}", REPLACEMENT.name));
    }
    if !reassignment && !replacement {
        return Ok(None);
    }
    let policy = Policy {
        settings: Settings::read(config)?,
        brakes: Brakes::read(config)?,
        skip_pod_owned: config.is_on(&SKIP_POD_OWNED),
    };
    let releases = config.is_on(&ORPHAN_RELEASE);
    Ok(Some(Arc::new(ReassignController {
        reassignment,
        replacement,
        releases,
        policy,
        stall_time: config.stall_time,
    })))
}

/// The controller, for programs that embed it. Any setting that is not a field here has its default.
#[derive(Clone, Debug)]
pub struct Reassigner {
    /// The `WorkloadReassignment` gate.
    pub reassignment: bool,
    /// The `FailedNodeReplacement` gate.
    pub replacement: bool,
    /// The `SkipReassignmentForPodOwnedWorkloads` gate.
    pub skip_pod_owned: bool,
    /// If set, a node that is not Ready for this long has failed even while its pods run.
    pub node_failure_delay: Option<Duration>,
    pub max_failed_nodes: usize,
    /// How long a Workload waits for a replacement before it is evicted.
    pub replacement_timeout: Duration,
}

impl Default for Reassigner {
    fn default() -> Self {
        let Settings { node_failure_delay, max_failed_nodes, replacement_timeout } = Settings::default();
        Self {
            reassignment: REASSIGNMENT.default,
            replacement: REPLACEMENT.default,
            skip_pod_owned: SKIP_POD_OWNED.default,
            node_failure_delay,
            max_failed_nodes,
            replacement_timeout,
        }
    }
}

impl Delegate for Reassigner {
    fn controller(&self) -> impl Controller {
        let Self { reassignment, replacement, skip_pod_owned, node_failure_delay, .. } = *self;
        let Self { max_failed_nodes, replacement_timeout, .. } = *self;
        let settings = Settings { node_failure_delay, max_failed_nodes, replacement_timeout };
        let policy = Policy { settings, brakes: Brakes::default(), skip_pod_owned };
        ReassignController { reassignment, replacement, releases: false, policy, stall_time: STALL_TIME }
    }
}
