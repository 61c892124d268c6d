//! HTTP calls to pods. Their answers enter the `World`, where planners read them.

mod dial;
mod poll;

pub use dial::{DialLimits, Dialer};
pub(crate) use poll::Poller;
