//! The reconcile loop. A [`Lane`] decides when one controller plans and acts, with no I/O of its
//! own; the [`Engine`] feeds lanes from the watches and hands their jobs to the writer.

mod engine;
mod gap;
mod health;
mod lane;
mod preparer;
mod status;
mod totals;

pub use engine::Engine;
pub use gap::*;
pub use health::Health;
pub use lane::{Lane, LaneOptions, Pass, Ticket};
