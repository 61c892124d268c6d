//! Slim, indexed caches, and the watches that fill them.

mod decode;
mod index;
mod loader;
mod outbox;
mod record;
mod reflector;
mod store;
mod summary;
mod update;
mod watch;
mod world;

pub use decode::{Decoder, RawObject};
pub use index::{AnyIndex, Index, IndexKey};
pub use loader::Loader;
pub use record::{Body, Change, Key, Record};
pub use summary::Summary;
pub use update::{Feed, State, Update};
pub use watch::{WatchOptions, Watches};
pub use world::{Unreadable, World};
