//! Whether pods fit on nodes.

mod funnel;
mod nodes;
mod packing;
#[cfg(test)]
mod tests;
mod trial;

pub use self::{funnel::*, nodes::*, packing::Fit, trial::*};
