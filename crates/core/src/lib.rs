//! What every crate shares: identity, quantities, guarded actions, findings, and how a controller describes
//! itself. It has no I/O, and names no upstream project.

mod action;
mod advice;
mod describe;
mod model;
mod patch;
mod plan;
mod probe;
mod rate;
mod text;

pub use jiff::Timestamp;

pub use self::{action::*, advice::*, describe::*, model::*, patch::*, plan::*, probe::*, rate::*, text::*};
