//! The findings that only report. A controller passes them on under its own name.

pub mod kueue;
pub mod opensandbox;
pub mod terminating;
pub mod volcano;
