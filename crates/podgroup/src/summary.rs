//! What plans need to know about all queues and groups.

use batchguard_core::{Change, World, cache::Summary};

use crate::{
    group::{Group, Phase},
    queue::Queue,
};

#[derive(Default)]
pub struct VolcanoSummary {
    /// Grows when a queue comes, goes, opens or closes.
    pub queue_version: u64,
    pub running_groups: usize,
}

impl Summary for VolcanoSummary {
    fn update(&mut self, change: Change<'_>, _: &World) {
        let runs = |group: Option<&Group>| usize::from(group.is_some_and(|group| group.phase == Phase::Running));
        self.running_groups = self.running_groups + runs(change.after()) - runs(change.before());
        self.queue_version += change.differing(|queue: &Queue| &queue.state).count() as u64;
    }
}
