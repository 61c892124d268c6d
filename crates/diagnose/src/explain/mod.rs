//! Why one object does not run, and what to do.

mod answer;
mod causes;
mod tree;
mod usage;

pub use self::{
    answer::*,
    causes::{Cause, label},
    tree::Branch,
    usage::Usage,
};
