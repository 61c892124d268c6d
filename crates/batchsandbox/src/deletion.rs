//! A sandbox's deletion: stop its tasks, wait for them, remove our finalizer. A valid sandbox is left
//! to OpenSandbox's controller while that is alive.

use std::time::Duration;

use batchguard_cluster::{
    Context,
    opensandbox::{SANDBOX_LEASE, Sandbox, TASK_CLEANUP},
};
use batchguard_core::{Action, Check, Finding, POD, Patch, Plan, Timestamp, Timing, after, some_of, span};

use crate::{
    executor::{Executor, TaskPresence},
    lease::{Upstream, is_undecided},
    reason,
    settings::Settings,
    spec::{Problem, Verdict},
};

const REUSE: &str = "Do not reuse its name until OpenSandbox's controller has restarted: that remembers tasks by name.";
/// The most executors that one plan tells to stop.
const BATCH: usize = 32;

/// `replaces_it` says that we run in place of OpenSandbox's controller, so that it has a Lease if it runs at all.
pub fn plan(
    settings: &Settings,
    sandbox: &Sandbox,
    verdict: &Verdict,
    deleted: Timestamp,
    (upstream, replaces_it): (Upstream, bool),
    cx: Context<'_>,
) -> Plan {
    let meta = &sandbox.meta;
    if !meta.has_finalizer(TASK_CLEANUP) {
        return Plan::idle("NotOurFinalizer", "it is being deleted, and does not wait for us");
    }
    let deadline = after(deleted, settings.sandbox_cleanup_timeout);
    // That controller cannot clean up an invalid sandbox, and never looks at one whose taskTemplate was taken away.
    let is_upstreams = verdict.error.is_none() && sandbox.spec.has_tasks();
    let is_away = matches!(upstream, Upstream::Away(_));
    let lease_checks = match upstream {
        Upstream::Leads { until } if is_upstreams => {
            return left_to_upstream(settings, sandbox, deadline, cx).until(until);
        }
        Upstream::Away(checks) if is_upstreams => Some(checks),
        Upstream::Unknown if is_upstreams => None,
        _ => Some(Vec::new()),
    };
    let alone = replaces_it && is_away;
    let pods = sandbox.pods(cx.world).filter(|pod| !cx.world.is_ignored(&pod.meta.id));
    let executors = pods.filter_map(|pod| Executor::of(pod, sandbox));
    let mut executors: Vec<_> = executors.map(|executor| (executor.presence(sandbox, cx.world), executor)).collect();
    executors.sort_by(|(_, a), (_, b)| a.pod.meta.id.name.cmp(&b.pod.meta.id.name));
    let probes = executors.iter().map(|(_, executor)| executor.probe.clone()).collect();
    let cleanup = Cleanup { sandbox, executors, deadline, lease_checks, cx };
    let plan = match &verdict.error {
        Some(problem) => cleanup.of_invalid(problem),
        None if cx.now >= cleanup.deadline => cleanup.timed_out(settings.sandbox_cleanup_timeout),
        None if alone => cleanup.of_valid(None),
        // Deletion times are cut to whole seconds. One more second gives upstream its full settle time.
        None => cleanup.of_valid(Some(after(deleted, cx.settle.saturating_add(Duration::from_secs(1))))),
    };
    let plan = Plan { probes, ..plan };
    if cx.now < cleanup.deadline { plan.until(cleanup.deadline) } else { plan }
}

fn left_to_upstream(settings: &Settings, sandbox: &Sandbox, deadline: Timestamp, cx: Context<'_>) -> Plan {
    let plan = Plan::idle("UpstreamLeads", "OpenSandbox's controller holds its Lease, so the deletion is left to it");
    if cx.now < deadline {
        return plan.until(deadline);
    }
    if is_undecided(settings, cx) {
        return plan.until(after(cx.now, Duration::from_secs(1)));
    }
    let why = "OpenSandbox's controller is alive, so stopping its tasks is left to that controller";
    let advice = "Read that controller's log. One invalid sandbox can stall it for all others.";
    plan.and(overdue(sandbox, why).advice(advice))
}

fn overdue(Sandbox { meta, .. }: &Sandbox, why: &str) -> Finding {
    reason::CleanupOverdue.warning(meta, format!("It is still Terminating after the cleanup timeout. {why}."))
}

struct Cleanup<'a> {
    sandbox: &'a Sandbox,
    /// By the name of the pod.
    executors: Vec<(TaskPresence<'a>, Executor<'a>)>,
    deadline: Timestamp,
    /// What confirms that OpenSandbox's controller is away, or `None` if that cannot be told.
    lease_checks: Option<Vec<Check>>,
    cx: Context<'a>,
}

impl<'a> Cleanup<'a> {
    /// `upstream_until` is the end of the time that OpenSandbox's controller gets to stop the tasks itself.
    fn of_valid(&self, upstream_until: Option<Timestamp>) -> Plan {
        let Some(waiting) = self.waiting(|presence| presence != TaskPresence::Absent) else {
            return self.tasks_stopped().settled_if(upstream_until.is_some()).into();
        };
        let plan = self.cleaning_up(&waiting);
        if let Some(our_turn) = upstream_until.filter(|end| self.cx.now < *end) {
            return plan.until(our_turn);
        }
        let silent = self.executors_where(|presence| matches!(presence, TaskPresence::Unreachable(_)));
        let silent = some_of(silent.map(|executor| &executor.pod.meta.id.name));
        let report = (!silent.is_empty()).then(|| {
            let message =
                format!("Its deletion waits for the executors of {silent}, until {} at the latest.", self.deadline);
            reason::ExecutorUnreachable.stuck(&self.sandbox.meta, message)
        });
        plan.and_all(self.stops()).and(report)
    }

    /// OpenSandbox's controller cannot clean up an invalid sandbox, so nothing waits for it. Each
    /// executor is asked, and only those that list a task hold up the deletion.
    fn of_invalid(&self, problem: &Problem) -> Plan {
        let message = format!(
            "It is being deleted with an invalid spec, which blocks OpenSandbox's own cleanup: {problem}. {REUSE}"
        );
        let release = reason::InvalidSandboxDeleted.warning(&self.sandbox.meta, message);
        match self.waiting(|presence| {
            !matches!(presence, TaskPresence::Absent | TaskPresence::Unreachable(_) | TaskPresence::OutOfReach(_))
        }) {
            Some(waiting) if self.cx.now < self.deadline => {
                let stops = self.stops().map(|stop| Finding { routine: false, ..stop });
                self.cleaning_up(&waiting).and_all(stops).and(release.timing(Timing::Blocked).then(self.release()))
            }
            _ => release.then_all(self.last_attempt()).then(self.release()).into(),
        }
    }

    fn timed_out(&self, timeout: Duration) -> Plan {
        let Some(waiting) = self.waiting(|presence| presence != TaskPresence::Absent) else {
            return self.tasks_stopped().into();
        };
        let Some(lease_checks) = self.lease_checks.clone() else {
            let why = "Leases could not be read, so OpenSandbox's controller may still be stopping its tasks";
            let report = overdue(self.sandbox, why).advice("Check that controller, and the right to read its Lease.");
            return Plan::from(report).and_all(self.stops()).missing(&SANDBOX_LEASE);
        };
        if let Some(unknown) = self.waiting(|it| matches!(it, TaskPresence::NotAsked | TaskPresence::OutOfReach(_))) {
            let why = format!("Whether its tasks have stopped cannot be told from here: {unknown}");
            let report = overdue(self.sandbox, &why).timing(Timing::Settled);
            let advice = "Check that OpenSandbox's controller or batchguard's manager runs in the cluster.";
            return Plan::from(report.advice(advice)).and_all(self.stops());
        }
        let message = format!(
            "Task cleanup did not end within {}, and was skipped for {waiting}. Tasks may still run there. {REUSE}",
            span(timeout)
        );
        let skipped = reason::CleanupSkipped.warning(&self.sandbox.meta, message);
        // After a restart, one lost call must not be all that speaks against an executor.
        let is_silent = self.executors_where(|it| matches!(it, TaskPresence::Unreachable(_))).next().is_some();
        skipped.settled_if(is_silent).then_all(lease_checks).then_all(self.last_attempt()).then(self.release()).into()
    }

    fn executors_where(&self, wanted: fn(TaskPresence) -> bool) -> impl Iterator<Item = &Executor<'a>> {
        self.executors.iter().filter(move |(presence, _)| wanted(*presence)).map(|(_, executor)| executor)
    }

    /// The pods that hold up the deletion, each with the reason, or `None` if there are none.
    fn waiting(&self, holds_up: fn(TaskPresence) -> bool) -> Option<String> {
        let waiting = self.executors.iter().filter(|(presence, _)| holds_up(*presence));
        let list = some_of(waiting.map(|(presence, executor)| format!("{} ({presence})", executor.pod.meta.id.name)));
        (!list.is_empty()).then_some(list)
    }

    fn cleaning_up(&self, waiting: &str) -> Plan {
        Plan::idle("CleaningUp", format!("it waits for {waiting}, until {} at the latest", self.deadline))
    }

    /// An executor need not say that a task is stopping, so the stop is repeated, with back-off, until it ends.
    fn stops(&self) -> impl Iterator<Item = Finding> {
        self.executors_where(|presence| presence == TaskPresence::Running).take(BATCH).map(|executor| {
            let message = format!("It is being deleted, but {} still holds its task.", executor.pod.meta.id);
            reason::TaskRunning.routine(&self.sandbox.meta, message).then_all(executor.stop(self.sandbox)).recurring()
        })
    }

    /// One bounded try at stopping the tasks that may still run, just before the finalizer goes anyway.
    fn last_attempt(&self) -> Option<Action> {
        let unstopped =
            self.executors_where(|presence| matches!(presence, TaskPresence::NotAsked | TaskPresence::Running));
        let stops: Vec<_> = unstopped.map(|executor| executor.stop(self.sandbox)).collect();
        (!stops.is_empty()).then_some(Action::Attempt(stops))
    }

    fn tasks_stopped(&self) -> Finding {
        reason::TasksStopped
            .routine(&self.sandbox.meta, "It is being deleted, and none of its tasks runs.")
            .rests_on(&POD)
            .then_all(self.lease_checks.clone().unwrap_or_default())
            .then(self.release())
    }

    fn release(&self) -> Patch {
        Patch::on(&self.sandbox.meta).remove_finalizer(&self.sandbox.meta, TASK_CLEANUP)
    }
}
