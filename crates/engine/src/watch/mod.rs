//! One watch for each kind and namespace, whatever the number of controllers that read it.

mod outbox;
mod reflector;

use std::{collections::HashMap, sync::Arc, time::Duration};

use batchguard_cluster::{Controller, Feed, Loader, Role, State, Step, Update, World};
use batchguard_core::{Kind, Str};
use tokio::sync::mpsc;
use tokio_util::task::AbortOnDropHandle;

use self::{
    outbox::{ByteBudget, Outbox},
    reflector::Reflector,
};
use crate::api::{Api, Discovery};

pub(crate) use self::outbox::Delivery;

#[derive(Clone, Debug)]
pub struct WatchOptions {
    /// Empty means all.
    pub namespaces: Vec<Str>,
    /// Watches are renewed this often, which bounds how long a silently dead one goes unnoticed.
    pub timeout: Duration,
}

pub(crate) struct Watches {
    api: Api,
    discovery: Arc<Discovery>,
    pub options: WatchOptions,
    pub loader: Arc<Loader>,
    budgets: HashMap<&'static Kind, ByteBudget>,
    tasks: HashMap<Feed, AbortOnDropHandle<()>>,
    sender: mpsc::Sender<Delivery>,
    pub deliveries: mpsc::Receiver<Delivery>,
}

impl Watches {
    pub fn new(api: &Api, options: WatchOptions, loader: Loader) -> Self {
        let (api, (sender, deliveries)) = (api.unlimited(), mpsc::channel(256));
        let (discovery, loader) = (Arc::new(Discovery::new(api.clone())), Arc::new(loader));
        Self { api, discovery, options, loader, budgets: HashMap::new(), tasks: HashMap::new(), sender, deliveries }
    }

    /// The kinds that are watched.
    pub fn started(&self) -> impl Iterator<Item = &'static Kind> {
        self.budgets.keys().copied()
    }

    pub fn has(&self, feed: &Feed) -> bool {
        self.tasks.contains_key(feed)
    }

    /// Watches a controller's own kind at once, and its other kinds when that one turns out to exist.
    pub fn start_for(&mut self, controller: &dyn Controller, world: &mut World) {
        let needs = controller.all_needs();
        let present = needs.iter().all(|need| need.role != Role::Primary || *world.state(need.kind) == State::Synced);
        for need in needs.iter().filter(|need| present || need.role == Role::Primary) {
            if need.role != Role::OnRequest && !self.budgets.contains_key(need.kind) {
                Feed::of(need.kind, &self.options.namespaces).into_iter().for_each(|feed| self.start(feed, world));
            }
        }
    }

    pub fn start(&mut self, feed: Feed, world: &mut World) {
        world.apply(Update::new(&feed, Step::State(State::Syncing)), &mut |_, _| {});
        let budget = self.budgets.entry(feed.kind).or_insert_with(ByteBudget::new).clone();
        let outbox = Outbox::new(feed.clone(), self.loader.clone(), self.sender.clone(), budget);
        let reflector = Reflector::new(self.api.clone(), self.options.timeout, outbox);
        self.tasks.insert(feed, AbortOnDropHandle::new(tokio::spawn(reflector.run(self.discovery.clone()))));
    }

    pub fn stop(&mut self, which: impl Fn(&Feed) -> bool, world: &mut World) {
        self.tasks.extract_if(|feed, _| which(feed)).for_each(|(feed, _)| world.forget(&feed));
    }
}
