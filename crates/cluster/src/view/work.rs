//! Something that wants pods to run.

use batchguard_core::Str;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum WorkState {
    #[default]
    Active,
    Suspended,
    Succeeded,
    Failed,
}

impl WorkState {
    pub fn has_ended(self) -> bool {
        matches!(self, Self::Succeeded | Self::Failed)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Work {
    pub state: WorkState,
    /// How many pods it should be running now, where that is known.
    pub wanted_pods: Option<u32>,
    /// Its controller's words on why it has failed, or cannot make its pods.
    pub trouble: Option<Str>,
}
