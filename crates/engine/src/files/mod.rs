//! Objects from files: manifests, and dumps of a cluster.

mod dump;
pub mod manifests;
mod time;

pub use self::dump::*;
