//! The models and the manager of one run, and what each step does to them.

use std::time::Duration;

use batchguard_core::after;

use crate::{
    Step,
    executors::Executors,
    invariants, lifecycle,
    manager::Manager,
    releases,
    server::Server,
    users::{self, NAMESPACES},
};

pub struct Cluster {
    pub server: Server,
    executors: Executors,
    pub manager: Manager,
    runs_sandboxes: bool,
}

impl Cluster {
    pub fn new(guarded: bool, runs_sandboxes: bool) -> Self {
        let mut server = users::cluster(guarded);
        let manager = Manager::start(&mut server, runs_sandboxes);
        Self { server, executors: Executors::default(), manager, runs_sandboxes }
    }

    pub fn take(&mut self, step: Step) -> Result<(), String> {
        let Self { server, executors, manager, runs_sandboxes } = self;
        match step {
            Step::User(action, pick) => action.perform(server, pick.into()),
            Step::Strand(action, coin) => action.perform(server, coin),
            Step::Sandbox(event, pick) => event.perform(server, executors, pick.into()),
            Step::SwitchNamespace => {
                server.namespace = NAMESPACES[usize::from(server.namespace == NAMESPACES[0])].into()
            }
            Step::Poll(chosen) => manager.poll(server, executors, chosen),
            Step::Reconcile => _ = self.reconcile()?,
            Step::Deliver { kind, count } => manager.deliver(server, kind.into(), count.into()),
            Step::CatchUp => manager.catch_up(server),
            Step::Relist(kind) => manager.relist(server, kind.into()),
            Step::Plan => manager.plan(server.now)?,
            Step::Act { job, lose_reply } => manager.act(server, executors, job.into(), lose_reply)?,
            Step::Crash => *manager = Manager::start(server, *runs_sandboxes),
            Step::Wait { seconds } => server.now = after(server.now, Duration::from_secs(seconds.into())),
            Step::CollectGarbage => server.collect_garbage(),
        }
        Ok(())
    }

    /// Returns whether there was nothing to do.
    fn reconcile(&mut self) -> Result<bool, String> {
        let Self { server, executors, manager, .. } = self;
        manager.catch_up(server);
        manager.plan(server.now)?;
        manager.poll(server, executors, u8::MAX);
        let is_idle = manager.is_idle(server.now);
        while manager.has_jobs() {
            manager.act(server, executors, 0, false)?;
        }
        Ok(is_idle)
    }

    pub fn settle(&mut self) -> Result<(), String> {
        self.take(Step::Wait { seconds: 100 })?;
        for _ in 0..200 {
            self.server.collect_garbage();
            for namespace in NAMESPACES.into_iter().filter(|_| self.runs_sandboxes) {
                self.server.within(namespace, |server| lifecycle::let_work_finish(server, &mut self.executors));
            }
            if self.reconcile()? {
                return Ok(());
            }
        }
        Err("it is in a hot loop".into())
    }

    /// Returns the number of writes.
    pub fn converge(&mut self) -> Result<usize, String> {
        // Long enough for every settle time, back-off and cool-down.
        (0..8).try_for_each(|_| self.settle())?;
        let writes = self.server.managers_writes;
        self.settle()?;
        // A new manager remembers nothing, so it would find whatever a lost wake-up had left undone.
        self.take(Step::Crash)?;
        (0..2).try_for_each(|_| self.settle())?;
        invariants::require(self.server.managers_writes == writes, "it was not quiet at rest")?;
        for namespace in NAMESPACES {
            self.server.namespace = namespace.into();
            let checks = [invariants::converged, releases::converged, lifecycle::converged];
            checks.iter().try_for_each(|check| check(&self.server))?;
        }
        Ok(writes)
    }
}
