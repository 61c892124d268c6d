//! The controller's feature gates, with the writes that each needs.

use batchguard_cluster::nebula::NODE_CLAIM;
use batchguard_core::{Config, Gate, POD, Permission};
use batchguard_diagnose::terminating::WORKLOAD_RELEASE;

pub static REAPING: Gate = Gate::on_by_default("PodReaping", "[Deletes finished pods](reaper.md) that opted in")
    .writes(&[Permission::new(&POD, &["delete"])])
    .reports_on_cluster_objects();

pub static CLAIM_RELEASE: Gate =
    Gate::on_by_default("NodeClaimRelease", "Releases finished pods' [Nebula NodeClaims](reaper.md#nodeclaims)")
        .part_of(&REAPING)
        .writes(&[Permission::new(&NODE_CLAIM, &["delete"]), Permission::new(&NODE_CLAIM, &["patch"]).on("status")]);

pub static STUCK_POD_RELEASE: Gate = Gate::off_by_default(
    "StuckPodRelease",
    "[Releases deleted pods](leftovers.md) whose Job is gone, and forces those on a dead node that opted in",
)
.requires(&REAPING)
.writes(&[Permission::new(&POD, &["patch"]), Permission::new(&POD, &["patch"]).on("status")]);

/// Which of the gates besides `PodReaping` are on.
#[derive(Clone, Copy)]
pub struct Releases {
    pub claims: bool,
    pub stuck_pods: bool,
    pub workloads: bool,
}

impl Releases {
    pub fn of(config: &Config) -> Self {
        Self {
            claims: config.is_on(&CLAIM_RELEASE),
            stuck_pods: config.is_on(&STUCK_POD_RELEASE),
            workloads: config.gates.get(WORKLOAD_RELEASE) == Some(&true),
        }
    }
}
