//! Totals over many records, which the cache keeps up to date so that no plan has to add them up.

use std::any::Any;

use super::{Change, World};

/// Register it with [`crate::Need::with_summary`], and read it with [`World::summary`].
///
/// ```
/// use batchguard_core::{Change, Need, World, cache::Summary, model::Pod};
/// use serde_json::json;
///
/// #[derive(Default)]
/// struct GatedPods(usize);
///
/// impl Summary for GatedPods {
///     fn update(&mut self, change: Change<'_>, _: &World) {
///         self.0 += usize::from(change.after::<Pod>().is_some_and(|pod| pod.gated));
///         self.0 -= usize::from(change.before::<Pod>().is_some_and(|pod| pod.gated));
///     }
/// }
///
/// let pod = json!({"metadata": {"name": "web-0", "uid": "1"}, "spec": {"schedulingGates": [{"name": "wait"}]}});
/// let world = World::from_objects::<Pod>(&[Need::primary::<Pod>().with_summary::<GatedPods>().decoder], &[pod])?;
/// assert_eq!(world.summary::<GatedPods>().map(|gated| gated.0), Some(1));
/// # Ok::<(), serde_json::Error>(())
/// ```
pub trait Summary: Any + Send + Sync {
    /// Hears of each change to any record. `world` already holds the change, but shows no summary.
    fn update(&mut self, change: Change<'_>, world: &World);
}
