//! Leader election on a Lease. Every write of it carries the resourceVersion that was read.

use std::time::{Duration, Instant};

use batchguard_core::{
    Kind, Timestamp,
    api::{Api, ApiError},
    model::lease::LONGEST_SILENCE,
    write::Permit,
};
use http::{Method, Request, header};
use k8s_openapi::{
    api::coordination::v1::{Lease, LeaseSpec},
    apimachinery::pkg::apis::meta::v1::MicroTime,
};
use tokio::sync::watch;
use tracing::{info, warn};

pub static LEASE: Kind = Kind::new("coordination.k8s.io", "v1", "Lease", "leases");
pub const LABEL: (&str, &str) = ("app.kubernetes.io/name", "batchguard");
/// How often a standby looks, which is most of the time that a handover takes.
pub const POLL: Duration = Duration::from_millis(400);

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

    pub async fn campaign(&mut self) -> ! {
        let (mut leading, mut last_error) = (false, String::new());
        loop {
            let start = Instant::now();
            let renewed = match tokio::time::timeout(self.duration / 3, self.try_to_lead())
                .await
                .unwrap_or(Err(ApiError::Timeout(self.duration / 3)))
            {
                Ok(won) => {
                    // The last third of the term is a margin for writes that are already on their way.
                    self.permit.send_replace(if won {
                        Permit::Until(start + self.duration * 2 / 3)
                    } else {
                        Permit::Denied
                    });
                    last_error.clear();
                    won
                }
                Err(error) => {
                    if error.code() != Some(409) && std::mem::replace(&mut last_error, error.to_string()) != last_error
                    {
                        warn!(
                            lease = format!("{}/{}", self.namespace, self.name),
                            "cannot take or renew the Lease: {error}"
                        );
                    }
                    false
                }
            };
            if leading != matches!(*self.permit.borrow(), Permit::Until(end) if end > Instant::now()) {
                leading = !leading;
                info!(
                    identity = self.identity,
                    "{}",
                    if leading { "this process is now the leader" } else { "this process is no longer the leader" }
                );
            }
            // `audit --fix` takes a Lease that stands still to be free, however long its duration.
            let renewal = (self.duration / 5).min(LONGEST_SILENCE / 3);
            tokio::time::sleep(if renewed { renewal } else { POLL }).await;
        }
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
        let (mut lease, now) = (found.unwrap_or_default(), Some(MicroTime(Timestamp::now())));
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
    pub async fn resign(self) {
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
