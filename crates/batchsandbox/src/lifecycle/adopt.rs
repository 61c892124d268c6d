//! Taking over from OpenSandbox's controller, which gives a task to whichever pod is free.

use std::collections::{BTreeMap, HashSet};

use batchguard_core::some_of;

use super::{Reconciler, ledger::Ledger};
use crate::executor::{State, Task};

impl Reconciler<'_> {
    /// The sandbox's tasks that executors hold, with the index of the task and of its pod.
    pub(super) fn held(&self) -> impl Iterator<Item = (u32, u32, &Task)> {
        self.pods.keys().flat_map(move |&pod| {
            let tasks = self.executor(pod).and_then(|executor| executor.tasks(self.cx.world)?.ok()).unwrap_or_default();
            tasks.iter().filter_map(move |task| Some((task.index_in(&self.sandbox.meta.id.name)?, pod, task)))
        })
    }

    /// The pods on which upstream ran a task to its end and then stopped it.
    fn released(&self) -> Vec<u32> {
        let names: HashSet<_> = self.sandbox.released().into_iter().collect();
        self.pods.iter().filter(|(_, pod)| names.contains(&pod.meta.id.name)).map(|(index, _)| *index).collect()
    }

    /// Whether another controller has been at work since the ledger was written.
    pub(super) fn contradicts(&self, ledger: &Ledger) -> bool {
        self.held().any(|(task, pod, _)| ledger.pod_of(task) != pod)
            || self.released().into_iter().any(|pod| ledger.result(ledger.task_on(pod)).is_none())
    }

    /// The ledger with every task where it is now. An error names the pods whose executors have not answered.
    pub(super) fn adopt(&self, mut ledger: Ledger) -> Result<Ledger, String> {
        let executors = self.pods.keys().filter_map(|pod| self.executor(*pod));
        let silent = executors.filter(|executor| !matches!(executor.tasks(self.cx.world), Some(Ok(_))));
        let silent = some_of(silent.map(|executor| &executor.pod.meta.id.name));
        if !silent.is_empty() {
            return Err(silent);
        }
        let (mut places, mut taken) = (BTreeMap::new(), HashSet::new());
        for (task, pod, _) in self.held() {
            if !places.contains_key(&task) && taken.insert(pod) {
                places.insert(task, pod);
            }
        }
        // A released pod no longer says which task it ran. OpenSandbox hands tasks out in order, so the released
        // pods ran the lowest tasks that no pod holds. Only `status.taskFailed` says how many of those failed.
        let seen_failing = self.held().filter(|(.., task)| task.state == State::Ended { succeeded: false }).count();
        let failures =
            self.sandbox.status.as_ref().map_or(0, |status| status.progress.task_failed - seen_failing as i64);
        let unseen: Vec<_> = (0..self.sandbox.spec.count()).filter(|task| !places.contains_key(task)).collect();
        let released = self.released();
        for ((task, pod), rank) in unseen.into_iter().zip(released.iter().filter(|pod| !taken.contains(pod))).zip(0..) {
            ledger.finish(task, rank >= failures);
            places.insert(task, *pod);
        }
        // A released pod may still list its task while that stops. The task had finished before the release.
        for (task, _, held) in self.held().filter(|(_, pod, _)| released.contains(pod)) {
            ledger.finish(task, held.state != State::Ended { succeeded: false });
        }
        ledger.place(places);
        Ok(ledger)
    }
}
