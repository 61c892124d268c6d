//! One watch for each kind and namespace, whatever the number of controllers that read it.

use std::{
    collections::HashSet,
    pin::pin,
    sync::Arc,
    time::{Duration, Instant},
};

use futures::StreamExt;
use kube::{
    api::{ApiResource, GroupVersionKind},
    runtime::watcher::{self, Event},
};
use tokio::{
    sync::mpsc,
    task::JoinSet,
    time::{sleep, timeout},
};
use tracing::{debug, warn};

use super::{Decoder, Feed, RawObject, State, Update, World};
use crate::{
    api::{Api, ApiError},
    model::{Kind, Scope, Str},
    rate::Backoff,
    text::causes,
};

/// Small pages bound the memory that a list needs.
const PAGE_SIZE: u32 = 250;
/// How often to look for a missing CRD or permission.
const RECHECK: Duration = Duration::from_secs(3);
/// After this many failures in a row, about 20 s, a cache is no longer trusted.
const MOST_FAILURES: u32 = 7;
const RETRY: Backoff = Backoff { first: Duration::from_millis(200), most: Duration::from_secs(15) };

#[derive(Clone, Debug)]
pub struct WatchOptions {
    /// Empty means all.
    pub namespaces: Vec<Str>,
    /// Watches are renewed this often, which bounds how long a silently dead one goes unnoticed.
    pub timeout: Duration,
}

pub struct Watches {
    api: Api,
    options: WatchOptions,
    decoders: Arc<[Decoder]>,
    started: Vec<&'static Kind>,
    tasks: JoinSet<()>,
    sender: mpsc::Sender<Update>,
    pub updates: mpsc::Receiver<Update>,
}

impl Watches {
    pub fn new(api: Api, options: WatchOptions, all: impl IntoIterator<Item = Decoder>) -> (Self, World) {
        let decoders = Decoder::distinct(all);
        let (sender, updates) = mpsc::channel(256);
        let world = World::new(&decoders);
        (
            Self {
                api,
                options,
                decoders: decoders.into(),
                started: Vec::new(),
                tasks: JoinSet::new(),
                sender,
                updates,
            },
            world,
        )
    }

    pub fn started(&self) -> &[&'static Kind] {
        &self.started
    }

    /// Starts to watch a kind, unless that has been done.
    pub fn start(&mut self, kind: &'static Kind, world: &mut World) {
        if self.started.contains(&kind) {
            return;
        }
        self.started.push(kind);
        let namespaces = match kind.scope {
            Scope::Namespaced if !self.options.namespaces.is_empty() => self.options.namespaces.clone(),
            _ => vec![Str::new()],
        };
        for namespace in namespaces {
            let feed = Feed { kind, namespace };
            world.apply(Update::state(&feed, State::Syncing), &mut |_, _| {});
            let watch = Watch {
                api: self.api.clone(),
                feed,
                decoders: self.decoders.clone(),
                sender: self.sender.clone(),
                timeout: self.options.timeout,
                state: State::Syncing,
                failures: 0,
                last_failure: Instant::now(),
            };
            self.tasks.spawn(watch.run());
        }
    }
}

struct Watch {
    api: Api,
    feed: Feed,
    decoders: Arc<[Decoder]>,
    sender: mpsc::Sender<Update>,
    timeout: Duration,
    state: State,
    failures: u32,
    last_failure: Instant,
}

impl Watch {
    async fn run(mut self) {
        loop {
            let end = match self.api.served(self.feed.kind).await {
                Ok(Some(kind)) => self.follow(kind).await,
                Ok(None) => Ok(State::Absent),
                Err(error) => Err(error),
            };
            match end {
                Ok(state) => {
                    if state != self.state {
                        self.state = state.clone();
                        self.send(Update::state(&self.feed, state)).await;
                    }
                    sleep(RECHECK).await;
                }
                Err(error) => self.pause(&error.to_string()).await,
            }
        }
    }

    /// Lists and watches until the kind is gone or forbidden, or the watch keeps failing.
    async fn follow(&mut self, kind: &'static Kind) -> Result<State, ApiError> {
        let feed = Feed { kind, ..self.feed.clone() };
        let mut events = pin!(self.watcher(kind));
        let mut listing = Some(HashSet::new());
        loop {
            // kube has no deadline for a list, but does end a watch that stays silent.
            let event = match listing {
                Some(_) => {
                    timeout(self.api.deadline, events.next()).await.map_err(|_| ApiError::Timeout(self.api.deadline))?
                }
                None => events.next().await,
            };
            let update = match event.ok_or_else(|| ApiError::Transport("the watch ended".into()))? {
                Ok(Event::Init) => {
                    listing = Some(HashSet::new());
                    Update::listing(&feed)
                }
                Ok(Event::InitApply(object)) => {
                    listing.get_or_insert_default().insert(object.uid());
                    object.put(&feed, &self.decoders)
                }
                Ok(Event::InitDone) => {
                    (self.state, self.failures) = (State::Synced, 0);
                    Update::listed(&feed, listing.take().unwrap_or_default())
                }
                Ok(Event::Apply(object)) => {
                    self.failures = 0;
                    object.put(&feed, &self.decoders)
                }
                Ok(Event::Delete(object)) => object.remove(&feed),
                Err(error) => {
                    match status_of(&error) {
                        Some(status) if status.code == 404 => return Ok(State::Absent),
                        Some(status) if status.code == 403 => return Ok(State::Forbidden(status.message.clone())),
                        Some(status) if status.code == 410 => {
                            debug!(%kind, "the watch fell behind; listing again");
                            // kube lists again by itself only if the 410 came as a watch event.
                            events.set(self.watcher(kind));
                        }
                        Some(status) => self.pause(&status.message).await,
                        None => self.pause(&causes(&error)).await,
                    }
                    if self.failures >= MOST_FAILURES && self.state == State::Synced {
                        return Ok(State::Syncing);
                    }
                    continue;
                }
            };
            self.send(update).await;
        }
    }

    fn watcher(&self, kind: &'static Kind) -> impl futures::Stream<Item = watcher::Result<Event<RawObject>>> + use<> {
        let resource =
            ApiResource::from_gvk_with_plural(&GroupVersionKind::gvk(kind.group, kind.version, kind.kind), kind.plural);
        let client = self.api.client.clone();
        let api = match self.feed.namespace.as_str() {
            "" => kube::Api::all_with(client, &resource),
            namespace => kube::Api::namespaced_with(client, namespace, &resource),
        };
        let mut config =
            watcher::Config::default().page_size(PAGE_SIZE).timeout(self.timeout.as_secs().clamp(1, 290) as u32);
        if let Scope::Named(name) = kind.scope {
            config = config.fields(&format!("metadata.name={name}"));
        }
        watcher::watcher(api, config)
    }

    async fn pause(&mut self, cause: &str) {
        warn!(kind = %self.feed.kind, "cannot watch, will try again: {cause}");
        // A quiet kind has no event to show that it recovered from an earlier outage.
        if self.state == State::Synced && self.last_failure.elapsed() > 2 * RETRY.most {
            self.failures = 0;
        }
        sleep(RETRY.delay(self.failures, fastrand::f64())).await;
        (self.failures, self.last_failure) = (self.failures.saturating_add(1), Instant::now());
    }

    async fn send(&self, update: Update) {
        // The receiver is dropped together with this task.
        let _ = self.sender.send(update).await;
    }
}

fn status_of(error: &watcher::Error) -> Option<&kube::core::Status> {
    use watcher::Error::{InitialListFailed, WatchError, WatchFailed, WatchStartFailed};
    match error {
        InitialListFailed(kube::Error::Api(status))
        | WatchStartFailed(kube::Error::Api(status))
        | WatchFailed(kube::Error::Api(status))
        | WatchError(status) => Some(status),
        _ => None,
    }
}
