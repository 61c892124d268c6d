//! One module for each subcommand, and what they share.

mod approved;
pub mod audit;
mod exclusive;
pub mod explain;
mod filter;
mod fix;
#[cfg(feature = "batchsandbox")]
pub mod release;
mod report;
pub mod run;
mod source;
pub mod validate;
mod view;
