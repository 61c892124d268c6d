//! OpenSandbox: BatchSandboxes, Pools, and its controller's Lease.

mod fields;
mod outline;
mod pool;
mod sandbox;
mod spec;
mod status;

pub(crate) use self::outline::OpenSandbox;
pub use self::{pool::*, sandbox::*, spec::*, status::*};
