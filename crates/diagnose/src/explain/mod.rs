//! Why one object does not run, and what to do.

mod answer;
mod namespace;
mod node;
mod tree;
mod usage;

pub use self::{answer::*, namespace::JobLine, tree::Branch, usage::Usage};
