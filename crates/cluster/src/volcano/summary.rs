//! What plans need to know about all queues and groups.

use std::collections::HashMap;

use batchguard_core::{Resources, Str};

use super::{
    group::{Group, GroupPhase},
    queue::Queue,
};
use crate::{
    kubernetes::Pod,
    store::{Change, Summary, World},
};

#[derive(Default)]
pub struct VolcanoSummary {
    /// Grows when a queue comes, goes, opens or closes.
    pub queue_version: u64,
    running_groups: usize,
    /// For each resource, how many pods of other schedulers' work have a node and ask for it.
    other_users: HashMap<Str, usize>,
}

impl VolcanoSummary {
    /// Whether anything runs whose end could make room for these needs.
    pub fn has_work_that_uses(&self, needs: &Resources) -> bool {
        self.running_groups > 0 || needs.iter().any(|(name, _)| self.other_users.contains_key(name))
    }
}

/// The requests of a pod outside any group, unless it belongs to the cluster itself and so never ends.
fn used_by(pod: &Pod) -> impl Iterator<Item = &Str> {
    let is_system = pod.meta.id.namespace == "kube-system" || pod.is_daemon();
    let counts = pod.node.is_some() && !pod.is_terminal() && !is_system && pod.group_name().is_none();
    pod.requests().filter(move |_| counts).map(|(name, _)| name)
}

impl Summary for VolcanoSummary {
    fn update(&mut self, change: Change<'_>, _: &World) {
        let runs = |group: Option<&Group>| usize::from(group.is_some_and(|group| group.phase == GroupPhase::Running));
        self.running_groups = self.running_groups + runs(change.after()) - runs(change.before());
        for name in change.after().into_iter().flat_map(used_by) {
            *self.other_users.entry(name.clone()).or_default() += 1;
        }
        for name in change.before().into_iter().flat_map(used_by) {
            match self.other_users.get_mut(name) {
                Some(count) if *count > 1 => *count -= 1,
                _ => _ = self.other_users.remove(name),
            }
        }
        self.queue_version += change.differing(|queue: &Queue| &queue.state).count() as u64;
    }
}
