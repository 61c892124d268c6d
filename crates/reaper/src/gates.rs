//! The controller's feature gate, with the writes that it needs.

use batchguard_core::{
    describe::{Gate, Permission},
    model::kinds::POD,
};

use crate::claim::NODE_CLAIM;

pub static REAPING: Gate = Gate::on_by_default(
    "PodReaping",
    "[Deletes finished pods](reaper.md) that opted in, and releases their NodeClaims",
)
.writes(&[
    Permission::new(&POD, &["delete"]),
    Permission::new(&NODE_CLAIM, &["delete"]),
    Permission::new(&NODE_CLAIM, &["patch"]).on("status"),
])
.reports_on_cluster_objects();
