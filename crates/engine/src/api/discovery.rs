//! Which kinds the server offers. Watches share the answers, so that polling for missing projects costs
//! one request, however many projects, kinds and namespaces wait.

use std::{
    collections::HashMap,
    sync::Arc,
    time::{Duration, Instant},
};

use batchguard_core::Kind;
use parking_lot::Mutex;
use serde::Deserialize;

use super::{Api, ApiError};

/// A little less than [`Discovery::PERIOD`], so that the next poll gets a new answer.
const KEEP: Duration = Duration::from_millis(2900);
/// An error is shared only with those who were waiting for that same answer.
const KEEP_ERROR: Duration = Duration::from_millis(100);

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
struct Document {
    /// Only in the list of all API groups.
    groups: Vec<Group>,
    /// Only in one version of a group.
    resources: Vec<Resource>,
}

#[derive(Clone, Deserialize)]
struct Group {
    name: String,
    versions: Vec<Version>,
}

#[derive(Clone, Deserialize)]
struct Version {
    version: String,
}

#[derive(Clone, Deserialize)]
struct Resource {
    name: String,
}

struct Answer {
    document: Result<Option<Document>, String>,
    expires: Instant,
}

/// It is locked during the request, so that others wait for that answer and do not ask too.
type Slot = Arc<tokio::sync::Mutex<Option<Answer>>>;

pub(crate) struct Discovery {
    api: Api,
    by_path: Mutex<HashMap<String, Slot>>,
}

impl Discovery {
    /// How often a kind that is absent or forbidden is tried again.
    pub const PERIOD: Duration = Duration::from_secs(3);

    pub fn new(api: Api) -> Self {
        Self { api, by_path: Mutex::default() }
    }

    /// The newest version of `kind` that the server offers.
    pub async fn served(&self, kind: &'static Kind) -> Result<Option<&'static Kind>, ApiError> {
        if kind.group.is_empty() {
            return Ok(Some(kind));
        }
        let groups = self.get("/apis".into()).await?.unwrap_or_default().groups;
        let Some(group) = groups.iter().find(|group| group.name == kind.group) else { return Ok(None) };
        let is_offered = |kind: &&Kind| group.versions.iter().any(|offered| offered.version == kind.version);
        for candidate in kind.versions().filter(is_offered) {
            let found = self.get(format!("/apis/{}", candidate.api_version())).await?;
            if found.is_some_and(|found| found.resources.iter().any(|resource| resource.name == kind.plural)) {
                return Ok(Some(candidate));
            }
        }
        Ok(None)
    }

    async fn get(&self, path: String) -> Result<Option<Document>, ApiError> {
        let slot = self.by_path.lock().entry(path.clone()).or_default().clone();
        let mut slot = slot.lock().await;
        let answer = match slot.take().filter(|answer| Instant::now() < answer.expires) {
            Some(answer) => answer,
            None => {
                let document = self.api.get(&path).await.map_err(|error| error.to_string());
                let expires = Instant::now() + if document.is_ok() { KEEP } else { KEEP_ERROR };
                Answer { document, expires }
            }
        };
        slot.insert(answer).document.clone().map_err(ApiError::Transport)
    }
}
