//! Reports pods that are still Terminating long after their grace period, and what holds them.

mod node;
mod pod;
pub mod reason;
mod waiting;

pub use self::{node::*, pod::*, waiting::held_quota};
