//! The controller's feature gates, with the writes that each needs.

use batchguard_cluster::kueue::WORKLOAD;
use batchguard_core::{Gate, POD, Permission};

pub static REASSIGNMENT: Gate =
    Gate::on_by_default("WorkloadReassignment", "[Keeps topology assignments true](reassign.md) to where pods run")
        .writes(&[Permission::new(&WORKLOAD, &["patch"]).on("status")])
        .reports_on_cluster_objects();

pub static SKIP_POD_OWNED: Gate = Gate::on_by_default(
    "SkipReassignmentForPodOwnedWorkloads",
    "Never moves or requeues a Workload that dies with its one pod",
);

pub static REPLACEMENT: Gate =
    Gate::off_by_default("FailedNodeReplacement", "Also replaces failed nodes. Cannot be used with `--namespace`")
        .writes(&[Permission::new(&POD, &["patch"]).on("status"), Permission::new(&WORKLOAD, &["patch"]).on("status")])
        .reports_on_cluster_objects();

pub static ORPHAN_RELEASE: Gate = Gate::off_by_default(
    "OrphanedWorkloadRelease",
    "[Finishes Workloads](leftovers.md) whose owners are gone, and releases pods that no Workload can count",
)
.requires(&REASSIGNMENT)
.writes(&[Permission::new(&POD, &["patch"]), Permission::new(&WORKLOAD, &["patch"])]);
