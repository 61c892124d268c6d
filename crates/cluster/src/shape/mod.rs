//! What a pod asks of a node. Pods, templates and every project's pod sets share these types.

mod affinity;
mod requests;
mod spec;
mod taint;
mod wire;

pub(crate) use self::wire::{NodeSelector, PodSpec, Requirements, or_default};
pub use self::{affinity::*, requests::*, spec::*, taint::*};
