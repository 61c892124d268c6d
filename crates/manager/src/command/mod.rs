//! One module for each subcommand.

mod approved;
pub mod audit;
mod exclusive;
pub mod explain;
mod fix;
#[cfg(feature = "batchsandbox")]
mod manifests;
#[cfg(feature = "batchsandbox")]
pub mod release;
mod report;
pub mod run;
#[cfg(feature = "batchsandbox")]
pub mod validate;
mod view;
