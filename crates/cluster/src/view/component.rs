//! A scheduler or an operator, without which some work does not move.

use batchguard_core::Kind;

pub struct Component {
    /// A part of the name of its Deployment.
    pub deployment: &'static str,
    /// The kind that it acts on.
    pub kind: &'static Kind,
    /// The `schedulerName` that it answers to.
    pub scheduler: Option<&'static str>,
}
