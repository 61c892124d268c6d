//! Lists one kind and then watches it, for ever, as client-go's reflector does. kube's watcher is not
//! used, because it holds a whole page in memory and starts a list again after any error.

use std::{collections::BTreeSet, convert::Infallible, sync::Arc, time::Duration};

use batchguard_cluster::{Feed, RawObject, State, Step, fingerprint};
use batchguard_core::Backoff;
use serde::Deserialize;
use serde_json::value::RawValue;
use tokio::time::{Instant, sleep, timeout};
use tracing::{debug, warn};

use super::outbox::Outbox;
use crate::api::{Api, ApiError, Discovery, JSON, List, encode, within};

const RETRY: Backoff = Backoff { first: Duration::from_millis(200), most: Duration::from_secs(15) };
/// A quiet kind has no event to show that its watch works, so a watch that stays open this long does.
const PROOF_OF_LIFE: Duration = Duration::from_millis(500);
/// A watch that the server has not ended this long after its timeout is dead.
const OVERDUE: Duration = Duration::from_secs(5);
/// A proxy can let a watch open, hold its events back and then cut it. So after this many in a row that
/// seemed to work but ended early with nothing, a list is made.
const MOST_FRUITLESS_WATCHES: u32 = 3;
const EXPIRED: Option<u16> = Some(410);

pub(super) struct Reflector {
    api: Api,
    watch_timeout: Duration,
    outbox: Outbox,
    /// Failures since the last progress.
    failures: u32,
}

impl Reflector {
    pub fn new(api: Api, watch_timeout: Duration, outbox: Outbox) -> Self {
        Self { api, watch_timeout: Duration::from_secs(watch_timeout.as_secs().clamp(1, 290)), outbox, failures: 0 }
    }

    pub async fn run(mut self, discovery: Arc<Discovery>) {
        let newest = self.outbox.feed.kind;
        loop {
            let state = match discovery.served(newest).await {
                Ok(Some(kind)) => {
                    self.outbox.use_version(kind);
                    let Err(state) = self.follow().await;
                    state
                }
                Ok(None) => State::Absent,
                Err(error) => {
                    self.back_off(&error).await;
                    continue;
                }
            };
            self.outbox.unavailable(state).await;
            self.failures = 0;
            sleep(Discovery::PERIOD).await;
        }
    }

    /// Ends only when the kind is gone or forbidden.
    async fn follow(&mut self) -> Result<Infallible, State> {
        loop {
            // Only a watch that works ends the back-off. Otherwise a broken one would cause list after list.
            let failures = self.failures;
            let mut version = self.list().await?;
            self.failures = failures;
            let mut fruitless = 0;
            while fruitless < MOST_FRUITLESS_WATCHES {
                let (start, from) = (Instant::now(), version.clone());
                let result = self.watch(&mut version).await;
                let ran_its_time = result.is_ok() && start.elapsed() >= self.watch_timeout.mul_f32(0.9);
                fruitless = if ran_its_time || version != from { 0 } else { fruitless + u32::from(self.failures == 0) };
                let Err(error) = result else { continue };
                // After a silent watch, only a list proves that nothing was missed.
                let needs_list = error.code() == EXPIRED || matches!(error, ApiError::Timeout(_));
                self.recover_from(error).await?;
                if needs_list || self.outbox.has_lost_trust() {
                    break;
                }
            }
            if fruitless == MOST_FRUITLESS_WATCHES {
                self.outbox.failed("its watches keep ending early, with no event".into()).await;
            }
        }
    }

    fn query(&self) -> String {
        let Feed { kind, namespace } = &self.outbox.feed;
        let selector = kind.scope.name().map_or(kind.fields.into(), |name| format!("metadata.name={name}"));
        format!("{}?fieldSelector={}", kind.collection(namespace), encode(&selector))
    }

    /// Returns the resourceVersion to watch from.
    async fn list(&mut self) -> Result<String, State> {
        let mut list = List::new(self.api.clone(), self.query(), JSON);
        let (mut present, mut furthest, mut has_expired) = (BTreeSet::new(), 0, false);
        loop {
            if list.is_at_start() {
                present.clear();
                self.outbox.send(Step::ListStarted).await;
            }
            match list.next().await.and_then(|json| json.map(parse).transpose()) {
                Ok(Some(object)) => {
                    present.insert(fingerprint(&object.meta.uid));
                    let is_progress = present.len() > furthest;
                    if is_progress {
                        (furthest, self.failures) = (present.len(), 0);
                    }
                    self.outbox.put(object, is_progress, self.api.now()).await;
                }
                Ok(None) => break,
                Err(error) => {
                    match error.code() {
                        // A list that is slow enough for its token to expire would be so again.
                        EXPIRED => {
                            list.restart(false);
                            furthest = if std::mem::replace(&mut has_expired, true) { furthest } else { 0 };
                        }
                        // The whole list may be too much for one reply.
                        code if !list.is_paged() && code != Some(429) => list.restart(true),
                        _ => list.repeat_page(),
                    }
                    self.recover_from(error).await?;
                }
            }
        }
        self.outbox.listed(present).await;
        Ok(list.version.unwrap_or_default())
    }

    /// Passes on one watch's events until the server ends it.
    async fn watch(&mut self, version: &mut String) -> Result<(), ApiError> {
        let path = format!(
            "{}&watch=true&allowWatchBookmarks=true&timeoutSeconds={}&resourceVersion={}",
            self.query(),
            self.watch_timeout.as_secs(),
            encode(version)
        );
        let mut events = self.api.open(&path, JSON).await?;
        if let Ok(first) = timeout(PROOF_OF_LIFE, events.line()).await {
            let first = first?.ok_or_else(|| ApiError::Transport("the watch ended at once".into()))?;
            *version = self.handle(&first).await?;
        }
        self.failures = 0;
        self.outbox.resumed().await;
        while let Some(event) = within(self.watch_timeout + OVERDUE, events.line()).await? {
            *version = self.handle(&event).await?;
        }
        Ok(())
    }

    /// Returns the event's resourceVersion.
    async fn handle(&self, event: &[u8]) -> Result<String, ApiError> {
        #[derive(Deserialize)]
        struct Event {
            r#type: String,
            object: Box<RawValue>,
        }
        let Event { r#type, object } = serde_json::from_slice(event).map_err(ApiError::transport)?;
        if r#type == "ERROR" {
            return Err(serde_json::from_str(object.get()).map_or_else(ApiError::transport, ApiError::Status));
        }
        let object = parse(object)?;
        let version = object.meta.resource_version.clone();
        match r#type.as_str() {
            "ADDED" | "MODIFIED" => self.outbox.put(object, false, self.api.now()).await,
            "DELETED" => self.outbox.send(Step::Put(object.removal(self.outbox.feed.kind))).await,
            _ => {}
        }
        Ok(version)
    }

    /// Waits before another try, unless the error means that there is none to make.
    async fn recover_from(&mut self, error: ApiError) -> Result<(), State> {
        match error {
            ApiError::Status(status) if status.code == 404 => return Err(State::Absent),
            ApiError::Status(status) if status.code == 403 => return Err(State::Forbidden(status.message)),
            error => self.back_off(&error).await,
        }
        Ok(())
    }

    async fn back_off(&mut self, error: &ApiError) {
        let kind = self.outbox.feed.kind;
        match error.code() {
            EXPIRED => debug!(%kind, "its resourceVersion has expired; listing again"),
            _ => warn!(%kind, "cannot watch, will try again: {error}"),
        }
        self.outbox.failed(error.to_string()).await;
        sleep(error.retry_after().unwrap_or_else(|| RETRY.delay(self.failures, fastrand::f64()))).await;
        self.failures = self.failures.saturating_add(1);
    }
}

fn parse(json: Box<RawValue>) -> Result<RawObject, ApiError> {
    RawObject::from_json(json).map_err(ApiError::transport)
}
