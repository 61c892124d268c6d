//! OpenSandbox's own Lease. Two controllers must never run the same sandbox's pods and tasks.

use std::time::Duration;

use batchguard_core::{
    Body, Check, Context, Finding, Kind, Meta, Plan, Record, Str, Timestamp,
    model::{Scope, time::after},
};
use serde::Deserialize;

static LEASE: Kind = Kind {
    scope: Scope::Named("2fa1c467.opensandbox.io"),
    ..Kind::new("coordination.k8s.io", "v1", "Lease", "leases")
};

pub struct Lease {
    meta: Meta,
    pub holder: Option<Str>,
    pub term: Duration,
    renewed: Timestamp,
}

impl Lease {
    /// The settle time on top allows for clocks that differ, and for a holder that only restarts.
    fn held_until(&self, cx: Context<'_>) -> Option<Timestamp> {
        let term = if self.holder.is_some() { self.term } else { Duration::ZERO };
        Some(after(after(self.renewed, term), cx.settle)).filter(|end| cx.now < *end)
    }
}

pub enum Upstream {
    Leads {
        until: Timestamp,
    },
    /// With the checks that tell a Lease that has lapsed from a cache that has.
    Away(Vec<Check>),
}

impl Upstream {
    pub fn look(cx: Context<'_>) -> Self {
        match cx.world.all::<Lease>().filter_map(|lease| lease.held_until(cx)).max() {
            Some(until) => Self::Leads { until },
            None => Self::Away(cx.world.all::<Lease>().map(|lease| Check::unchanged(&lease.meta)).collect()),
        }
    }
}

pub fn plan(lease: &Lease, cx: Context<'_>) -> Plan {
    let message = "OpenSandbox's controller holds this Lease, so BatchSandboxLifecycle does nothing. Stop that controller, or turn the gate off.";
    lease
        .held_until(cx)
        .map(|until| Plan::from(Finding::warning("UpstreamLeads", &lease.meta, message)).until(until))
        .unwrap_or_default()
}

type Wire = Body<Spec>;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Spec {
    holder_identity: Str,
    renew_time: Option<Timestamp>,
    lease_duration_seconds: u64,
}

impl Record for Lease {
    const KIND: &'static Kind = &LEASE;
    type Wire = Wire;

    fn new(meta: Meta, Body { spec, .. }: Wire) -> Self {
        let (renewed, term) =
            (spec.renew_time.unwrap_or(meta.created()), Duration::from_secs(spec.lease_duration_seconds));
        Self { meta, holder: Some(spec.holder_identity).filter(|holder| !holder.is_empty()), term, renewed }
    }

    fn meta(&self) -> &Meta {
        &self.meta
    }
}
