//! Reports on Volcano's groups, queues and jobs.

mod group;
mod job;
mod queue;
pub mod reason;

pub use self::{group::*, job::*, queue::*};
