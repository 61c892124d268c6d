//! What a sandbox says about itself: endpoints, counts, phase and conditions.

use batchguard_core::{Finding, model::Pod};

use super::{Run, ledger::Ledger};
use crate::{
    executor::{State, Task},
    sandbox::{Condition, Progress, Status},
};

const FAILURES: [&str; 4] = ["CrashLoopBackOff", "ImagePullBackOff", "ErrImagePull", "CreateContainerConfigError"];

impl Run<'_> {
    /// Pod IPs by index, with `""` for a pod that has none.
    pub(super) fn endpoints(&self) -> String {
        let ip = |index| {
            self.pods
                .get(&index)
                .filter(|pod| pod.is_active())
                .and_then(|pod| pod.ip)
                .map(|ip| ip.to_string())
                .unwrap_or_default()
        };
        let last_pod =
            self.pods.iter().rev().find(|(_, pod)| pod.is_active()).map_or(0, |(index, _)| index.saturating_add(1));
        let count = last_pod.min(self.sandbox.spec.count().saturating_add(self.pods.len() as u32));
        serde_json::to_string(&(0..count).map(ip).collect::<Vec<_>>()).unwrap_or_default()
    }

    pub(super) fn status(&self, ledger: &Ledger) -> Option<Finding> {
        let pods = || self.pods.values().filter(|pod| !pod.meta.is_terminating());
        let count = |test: fn(&Pod) -> bool| pods().filter(|pod| test(pod)).count() as i64;
        let failure = pods().find_map(|pod| {
            Some((&pod.meta.id.name, pod.waiting.as_ref().filter(|reason| FAILURES.contains(&reason.as_str()))?))
        });
        let ready = count(|pod| pod.ready && !pod.is_terminal());
        let phase = match failure {
            Some(_) => "Failed",
            None if ready > 0 => "Succeed",
            None => "Pending",
        };
        let mut progress = Progress {
            observed_generation: Some(self.sandbox.meta.generation),
            phase: Some(phase.into()),
            replicas: count(|_| true),
            allocated: count(|pod| pod.node.is_some() || pod.ip.is_some()),
            ready,
            ..Progress::default()
        };
        for task in (0..self.sandbox.spec.count()).filter(|_| self.sandbox.spec.has_tasks()) {
            *self.counter(task, ledger, &mut progress) += 1;
        }
        // Just after a restart nothing has been asked yet, which is no news about running tasks.
        let unasked = self
            .pods
            .keys()
            .filter(|pod| ledger.result(ledger.task_on(**pod)).is_none())
            .filter_map(|pod| self.executor(*pod))
            .any(|executor| executor.tasks(self.cx.world).is_none());
        if let Some(Status { progress: known, .. }) = self.sandbox.status.as_ref().filter(|_| unasked) {
            progress = Progress {
                task_running: known.task_running,
                task_pending: known.task_pending,
                task_unknown: known.task_unknown,
                ..progress
            };
        }
        let now = self.cx.now;
        let conditions = vec![
            ("Ready", (phase == "Succeed").then(|| Condition::new("Ready", "PodsReady", "Sandbox is running", now))),
            (
                "PodFailed",
                failure.map(|(pod, reason)| {
                    Condition::new("PodFailed", reason, &format!("The pod {pod} waits on {reason}"), now)
                }),
            ),
        ];
        let patch = self.sandbox.status_patch(Some(&progress), conditions);
        let message = format!(
            "It is {phase} with {ready} of {} pods ready, which version {} does not fully say.",
            progress.replicas, self.sandbox.meta.version
        );
        patch.has_edits().then(|| self.routine("StatusOutdated", message).then(patch))
    }

    fn counter<'p>(&self, task: u32, ledger: &Ledger, progress: &'p mut Progress) -> &'p mut i64 {
        let index = ledger.pod_of(task);
        let answer = self.executor(index).and_then(|executor| executor.tasks(self.cx.world));
        let ours = |held: &Task| held.index_in(&self.sandbox.meta.id.name) == Some(task);
        match (ledger.result(task), answer) {
            (Some(true), _) => &mut progress.task_succeed,
            (Some(false), _) => &mut progress.task_failed,
            (None, None) if self.pods.get(&index).is_some_and(|pod| pod.is_terminal()) => &mut progress.task_unknown,
            (None, None | Some(Ok([]))) => &mut progress.task_pending,
            (None, Some(Ok([held]))) if ours(held) && held.state == State::Running => &mut progress.task_running,
            (None, Some(Ok([held]))) if ours(held) && held.state == State::Waiting => &mut progress.task_pending,
            (None, Some(_)) => &mut progress.task_unknown,
        }
    }
}
