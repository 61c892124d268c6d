//! One module for each subcommand, and what they share.

mod approved;
pub mod audit;
pub mod capacity;
pub mod check;
pub mod dump;
mod exclusive;
pub mod explain;
mod filter;
mod fix;
mod question;
#[cfg(feature = "batchsandbox")]
pub mod release;
mod report;
pub mod run;
mod source;
mod tables;
pub mod validate;
mod view;
