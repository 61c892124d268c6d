//! Validates OpenSandbox BatchSandboxes, makes sure that their deletion ends, and can run their
//! pods and tasks in place of OpenSandbox's controller.

mod deletion;
mod executor;
mod lease;
mod lifecycle;
mod sandbox;
pub mod spec;
mod status;
mod validity;

use std::time::Duration;

use batchguard_core::{
    Change, Configurable, Context, Controller, Key, Need, Plan, Record, Subject, World,
    model::{Pod, kinds::BATCH_SANDBOX},
    plan::Urgency,
};

pub use crate::validity::{hand_back, held_by_brake};
use crate::{
    lease::{Lease, Upstream},
    sandbox::Sandbox,
};

#[derive(Clone, Debug)]
pub struct Sandboxes {
    /// Whether to run pods and tasks too.
    pub lifecycle: bool,
    pub cleanup_timeout: Duration,
    pub limits: spec::Limits,
}

impl Default for Sandboxes {
    fn default() -> Self {
        Self { lifecycle: false, cleanup_timeout: Duration::from_secs(120), limits: spec::Limits::default() }
    }
}

/// See [`Configurable`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The only namespace where OpenSandbox's Lease counts. `None` means any.
    pub lease_namespace: Option<String>,
}

impl Sandboxes {
    fn plan_sandbox(&self, options: &Options, sandbox: &Sandbox, cx: Context<'_>) -> Plan {
        let upstream = self.lifecycle.then(|| Upstream::look(options, cx));
        let verdict = sandbox.verdict(&self.limits);
        if let Some(deleted) = sandbox.meta.deleted() {
            let alone = matches!(upstream, Some(Upstream::Away(_)));
            return deletion::plan(self, sandbox, deleted, alone, cx);
        }
        let mut plan = validity::plan(sandbox, verdict, cx.now);
        match upstream {
            None => plan,
            Some(Upstream::Leads { until }) => plan
                .note("UpstreamLeads", "OpenSandbox's controller holds its Lease, so its pods and tasks are left to it")
                .until(until),
            Some(Upstream::Away(checks)) => {
                let mut run = lifecycle::plan(self, sandbox, verdict.error.is_none(), &checks, cx);
                plan.findings.append(&mut run.findings);
                Plan { findings: plan.findings, note: run.note.or(plan.note), ..run }
            }
        }
    }
}

impl Controller for Sandboxes {
    fn name(&self) -> &'static str {
        "batchsandbox"
    }

    fn needs(&self) -> Vec<Need> {
        [Need::primary::<Sandbox>(), Need::required::<Pod>()]
            .into_iter()
            .chain(self.lifecycle.then(Need::required::<Lease>))
            .collect()
    }

    fn wake(&self, change: Change<'_>, world: &World, wake: &mut dyn FnMut(Subject)) {
        let mut wake_sandbox = |sandbox: &Sandbox| wake(sandbox.meta().into());
        change.records().for_each(&mut wake_sandbox);
        for Pod { meta, .. } in change.records::<Pod>() {
            let owner = meta.controller().filter(|owner| owner.is(&BATCH_SANDBOX));
            // By name, so that a successor hears when its predecessor's pod has gone.
            owner
                .and_then(|owner| world.named(&meta.id.namespace, &owner.name))
                .into_iter()
                .for_each(&mut wake_sandbox);
            world.by(Key::Pod(meta.id.namespace.clone(), meta.id.name.clone())).for_each(&mut wake_sandbox);
        }
        // A mere renewal only postpones the time at which each sandbox looks again.
        if change.differing(|lease: &Lease| (&lease.holder, lease.term)).next().is_some() {
            world.all().for_each(&mut wake_sandbox);
        }
        change.records::<Lease>().for_each(|lease| wake(lease.meta().into()));
    }

    fn plan(&self, subject: &Subject, cx: Context<'_>) -> Plan {
        self.plan_with(&Options::default(), subject, cx)
    }

    fn is_observing(&self, cx: Context<'_>) -> bool {
        self.is_observing_with(&Options::default(), cx)
    }

    fn urgency(&self) -> Option<Urgency> {
        self.lifecycle.then_some(lifecycle::is_urgent)
    }
}

impl Configurable for Sandboxes {
    type Options = Options;

    fn plan_with(&self, options: &Options, subject: &Subject, cx: Context<'_>) -> Plan {
        let plan = match *subject.kind == BATCH_SANDBOX {
            true => cx.world.get(&subject.uid).map(|sandbox| self.plan_sandbox(options, sandbox, cx)),
            false => cx.world.get(&subject.uid).map(|lease| lease::plan(lease, options, cx)),
        };
        plan.unwrap_or_default()
    }

    fn is_observing_with(&self, options: &Options, cx: Context<'_>) -> bool {
        lease::is_undecided(options, cx)
    }
}
