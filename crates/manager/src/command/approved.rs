//! Restricts a controller to the findings that a person has approved.

use std::sync::Arc;

use batchguard_cluster::{Change, Context, Controller, Need, World};
use batchguard_core::{Finding, Limits, Plan, RepairKey, Subject, Timing};

pub struct Approved<F> {
    pub controller: Arc<dyn Controller>,
    pub allows: F,
}

impl<F: Fn(&Finding) -> bool + Send + Sync> Controller for Approved<F> {
    fn name(&self) -> &'static str {
        self.controller.name()
    }

    fn needs(&self) -> Vec<Need> {
        self.controller.needs()
    }

    fn wake(&self, change: Change<'_>, world: &World, wake: &mut dyn FnMut(Subject)) {
        self.controller.wake(change, world, wake);
    }

    fn plan(&self, subject: &Subject, cx: Context<'_>) -> Plan {
        let mut plan = self.controller.plan(subject, cx);
        plan.findings.retain(&self.allows);
        // An approved finding was seen twice, a settle time apart, so it need not wait again.
        for finding in plan.findings.iter_mut().filter(|finding| finding.timing != Timing::Blocked) {
            finding.timing = Timing::Now;
        }
        // Without a finding, the subject's pods need not be polled either.
        if plan.findings.is_empty() { Plan::default() } else { plan }
    }

    fn repair_key(&self, finding: &Finding, world: &World) -> RepairKey {
        self.controller.repair_key(finding, world)
    }

    fn limits(&self) -> Limits {
        self.controller.limits()
    }
}
