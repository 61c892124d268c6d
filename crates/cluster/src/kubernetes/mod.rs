//! Kubernetes' own kinds.

mod condition;
mod event;
mod lease;
mod node;
mod outline;
mod owner;
mod pod;
mod requests;
mod shape;
mod small;

pub(crate) use self::outline::Kubernetes;
pub use self::{condition::*, event::*, lease::*, node::*, owner::*, pod::*, requests::*, shape::*, small::*};
