//! Fills a survey's caches from a cluster, and keeps them current.

use std::time::Duration;

use batchguard_cluster::Role;
use batchguard_cluster::{Feed, State, Update, prepare_now};
use batchguard_core::{EVENT, Kind, POD, Scope, Str};
use futures::future::join_all;
use tokio::time::{Instant, timeout, timeout_at};

use super::{Cluster, Survey};
use crate::api::ApiError;

impl Survey {
    /// Makes [`Self::load`] read only these namespaces, and stops reading any other.
    pub fn limit_to(&mut self, namespaces: Vec<Str>) {
        let Some(Cluster { watches, .. }) = &mut self.cluster else { return };
        let is_left_out = |feed: &Feed| feed.kind.scope == Scope::Namespaced && !namespaces.contains(&feed.namespace);
        watches.stop(is_left_out, &mut self.world);
        watches.options.namespaces = namespaces;
    }

    /// Reads what the controllers need, telling `progress` how many objects have been read. Lists that make no
    /// progress for the deadline of a request are given up.
    pub async fn load(&mut self, mut progress: impl FnMut(usize)) {
        let (mut last_progress, mut syncing) = (Instant::now(), self.start_watches());
        for read in 0.. {
            let Some(Cluster { watches, api, .. }) = self.cluster.as_mut().filter(|_| !syncing.is_empty()) else {
                break;
            };
            let limit = api.deadline;
            if let Ok(Some(delivery)) = timeout_at(last_progress + limit, watches.deliveries.recv()).await {
                let changes_state = delivery.update.changes_state();
                if syncing.contains(&delivery.update.feed.kind) && (delivery.is_progress || changes_state) {
                    last_progress = Instant::now();
                }
                self.apply(delivery.update);
                if changes_state {
                    syncing = self.start_watches();
                }
            }
            // The timeout alone would never fire while other kinds keep sending events.
            if last_progress.elapsed() >= limit {
                self.world.give_up_lists(&ApiError::Timeout(limit).to_string());
                break;
            }
            progress(read);
        }
        self.store_fetched();
    }

    /// Returns the kinds that are still being listed.
    fn start_watches(&mut self) -> Vec<&'static Kind> {
        let Some(Cluster { watches, .. }) = &mut self.cluster else { return Vec::new() };
        self.controllers.iter().for_each(|controller| watches.start_for(&**controller, &mut self.world));
        watches.started().filter(|kind| *self.world.state(kind) == State::Syncing).collect()
    }

    /// Like [`Self::start_wanted`], for the kinds that a controller reads [`Role::OnRequest`].
    pub(super) fn start_requested(&mut self) -> bool {
        let Some(Cluster { watches, .. }) = &mut self.cluster else { return false };
        let needs = self.controllers.iter().flat_map(|controller| controller.needs());
        let kinds: Vec<_> = needs.filter(|need| need.role == Role::OnRequest).map(|need| need.kind).collect();
        let mut wanted = self.world.take_wanted();
        wanted.retain(|feed| kinds.contains(&feed.kind) && !watches.has(feed));
        wanted.iter().for_each(|feed| watches.start(feed.clone(), &mut self.world));
        !wanted.is_empty()
    }

    /// Starts to read what diagnoses have asked for with [`World::sees`], and returns whether there was any.
    pub async fn start_wanted(&mut self) -> bool {
        let mut wanted = self.world.take_wanted();
        let Some(Cluster { api, watches, refused, .. }) = &mut self.cluster else { return false };
        let everywhere = |kind| Feed { kind, namespace: Str::new() };
        // The findings on other namespaces' pods rest on the other kinds there too.
        if wanted.contains(&everywhere(&POD)) && !refused.contains(&everywhere(&POD)) {
            let narrow = watches.started().filter(|kind| **kind != EVENT && *self.world.state(kind) == State::Synced);
            wanted.extend(narrow.filter(|kind| kind.scope == Scope::Namespaced).map(everywhere));
        }
        wanted.retain(|feed| !watches.has(feed) && !watches.has(&everywhere(feed.kind)) && !refused.contains(feed));
        let (wide, narrow): (Vec<_>, Vec<_>) =
            wanted.into_iter().partition(|feed| feed.namespace.is_empty() && feed.kind.scope == Scope::Namespaced);
        let mut has_started = !narrow.is_empty();
        narrow.into_iter().for_each(|feed| watches.start(feed, &mut self.world));
        // A refused watch of all namespaces would empty the cache of those that are allowed, so it is tried first.
        let replies = join_all(wide.iter().map(|feed| api.may_list(self.world.served(feed.kind)))).await;
        for (feed, may_list) in wide.into_iter().zip(replies) {
            if !may_list {
                refused.insert(feed);
            } else {
                watches.stop(|other| other.kind == feed.kind, &mut self.world);
                watches.start(feed, &mut self.world);
                has_started = true;
            }
        }
        has_started
    }

    fn apply(&mut self, update: Update) {
        // A watch that was stopped may have left updates behind.
        if self.cluster.as_ref().is_some_and(|cluster| cluster.watches.has(&update.feed)) {
            self.world.apply(update, &mut |_, change| prepare_now(&self.controllers, change));
        }
    }

    /// Keeps the caches current for `limit`.
    pub async fn follow(&mut self, limit: Duration) {
        let follow = async {
            while let Some(cluster) = &mut self.cluster
                && let Some(delivery) = cluster.watches.deliveries.recv().await
            {
                self.apply(delivery.update);
            }
        };
        let _ = timeout(limit, follow).await;
    }

    /// Whether a watch has failed and not recovered, so that its cache may be out of date.
    pub fn is_behind(&self) -> bool {
        self.world.kinds().any(|kind| *self.world.state(kind) == State::Synced && self.world.failure(kind).is_some())
    }
}
