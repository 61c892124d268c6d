//! The controller's feature gate, with the writes that it needs.

use batchguard_cluster::volcano::{POD_GROUP, VOLCANO_JOB};
use batchguard_core::{Gate, POD, Permission};

pub static BINDING: Gate =
    Gate::on_by_default("PodGroupBinding", "[Binds pods to PodGroups](podgroup.md), and restores lost groups").writes(
        &[
            Permission::new(&POD, &["patch"]),
            Permission::new(&VOLCANO_JOB, &["patch"]),
            Permission::new(&POD_GROUP, &["create", "patch", "delete"]),
        ],
    );

pub static ORPHAN_RELEASE: Gate = Gate::off_by_default(
    "OrphanedGroupRelease",
    "[Deletes generated PodGroups](leftovers.md) that have lost their owner",
)
.requires(&BINDING)
.writes(&[Permission::new(&POD_GROUP, &["delete"])]);
