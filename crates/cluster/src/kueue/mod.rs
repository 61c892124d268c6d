//! Kueue: Workloads, their queues, flavors and topologies. Both of its API versions decode to the same records.

mod ask;
mod assignment;
mod books;
mod choices;
mod config;
mod entry;
mod fields;
mod flavor;
mod names;
mod outline;
mod pod_set;
pub mod pods;
mod queue;
mod tree;
mod workload;

pub(crate) use self::outline::Kueue;
pub use self::{assignment::*, config::*, flavor::*, names::*, pod_set::*, queue::*, workload::*};
