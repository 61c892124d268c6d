//! Kueue: Workloads, their queues, flavors and topologies. Both of its API versions decode to the same records.

mod assignment;
mod flavor;
mod names;
mod outline;
mod pod_set;
pub mod pods;
mod queue;
mod workload;

pub(crate) use self::outline::Kueue;
pub use self::{assignment::*, flavor::*, names::*, pod_set::*, queue::*, workload::*};
