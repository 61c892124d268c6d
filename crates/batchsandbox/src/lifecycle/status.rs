//! What a sandbox says about itself: counts, phase and conditions.

use batchguard_cluster::{
    Condition, Pod, World,
    opensandbox::{Progress, Sandbox},
};
use batchguard_core::Finding;

use super::{Reconciler, ledger::Ledger};
use crate::{
    executor::{State, Task},
    reason,
};

const FAILURES: [&str; 4] = ["CrashLoopBackOff", "ImagePullBackOff", "ErrImagePull", "CreateContainerConfigError"];

fn is_ready(pod: &Pod) -> bool {
    pod.ready && pod.is_active()
}

/// Whether its status counts more or fewer ready pods than it has.
pub(super) fn misstates_ready(sandbox: &Sandbox, world: &World) -> bool {
    let ready = Pod::of(&sandbox.meta.id, world).filter(|pod| is_ready(pod)).count();
    sandbox.status.as_ref().map_or(0, |status| status.progress.ready) != ready as i64
}

impl Reconciler<'_> {
    /// Without a ledger the task counts are left as they are, because the takeover needs OpenSandbox's own.
    pub(super) fn status(&self, ledger: Option<&Ledger>) -> Option<Finding> {
        let pods = || self.pods.values().filter(|pod| !pod.meta.is_terminating());
        let count = |test: fn(&Pod) -> bool| pods().filter(|pod| test(pod)).count() as i64;
        let failure = pods().find_map(|pod| {
            Some((&pod.meta.id.name, pod.status.waiting.as_ref().filter(|reason| FAILURES.contains(&reason.as_str()))?))
        });
        let ready = count(is_ready);
        let phase = match failure {
            Some(_) => "Failed",
            None if ready > 0 => "Succeed",
            None => "Pending",
        };
        let known = self.sandbox.status.as_ref().map(|status| status.progress.clone()).unwrap_or_default();
        let progress = Progress {
            observed_generation: Some(self.sandbox.meta.generation),
            phase: Some(phase.into()),
            replicas: count(|_| true),
            allocated: count(|pod| pod.node.is_some() || pod.ip.is_some()),
            ready,
            ..ledger.and_then(|ledger| self.task_counts(ledger)).unwrap_or(known)
        };
        let now = self.cx.now;
        let conditions = vec![
            (
                "Ready",
                (phase == "Succeed").then(|| Condition::new("Ready", true, "PodsReady", "Sandbox is running", now)),
            ),
            (
                "Progressing",
                (phase == "Pending").then(|| Condition::new("Progressing", true, "Creating", "No pod is ready", now)),
            ),
            (
                "PodFailed",
                failure.map(|(pod, reason)| {
                    Condition::new("PodFailed", true, reason, &format!("The pod {pod} waits on {reason}"), now)
                }),
            ),
        ];
        let patch = self.sandbox.status_patch(Some(&progress), conditions);
        let message = format!(
            "It is {phase} with {ready} of {} pods ready, which version {} does not fully say.",
            progress.replicas, self.sandbox.meta.version
        );
        patch.has_edits().then(|| self.routine(reason::StatusOutdated, message).then(patch))
    }

    /// `None` until each executor has been asked, so that a restart does not make the counts flicker.
    fn task_counts(&self, ledger: &Ledger) -> Option<Progress> {
        let mut counts = Progress::default();
        for task in (0..self.sandbox.spec.count()).filter(|_| self.sandbox.spec.has_tasks()) {
            *self.counter(task, ledger, &mut counts)? += 1;
        }
        Some(counts)
    }

    /// The count that a task belongs in, or `None` if its executor has not been asked yet.
    fn counter<'p>(&self, task: u32, ledger: &Ledger, progress: &'p mut Progress) -> Option<&'p mut i64> {
        let index = ledger.pod_of(task);
        let answer = self.executor(index).map(|executor| executor.tasks(self.cx.world));
        let ours = |held: &Task| held.index_in(&self.sandbox.meta.id.name) == Some(task);
        Some(match (ledger.result(task), answer) {
            (Some(true), _) => &mut progress.task_succeed,
            (Some(false), _) => &mut progress.task_failed,
            (None, Some(None)) => return None,
            (None, None) if self.pods.get(&index).is_some_and(|pod| pod.is_terminal()) => &mut progress.task_unknown,
            (None, None | Some(Some(Ok([])))) => &mut progress.task_pending,
            (None, Some(Some(Ok([held])))) if ours(held) && held.state == State::Running => &mut progress.task_running,
            (None, Some(Some(Ok([held])))) if ours(held) && held.state == State::Waiting => &mut progress.task_pending,
            (None, Some(_)) => &mut progress.task_unknown,
        })
    }
}
