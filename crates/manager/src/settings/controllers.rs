//! From settings to controllers.

use std::sync::Arc;

use anyhow::{Result, ensure};
use batchguard_core::Controller;

use super::{Gate, Settings, Switches};

impl Settings {
    /// Gates combine one by one, so a flag that sets one leaves the file's and the variable's others.
    pub fn is_on(&self, gate: Gate) -> bool {
        let variable: Option<Switches> =
            std::env::var("BATCHGUARD_FEATURE_GATES").ok().and_then(|text| text.parse().ok());
        gate.is_on(self.file.gates.iter().chain(&variable).chain(&self.feature_gates))
    }

    pub fn controllers(&self) -> Result<Vec<Arc<dyn Controller>>> {
        let (finalizer, lifecycle) = (self.is_on(Gate::SANDBOX_FINALIZER), self.is_on(Gate::SANDBOX_LIFECYCLE));
        let (reassignment, replacement) = (self.is_on(Gate::REASSIGNMENT), self.is_on(Gate::NODE_REPLACEMENT));
        ensure!(
            finalizer || !lifecycle,
            "BatchSandboxLifecycle needs BatchSandboxFinalizer, which stops the tasks that it starts"
        );
        ensure!(
            !replacement || self.namespaces.is_empty(),
            "FailedNodeReplacement cannot be used with --namespace: free capacity depends on the pods and Workloads of every namespace"
        );
        let any = finalizer
            || reassignment
            || replacement
            || self.is_on(Gate::POD_GROUP_BINDING)
            || self.is_on(Gate::POD_REAPING);
        ensure!(any, "every controller's feature gate is off, so there is nothing to do");
        let mut controllers: Vec<Arc<dyn Controller>> = Vec::new();
        #[cfg(feature = "podgroup")]
        if self.is_on(Gate::POD_GROUP_BINDING) {
            let mut options = batchguard_podgroup::Options::default();
            options.stall_time = self.stall_time;
            let groups = batchguard_podgroup::PodGroups {
                scheduler_names: self.scheduler_names.clone(),
                inherit_owner_annotations: self.inherit_owner_annotations,
                inherit_owner_queue: self.inherit_owner_queue,
            };
            controllers.push(Arc::new(batchguard_core::Configurable::with_options(groups, options)));
        }
        #[cfg(feature = "batchsandbox")]
        if finalizer {
            let mut options = batchguard_batchsandbox::Options::default();
            options.lease_namespace.clone_from(&self.opensandbox_lease_namespace);
            let sandboxes = batchguard_batchsandbox::Sandboxes {
                lifecycle,
                cleanup_timeout: self.sandbox_cleanup_timeout,
                limits: self.sandbox_limits.limits(),
            };
            controllers.push(Arc::new(batchguard_core::Configurable::with_options(sandboxes, options)));
        }
        #[cfg(feature = "reaper")]
        if self.is_on(Gate::POD_REAPING) {
            controllers.push(Arc::new(batchguard_reaper::Reaper {
                rules: self.file.rules.clone(),
                deletions_per_second: self.reap_rate,
                max_deletions_per_hour: self.reap_max_per_hour,
            }));
        }
        #[cfg(feature = "reassign")]
        if reassignment || replacement {
            let mut options = batchguard_reassign::Options::default();
            options.max_unhealthy_percent = self.max_unhealthy_nodes;
            let reassigner = batchguard_reassign::Reassigner {
                reassignment,
                replacement,
                skip_pod_owned: self.is_on(Gate::SKIP_POD_OWNED),
                node_failure_delay: self.node_failure_delay,
                max_failed_nodes: self.max_failed_nodes,
                replacement_timeout: self.replacement_timeout,
            };
            controllers.push(Arc::new(batchguard_core::Configurable::with_options(reassigner, options)));
        }
        Ok(controllers)
    }
}

#[cfg(feature = "batchsandbox")]
impl super::SandboxLimits {
    pub fn limits(&self) -> batchguard_batchsandbox::spec::Limits {
        batchguard_batchsandbox::spec::Limits {
            replicas: self.sandbox_max_replicas,
            nesting: self.sandbox_max_nesting.into(),
            merged_bytes: self.sandbox_max_merged_bytes,
        }
    }
}
