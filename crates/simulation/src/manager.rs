//! The manager with its I/O replaced: the real caches and lanes, moved one step at a time.

use std::{sync::Arc, time::Duration};

use batchguard_core::{
    Controller, Kind, Str, Timestamp, Uid, World,
    cache::{Decoder, Feed, RawObject, Update},
    run::{Lane, LaneOptions, Ticket},
    write::{Job, Mode, Outcome, Report, Version},
};
use serde_json::Value;

use crate::{
    invariants,
    server::{Server, text, uid},
};

struct JobInFlight {
    lane: usize,
    ticket: Ticket,
    job: Job,
    next: usize,
    report: Report,
}

pub struct Manager {
    world: World,
    decoders: Vec<Decoder>,
    /// Each kind, and the name of its resource.
    kinds: Vec<(&'static Kind, String)>,
    lanes: Vec<Lane>,
    jobs: Vec<JobInFlight>,
}

fn raw(object: &Value) -> RawObject {
    serde_json::from_str(&object.to_string()).expect("the model's objects have metadata")
}

impl Manager {
    pub fn start(server: &mut Server) -> Self {
        let controllers: [Arc<dyn Controller>; 4] = [
            Arc::new(batchguard_podgroup::PodGroups::default()),
            Arc::new(batchguard_batchsandbox::Sandboxes::default()),
            Arc::new(batchguard_reaper::Reaper::default()),
            Arc::new(batchguard_reassign::Reassigner {
                replacement: true,
                replacement_timeout: Duration::from_secs(30),
                ..Default::default()
            }),
        ];
        let decoders = Decoder::distinct(
            controllers.iter().flat_map(|controller| controller.all_needs()).map(|need| need.decoder),
        );
        let mut kinds: Vec<_> = decoders.iter().map(|decoder| (decoder.kind, decoder.kind.to_string())).collect();
        kinds.sort_by(|a, b| a.1.cmp(&b.1));
        kinds.dedup();
        let mut manager = Self { world: World::new(&decoders), decoders, kinds, lanes: Vec::new(), jobs: Vec::new() };
        (0..manager.kinds.len()).for_each(|kind| manager.relist(server, kind));
        let options = LaneOptions { settle: Duration::from_secs(10), workers: 4, mode: Mode::Live, seed: 0 };
        manager.lanes = controllers.map(|controller| Lane::new(controller, options)).into();
        manager.lanes.iter_mut().for_each(|lane| lane.wake_all(&manager.world));
        manager
    }

    fn feed(&self, kind: usize) -> (Feed, String) {
        let (kind, resource) = self.kinds[kind % self.kinds.len()].clone();
        (Feed { kind, namespace: Str::new() }, resource)
    }

    fn apply(&mut self, update: Update) {
        self.world
            .apply(update, &mut |world, change| self.lanes.iter_mut().for_each(|lane| lane.notice(change, world)));
        assert_eq!(self.world.unreadable().next().map(|object| &object.error), None);
    }

    pub fn deliver(&mut self, server: &mut Server, kind: usize, count: usize) {
        let Some(events) =
            server.events.get_mut(&self.kinds[kind % self.kinds.len()].1).filter(|events| !events.is_empty())
        else {
            return;
        };
        let (feed, _) = self.feed(kind);
        for (object, gone) in events.drain(..count.min(events.len())) {
            self.apply(if gone { raw(&object).remove(&feed) } else { raw(&object).put(&feed, &self.decoders) });
        }
    }

    pub fn catch_up(&mut self, server: &mut Server) {
        (0..self.kinds.len()).for_each(|kind| self.deliver(server, kind, usize::MAX));
    }

    pub fn relist(&mut self, server: &mut Server, kind: usize) {
        let (feed, resource) = self.feed(kind);
        server.events.remove(&resource);
        self.apply(Update::listing(&feed));
        for object in server.list(&resource) {
            self.apply(raw(object).put(&feed, &self.decoders));
        }
        self.apply(Update::listed(&feed, server.list(&resource).map(|object| Uid::new(uid(object))).collect()));
    }

    /// Plans what is due, and then everything else, as the periodic resync does. Fails if that finds work.
    pub fn plan(&mut self, now: Timestamp) -> Result<(), String> {
        for (index, lane) in self.lanes.iter_mut().enumerate() {
            lane.advance(&self.world, now);
            lane.resync(&self.world);
            while let Some(pass) = lane.pass(&self.world, now) {
                let start =
                    |(ticket, job)| JobInFlight { lane: index, ticket, job, next: 0, report: Report::default() };
                self.jobs.extend(pass.jobs.into_iter().map(start));
            }
            if lane.missed_wakeups() > 0 {
                return Err(format!("the resync found work that the wake rules of {} missed", lane.controller.name()));
            }
        }
        Ok(())
    }

    /// For the negative control: the next events of every kind reach the cache, but wake nothing.
    #[cfg(test)]
    pub fn catch_up_without_waking(&mut self, server: &mut Server) {
        let lanes = std::mem::take(&mut self.lanes);
        self.catch_up(server);
        self.lanes = lanes;
    }

    pub fn has_jobs(&self) -> bool {
        !self.jobs.is_empty()
    }

    pub fn is_idle(&self, now: Timestamp) -> bool {
        !self.has_jobs() && self.lanes.iter().all(|lane| lane.next_time().is_none_or(|time| time > now))
    }

    /// Runs one action, and checks the invariants if it wrote.
    pub fn act(&mut self, server: &mut Server, job: usize, lose_reply: bool) -> Result<(), String> {
        let Some(at) = job.checked_rem(self.jobs.len()) else { return Ok(()) };
        let JobInFlight { job, next, report, .. } = &mut self.jobs[at];
        if let Some(action) = job.finding.actions.get(*next) {
            let target = action.target();
            let before = target.and_then(|target| server.find(target.kind, &target.name)).cloned();
            (report.outcome, *next) = (server.perform(action), *next + 1);
            if action.verb().is_some() && report.outcome == Outcome::Done {
                server.managers_writes += 1;
                invariants::write(server, action, before.as_ref())?;
                report.wrote |= !lose_reply;
            }
            let shown = target.and_then(|target| {
                Some((target, text(server.find(target.kind, &target.name)?, "/metadata/resourceVersion").parse().ok()?))
            });
            report.versions.extend(shown.map(|(target, version)| Version {
                kind: target.kind,
                namespace: target.namespace.clone(),
                version,
            }));
            if lose_reply {
                report.outcome = Outcome::Retry("the reply was lost".into());
            }
        }
        if report.outcome != Outcome::Done || *next >= job.finding.actions.len() {
            let JobInFlight { lane, ticket, report, .. } = self.jobs.remove(at);
            self.lanes[lane].finish(ticket, report, server.now);
        }
        Ok(())
    }
}
