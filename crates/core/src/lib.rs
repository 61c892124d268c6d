//! What every controller shares. Data flows one way:
//! watch ([`cache`]) → slim record ([`model`]) → [`plan`] → guarded [`action`] → writer ([`mod@write`]),
//! driven by the loop in [`run`]. A controller declares its gates, settings and reasons with [`describe`].
//!
//! `docs/architecture.md` defines the terms.

pub mod action;
pub mod advice;
pub mod api;
pub mod cache;
pub mod describe;
pub mod metrics;
pub mod model;
pub mod patch;
pub mod plan;
pub mod probe;
mod rate;
pub mod run;
pub mod text;
pub mod write;

pub use action::{Action, Check};
pub use cache::{Body, Change, Index, Key, Record, World};
pub use jiff::Timestamp;
pub use model::{Kind, Meta, ObjectRef, OwnerRef, Str, StringMap, Uid};
pub use patch::Patch;
pub use plan::{Context, Controller, Finding, Need, Plan, Subject};
