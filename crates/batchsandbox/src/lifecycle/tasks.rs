//! Starts tasks, and collects their results.

use batchguard_core::Finding;

use super::{BATCH, Reconciler, ledger::Ledger};
use crate::{executor::State, reason, validation::Validation};

impl Reconciler<'_> {
    pub(super) fn with_results(&self, mut ledger: Ledger) -> Ledger {
        for (task, pod, held) in self.held() {
            // A task that was stopped, or killed along with its pod, did not reach its own end.
            let scaled_away = task >= self.sandbox.spec.count();
            let interrupted =
                held.stopping || scaled_away || self.pods.get(&pod).is_none_or(|pod| pod.meta.is_terminating());
            if let State::Ended { succeeded } = held.state
                && (succeeded || !interrupted)
            {
                ledger.finish(task, succeeded);
            }
        }
        ledger
    }

    pub(super) fn task_starts(&self, ledger: &Ledger) -> Vec<Finding> {
        let unfinished = (0..self.sandbox.spec.count()).filter(|task| ledger.result(*task).is_none());
        let ready = unfinished.filter_map(|task| Some((task, self.executor(ledger.pod_of(task))?)));
        let idle = ready
            .filter(|(_, executor)| executor.pod.is_active() && matches!(executor.tasks(self.cx.world), Some(Ok([]))));
        let starts = idle.filter_map(|(task, executor)| {
            let (name, process) = (self.sandbox.task_name(task), Validation::of(self.sandbox).spec()?.process(task)?);
            let finding =
                self.confirmed(reason::TaskPending, format!("The task {name} is due on {}.", executor.pod.meta.id));
            Some(finding.since(executor.pod.last_change()).then_all(executor.start(name, process)))
        });
        starts.take(BATCH).collect()
    }
}
