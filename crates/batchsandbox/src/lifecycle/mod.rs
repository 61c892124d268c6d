//! Runs a sandbox's pods and tasks, in place of OpenSandbox's controller.

mod adopt;
mod ledger;
mod pods;
mod record;
mod status;
mod tasks;

use std::{collections::BTreeMap, time::Duration};

use batchguard_cluster::{
    Context, Pod, World,
    opensandbox::{Sandbox, TASK_CLEANUP},
};
use batchguard_core::{Action, Check, Finding, Plan, Reason, Severity, Subject};

use self::ledger::{LEDGER, Ledger};
use crate::{executor::Executor, reason, settings::Settings, validation::Validation};

/// The most pods that one plan creates or deletes, and the most tasks that it starts.
const BATCH: usize = 16;

/// Plans one sandbox's pods, tasks and status.
struct Reconciler<'a> {
    sandbox: &'a Sandbox,
    cx: Context<'a>,
    /// Its own pods by index. A same-name predecessor's have another owner UID, and are not here.
    pods: BTreeMap<u32, &'a Pod>,
    /// Confirms before each write that OpenSandbox's controller has not renewed its Lease.
    upstream_is_away: &'a [Check],
    cleanup_timeout: Duration,
}

fn needs_upstream(sandbox: &Sandbox) -> bool {
    !sandbox.spec.pool_ref.is_empty() || sandbox.spec.pause.is_some()
}

/// Clients wait for Ready, which must not queue behind other sandboxes' first steps.
pub fn is_urgent(subject: &Subject, world: &World) -> bool {
    world.get::<Sandbox>(&subject.uid).is_some_and(|sandbox| {
        !sandbox.meta.is_terminating() && !needs_upstream(sandbox) && status::misstates_ready(sandbox, world)
    })
}

pub fn plan(settings: &Settings, sandbox: &Sandbox, valid: bool, upstream_is_away: &[Check], cx: Context<'_>) -> Plan {
    let (meta, spec) = (&sandbox.meta, &sandbox.spec);
    if needs_upstream(sandbox) {
        return reason::NeedsOpenSandbox
            .warning(meta, "It uses poolRef or pause, so it needs OpenSandbox's controller and is left alone.")
            .into();
    }
    let plan = match spec.expiry() {
        // The delete is guarded by version, so a renewal a moment ago stops it.
        Some(end) if end <= cx.now => {
            return reason::Expired
                .due(meta, format!("It expired at {end}."))
                .since(end)
                .event(Severity::Normal)
                .then_all(upstream_is_away.to_vec())
                .then(Action::delete(meta))
                .into();
        }
        Some(end) => Plan::default().until(end),
        None => Plan::default(),
    };
    // Nothing starts before the finalizer that will stop it is in place.
    if spec.has_tasks() && !meta.has_finalizer(TASK_CLEANUP) {
        return plan;
    }
    let pods = Pod::of(&meta.id, cx.world).filter_map(|pod| Some((pod.sandbox_index()?, pod))).collect();
    Reconciler { sandbox, cx, pods, upstream_is_away, cleanup_timeout: settings.sandbox_cleanup_timeout }
        .plan(plan, valid)
}

impl<'a> Reconciler<'a> {
    fn plan(&self, mut plan: Plan, valid: bool) -> Plan {
        let (meta, has_tasks) = (&self.sandbox.meta, self.sandbox.spec.has_tasks());
        let Ok(stored) = Ledger::read(meta) else {
            let message = format!(
                "The annotation {LEDGER} cannot be read, so it is unknown which tasks have finished. \
                 Nothing is started until it is corrected or removed."
            );
            return plan.and_all([reason::InvalidLedger.warning(meta, message)]);
        };
        // An invalid sandbox starts nothing, but the results of tasks that already run must not be lost.
        if !valid && stored.is_none() {
            return plan;
        }
        // Until the ledger says where each task is, starting one could run it twice.
        let known = stored.clone().unwrap_or_else(|| Ledger::new(meta));
        let takeover = has_tasks && valid && (stored.is_none() || self.contradicts(&known));
        let (ledger, placed) = match takeover.then(|| self.adopt(known.clone())) {
            None => (self.with_results(known), true),
            Some(Ok(adopted)) => (self.with_results(adopted), true),
            Some(Err(silent)) => {
                let message = format!(
                    "No task is started until the executors of {silent} say what they run. \
                     Delete a pod that will never answer."
                );
                plan = plan.and_all([reason::TakeoverBlocked.stuck(meta, message)]);
                (known, false)
            }
        };
        // An executor is polled until its task's result is stored, and while its pod waits for a postStop hook.
        let has_hook = Validation::of(self.sandbox).has_post_stop_hook;
        let asks = |pod: &u32| {
            let unfinished = stored.as_ref().is_none_or(|stored| stored.result(stored.task_on(*pod)).is_none());
            takeover || unfinished || (has_hook && !self.is_wanted(*pod, &ledger))
        };
        let polled = self.pods.keys().copied().filter(asks).filter_map(|pod| self.executor(pod));
        plan.probes = polled.map(|executor| executor.probe).collect();
        let text = (placed && has_tasks).then(|| ledger.to_text());
        let status = valid.then(|| self.status(placed.then_some(&ledger))).flatten();
        let plan = plan.and_all(self.record(text.as_deref(), status));
        // Results are stored before their pods can go.
        let unsaved = text.is_some_and(|text| meta.annotations.get(LEDGER).is_none_or(|saved| *saved != text));
        if !valid || !placed || unsaved {
            return plan;
        }
        plan.note("Running", "its pods and tasks follow its spec")
            .and_all(self.pod_work(&ledger, has_hook))
            .and_all(self.task_starts(&ledger))
    }

    fn executor(&self, index: u32) -> Option<Executor<'a>> {
        Executor::of(self.pods.get(&index).filter(|_| self.sandbox.spec.has_tasks())?, self.sandbox)
    }

    fn routine(&self, reason: Reason, message: String) -> Finding {
        reason.routine(&self.sandbox.meta, message).recurring().then_all(self.upstream_is_away.to_vec())
    }

    /// A finding that first confirms the spec and the results that it rests on. A stale cache
    /// could otherwise start a task that has finished.
    fn confirmed(&self, reason: Reason, message: String) -> Finding {
        let meta = &self.sandbox.meta;
        let current = Check::present(&meta.id)
            .not_terminating()
            .with(&["metadata", "generation"], meta.generation)
            .with(&["metadata", "annotations", LEDGER], meta.annotations.get(LEDGER));
        self.routine(reason, message).then(current)
    }
}
