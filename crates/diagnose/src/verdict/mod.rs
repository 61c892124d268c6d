//! Whether a request can ever be met, whether it can now, and what would have to end first.

mod ever;
mod forecast;
mod judge;
mod leftovers;
mod line;
mod proofs;
pub mod reason;
mod relief;
mod table;

pub use self::{forecast::*, judge::*, proofs::*, relief::Relief};
