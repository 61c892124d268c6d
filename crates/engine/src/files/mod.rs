//! Objects from files: manifests, and dumps of a cluster.

mod coverage;
mod documents;
mod dump;
mod header;
mod identity;
mod input;
mod lists;
pub mod manifests;
mod objects;
mod time;

pub use self::{dump::*, header::*};
