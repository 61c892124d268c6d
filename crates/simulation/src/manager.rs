//! The manager with its I/O replaced: the real caches and lanes, moved one step at a time.

use std::time::Duration;

use batchguard_core::{
    Finding, Kind, Timestamp, Uid, World,
    cache::{Decoder, Feed, RawObject, Update},
    describe::{Build, Config},
    run::{Lane, LaneOptions, Ticket},
    write::{Job, Mode, Outcome, Report, Version},
};
use serde_json::Value;

use crate::{
    invariants, releases,
    server::{Server, text, uid},
};

struct JobInFlight {
    lane: usize,
    ticket: Ticket,
    job: Job,
    next: usize,
    report: Report,
    /// What has spoken against its release at every one of its actions so far.
    objections: Vec<&'static str>,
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
        let (mut config, patience) = (Config::default(), releases::PATIENCE_SECONDS as u64);
        let gates = ["FailedNodeReplacement", "OrphanedGroupRelease", "OrphanedWorkloadRelease", "StuckPodRelease"];
        config.gates.extend(gates.map(|gate| (gate, true)));
        config.stall_time = Duration::from_secs(patience);
        config.values.insert("force_delete_after", vec![format!("{patience}s")]);
        config.values.insert("replacement_timeout", vec!["30s".into()]);
        let builds: [Build; 4] = [
            batchguard_podgroup::build,
            batchguard_batchsandbox::build,
            batchguard_reaper::build,
            batchguard_reassign::build,
        ];
        let controllers = builds.map(|build| build(&config).ok().flatten().expect("its gates are on"));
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
        (Feed { kind, namespace: kind.scope.namespace().unwrap_or_default().into() }, resource)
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
                let start = |(ticket, job)| JobInFlight {
                    lane: index,
                    ticket,
                    job,
                    next: 0,
                    report: Report::default(),
                    objections: Vec::new(),
                };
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
        let JobInFlight { job, next, report, objections, .. } = &mut self.jobs[at];
        let Finding { reason, object, .. } = &job.finding;
        let now = releases::objections(server, reason, server.find(object.kind, &object.name).unwrap_or(&Value::Null));
        *objections = now.into_iter().filter(|objection| *next == 0 || objections.contains(objection)).collect();
        if let Some(action) = job.finding.actions.get(*next) {
            let target = action.target();
            let before = target.and_then(|target| server.find(target.kind, &target.name)).cloned();
            (report.outcome, *next) = (server.perform(action), *next + 1);
            if action.verb().is_some() && report.outcome == Outcome::Done {
                server.managers_writes += 1;
                objections.first().map_or(Ok(()), |objection| Err(*objection))?;
                invariants::write(server, action, before.as_ref(), releases::finalizer_of(&job.finding))?;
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
