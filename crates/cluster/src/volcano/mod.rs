//! Volcano: PodGroups, Queues and Volcano Jobs.

mod gang;
mod group;
mod job;
mod outline;
mod pod;
mod queue;
mod summary;

pub(crate) use self::outline::Volcano;
pub use self::{gang::*, group::*, job::*, pod::*, queue::*, summary::*};
