//! Keeps the one-shot commands from writing while a manager runs.

use std::{
    collections::HashMap,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail};
use batchguard_core::{api::Api, model::lease::silence_allowed, text::span};
use k8s_openapi::api::coordination::v1::Lease;
use kube::{ResourceExt, core::ObjectList};

use crate::{
    leader::{LABEL, LEASE, POLL, holder, term},
    text::note,
};

/// Watches the managers' Leases. A second check waits only for those that are new since the first.
pub struct ManagerCheck<'a> {
    api: &'a Api,
    /// Completes the sentence "the manager holds its Lease, and …".
    consequence: &'static str,
    /// By UID: each Lease's resourceVersion, and when we first saw it.
    seen: HashMap<Option<String>, (Option<String>, Instant)>,
}

impl<'a> ManagerCheck<'a> {
    pub fn new(api: &'a Api, consequence: &'static str) -> Self {
        Self { api, consequence, seen: HashMap::new() }
    }

    /// Fails if a Lease has a holder and is seen to change, or if that cannot be ruled out.
    pub async fn ensure_none_runs(&mut self) -> Result<()> {
        while !self.time_left().await?.is_zero() {
            tokio::time::sleep(POLL).await;
        }
        Ok(())
    }

    /// Reads the Leases once, and returns how much longer one of them must stand still.
    async fn time_left(&mut self) -> Result<Duration> {
        let path = format!("{}?labelSelector={}%3D{}", LEASE.collection(""), LABEL.0, LABEL.1);
        let leases: Option<ObjectList<Lease>> =
            self.api.get(&path).await.context("cannot tell whether a manager is running")?;
        let mut longest = Duration::ZERO;
        for lease in leases.iter().flatten() {
            let Some(holder) = holder(lease) else { continue };
            let name = format!("{}/{}", lease.namespace().unwrap_or_default(), lease.name_any());
            let patience = silence_allowed(term(lease));
            let (version, since) = self.seen.entry(lease.uid()).or_insert_with(|| {
                let wait = span(patience);
                note(&format!("Watching the Lease {name} for up to {wait}, to see whether its manager runs.\n"));
                (lease.resource_version(), Instant::now())
            });
            if *version != lease.resource_version() {
                bail!("the manager {holder:?} holds the Lease {name}, and {}. Stop it first", self.consequence);
            }
            longest = longest.max(patience.saturating_sub(since.elapsed()));
        }
        Ok(longest)
    }
}
