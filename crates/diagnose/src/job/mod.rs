//! The verdict on one job, with its causes. `explain`, `check`, `capacity` and the metrics all come here.

mod cause;
mod code;
mod cron;
mod examine;
mod examiner;
mod pods;
mod state;
mod unsubmitted;
mod waits;

use batchguard_core::Reason;

pub(crate) use self::cause::summed_up;
pub use self::{cause::Cause, examiner::*};

/// The reasons that a cause can have besides those of findings.
pub static CAUSE_REASONS: [&[Reason]; 2] = [crate::verdict::reason::ALL, code::ALL];
