//! The parts that records are made of: identity, metadata, quantities, and the kinds that several
//! controllers read.

mod annotations;
mod event;
mod identity;
mod intern;
pub mod kinds;
pub mod lease;
mod meta;
pub mod pod;
pub(crate) mod probe;
mod quantity;
mod resources;
mod selector;
pub mod status;
mod string_map;
pub mod time;

pub use event::Event;
pub use identity::{Kind, LONGEST_NAME, ObjectRef, OwnerRef, Scope, Uid, could_be_name};
pub use intern::{Pool, Str, intern};
pub(crate) use meta::WireMeta;
pub use meta::{IGNORE, Meta};
pub use pod::Pod;
pub use quantity::{Quantity, QuantityError};
pub use resources::{Demand, PodResources, Resources, WireResources};
pub use selector::{Requirement, Selector};
pub use string_map::StringMap;

crate::metadata_record!(
    /// Namespaces are cached because `batchguard.io/ignore` on one applies to everything in it.
    Namespace,
    kinds::NAMESPACE
);
