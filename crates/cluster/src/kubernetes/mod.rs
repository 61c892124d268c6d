//! Kubernetes' own kinds.

mod condition;
mod config_map;
mod detail;
mod device;
mod event;
mod fields;
mod flags;
mod lease;
mod node;
mod outline;
mod owner;
mod pod;
mod quota;
mod small;
mod trouble;
mod volume;
mod webhook;

pub use self::{
    condition::*, detail::*, device::*, event::*, lease::*, node::*, owner::*, pod::*, quota::*, small::*, trouble::*,
    volume::*, webhook::*,
};
pub(crate) use self::{config_map::*, fields::of as fields_of, flags::keep_namespace_flag, outline::Kubernetes};
