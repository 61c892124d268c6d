//! HTTP calls to pods. Their answers enter [`crate::World`], where planners read them.

mod dial;
mod poll;

pub use dial::{DialLimits, Dialer};
pub(crate) use poll::Poller;

pub use crate::model::probe::{Answer, Answers, Guard, Probe, Reading, Reply};
