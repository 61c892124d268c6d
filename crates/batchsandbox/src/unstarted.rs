//! Reports a ready sandbox whose executors never got their tasks.

use std::time::Duration;

use batchguard_cluster::{World, opensandbox::Sandbox};
use batchguard_core::{Command, Plan, Program, Stall, some_of};

use crate::{executor::Executor, reason};

/// Tasks are handed to any free pod, so a few executors are enough to show that this has stopped.
const MOST_ASKED: usize = 16;
const POLL: Duration = Duration::from_secs(10);

pub fn assess(sandbox: &Sandbox, stall: Stall, world: &World) -> Plan {
    let Some(progress) = sandbox.status.as_ref().map(|status| &status.progress) else { return Plan::default() };
    let (due, ended) =
        (progress.ready.min(sandbox.spec.count().into()), progress.task_succeed.saturating_add(progress.task_failed));
    if !sandbox.spec.has_tasks() || sandbox.spec.pause == Some(true) || ended >= due {
        return Plan::default();
    }
    // An executor may rightly be empty once its task has ended.
    let may_be_empty = usize::try_from(ended).unwrap_or(0);
    // A successor's status counts its predecessor's tasks as running, so even a complete status is checked now and
    // then. All of a successor's executors are empty, so one more than may be is enough.
    let (period, most_asked) = match ended.saturating_add(progress.task_running) < due {
        true => (POLL, MOST_ASKED),
        false => (stall.time().max(POLL), MOST_ASKED.min(may_be_empty + 1)),
    };
    let released = sandbox.released();
    let ready = sandbox.pods(world).filter(|pod| pod.ready && pod.is_active() && !world.is_ignored(&pod.meta.id));
    let mut pods: Vec<_> = ready.filter(|pod| !released.contains(&pod.meta.id.name)).take(10 * MOST_ASKED).collect();
    pods.sort_by_key(|pod| &pod.meta.id.name);
    let Some(since) = pods.iter().map(|pod| pod.last_change().max(sandbox.meta.created())).max() else {
        return Plan::default();
    };
    if !stall.has_passed(since) {
        return stall.wait_for(since);
    }
    let executors: Vec<_> =
        pods.iter().filter_map(|pod| Executor::polled_every(period, pod, sandbox)).take(most_asked).collect();
    let idle: Vec<_> = executors.iter().filter(|executor| matches!(executor.tasks(world), Some(Ok([])))).collect();
    let asking = Plan { probes: executors.iter().map(|executor| executor.probe.clone()).collect(), ..Plan::default() };
    let report = (idle.len() > may_be_empty).then(|| {
        let message = format!(
            "It is ready, but the executors of {} never got a task. OpenSandbox's controller does not run, or still \
             remembers the tasks of an earlier sandbox with this name.",
            some_of(idle.iter().map(|executor| &executor.pod.meta.id.name))
        );
        let restart = Command::new(Program::Kubectl, "rollout restart deployment opensandbox-controller-manager")
            .within("opensandbox-system");
        let report = reason::TaskNeverStarted.warning(&sandbox.meta, message);
        let risk = "Running tasks go on. Adjust the name if OpenSandbox is installed elsewhere.";
        // A Pool's pod was ready before it was handed to this sandbox, which may have been a moment ago.
        stall.if_it_lasts(
            since,
            report.related(idle.iter().map(|executor| &executor.pod.meta.id)).command(restart, risk),
        )
    });
    asking.and(report)
}
