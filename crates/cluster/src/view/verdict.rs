//! The one word that answers whether work runs.

use std::fmt;

use serde::Serialize;

/// Of several parts of one job, the one that comes last here decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub enum Verdict {
    Finished,
    Running,
    Starting,
    Suspended,
    Waiting,
    Unknown,
    Blocked,
    Never,
    Failed,
}

impl Verdict {
    /// Whether a wait with this verdict ends by itself, where that can be told.
    pub fn is_ordinary(self) -> Option<bool> {
        match self {
            Self::Starting | Self::Waiting => Some(true),
            Self::Blocked | Self::Never => Some(false),
            _ => None,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}
