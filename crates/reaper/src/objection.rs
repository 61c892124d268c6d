//! Why an owner still needs its finished pod.

use batchguard_core::{Kind, ObjectRef, Plan};

/// The reason of the note for a pod that waits for the end of a job above it.
pub const UNFINISHED: &str = "OwnerUnfinished";

/// Argo creates its pods with `"false"`, and sets `"true"` once it has recorded the result.
pub const ARGO_COMPLETED: &str = "workflows.argoproj.io/completed";

/// Why the pod must stay.
pub enum Objection {
    NotCounted,
    NotReadByArgo,
    Unfinished(ObjectRef),
    /// It has an owner of this kind, which was not read.
    NotSeen(&'static Kind),
    CountsTowardsGang(ObjectRef),
    WouldBeReplaced(ObjectRef),
    DaemonSetBackOff,
}

impl Objection {
    /// Whether the owner has yet to read how the pod ended.
    pub fn is_about_the_result(&self) -> bool {
        matches!(self, Self::NotCounted | Self::NotReadByArgo | Self::Unfinished(_) | Self::NotSeen(_))
    }

    pub fn into_plan(self) -> Plan {
        match self {
            Self::NotCounted => Plan::keep("NotCounted", "its Job has not counted it yet"),
            Self::NotReadByArgo => Plan::keep("NotRead", format!("Argo has not set {ARGO_COMPLETED}=true yet")),
            Self::Unfinished(owner) => {
                Plan::keep(UNFINISHED, format!("{owner} has not ended, and would run the work again or miscount it"))
            }
            Self::NotSeen(kind) => {
                Plan::keep(UNFINISHED, format!("{kind} could not be seen, so its owner may still need it"))
                    .missing(kind)
            }
            Self::CountsTowardsGang(job) => {
                Plan::keep("GangUnfinished", format!("Volcano counts it towards minMember until {job} has finished"))
            }
            Self::WouldBeReplaced(owner) => {
                Plan::keep("WouldBeReplaced", format!("{owner} would start an idle pod in its place"))
            }
            Self::DaemonSetBackOff => {
                Plan::keep("WouldBeReplaced", "its DaemonSet replaces it, with a back-off that a delete would defeat")
            }
        }
    }
}
