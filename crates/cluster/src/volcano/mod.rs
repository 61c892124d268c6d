//! Volcano: PodGroups, Queues and Volcano Jobs.

mod ask;
mod books;
mod config;
mod fields;
mod gang;
mod group;
mod job;
mod outline;
mod pod;
mod queue;
mod summary;

pub(crate) use self::outline::Volcano;
pub use self::{config::*, gang::*, group::*, job::*, pod::*, queue::*, summary::*};
