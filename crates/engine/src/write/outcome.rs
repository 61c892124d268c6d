//! What became of an action.

use std::fmt;

use batchguard_cluster::World;
use batchguard_core::{Answer, Kind, ObjectRef, Str, Uid};

use crate::api::ApiError;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Outcome {
    #[default]
    Done,
    /// The object no longer exists.
    Gone,
    /// Another object has its name.
    Replaced,
    /// What the decision rested on has changed.
    Stale,
    /// The same request would be refused again.
    Refused(String),
    /// A temporary failure. The write may or may not have landed.
    Retry(String),
}

impl Outcome {
    pub fn label(&self) -> &'static str {
        match self {
            Self::Done => "done",
            Self::Gone => "gone",
            Self::Replaced => "replaced",
            Self::Stale => "stale",
            Self::Refused(_) => "refused",
            Self::Retry(_) => "retry",
        }
    }
}

/// The outcome of an error that no guard explains.
impl From<ApiError> for Outcome {
    fn from(error: ApiError) -> Self {
        match error.code() {
            None | Some(401 | 408 | 429 | 500..) => Self::Retry(error.to_string()),
            Some(409) => Self::Stale,
            Some(_) => Self::Refused(error.to_string()),
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused(why) | Self::Retry(why) => write!(f, "{}: {why}", self.label()),
            _ => f.write_str(self.label()),
        }
    }
}

/// A resourceVersion that the API server has shown to exist.
#[derive(Clone, Debug)]
pub struct Version {
    pub kind: &'static Kind,
    pub namespace: Str,
    pub version: u64,
    /// Set if the version is only a lower bound for this one object, as after its deletion.
    pub object: Option<Uid>,
}

impl Version {
    /// The first version of `target` after `tested`.
    pub fn next_of(target: &ObjectRef, tested: u64) -> Self {
        let ObjectRef { kind, namespace, uid, .. } = target.clone();
        Self { kind, namespace, version: tested + 1, object: Some(uid) }
    }

    pub fn is_cached(&self, world: &World) -> bool {
        match &self.object {
            Some(uid) => world.meta(self.kind, uid).is_none_or(|meta| meta.version >= self.version),
            None => world.has_seen(self.kind, &self.namespace, self.version),
        }
    }
}

/// What became of a job.
#[derive(Debug, Default)]
pub struct Report {
    pub outcome: Outcome,
    /// Whether any write succeeded.
    pub wrote: bool,
    /// Whether a write failed in a way that may have let it land.
    pub unsure: bool,
    /// The cache must catch up with these before the subject is planned again, or the plan would only repeat.
    pub versions: Vec<Version>,
    /// What pods said along the way.
    pub answers: Vec<Answer>,
}
