//! Everything that only reports: findings with no repair, and the answers of `explain`. It has no I/O, so the same
//! functions run on a watch cache, a list and a dump.

mod explain;
mod findings;
mod report;

pub use self::{
    explain::*,
    findings::*,
    report::{kueue, opensandbox, terminating, volcano},
};
