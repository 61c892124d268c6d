//! A sandbox's deletion: stop its tasks, wait for them, remove our finalizer. It always ends.

use std::time::Duration;

use batchguard_core::{
    Action, Context, Finding, Patch, Plan, Timestamp,
    model::time::after,
    text::{some_of, span},
};

use crate::{
    Sandboxes,
    executor::{Executor, State},
    sandbox::{Sandbox, TASK_CLEANUP},
};

/// The Pool controller's. It keeps a used pod from reaching another tenant, so it is never ours to remove.
const POOL_ALLOCATION: &str = "pool.sandbox.opensandbox.io/pool-allocation";
const REUSE: &str = "Do not reuse its name until OpenSandbox's controller has restarted: that remembers tasks by name.";
/// Executors told to stop in one pass.
const BATCH: usize = 32;

#[derive(Clone, Copy, PartialEq)]
enum Holds<'a> {
    Nothing,
    NotAsked,
    Running,
    Stopping,
    Unreachable(&'a str),
}

/// `alone` says that OpenSandbox's controller is not running, so there is nobody to wait for.
pub fn plan(settings: &Sandboxes, sandbox: &Sandbox, deleted: Timestamp, alone: bool, cx: Context<'_>) -> Plan {
    let meta = &sandbox.meta;
    if !meta.has_finalizer(TASK_CLEANUP) {
        let message = format!(
            "It is stuck on the finalizer {POOL_ALLOCATION}, which only OpenSandbox's Pool controller may remove. Check that it runs."
        );
        return Plan::idle("NotOurFinalizer", "it is being deleted, and does not wait for us")
            .and(meta.has_finalizer(POOL_ALLOCATION).then(|| Finding::stuck("StuckOnPoolFinalizer", meta, message)));
    }
    let release = Patch::on(meta).remove_finalizer(meta, TASK_CLEANUP);
    let executors = sandbox
        .pods(cx.world)
        .filter(|pod| !cx.world.is_ignored(&pod.meta.id))
        .filter_map(|pod| Executor::of(pod, sandbox));
    let mut executors: Vec<_> = executors.map(|executor| (holds(&executor, sandbox, cx), executor)).collect();
    executors.sort_by(|(_, a), (_, b)| a.pod.meta.id.name.cmp(&b.pod.meta.id.name));
    let those = |wanted: fn(Holds) -> bool| executors.iter().filter(move |(holds, _)| wanted(*holds));
    let unstopped: Vec<_> = those(|holds| matches!(holds, Holds::NotAsked | Holds::Running)).collect();
    let last_try = || {
        (!unstopped.is_empty())
            .then(|| Action::Attempt(unstopped.iter().map(|(_, executor)| executor.stop(sandbox)).collect()))
    };
    if let Some(problem) = &sandbox.verdict(&settings.limits).error {
        let message = format!(
            "It is being deleted with an invalid spec, which blocks OpenSandbox's own cleanup: {problem}. {REUSE}"
        );
        return Finding::warning("InvalidSandboxDeleted", meta, message).then_all(last_try()).then(release).into();
    }
    let waiting = some_of(
        those(|holds| holds != Holds::Nothing)
            .map(|(holds, executor)| format!("{} ({})", executor.pod.meta.id.name, describe(*holds))),
    );
    let deadline = after(deleted, settings.cleanup_timeout);
    let plan =
        Plan { probes: executors.iter().map(|(_, executor)| executor.probe.clone()).collect(), ..Plan::default() };
    if cx.now >= deadline && !waiting.is_empty() {
        let message = format!(
            "Task cleanup did not end within {}, and was skipped for {waiting}. Tasks may still run there. {REUSE}",
            span(settings.cleanup_timeout)
        );
        return plan.and([Finding::warning("CleanupSkipped", meta, message).then_all(last_try()).then(release)]);
    }
    let plan = if cx.now < deadline { plan.until(deadline) } else { plan };
    if waiting.is_empty() {
        let done = Finding::routine("TasksStopped", meta, "It is being deleted, and none of its tasks runs.");
        return plan.and([done.then(release).settled_if(!alone && cx.now < deadline)]);
    }
    // Deletion times are cut to whole seconds, so upstream is owed one more.
    let our_turn =
        if alone { Timestamp::MIN } else { after(deleted, cx.settle.saturating_add(Duration::from_secs(1))) };
    let plan = plan.note("CleaningUp", format!("it waits for {waiting}, until {deadline} at the latest"));
    if cx.now < our_turn {
        return plan.until(our_turn);
    }
    // An executor need not say that a task is stopping, so the stop is repeated, with back-off, until it ends.
    let stops = those(|holds| holds == Holds::Running).take(BATCH).map(|(_, executor)| {
        Finding::routine(
            "TaskRunning",
            meta,
            format!("It is being deleted, but {} still holds its task.", executor.pod.meta.id),
        )
        .then_all(executor.stop(sandbox))
        .recurring()
    });
    let silent =
        some_of(those(|holds| matches!(holds, Holds::Unreachable(_))).map(|(_, executor)| &executor.pod.meta.id.name));
    let report = (!silent.is_empty()).then(|| {
        Finding::stuck(
            "ExecutorUnreachable",
            meta,
            format!("Its deletion waits for the executors of {silent}, until {deadline} at the latest."),
        )
    });
    plan.and(stops).and(report)
}

fn holds<'a>(executor: &Executor, sandbox: &Sandbox, cx: Context<'a>) -> Holds<'a> {
    let tasks = match executor.tasks(cx.world) {
        None => return Holds::NotAsked,
        Some(Err(why)) => return Holds::Unreachable(why),
        Some(Ok(tasks)) => tasks,
    };
    let ours = || tasks.iter().filter(|task| task.index_in(&sandbox.meta.id.name).is_some());
    if ours().any(|task| !task.stopping) {
        Holds::Running
    } else if ours().any(|task| !matches!(task.state, State::Ended { .. })) {
        Holds::Stopping
    } else {
        Holds::Nothing
    }
}

fn describe(holds: Holds<'_>) -> &str {
    match holds {
        Holds::Nothing => "no task",
        Holds::NotAsked => "not asked yet",
        Holds::Running => "its task runs",
        Holds::Stopping => "its task has not ended",
        Holds::Unreachable(why) => why,
    }
}
