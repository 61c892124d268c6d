//! Changes to a Workload's status that leave Kueue able to do its work.
//!
//! Kueue clears an admission by leaving it out of an apply. If another field manager owned any
//! part of it, that part would stay, Kueue's write would be refused, and the Workload would keep
//! its quota for ever. So whatever we set, we set as Kueue's own field manager.

use batchguard_cluster::{
    Condition,
    kueue::{Assignment, HostCount, Mark, Placement, Workload},
};
use batchguard_core::{Action, Patch, Str, Timestamp, whole_seconds};

const KUEUE: &str = "kueue-admission";
/// The CRD's bound on `unhealthyNodes`.
const MOST_MARKS: usize = 8;

pub struct Edit<'a> {
    workload: &'a Workload,
    patch: Patch,
    sets_fields: bool,
}

impl<'a> Edit<'a> {
    pub fn of(workload: &'a Workload) -> Self {
        Self { workload, patch: Patch::on_status(&workload.meta), sets_fields: false }
    }

    fn set(self, edit: impl FnOnce(Patch) -> Patch) -> Self {
        Self { patch: edit(self.patch), sets_fields: true, ..self }
    }

    pub fn assign(self, placement: &Placement, host_counts: &[HostCount]) -> Self {
        let assignment = Assignment::encode(host_counts, self.workload.meta.id.kind.version);
        self.set(|patch| {
            patch.set(
                &["status", "admission", "podSetAssignments", &placement.position.to_string(), "topologyAssignment"],
                assignment,
            )
        })
    }

    /// Makes `unhealthyNodes` list these names.
    pub fn marks(self, names: impl IntoIterator<Item = Str>) -> Self {
        let names: Vec<_> = names.into_iter().take(MOST_MARKS).collect();
        let (path, current) = (["status", "unhealthyNodes"], &self.workload.marks);
        let adds = names.iter().any(|name| !current.contains(name));
        let patch = match names.is_empty() {
            _ if !adds && names.len() == current.len() => self.patch,
            true => self.patch.remove(&path),
            false => self.patch.set(&path, names.into_iter().map(|name| Mark { name }).collect::<Vec<_>>()),
        };
        Self { patch, sets_fields: self.sets_fields || adds, ..self }
    }

    pub fn condition(self, name: &str, holds: bool, reason: &str, message: &str, now: Timestamp) -> Self {
        let Workload { meta, conditions, .. } = self.workload;
        let condition = Condition {
            observed_generation: Some(meta.generation),
            ..Condition::new(name, holds, reason, message, now)
        };
        self.set(|patch| patch.condition(meta, &mut conditions.names(), name, Some(condition)))
    }

    /// Asks Kueue to stop the job, and resets what it resets for an eviction. Releasing the quota
    /// is left to Kueue, which knows when the job has stopped.
    pub fn evict(self, message: &str, now: Timestamp) -> Self {
        let workload = self.workload;
        let checks = workload.checks.iter().enumerate().filter(|(_, state)| *state != "Pending");
        let checks = checks.map(|(at, _)| ("admissionChecks", at.to_string(), "state", "Pending"));
        let gates = workload.gates.iter().enumerate().filter(|(_, position)| *position != "Closed");
        let gates = gates.map(|(at, _)| ("preemptionGates", at.to_string(), "position", "Closed"));
        let reset = |patch: Patch, (list, at, field, value): (&str, String, &str, &str)| {
            patch
                .set(&["status", list, &at, field], value)
                .set(&["status", list, &at, "lastTransitionTime"], whole_seconds(now))
        };
        self.condition("Evicted", true, "NodeFailures", message, now)
            .marks([])
            .set(|patch| checks.chain(gates).fold(patch, reset))
    }

    /// `None` if nothing would change.
    pub fn into_action(self) -> Option<Action> {
        let meta = &self.workload.meta;
        // An edit that only removes fields is sent as a JSON Patch. It takes ownership of nothing, and an
        // apply could not remove what another field manager owns.
        self.patch.has_edits().then(|| {
            if self.sets_fields {
                Action::apply_as(KUEUE, meta, self.patch)
            } else {
                self.patch.require_version(meta).into()
            }
        })
    }
}
