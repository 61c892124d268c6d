//! The annotations that hold a sandbox's endpoints and task results. The results come first, because
//! without them a task would run again.

use batchguard_core::{Finding, Patch};

use super::{Reconciler, ledger::LEDGER};
use crate::reason;

const ENDPOINTS: &str = "sandbox.opensandbox.io/endpoints";
/// An edited index label must not be able to ask for billions of entries.
const MOST_ENDPOINTS: u32 = 100_000;
/// What Kubernetes allows for all the annotations of one object.
const ANNOTATION_BYTES: usize = 256 << 10;

impl Reconciler<'_> {
    /// Clients read the endpoints once the status says Ready, so the endpoints are written first. The status
    /// follows in the same job, because in a large sandbox the next plan would often find them changed again.
    pub(super) fn record(&self, ledger: Option<&str>, status: Option<Finding>) -> Vec<Finding> {
        let (meta, endpoints) = (&self.sandbox.meta, self.endpoints());
        let size = |key: &str, value: Option<&str>| value.map_or(0, |value| key.len() + value.len());
        let stored = |key: &str| meta.annotations.get(key).map(|value| value.as_str());
        let others = meta.annotation_bytes() - size(ENDPOINTS, stored(ENDPOINTS)) - size(LEDGER, stored(LEDGER));
        let ours = size(LEDGER, ledger.or(stored(LEDGER))) + size(ENDPOINTS, Some(&endpoints));
        let fits = others + ours <= ANNOTATION_BYTES;
        let too_large = (!fits).then(|| {
            let message = format!(
                "Its endpoints do not fit in the 256 KiB that Kubernetes allows for annotations, so {ENDPOINTS} is \
                 left out. Its tasks still run. Read the IPs from its pods, or split it into smaller sandboxes."
            );
            reason::EndpointsTooLarge.warning(meta, message)
        });
        let wanted =
            ledger.map(|text| (LEDGER, Some(text))).into_iter().chain([(ENDPOINTS, fits.then_some(&*endpoints))]);
        let patch = Patch::on(meta).require_generation(meta).annotations(meta, wanted);
        if !patch.has_edits() {
            return status.into_iter().chain(too_large).collect();
        }
        let message = format!("Its endpoints or task results have changed since version {}.", meta.version);
        let status_writes = status.iter().flat_map(Finding::writes).cloned();
        let record = self.routine(reason::RecordOutdated, message).then(patch).then_all(status_writes);
        [record].into_iter().chain(too_large).collect()
    }

    /// Pod IPs by index, with `""` for a pod that has none.
    fn endpoints(&self) -> String {
        let ip = |index| {
            let active = self.pods.get(&index).filter(|pod| pod.is_active());
            active.and_then(|pod| pod.ip).map(|ip| ip.to_string()).unwrap_or_default()
        };
        let last_pod =
            self.pods.iter().rev().find(|(_, pod)| pod.is_active()).map_or(0, |(index, _)| index.saturating_add(1));
        let count = last_pod.min(self.sandbox.spec.count().min(MOST_ENDPOINTS).saturating_add(self.pods.len() as u32));
        serde_json::to_string(&(0..count).map(ip).collect::<Vec<_>>()).unwrap_or_default()
    }
}
