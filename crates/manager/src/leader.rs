//! Leader election on a Lease. Every write of it carries the resourceVersion that was read.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use batchguard_cluster::LONGEST_SILENCE;
use batchguard_core::Kind;
use batchguard_engine::{Api, ApiError, Health, Permit};
use http::{Method, Request, header};
use k8s_openapi::{
    api::coordination::v1::{Lease, LeaseSpec},
    apimachinery::pkg::apis::meta::v1::MicroTime,
};
use tokio::sync::{oneshot, watch};
use tracing::{info, warn};

pub static LEASE: Kind = Kind::new("coordination.k8s.io", "v1", "Lease", "leases");
pub const LABEL: (&str, &str) = ("app.kubernetes.io/name", "batchguard");
/// How often a standby looks, which is most of the time that a handover takes.
pub const POLL: Duration = Duration::from_millis(400);
/// The reconcile loop reports once a second, so a shorter silence says nothing.
const SHORTEST_STALL: Duration = Duration::from_secs(5);

pub struct Election {
    api: Api,
    namespace: String,
    name: String,
    identity: String,
    duration: Duration,
    permit: watch::Sender<Permit>,
    /// The Lease's last resourceVersion, and when we first saw it. Another's Lease is timed by our own
    /// clock, so clock skew does no harm.
    observed: Option<(Option<String>, Instant)>,
    another_leads: bool,
}

pub fn holder(lease: &Lease) -> Option<&str> {
    lease.spec.as_ref()?.holder_identity.as_deref().filter(|holder| !holder.is_empty())
}

pub fn term(lease: &Lease) -> Duration {
    Duration::from_secs(lease.spec.as_ref().and_then(|spec| spec.lease_duration_seconds?.try_into().ok()).unwrap_or(0))
}

impl Election {
    pub fn new(api: Api, namespace: String, name: String, duration: Duration, permit: watch::Sender<Permit>) -> Self {
        let identity =
            format!("{}_{:016x}", std::env::var("HOSTNAME").as_deref().unwrap_or("batchguard"), fastrand::u64(..));
        Self {
            api,
            namespace,
            name,
            identity,
            duration: Duration::from_secs(duration.as_secs()),
            permit,
            observed: None,
            another_leads: false,
        }
    }

    /// Takes part in the election until the loop has stopped, and says whether all its writes had ended.
    pub async fn run(mut self, health: Arc<Health>, drained: oneshot::Receiver<bool>) {
        let is_drained = tokio::select! {
            drained = drained => drained == Ok(true),
            _ = self.campaign(&health) => false,
        };
        // A write that is still on its way must not overlap the next leader's, so then the Lease is left to run out.
        if is_drained {
            self.resign().await;
        }
    }

    async fn campaign(&mut self, health: &Health) -> ! {
        let (mut leading, mut last_error) = (false, String::new());
        loop {
            // By then every write that the loop sent has passed its deadline, so the Lease can go at once. One
            // that it had only queued may still go out if it wakes, as after a pause, and relies on its guards.
            let is_stuck = health.silence(Instant::now()) >= self.duration.max(SHORTEST_STALL);
            let renewed = if is_stuck { Ok(false) } else { self.renew().await };
            match &renewed {
                Err(error) if error.code() != Some(409) && error.to_string() != last_error => {
                    warn!(
                        lease = format!("{}/{}", self.namespace, self.name),
                        "cannot take or renew the Lease: {error}"
                    );
                    last_error = error.to_string();
                }
                Err(_) => {}
                Ok(_) => last_error.clear(),
            }
            if is_stuck && leading {
                warn!("the reconcile loop is stuck, so the Lease is given up");
                self.resign().await;
            }
            if leading != matches!(*self.permit.borrow(), Permit::Until(end) if end > Instant::now()) {
                leading = !leading;
                let change = if leading { "now" } else { "no longer" };
                info!(identity = self.identity, "this process is {change} the leader");
            }
            // `audit --fix` takes a Lease that stands still to be free, however long its duration.
            let renewal = (self.duration / 5).min(LONGEST_SILENCE / 3);
            tokio::time::sleep(if matches!(renewed, Ok(true)) { renewal } else { POLL }).await;
        }
    }

    /// Tries once to take or keep the Lease, and tells the writer the result.
    async fn renew(&mut self) -> Result<bool, ApiError> {
        let (start, deadline) = (Instant::now(), self.duration / 3);
        let won = tokio::time::timeout(deadline, self.try_to_lead()).await.or(Err(ApiError::Timeout(deadline)))??;
        // The last third of the term is a margin for writes that are already on their way.
        self.permit.send_replace(if won { Permit::Until(start + self.duration * 2 / 3) } else { Permit::Denied });
        Ok(won)
    }

    async fn try_to_lead(&mut self) -> Result<bool, ApiError> {
        let found: Option<Lease> = self.api.get(&LEASE.path(&self.namespace, &self.name)).await?;
        let version = found.as_ref().and_then(|lease| lease.metadata.resource_version.clone());

        let since =
            self.observed.take().filter(|(known, _)| *known == version).map_or_else(Instant::now, |(_, since)| since);
        self.observed = Some((version, since));
        let ours = found.as_ref().and_then(holder) == Some(&self.identity);
        self.another_leads = found.as_ref().map_or(self.another_leads, |lease| holder(lease).is_some() && !ours);
        let wait = match &found {
            Some(lease) if self.another_leads => term(lease),
            // The holder of a Lease that was deleted may not have noticed yet, and still be writing.
            None if self.another_leads => self.duration,
            _ => Duration::ZERO,
        };
        if since.elapsed() < wait {
            return Ok(false);
        }
        let (mut lease, now) = (found.unwrap_or_default(), Some(MicroTime(self.api.now())));
        lease.metadata.name = Some(self.name.clone());
        lease.metadata.labels.get_or_insert_default().insert(LABEL.0.into(), LABEL.1.into());
        let before = lease.spec.take().unwrap_or_default();
        lease.spec = Some(LeaseSpec {
            holder_identity: Some(self.identity.clone()),
            lease_duration_seconds: Some(self.duration.as_secs() as i32),
            acquire_time: if ours { before.acquire_time } else { now.clone() },
            lease_transitions: Some(before.lease_transitions.map_or(0, |count| count.saturating_add((!ours).into()))),
            renew_time: now,
            ..LeaseSpec::default()
        });
        self.store(&lease).await.map(|()| true)
    }

    /// Stops writing, and lets a standby take over at once.
    async fn resign(&self) {
        if self.permit.send_replace(Permit::Denied) == Permit::Denied {
            return;
        }
        let release = async {
            // A renewal that was cut short may still land between the read and the write.
            while let Ok(Some(mut lease)) = self.api.get::<Lease>(&LEASE.path(&self.namespace, &self.name)).await
                && holder(&lease) == Some(&self.identity)
            {
                lease.spec.get_or_insert_default().holder_identity = None;
                if self.store(&lease).await.is_ok() {
                    return;
                }
                tokio::time::sleep(Duration::from_millis(100)).await;
            }
        };
        let _ = tokio::time::timeout(Duration::from_secs(2), release).await;
    }

    async fn store(&self, lease: &Lease) -> Result<(), ApiError> {
        let (method, path) = match lease.metadata.resource_version {
            Some(_) => (Method::PUT, LEASE.path(&self.namespace, &self.name)),
            None => (Method::POST, LEASE.collection(&self.namespace)),
        };
        let request = Request::builder()
            .method(method)
            .uri(path)
            .header(header::CONTENT_TYPE, "application/json")
            .body(serde_json::to_vec(lease).unwrap_or_default());
        #[expect(clippy::disallowed_methods, reason = "the Lease is what entitles the writer to write")]
        self.api.exchange::<serde::de::IgnoredAny>(request, self.duration / 3).await.map(drop)
    }
}
