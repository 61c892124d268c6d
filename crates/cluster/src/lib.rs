//! The model of the cluster: one record for each kind, their store, and one adapter for each upstream project.
//! It has no I/O, and decides nothing.

mod adapter;
mod allow_list;
pub mod autoscalers;
pub mod catalog;
mod controller;
mod coscheduling;
pub mod kai;
mod kubernetes;
pub mod kueue;
mod loader;
pub mod nebula;
pub mod opensandbox;
pub mod operators;
mod shape;
mod store;
mod view;
pub mod volcano;

pub use self::{allow_list::AllowList, controller::*, kubernetes::*, loader::*, shape::*, store::*, view::*};
