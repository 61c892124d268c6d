//! The manager with its I/O replaced: the real caches and lanes, moved one step at a time.

use std::{collections::BTreeMap, time::Duration};

use batchguard_cluster::{Build, Feed, Loader, RawObject, Step, Update, World, fingerprint};
use batchguard_core::{Config, Kind, Probe, Subject, Timestamp, Uid};
use batchguard_engine::{Lane, LaneOptions, Mode};
use serde_json::Value;

use crate::{
    executors::Executors,
    job::JobInFlight,
    releases,
    server::{Server, uid},
};

pub struct Manager {
    world: World,
    loader: Loader,
    /// Each kind, and the name of its resource.
    kinds: Vec<(&'static Kind, String)>,
    lanes: Vec<Lane>,
    jobs: Vec<JobInFlight>,
    /// By the UID of the pod: the lane and the subject that want its answers.
    polls: BTreeMap<Uid, (usize, Subject, Probe)>,
}

fn raw(object: &Value) -> RawObject {
    serde_json::from_str(&object.to_string()).expect("the model's objects have metadata")
}

impl Manager {
    pub fn start(server: &mut Server, runs_sandboxes: bool) -> Self {
        let (mut config, patience) = (Config::default(), releases::PATIENCE_SECONDS as u64);
        let gates = ["FailedNodeReplacement", "OrphanedGroupRelease", "OrphanedWorkloadRelease", "StuckPodRelease"];
        config.gates.extend(gates.map(|gate| (gate, true)));
        config.gates.extend([("BatchSandboxLifecycle", runs_sandboxes)]);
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
        let (loader, world) = Loader::new(&controllers);
        // A watch of one name, as for OpenSandbox's Lease, counts as a resource of its own. It stays empty.
        let resource = |kind: &Kind| format!("{kind}{}", kind.scope.name().unwrap_or_default());
        let mut kinds: Vec<_> =
            controllers.iter().flat_map(|it| it.all_needs()).map(|need| (need.kind, resource(need.kind))).collect();
        kinds.sort_by(|a, b| a.1.cmp(&b.1));
        kinds.dedup();
        let (lanes, jobs, polls) = Default::default();
        let mut manager = Self { world, loader, kinds, lanes, jobs, polls };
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

    fn apply(&mut self, feed: &Feed, step: Step) {
        self.world.apply(Update::new(feed, step), &mut |world, change| {
            self.lanes.iter_mut().for_each(|lane| lane.notice(change, world))
        });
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
            let entry = if gone { raw(&object).removal(feed.kind) } else { self.loader.entry(feed.kind, raw(&object)) };
            self.apply(&feed, Step::Put(entry));
        }
    }

    pub fn catch_up(&mut self, server: &mut Server) {
        (0..self.kinds.len()).for_each(|kind| self.deliver(server, kind, usize::MAX));
    }

    pub fn relist(&mut self, server: &mut Server, kind: usize) {
        let (feed, resource) = self.feed(kind);
        server.events.remove(&resource);
        self.apply(&feed, Step::ListStarted);
        for object in server.list_all(&resource) {
            self.apply(&feed, Step::Put(self.loader.entry(feed.kind, raw(object))));
        }
        self.apply(&feed, Step::Listed(server.list_all(&resource).map(|object| fingerprint(uid(object))).collect()));
    }

    /// Plans what is due, and then everything else, as the periodic resync does. Fails if that finds work.
    pub fn plan(&mut self, now: Timestamp) -> Result<(), String> {
        for (index, lane) in self.lanes.iter_mut().enumerate() {
            lane.advance(&self.world, now);
            lane.resync(&self.world);
            while let Some(pass) = lane.pass(&self.world, now) {
                let is_unwanted = |_: &Uid, (lane, subject, probe): &mut (usize, Subject, Probe)| {
                    (*lane, &*subject) == (index, &pass.subject) && pass.probes.iter().all(|it| it.pod != probe.pod)
                };
                self.polls.extract_if(.., is_unwanted).for_each(|(pod, _)| self.world.answers.forget(&pod));
                let poll = |probe: Probe| (probe.pod.uid.clone(), (index, pass.subject.clone(), probe));
                self.polls.extend(pass.probes.into_iter().map(poll));
                self.jobs.extend(pass.jobs.into_iter().map(|(ticket, job)| JobInFlight::new(index, ticket, job)));
            }
            if lane.missed_wakeups() > 0 {
                return Err(format!("the resync found work that the wake rules of {} missed", lane.controller.name()));
            }
        }
        Ok(())
    }

    /// Asks the executors that plans want to hear from. Bit `n` of `chosen` says whether the `n`th answers now.
    pub fn poll(&mut self, server: &Server, executors: &Executors, chosen: u8) {
        for (position, (lane, subject, probe)) in (0..).zip(self.polls.values()) {
            if chosen.rotate_right(position) & 1 == 1 && self.world.answers.record(executors.ask(server, probe)) {
                self.lanes[*lane].wake(subject.clone());
            }
        }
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

    /// Runs one action of one job.
    pub fn act(
        &mut self,
        server: &mut Server,
        executors: &mut Executors,
        job: usize,
        lose_reply: bool,
    ) -> Result<(), String> {
        let Some(at) = job.checked_rem(self.jobs.len()) else { return Ok(()) };
        let running = &mut self.jobs[at];
        server.within(&running.namespace(), |server| running.step(server, executors, lose_reply))?;
        if running.has_ended() {
            let JobInFlight { lane, ticket, mut report, .. } = self.jobs.remove(at);
            for answer in report.answers.drain(..) {
                if self.world.answers.get(&answer.probe).is_some() {
                    self.world.answers.record(answer);
                }
            }
            self.lanes[lane].finish(ticket, report, server.now);
        }
        Ok(())
    }
}
