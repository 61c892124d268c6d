//! The parts that records are made of.

mod identity;
mod interner;
mod kinds;
mod meta;
mod quantity;
mod resources;
mod selector;
mod string_map;
mod time;
mod uid;

pub use self::{
    identity::*, interner::*, kinds::*, meta::*, quantity::*, resources::*, selector::*, string_map::*, time::*, uid::*,
};
