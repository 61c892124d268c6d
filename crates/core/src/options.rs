//! Options for a controller whose type callers build by its fields. A new field would break them.

use std::time::Duration;

use crate::{
    Change, Context, Controller, Need, Plan, Subject, World,
    plan::{Limits, Urgency},
};

/// The default of `--stall-time`: how long work may stand still before that is a finding.
pub const STALL_TIME: Duration = Duration::from_secs(300);

/// A controller that takes more options than its public fields. By itself, it plans with their defaults.
pub trait Configurable: Controller + Sized {
    type Options: Default + Send + Sync;

    fn plan_with(&self, options: &Self::Options, subject: &Subject, cx: Context<'_>) -> Plan;

    fn is_observing_with(&self, _options: &Self::Options, cx: Context<'_>) -> bool {
        self.is_observing(cx)
    }

    fn with_options(self, options: Self::Options) -> Configured<Self> {
        Configured { controller: self, options }
    }
}

/// A controller together with its options.
pub struct Configured<C: Configurable> {
    controller: C,
    options: C::Options,
}

impl<C: Configurable> Controller for Configured<C> {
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
        self.controller.plan_with(&self.options, subject, cx)
    }

    fn is_observing(&self, cx: Context<'_>) -> bool {
        self.controller.is_observing_with(&self.options, cx)
    }

    fn urgency(&self) -> Option<Urgency> {
        self.controller.urgency()
    }

    fn limits(&self) -> Limits {
        self.controller.limits()
    }
}
