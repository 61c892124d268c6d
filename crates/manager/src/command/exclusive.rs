//! Keeps the one-shot commands from writing while a manager runs.

use std::{collections::HashMap, pin::pin};

use anyhow::{Context as _, Result, ensure};
use batchguard_cluster::silence_allowed;
use batchguard_core::span;
use batchguard_engine::Api;
use futures::StreamExt as _;
use k8s_openapi::api::coordination::v1::Lease;
use kube::{ResourceExt as _, runtime::watcher::Event};
use tokio::time::{Instant, sleep, timeout_at};

use crate::{
    leader::{LABEL, POLL, holder, term},
    text::note,
};

/// Watches the managers' Leases. A second check waits only for those that are new since the first.
pub struct ManagerCheck {
    api: Api,
    /// Completes the sentence "the manager holds its Lease, and …".
    consequence: &'static str,
    /// By UID: each held Lease's resourceVersion, and until when that must stand still.
    held: HashMap<Option<String>, (Option<String>, Instant)>,
}

impl ManagerCheck {
    pub fn new(api: Api, consequence: &'static str) -> Self {
        Self { api, consequence, held: HashMap::new() }
    }

    /// Fails if a Lease has a holder and is seen to change, or if that cannot be ruled out.
    pub async fn ensure_none_runs(&mut self) -> Result<()> {
        const DOUBT: &str = "cannot tell whether a manager is running";
        // A watch can go silent, so only a list that began after the wait ends it.
        loop {
            let (start, mut events) = (Instant::now(), pin!(self.api.watch(&format!("{}={}", LABEL.0, LABEL.1))));
            loop {
                let event = timeout_at(start + self.api.deadline, events.next()).await.context(DOUBT)?;
                match event.context(DOUBT)?.context(DOUBT)? {
                    Event::InitDone => break,
                    event => self.observe(event)?,
                }
            }
            if self.end() <= Some(start) {
                return Ok(());
            }
            while let Some(end) = self.end()
                && let Ok(Some(event)) = timeout_at(end, events.next()).await
            {
                // Without the right to watch, the lists alone show a renewal.
                let Ok(event) = event else {
                    sleep(POLL).await;
                    break;
                };
                self.observe(event)?;
            }
        }
    }

    fn end(&self) -> Option<Instant> {
        self.held.values().map(|(_, end)| *end).max()
    }

    fn observe(&mut self, event: Event<Lease>) -> Result<()> {
        let (lease, exists) = match event {
            Event::InitApply(lease) | Event::Apply(lease) => (lease, true),
            Event::Delete(lease) => (lease, false),
            Event::Init | Event::InitDone => return Ok(()),
        };
        let Some(holder) = holder(&lease).filter(|_| exists) else {
            self.held.remove(&lease.uid());
            return Ok(());
        };
        let name = format!("{}/{}", lease.namespace().unwrap_or_default(), lease.name_any());
        let (version, _) = self.held.entry(lease.uid()).or_insert_with(|| {
            let patience = silence_allowed(term(&lease));
            note(&format!(
                "Watching the Lease {name} for up to {}, to see whether its manager runs.\n",
                span(patience)
            ));
            (lease.resource_version(), Instant::now() + patience)
        });
        let consequence = self.consequence;
        ensure!(
            *version == lease.resource_version(),
            "the manager {holder:?} holds the Lease {name}, and {consequence}. Stop it first"
        );
        Ok(())
    }
}
