//! Slim, indexed caches, and the watches that fill them.

mod record;
mod store;
mod watch;
mod world;

pub use record::{Body, Change, Decoder, Key, RawObject, Record};
pub use watch::{WatchOptions, Watches};
pub use world::{Feed, State, Unreadable, Update, World};
