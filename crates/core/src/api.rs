//! Requests to the API server, each with a deadline.

use std::{sync::Arc, time::Duration};

use http::{Request, header};
use jiff::Timestamp;
use kube::core::Status;
use parking_lot::Mutex;
use serde::{Deserialize, de::DeserializeOwned};

use crate::{
    model::{Kind, time},
    rate::Rate,
    text::{causes, clip, span},
};

/// Asks for metadata alone, which is markedly cheaper for both sides.
pub(crate) const METADATA_ONLY: &str = "application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v1,application/json";
pub(crate) const METADATA_LIST: &str = "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1";
pub(crate) const JSON: &str = "application/json";

#[derive(Debug, thiserror::Error)]
pub enum ApiError {
    #[error("{} (HTTP {})", clip(&.0.message, 700), .0.code)]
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
    pub(crate) deadline: Duration,
    rate: Option<Arc<Mutex<Rate>>>,
}

impl Api {
    /// `per_second` limits reads and writes together, but not watches.
    pub fn new(client: kube::Client, deadline: Duration, per_second: Option<f64>) -> Self {
        Self { client, deadline, rate: per_second.map(|rate| Arc::new(Mutex::new(Rate::new(rate)))) }
    }

    /// Waits for a turn under the client rate limit.
    pub(crate) async fn admit(&self) {
        if let Some(rate) = &self.rate {
            let now = Timestamp::now();
            let turn = rate.lock().take(now);
            tokio::time::sleep(time::between(now, turn)).await;
        }
    }

    /// Reads from the API server, never from a cache. `None` is a 404.
    pub async fn get<T: DeserializeOwned>(&self, path: &str) -> Result<Option<T>, ApiError> {
        self.get_as(path, JSON).await
    }

    pub(crate) async fn get_as<T: DeserializeOwned>(&self, path: &str, accept: &str) -> Result<Option<T>, ApiError> {
        let request = Request::get(path).header(header::ACCEPT, accept).body(Vec::new());
        self.admit().await;
        #[expect(clippy::disallowed_methods, reason = "a GET")]
        match self.exchange(request, self.deadline).await {
            Err(error) if error.code() == Some(404) => Ok(None),
            reply => reply.map(Some),
        }
    }

    /// The newest version of `kind` that the server offers.
    pub async fn served(&self, kind: &'static Kind) -> Result<Option<&'static Kind>, ApiError> {
        #[derive(Deserialize)]
        struct Discovery {
            resources: Vec<Named>,
        }
        #[derive(Deserialize)]
        struct Named {
            name: String,
        }
        if kind.group.is_empty() {
            return Ok(Some(kind));
        }
        for candidate in std::iter::successors(Some(kind), |kind| kind.older) {
            let found: Option<Discovery> = self.get(&format!("/apis/{}", candidate.api_version())).await?;
            if found.is_some_and(|found| found.resources.iter().any(|resource| resource.name == kind.plural)) {
                return Ok(Some(candidate));
            }
        }
        Ok(None)
    }

    /// Sends any request. `clippy.toml` keeps this to reads, the writer and the Lease.
    pub async fn exchange<T: DeserializeOwned>(
        &self,
        request: http::Result<Request<Vec<u8>>>,
        deadline: Duration,
    ) -> Result<T, ApiError> {
        let request = request.map_err(ApiError::transport)?;
        let round_trip = async {
            #[expect(clippy::disallowed_methods, reason = "the one place that sends")]
            let response = self.client.send(request.map(Into::into)).await?;
            Ok::<_, kube::Error>((response.status(), response.into_body().collect_bytes().await?))
        };
        let reply = tokio::time::timeout(deadline, round_trip).await.map_err(|_| ApiError::Timeout(deadline))?;
        let (code, body) = reply.map_err(ApiError::transport)?;
        if code.is_success() {
            return serde_json::from_slice(&body).map_err(ApiError::transport);
        }
        let status = serde_json::from_slice(&body)
            .unwrap_or_else(|_| Status::failure(String::from_utf8_lossy(&body).trim(), ""));
        Err(ApiError::Status(status.with_code(code.as_u16()).boxed()))
    }
}
