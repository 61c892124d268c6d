//! Reports on OpenSandbox's sandboxes.

mod pool;
pub mod reason;

pub use self::pool::*;
