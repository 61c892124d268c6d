//! OpenSandbox's own Lease. Two controllers must never run the same sandbox's pods and tasks.

use std::time::Duration;

use batchguard_cluster::{Context, Lease, opensandbox::SANDBOX_LEASE, silence_allowed};
use batchguard_core::{Check, Plan, Timestamp, after};

use crate::{reason, settings::Settings};

fn counts(lease: &Lease, settings: &Settings) -> bool {
    settings.opensandbox_lease_namespace.as_ref().is_none_or(|namespace| lease.meta.id.namespace == *namespace)
}

/// Until when OpenSandbox's controller may be at work. The settle time is added, so that it can restart.
fn held_until(lease: &Lease, cx: Context<'_>) -> Option<Timestamp> {
    let term = match lease.holder {
        Some(_) => silence_allowed(lease.term),
        None if lease.had_holder => Duration::ZERO,
        None => return None,
    };
    Some(after(after(lease.seen.unwrap_or(lease.last_renewal()), term), cx.settle)).filter(|end| cx.now < *end)
}

fn leases<'a>(settings: &'a Settings, cx: Context<'a>) -> impl Iterator<Item = &'a Lease> {
    cx.world.all_of::<Lease>(&SANDBOX_LEASE).filter(|lease| counts(lease, settings))
}

/// Whether a Lease has a holder that may be alive or dead, because it has not changed since we found it.
pub fn is_undecided(settings: &Settings, cx: Context<'_>) -> bool {
    leases(settings, cx).any(|lease| lease.seen.is_some() && !lease.has_changed && held_until(lease, cx).is_some())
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
        match leases(settings, cx).filter_map(|lease| held_until(lease, cx)).max() {
            Some(until) => Self::Leads { until },
            None if !cx.world.has_read(&SANDBOX_LEASE) => Self::Unknown,
            None => Self::Away(leases(settings, cx).map(|lease| Check::unchanged(&lease.meta)).collect()),
        }
    }
}

pub fn plan(lease: &Lease, settings: &Settings, cx: Context<'_>) -> Plan {
    let renewed = counts(lease, settings) && lease.has_changed && lease.holder.is_some();
    let Some(until) = held_until(lease, cx).filter(|_| renewed) else { return Plan::default() };
    let message = "OpenSandbox's controller holds this Lease, so BatchSandboxLifecycle does nothing. Stop that \
        controller, or turn the gate off. If the Lease is not that controller's, set --opensandbox-lease-namespace.";
    Plan::from(reason::UpstreamLeads.warning(&lease.meta, message)).until(until)
}
