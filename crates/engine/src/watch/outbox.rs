//! What one watch tells the cache: its objects, within a budget of bytes, and how far it can be trusted.

use std::{collections::BTreeSet, sync::Arc, time::Duration};

use batchguard_cluster::{Feed, Loader, RawObject, State, Step, Update};
use batchguard_core::{Kind, Timestamp};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc};
use tokio_util::task::AbortOnDropHandle;

/// How long a cache is still trusted after its watch has failed.
const GRACE: Duration = Duration::from_secs(20);

/// Bounds the JSON of one kind that has been read and not yet dealt with.
#[derive(Clone)]
pub(super) struct ByteBudget(Arc<Semaphore>);

impl ByteBudget {
    const BYTES: usize = 32 << 20;

    pub fn new() -> Self {
        Self(Arc::new(Semaphore::new(Self::BYTES)))
    }
}

pub(crate) struct Delivery {
    pub update: Update,
    /// Its share of the [`ByteBudget`].
    pub permit: Option<OwnedSemaphorePermit>,
    /// Whether a list has come further than in any earlier try.
    pub is_progress: bool,
}

impl Delivery {
    fn of(feed: &Feed, step: Step) -> Self {
        Self { update: Update::new(feed, step), permit: None, is_progress: false }
    }
}

pub(super) struct Outbox {
    /// Its kind is the version that the server offers.
    pub feed: Feed,
    loader: Arc<Loader>,
    sender: mpsc::Sender<Delivery>,
    budget: ByteBudget,
    state: State,
    /// Runs from a failure until the cache is current again. It is a task of its own, so that it also
    /// ends the trust while a request hangs.
    grace_timer: Option<AbortOnDropHandle<()>>,
}

impl Outbox {
    pub fn new(feed: Feed, loader: Arc<Loader>, sender: mpsc::Sender<Delivery>, budget: ByteBudget) -> Self {
        Self { feed, loader, sender, budget, state: State::Syncing, grace_timer: None }
    }

    pub fn use_version(&mut self, kind: &'static Kind) {
        self.feed.kind = kind;
    }

    pub async fn send(&self, step: Step) {
        // The receiver is dropped together with this task.
        let _ = self.sender.send(Delivery::of(&self.feed, step)).await;
    }

    /// See [`Delivery::is_progress`].
    pub async fn put(&self, object: RawObject, is_progress: bool, now: Timestamp) {
        let bytes = object.json.get().len().min(ByteBudget::BYTES) as u32;
        let permit = self.budget.0.clone().acquire_many_owned(bytes).await.ok();
        let step = Step::Put(self.loader.entry(self.feed.kind, object));
        let update = Update { received: Some(now), ..Update::new(&self.feed, step) };
        let _ = self.sender.send(Delivery { update, permit, is_progress }).await;
    }

    /// Records why the cache is falling behind. Unless it is refreshed in time, it then counts as not synced.
    pub async fn failed(&mut self, cause: String) {
        self.send(Step::Failed(cause)).await;
        if self.grace_timer.is_none() && self.state != State::Syncing {
            let (sender, not_synced) = (self.sender.clone(), Delivery::of(&self.feed, Step::State(State::Syncing)));
            self.grace_timer = Some(AbortOnDropHandle::new(tokio::spawn(async move {
                tokio::time::sleep(GRACE).await;
                let _ = sender.send(not_synced).await;
            })));
        }
    }

    pub fn has_lost_trust(&self) -> bool {
        self.grace_timer.as_ref().is_some_and(AbortOnDropHandle::is_finished)
    }

    /// Stops the timer. The cache's state is then what `self.state` says.
    async fn stop_timer(&mut self) {
        let Some(timer) = self.grace_timer.take() else { return };
        timer.abort();
        if timer.await.is_ok() {
            self.state = State::Syncing;
        }
    }

    pub async fn listed(&mut self, present: BTreeSet<u64>) {
        self.stop_timer().await;
        self.state = State::Synced;
        self.send(Step::Listed(present)).await;
    }

    /// A watch works, and continues where the last one ended.
    pub async fn resumed(&mut self) {
        let had_failed = self.grace_timer.is_some();
        self.stop_timer().await;
        if std::mem::replace(&mut self.state, State::Synced) != State::Synced {
            self.send(Step::State(State::Synced)).await;
        } else if had_failed {
            self.send(Step::Recovered).await;
        }
    }

    /// The kind is absent or forbidden.
    pub async fn unavailable(&mut self, state: State) {
        self.stop_timer().await;
        if std::mem::replace(&mut self.state, state.clone()) != state {
            self.send(Step::State(state)).await;
        }
    }
}
