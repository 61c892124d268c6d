//! OpenSandbox's own Lease. Two controllers must never run the same sandbox's pods and tasks.

use std::time::Duration;

use batchguard_core::{
    Body, Check, Context, Kind, Meta, Plan, Record, Str, Timestamp,
    model::{
        Scope,
        lease::{Heartbeat, LeaseSpec, silence_allowed},
        time::after,
    },
};

use crate::{reason, settings::Settings};

pub static LEASE: Kind = Kind {
    scope: Scope::Named("2fa1c467.opensandbox.io"),
    ..Kind::new("coordination.k8s.io", "v1", "Lease", "leases")
};

pub struct Lease {
    meta: Meta,
    pub holder: Option<Str>,
    pub heartbeat: Heartbeat,
    /// Whether the version before this one had a holder.
    had_holder: bool,
}

impl Lease {
    fn counts(&self, settings: &Settings) -> bool {
        settings.opensandbox_lease_namespace.as_ref().is_none_or(|namespace| self.meta.id.namespace == *namespace)
    }

    /// Until when OpenSandbox's controller may be at work. The settle time is added, so that it can restart.
    fn held_until(&self, cx: Context<'_>) -> Option<Timestamp> {
        let term = match self.holder {
            Some(_) => silence_allowed(self.heartbeat.term),
            None if self.had_holder => Duration::ZERO,
            None => return None,
        };
        Some(after(after(self.heartbeat.seen.unwrap_or(self.heartbeat.last()), term), cx.settle))
            .filter(|end| cx.now < *end)
    }
}

fn leases<'a>(settings: &'a Settings, cx: Context<'a>) -> impl Iterator<Item = &'a Lease> {
    cx.world.all::<Lease>().filter(|lease| lease.counts(settings))
}

/// Whether a Lease has a holder that may be alive or dead, because it has not changed since we found it.
pub fn is_undecided(settings: &Settings, cx: Context<'_>) -> bool {
    leases(settings, cx)
        .any(|lease| lease.heartbeat.seen.is_some() && !lease.heartbeat.has_changed && lease.held_until(cx).is_some())
}

/// Whether OpenSandbox's controller runs.
pub enum Upstream {
    Leads {
        until: Timestamp,
    },
    /// It holds the checks that each Lease is really unchanged, since a dead watch would hide a renewal.
    Away(Vec<Check>),
    /// Leases were not read.
    Unknown,
}

impl Upstream {
    pub fn look(settings: &Settings, cx: Context<'_>) -> Self {
        match leases(settings, cx).filter_map(|lease| lease.held_until(cx)).max() {
            Some(until) => Self::Leads { until },
            None if !cx.world.has_read(&LEASE) => Self::Unknown,
            None => Self::Away(leases(settings, cx).map(|lease| Check::unchanged(&lease.meta)).collect()),
        }
    }
}

pub fn plan(lease: &Lease, settings: &Settings, cx: Context<'_>) -> Plan {
    let renewed = lease.counts(settings) && lease.heartbeat.has_changed && lease.holder.is_some();
    let Some(until) = lease.held_until(cx).filter(|_| renewed) else { return Plan::default() };
    let message = "OpenSandbox's controller holds this Lease, so BatchSandboxLifecycle does nothing. Stop that \
        controller, or turn the gate off. If the Lease is not that controller's, set --opensandbox-lease-namespace.";
    Plan::from(reason::UpstreamLeads.warning(&lease.meta, message)).until(until)
}

impl Record for Lease {
    const KIND: &'static Kind = &LEASE;
    type Wire = Body<LeaseSpec>;

    fn new(meta: Meta, Body { spec, .. }: Self::Wire) -> Self {
        let heartbeat = Heartbeat::new(&meta, &spec);
        let holder = Some(spec.holder_identity).filter(|holder| !holder.is_empty());
        Self { meta, holder, heartbeat, had_holder: false }
    }

    fn meta(&self) -> &Meta {
        &self.meta
    }

    fn received(&mut self, at: Timestamp) {
        self.heartbeat.seen = Some(at);
    }

    fn inherit(&mut self, previous: &Self) {
        let is_relist = self.meta.version == previous.meta.version;
        self.had_holder = if is_relist { previous.had_holder } else { previous.holder.is_some() };
        self.heartbeat.inherit(&previous.heartbeat);
    }
}
