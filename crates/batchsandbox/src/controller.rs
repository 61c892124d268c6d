//! What the controller watches, what wakes it, and which planner each subject goes to.

use std::time::Duration;

use batchguard_cluster::{
    Change, Context, Controller, Lease, Need, Pod, Preparation, Role, Urgency, World,
    opensandbox::{BATCH_SANDBOX, BY_ALLOCATED_POD, POOL, Pool, SANDBOX_LEASE, Sandbox, TASK_CLEANUP, sandboxes_of},
};
use batchguard_core::{Brakes, Finding, Limits, POD, Plan, RepairKey, Stall, Subject};
use batchguard_diagnose::opensandbox::unserved_sandbox;

use crate::{
    deletion,
    lease::{self, Upstream},
    lifecycle, pool_finalizer, reason,
    settings::Settings,
    unstarted,
    validation::{Terms, Validation},
    validity,
};

pub const NAME: &str = "batchsandbox";

pub struct SandboxController {
    /// Whether to run pods and tasks too.
    pub lifecycle: bool,
    pub settings: Settings,
    pub terms: Terms,
    pub stall_time: Duration,
    pub brakes: Brakes,
}

impl SandboxController {
    /// What keeps a sandbox from running or from going, which only a person can mend.
    fn stalls(&self, sandbox: &Sandbox, cx: Context<'_>) -> Plan {
        let stall = Stall::new(self.stall_time, cx.now);
        if sandbox.meta.is_terminating() {
            return (!sandbox.meta.has_finalizer(TASK_CLEANUP))
                .then(|| pool_finalizer::assess(sandbox, cx.world))
                .into();
        }
        let is_valid = Validation::of(sandbox).verdict(&self.terms).is_some_and(|verdict| verdict.error.is_none());
        // Where we run the sandboxes ourselves, the lifecycle's own findings say what is missing.
        if !is_valid || (self.lifecycle && matches!(Upstream::look(&self.settings, cx), Upstream::Away(_))) {
            return Plan::default();
        }
        unserved_sandbox(sandbox, stall, cx.world).and(unstarted::assess(sandbox, stall, cx.world))
    }

    fn plan_sandbox(&self, sandbox: &Sandbox, cx: Context<'_>) -> Plan {
        let validation = Validation::of(sandbox);
        let Some(verdict) = validation.verdict(&self.terms) else {
            return Plan::idle("Validating", "its spec is large, and is still being validated");
        };
        let upstream = Upstream::look(&self.settings, cx);
        if let Some(deleted) = sandbox.meta.deleted() {
            return deletion::plan(&self.settings, sandbox, verdict, deleted, (upstream, self.lifecycle), cx);
        }
        let mut plan = validity::plan(sandbox, verdict, cx.now);
        match self.lifecycle.then_some(upstream) {
            None => plan,
            Some(Upstream::Unknown) => plan.missing(&SANDBOX_LEASE),
            Some(Upstream::Away(_)) if !cx.world.has_read(&POD) => plan.missing(&POD),
            Some(Upstream::Leads { until }) => plan
                .note("UpstreamLeads", "OpenSandbox's controller holds its Lease, so its pods and tasks are left to it")
                .until(until),
            Some(Upstream::Away(checks)) => {
                let mut run = lifecycle::plan(&self.settings, sandbox, verdict.error.is_none(), &checks, cx);
                plan.findings.append(&mut run.findings);
                Plan { findings: plan.findings, note: run.note.or(plan.note), ..run }
            }
        }
    }
}

impl Controller for SandboxController {
    fn name(&self) -> &'static str {
        NAME
    }

    fn needs(&self) -> Vec<Need> {
        let mut needs =
            vec![Role::Primary.of(&BATCH_SANDBOX).whole(), Role::Required.of(&POD), Role::Optional.of(&POOL)];
        needs.push(if self.lifecycle {
            Role::Required.of(&SANDBOX_LEASE)
        } else {
            Role::Occasional.of(&SANDBOX_LEASE)
        });
        needs
    }

    fn wake(&self, change: Change<'_>, world: &World, wake: &mut dyn FnMut(Subject)) {
        let mut wake_sandbox = |sandbox: &Sandbox| wake((&sandbox.meta).into());
        change.records().for_each(&mut wake_sandbox);
        for Pod { meta, .. } in change.records::<Pod>() {
            // The owner is looked up by name, so that a successor is woken when its predecessor's pod has gone.
            let owner = meta.controller().filter(|owner| owner.is(&BATCH_SANDBOX));
            if let Some(sandbox) = owner.and_then(|owner| world.named(&meta.id.namespace, &owner.name)) {
                wake_sandbox(sandbox);
            }
            world.lookup(&BY_ALLOCATED_POD, &meta.id.namespace, &meta.id.name).for_each(&mut wake_sandbox);
        }
        // A Pool's counts change with each allocation, and matter only to the sandboxes that have no pod yet.
        let came_or_went = change.differing(|_: &Pool| ()).next().is_some();
        for Pool { meta, .. } in change.differing(|pool: &Pool| (pool.max, &pool.status)) {
            sandboxes_of(&meta.id, world)
                .filter(|sandbox| came_or_went || !sandbox.has_allocation_annotation())
                .for_each(&mut wake_sandbox);
        }
        // A renewal wakes no sandbox. Each has a timer for the Lease's end, and then finds that it has moved.
        let is_upstreams = |lease: &Lease| *lease.meta.id.kind == SANDBOX_LEASE;
        if change.differing(|lease: &Lease| (&lease.holder, lease.term)).any(is_upstreams) {
            world.all().filter(|it: &&Sandbox| self.lifecycle || it.meta.is_terminating()).for_each(&mut wake_sandbox);
        }
        change
            .records::<Lease>()
            .filter(|lease| self.lifecycle && is_upstreams(lease))
            .for_each(|lease| wake((&lease.meta).into()));
    }

    fn limits(&self) -> Limits {
        self.brakes.limits()
    }

    fn routine_notes(&self) -> &'static [&'static str] {
        &["NotOurFinalizer", "Running", "Valid"]
    }

    fn plan(&self, subject: &Subject, cx: Context<'_>) -> Plan {
        match cx.world.get(&subject.uid) {
            Some(sandbox) => self.plan_sandbox(sandbox, cx).and(self.stalls(sandbox, cx)),
            None => cx.world.get(&subject.uid).map(|lease| lease::plan(lease, &self.settings, cx)).into(),
        }
    }

    fn prepare(&self, change: Change<'_>) -> Option<Preparation> {
        let sandbox = change.after::<Sandbox>()?;
        Validation::of(sandbox).prepare((&sandbox.meta).into(), &self.terms)
    }

    fn repair_key(&self, finding: &Finding, world: &World) -> RepairKey {
        let key = RepairKey::of(finding);
        if finding.reason == reason::RecordOutdated || finding.reason == reason::StatusOutdated {
            // A running sandbox needs one update after another, and those must not back off.
            key.and(world.get::<Sandbox>(&finding.object.uid).map(|sandbox| sandbox.meta.version))
        } else if finding.reason == reason::PodsMissing {
            // Each try may name other pods. It is the same repair, and backs off, until a pod comes or goes.
            let pods = Pod::of(&finding.object, world);
            pods.fold(RepairKey::ignoring_writes(finding), |key, pod| key.and(&pod.meta.id.uid))
        } else if finding.reason == reason::InvalidShardPatch {
            // A user who makes several mistakes in a row is not another writer that undoes our verdict.
            key.and(finding.generation)
        } else {
            key
        }
    }

    fn is_observing(&self, cx: Context<'_>) -> bool {
        let is_deleted = |Sandbox { meta, .. }: &Sandbox| meta.is_terminating() && meta.has_finalizer(TASK_CLEANUP);
        lease::is_undecided(&self.settings, cx) && (self.lifecycle || cx.world.all().any(is_deleted))
    }

    fn urgency(&self) -> Option<Urgency> {
        self.lifecycle.then_some(lifecycle::is_urgent)
    }
}
