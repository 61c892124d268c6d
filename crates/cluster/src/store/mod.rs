//! Holds records of any kind, and knows what was not read. It names no field of any kind.

mod record;
mod table;
mod update;
mod world;

pub use self::{record::*, update::*, world::*};
