//! Everything that only reports: verdicts, causes, capacity, and the findings that have no repair. It has no I/O,
//! so the same functions run on a watch cache, a list and a dump.

mod capacity;
mod controller;
mod explain;
mod findings;
mod fit;
mod job;
mod parts;
mod problem;
mod report;
mod verdict;

pub use self::{
    capacity::*,
    controller::{DESCRIPTOR, DIAGNOSIS, build},
    explain::*,
    findings::*,
    fit::Row,
    job::*,
    report::{kueue, opensandbox, terminating, volcano},
    verdict::Relief,
};
