//! The controller's feature gates, with the writes that each needs.

use batchguard_cluster::opensandbox::BATCH_SANDBOX;
use batchguard_core::{Gate, POD, Permission};

pub static FINALIZER: Gate = Gate::on_by_default(
    "BatchSandboxFinalizer",
    "[Validates sandboxes](batchsandbox.md), and runs their task-cleanup finalizer",
)
.writes(&[Permission::new(&BATCH_SANDBOX, &["patch"]), Permission::new(&BATCH_SANDBOX, &["patch"]).on("status")]);

/// It needs the finalizer, which stops the tasks that it starts.
pub static LIFECYCLE: Gate =
    Gate::off_by_default("BatchSandboxLifecycle", "Also runs their pods and tasks").requires(&FINALIZER).writes(&[
        Permission::new(&POD, &["create", "delete"]),
        Permission::new(&BATCH_SANDBOX, &["delete"]),
        // OwnerReferencesPermissionEnforcement asks for this, since a pod blocks its sandbox's foreground deletion.
        Permission::new(&BATCH_SANDBOX, &["update"]).on("finalizers"),
    ]);
