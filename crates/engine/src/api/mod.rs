//! Requests to the API server, each with a deadline.

mod clock;
mod discovery;
mod list;
mod reply;

use std::{
    fmt,
    sync::Arc,
    time::{Duration, Instant},
};

use batchguard_cluster::RawObject;
use batchguard_core::{Access, Kind, Rate, Timestamp, between, causes, excerpt, span};
use futures::Stream;
use http::{Request, header};
use k8s_openapi::api::authorization::v1::SelfSubjectAccessReview;
use kube::{
    Resource,
    client::Body,
    core::{Status, response::StatusDetails},
    runtime::watcher,
};
use parking_lot::Mutex;
use serde::de::DeserializeOwned;
use serde_json::json;

use self::clock::Clock;

pub(crate) use self::{
    discovery::Discovery,
    list::{List, encode, selecting},
    reply::Reply,
};

/// Asks for metadata alone, which is markedly cheaper for both sides.
pub(crate) const METADATA_ONLY: &str = "application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v1,application/json";
pub(crate) const METADATA_LIST: &str = "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1";
pub(crate) const JSON: &str = "application/json";

#[derive(Debug, thiserror::Error)]
pub enum ApiError {
    #[error("{} (HTTP {})", excerpt(&.0.message, 700), .0.code)]
    Status(Box<Status>),
    #[error("no reply within {}", span(*.0))]
    Timeout(Duration),
    #[error("{0}")]
    Transport(String),
}

impl ApiError {
    pub fn code(&self) -> Option<u16> {
        match self {
            Self::Status(status) => Some(status.code),
            _ => None,
        }
    }

    /// How long the server asked us to wait, up to a minute.
    pub(crate) fn retry_after(&self) -> Option<Duration> {
        let Self::Status(status) = self else { return None };
        let seconds = status.details.as_ref()?.retry_after_seconds;
        (seconds > 0).then(|| Duration::from_secs(seconds.min(60).into()))
    }

    /// Whether a create was refused because its namespace is being deleted.
    pub(crate) fn is_namespace_terminating(&self) -> bool {
        let Self::Status(status) = self else { return false };
        status.details.iter().flat_map(|details| &details.causes).any(|cause| cause.reason == "NamespaceTerminating")
    }

    pub(crate) fn transport(error: impl std::error::Error) -> Self {
        Self::Transport(causes(&error))
    }
}

#[derive(Clone)]
pub struct Api {
    pub(crate) client: kube::Client,
    pub deadline: Duration,
    rate: Option<Arc<Mutex<Rate>>>,
    clock: Arc<Clock>,
}

impl Api {
    /// `per_second` limits reads and writes together, but not watches.
    pub fn new(client: kube::Client, deadline: Duration, per_second: Option<f64>) -> Self {
        let rate = per_second.map(|rate| Arc::new(Mutex::new(Rate::new(rate))));
        Self { client, deadline, rate, clock: Arc::new(Clock::new()) }
    }

    /// The API server's time, as its replies have told it.
    pub fn now(&self) -> Timestamp {
        self.clock.now()
    }

    /// Waits for a turn under the client rate limit.
    pub(crate) async fn admit(&self) {
        if let Some(rate) = &self.rate {
            let now = self.now();
            let turn = rate.lock().take(now);
            tokio::time::sleep(between(now, turn)).await;
        }
    }

    /// Reads from the API server, never from a cache. `None` is a 404.
    pub async fn get<T: DeserializeOwned>(&self, path: &str) -> Result<Option<T>, ApiError> {
        self.get_as(path, JSON).await
    }

    /// A read that is throttled is repeated, for as long as its deadline allows.
    pub(crate) async fn get_as<T: DeserializeOwned>(&self, path: &str, accept: &str) -> Result<Option<T>, ApiError> {
        self.admit().await;
        let start = Instant::now();
        loop {
            #[expect(clippy::disallowed_methods, reason = "a GET")]
            let error = match self.exchange(get_request(path, accept), self.deadline).await {
                Ok(found) => return Ok(Some(found)),
                Err(error) => error,
            };
            let wait = error.retry_after().unwrap_or(Duration::from_secs(1));
            match error.code() {
                Some(404) => return Ok(None),
                Some(429) if start.elapsed() + wait < self.deadline => tokio::time::sleep(wait).await,
                _ => return Err(error),
            }
        }
    }

    /// The objects that both selectors match. An empty namespace means all.
    pub async fn list(
        &self,
        kind: &Kind,
        namespace: &str,
        labels: &str,
        fields: &str,
    ) -> Result<Vec<RawObject>, ApiError> {
        let mut list = List::new(self.clone(), selecting(kind, namespace, labels, fields), JSON);
        let mut objects = Vec::new();
        while let Some(json) = list.next().await? {
            objects.push(RawObject::from_json(json).map_err(ApiError::transport)?);
        }
        Ok(objects)
    }

    /// Whether a kind can be listed in all namespaces.
    pub async fn may_list(&self, kind: &Kind) -> bool {
        self.get_as::<serde::de::IgnoredAny>(&format!("{}?limit=1", kind.collection("")), METADATA_LIST).await.is_ok()
    }

    /// Whether the server says that this user lacks a right. The review is not stored.
    pub async fn denies(&self, Access { verb, kind, subresource, namespace }: &Access) -> bool {
        let (group, resource) = (kind.group, kind.plural);
        let asked = json!({
            "verb": verb,
            "group": group,
            "resource": resource,
            "subresource": subresource,
            "namespace": namespace,
        });
        let request =
            Request::post("/apis/authorization.k8s.io/v1/selfsubjectaccessreviews").header(header::CONTENT_TYPE, JSON);
        let request = request.body(json!({"spec": {"resourceAttributes": asked}}).to_string().into_bytes());
        #[expect(clippy::disallowed_methods, reason = "it changes nothing")]
        let reply = self.exchange::<SelfSubjectAccessReview>(request, self.deadline).await;
        reply.is_ok_and(|review| review.status.is_some_and(|status| !status.allowed))
    }

    /// Follows the few objects that have a label, in all namespaces. Nothing is cached.
    pub fn watch<K>(&self, labels: &str) -> impl Stream<Item = watcher::Result<watcher::Event<K>>> + use<K>
    where
        K: Resource<DynamicType = ()> + Clone + DeserializeOwned + fmt::Debug + Send + 'static,
    {
        watcher(kube::Api::all(self.client.clone()), watcher::Config::default().labels(labels))
    }

    /// Starts a list or a watch, whose reply is read as it arrives.
    pub(crate) async fn open(&self, path: &str, accept: &str) -> Result<Reply, ApiError> {
        let body = within(self.deadline, self.send(get_request(path, accept))).await?;
        Ok(Reply::new(body, self.deadline))
    }

    /// The same server, with no client rate limit.
    pub(crate) fn unlimited(&self) -> Self {
        Self { rate: None, ..self.clone() }
    }

    /// The newest version of `kind` that the server offers.
    pub async fn served(&self, kind: &'static Kind) -> Result<Option<&'static Kind>, ApiError> {
        Discovery::new(self.clone()).served(kind).await
    }

    /// Sends any request. `clippy.toml` keeps this to reads, the writer and the Lease.
    pub async fn exchange<T: DeserializeOwned>(
        &self,
        request: http::Result<Request<Vec<u8>>>,
        deadline: Duration,
    ) -> Result<T, ApiError> {
        let round_trip = async { self.send(request).await?.collect_bytes().await.map_err(ApiError::transport) };
        serde_json::from_slice(&within(deadline, round_trip).await?).map_err(ApiError::transport)
    }

    /// Returns the body of a successful reply, still unread.
    async fn send(&self, request: http::Result<Request<Vec<u8>>>) -> Result<Body, ApiError> {
        // A request that cannot be built, as with an overlong URL, would fail again. So it counts as refused.
        let request = request.map_err(|error| refusal(400, Status::failure(&causes(&error), "")))?;
        let sent = Instant::now();
        #[expect(clippy::disallowed_methods, reason = "the one place that sends")]
        let response = self.client.send(request.map(Into::into)).await.map_err(ApiError::transport)?;
        let (head, body) = response.into_parts();
        // An error may come from a gateway, with another clock.
        if head.status.is_success() {
            head.headers.get(header::DATE).inspect(|date| self.clock.correct(date.as_bytes(), sent.elapsed()));
            return Ok(body);
        }
        let body = body.collect_bytes().await.map_err(ApiError::transport)?;
        let mut status = serde_json::from_slice(&body)
            .unwrap_or_else(|_| Status::failure(String::from_utf8_lossy(&body).trim(), ""));
        // API Priority and Fairness answers in plain text, so the time to wait is only in the header.
        if let Some(seconds) = head.headers.get(header::RETRY_AFTER).and_then(|text| text.to_str().ok()?.parse().ok()) {
            status.details.get_or_insert_with(no_details).retry_after_seconds = seconds;
        }
        Err(refusal(head.status.as_u16(), status))
    }
}

fn get_request(path: &str, accept: &str) -> http::Result<Request<Vec<u8>>> {
    Request::get(path).header(header::ACCEPT, accept).body(Vec::new())
}

fn refusal(code: u16, status: Status) -> ApiError {
    ApiError::Status(status.with_code(code).boxed())
}

fn no_details() -> StatusDetails {
    let [name, group, kind, uid] = Default::default();
    StatusDetails { name, group, kind, uid, causes: Vec::new(), retry_after_seconds: 0 }
}

pub(crate) async fn within<T>(
    deadline: Duration,
    step: impl Future<Output = Result<T, ApiError>>,
) -> Result<T, ApiError> {
    tokio::time::timeout(deadline, step).await.map_err(|_| ApiError::Timeout(deadline))?
}
