//! One watch for each kind and namespace, whatever the number of controllers that read it.

use std::{sync::Arc, time::Duration};

use tokio::{sync::mpsc, task::JoinSet};

use super::{
    Decoder, Feed, State, Update, World,
    outbox::{ByteBudget, Outbox},
    reflector::Reflector,
};
use crate::{
    api::{Api, Discovery},
    model::{Kind, Str},
};

#[derive(Clone, Debug)]
pub struct WatchOptions {
    /// Empty means all.
    pub namespaces: Vec<Str>,
    /// Watches are renewed this often, which bounds how long a silently dead one goes unnoticed.
    pub timeout: Duration,
}

pub struct Watches {
    api: Api,
    discovery: Arc<Discovery>,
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
                discovery: Arc::new(Discovery::new(api.unlimited())),
                api: api.unlimited(),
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
        let budget = ByteBudget::new();
        for feed in Feed::of(kind, &self.options.namespaces) {
            world.apply(Update::state(&feed, State::Syncing), &mut |_, _| {});
            let outbox = Outbox::new(feed, self.decoders.clone(), self.sender.clone(), budget.clone());
            let reflector = Reflector::new(self.api.clone(), self.options.timeout, outbox);
            self.tasks.spawn(reflector.run(self.discovery.clone()));
        }
    }
}
