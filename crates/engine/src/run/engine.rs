//! The one task that owns the caches. It plans between events, so planners need no locks.

use std::{
    collections::HashSet,
    pin::pin,
    sync::Arc,
    time::{Duration, Instant},
};

use batchguard_cluster::{Controller, Loader, Namespace, State, World};
use batchguard_core::{Answer, IGNORE, Kind, LEASE, Subject, Uid, between};
use tokio::{
    task::JoinSet,
    time::{MissedTickBehavior, timeout},
};
use tracing::{error, info};

use super::{
    gap::{CORE, Gap, unreadable},
    health::Health,
    lane::{Lane, LaneOptions, Ticket},
    preparer::Preparer,
    status,
    totals::Totals,
};
use crate::{
    api::Api,
    metrics::Metrics,
    probe::Poller,
    watch::{Delivery, WatchOptions, Watches},
    write::{Fence, Job, Outcome, Report, Writer},
};

/// How often the gauges and the health probes are refreshed.
const HEARTBEAT: Duration = Duration::from_secs(1);
/// How long one lane may plan, or watch events be applied, before the others get their turn.
const TURN: Duration = Duration::from_millis(5);
/// While repairs wait, a lane that only reports gets a turn this often.
const SPARE_TURN: Duration = Duration::from_millis(250);
/// How long jobs in flight get to end after a stop signal.
const DRAIN: Duration = Duration::from_secs(1);

/// A controller's lane, and whether it can run.
struct Slot {
    lane: Lane,
    /// In the lane's own mode.
    writer: Writer,
    running: bool,
    /// The state of its caches, or `None` before the first look at them.
    state: Option<State>,
    last_turn: Instant,
}

struct FinishedJob {
    /// The index of its slot, and its ticket. A report of core's own has neither.
    origin: Option<(usize, Ticket)>,
    job: Job,
    report: Report,
}

/// What ended a wait of the loop.
enum Wakeup {
    Watch(Box<Delivery>),
    Job(Box<FinishedJob>),
    Answer(usize, Subject, Answer),
    Prepared(usize, Subject),
    /// A timer, or a change of leadership.
    Other,
}

/// Runs controllers: it feeds their lanes from the watches, and hands their jobs to the writer.
pub struct Engine {
    world: World,
    watches: Watches,
    slots: Vec<Slot>,
    poller: Poller,
    preparer: Preparer,
    jobs: JoinSet<FinishedJob>,
    /// At most one task, which writes the Events that count series.
    series_writes: JoinSet<()>,
    writer: Writer,
    fence: Fence,
    leading: bool,
    /// The unreadable objects that have been reported, each at a generation.
    reported: HashSet<(Uid, i64)>,
    totals: Totals,
    metrics: Arc<Metrics>,
    health: Arc<Health>,
}

impl Engine {
    pub fn new(
        api: Api,
        watch: WatchOptions,
        writer: Writer,
        controllers: Vec<(Arc<dyn Controller>, LaneOptions)>,
        metrics: Arc<Metrics>,
        health: Arc<Health>,
    ) -> Self {
        let (loader, world) =
            Loader::new(&Vec::from_iter(controllers.iter().map(|(controller, _)| controller.clone())));
        let caches = (Watches::new(&api, watch, loader), world);
        Self { metrics, health, ..Self::with_caches(caches, writer, controllers) }
    }

    /// See [`World::exclude`].
    pub fn excluding(mut self, namespaces: &[String]) -> Self {
        self.world.exclude(namespaces);
        self
    }

    /// Continues from caches that are already filled.
    pub(crate) fn with_caches(
        (watches, world): (Watches, World),
        writer: Writer,
        controllers: Vec<(Arc<dyn Controller>, LaneOptions)>,
    ) -> Self {
        let slot = |(controller, options): (_, LaneOptions)| Slot {
            lane: Lane::new(controller, options),
            writer: writer.with_mode(options.mode),
            running: false,
            state: None,
            last_turn: Instant::now(),
        };
        Self {
            world,
            watches,
            slots: controllers.into_iter().map(slot).collect(),
            poller: Poller::new(writer.dialer.clone()),
            preparer: Preparer::default(),
            jobs: JoinSet::new(),
            series_writes: JoinSet::new(),
            fence: writer.fence.clone(),
            leading: false,
            reported: HashSet::new(),
            totals: Totals::default(),
            metrics: writer.metrics.clone(),
            health: Arc::default(),
            writer,
        }
    }

    pub(crate) fn into_caches(self) -> (Watches, World) {
        (self.watches, self.world)
    }

    pub(crate) fn lanes(&self) -> impl Iterator<Item = &Lane> {
        self.slots.iter().map(|slot| &slot.lane)
    }

    /// Runs until `stop`. Returns whether every write in flight had ended by then.
    pub async fn run(mut self, stop: impl Future<Output = ()>) -> bool {
        let mut stop = pin!(stop);
        let mut heartbeat = tokio::time::interval(HEARTBEAT);
        heartbeat.set_missed_tick_behavior(MissedTickBehavior::Delay);
        self.start_and_stop_lanes(None);
        loop {
            let pause = self.plan();
            // More is due at once, so without this the watches and the writes might not run for many turns.
            if pause.is_zero() {
                tokio::task::yield_now().await;
            }
            tokio::select! {
                biased;
                () = &mut stop => break,
                _ = heartbeat.tick() => {
                    self.report_unreadable();
                    self.write_series();
                    self.publish_totals();
                    self.publish_status();
                }
                _ = self.wait(pause) => {}
            }
        }
        let drained = timeout(DRAIN, async { while self.jobs.join_next().await.is_some() {} }).await.is_ok();
        let _ = timeout(DRAIN / 2, self.write_last_series()).await;
        drained
    }

    /// Writes the Events that have so far only been counted.
    pub(crate) async fn write_last_series(&mut self) {
        self.series_writes.join_next().await;
        self.writer.hurry_series();
        self.write_series();
        self.series_writes.join_next().await;
    }

    /// Waits up to `pause` for something to happen, and handles it. If a job ended, it is returned with
    /// its outcome. Dropping the future loses nothing, since it only awaits before it has taken an event.
    pub(crate) async fn wait(&mut self, pause: Duration) -> Option<(Job, Outcome)> {
        let wakeup = tokio::select! {
            Some(update) = self.watches.deliveries.recv() => Wakeup::Watch(Box::new(update)),
            Some(Ok(finished)) = self.jobs.join_next() => Wakeup::Job(Box::new(finished)),
            Some((slot, subject, answer)) = self.poller.answers.recv() => Wakeup::Answer(slot, subject, answer),
            Some((slot, subject)) = self.preparer.finished() => Wakeup::Prepared(slot, subject),
            () = self.fence.changed() => Wakeup::Other,
            () = sleep(pause) => Wakeup::Other,
        };
        let mut ended = None;
        match wakeup {
            Wakeup::Watch(update) => self.apply(*update),
            Wakeup::Job(finished) => ended = Some(self.finish(*finished)),
            Wakeup::Answer(slot, subject, answer) => self.record_answer(slot, subject, answer),
            Wakeup::Prepared(slot, subject) => {
                if let Some(slot) = self.slots.get_mut(slot).filter(|slot| slot.running) {
                    slot.lane.wake(subject);
                }
            }
            Wakeup::Other => {}
        }
        let turn = Instant::now();
        while turn.elapsed() < TURN
            && let Ok(update) = self.watches.deliveries.try_recv()
        {
            self.apply(update);
        }
        ended
    }

    fn apply(&mut self, Delivery { update, mut permit, .. }: Delivery) {
        let (kind, changes_state) = (update.feed.kind, self.world.is_news(&update));
        self.totals.is_outdated |= update.feed.kind.plural != LEASE.plural;
        self.world.apply(update, &mut |world, change| {
            for (index, slot) in self.slots.iter().enumerate() {
                if let Some(preparation) = slot.lane.controller.prepare(change) {
                    self.preparer.push(index, preparation, permit.take());
                }
            }
            // No wake rule covers a namespace, so when only its old or its new version is ignored, all is planned.
            let ignored_versions = change.records::<Namespace>().filter(|namespace| namespace.meta.is_marked(IGNORE));
            let toggles_ignore = ignored_versions.count() == 1;
            for Slot { lane, .. } in self.slots.iter_mut().filter(|slot| slot.running) {
                if toggles_ignore { lane.wake_all(world) } else { lane.notice(change, world) }
            }
        });
        if changes_state {
            self.start_and_stop_lanes(Some(kind));
        }
    }

    fn record_answer(&mut self, index: usize, subject: Subject, answer: Answer) {
        let has_changed = self.poller.wants(index, &subject, &answer.probe) && self.world.answers.record(answer);
        if let Some(slot) = self.slots.get_mut(index).filter(|_| has_changed) {
            slot.lane.wake(subject);
        }
    }

    fn write_series(&mut self) {
        self.series_writes.try_join_next();
        if self.leading && self.series_writes.is_empty() {
            self.series_writes.spawn(self.writer.write_series(&self.world));
        }
    }

    fn report_unreadable(&mut self) {
        if !self.slots.iter().any(|slot| slot.running) {
            return;
        }
        let known = std::mem::take(&mut self.reported);
        for object in self.world.unreadable() {
            let key = (object.meta.id.uid.clone(), object.meta.generation);
            if !known.contains(&key) {
                let job = Job::new(CORE, unreadable(object));
                let writer = self.writer.for_finding(&job.finding, &self.world);
                self.jobs.spawn(async move {
                    #[expect(clippy::disallowed_methods, reason = "`World::unreadable` leaves out ignored objects")]
                    let report = writer.carry_out(&job).await;
                    FinishedJob { origin: None, job, report }
                });
            }
            self.reported.insert(key);
        }
    }

    /// A lane runs while this process leads and the controller's caches are synced. `changed` is the kind whose state
    /// has changed.
    fn start_and_stop_lanes(&mut self, changed: Option<&Kind>) {
        self.totals.is_outdated = true;
        for (index, slot) in self.slots.iter_mut().enumerate() {
            let controller = slot.lane.controller.clone();
            self.watches.start_for(&*controller, &mut self.world);
            let gap = Gap::blocking(&*controller, &self.world);
            let state = gap.as_ref().map_or(State::Synced, |gap| gap.state.clone());
            if slot.state.replace(state.clone()).as_ref() != Some(&state) {
                match gap {
                    None => info!(controller = controller.name(), "caches are synced"),
                    Some(gap) if state == State::Absent => info!(controller = controller.name(), "waiting: {gap}"),
                    Some(gap) if state != State::Syncing => error!(controller = controller.name(), "cannot run: {gap}"),
                    Some(_) => {}
                }
            }
            let was_running = std::mem::replace(&mut slot.running, self.leading && state == State::Synced);
            if slot.running {
                if !was_running
                    || controller.all_needs().iter().any(|need| changed.is_none_or(|kind| kind == need.kind))
                {
                    slot.lane.wake_all(&self.world);
                }
            } else {
                slot.lane.stop();
                self.poller.stop(index, &mut self.world.answers);
            }
        }
        self.publish_status();
    }

    /// Whether a controller that writes has a backlog, or is still filling its caches.
    fn repairs_wait(&self) -> bool {
        let mut writers = self.slots.iter().filter(|slot| !slot.lane.controller.only_reports());
        writers.any(|slot| {
            slot.lane.has_backlog()
                || (slot.state == Some(State::Syncing) && self.world.kinds().any(|kind| self.world.is_filling(kind)))
        })
    }

    /// Plans what is due and starts its jobs. Returns how long it will be until more is due.
    pub(crate) fn plan(&mut self) -> Duration {
        if self.leading != self.fence.remaining().is_some() {
            self.leading = !self.leading;
            self.start_and_stop_lanes(None);
        }
        let now = self.writer.api.now();
        let (mut pause, repairs_wait) = (HEARTBEAT, self.repairs_wait());
        for (index, Slot { lane, writer, last_turn, .. }) in
            self.slots.iter_mut().enumerate().filter(|(_, slot)| slot.running)
        {
            if repairs_wait && lane.controller.only_reports() && last_turn.elapsed() < SPARE_TURN {
                pause = pause.min(SPARE_TURN);
                continue;
            }
            *last_turn = Instant::now();
            let name = [lane.controller.name()];
            lane.advance(&self.world, now);
            let turn = Instant::now();
            while turn.elapsed() < TURN
                && let Some(pass) = lane.pass(&self.world, now)
            {
                self.metrics.reconciles.with_label_values(&name).inc();
                self.poller.follow(index, &pass.subject, pass.probes, &mut self.world.answers);
                for (ticket, job) in pass.jobs {
                    let writer = writer.for_finding(&job.finding, &self.world);
                    let seconds = self.metrics.reconcile_seconds.with_label_values(&name);
                    self.jobs.spawn(async move {
                        let start = Instant::now();
                        #[expect(clippy::disallowed_methods, reason = "`decide` leaves out ignored objects")]
                        let report = writer.carry_out(&job).await;
                        seconds.observe(start.elapsed().as_secs_f64());
                        FinishedJob { origin: Some((index, ticket)), job, report }
                    });
                }
            }
            pause = lane.next_time().map_or(pause, |time| pause.min(between(now, time)));
        }
        pause
    }

    fn finish(&mut self, FinishedJob { origin, job, mut report }: FinishedJob) -> (Job, Outcome) {
        // An answer that nobody polls for any more would never be refreshed or forgotten.
        for answer in report.answers.drain(..) {
            if self.world.answers.get(&answer.probe).is_some() {
                self.world.answers.record(answer);
            }
        }
        let outcome = report.outcome.clone();
        if let Some((index, ticket)) = origin
            && let Some(slot) = self.slots.get_mut(index)
        {
            if let Some(resources) = ticket.releases().filter(|_| report.wrote && outcome == Outcome::Done) {
                self.metrics.count_released(job.controller, resources);
            }
            self.totals.is_outdated = true;
            slot.lane.finish(ticket, report, self.writer.api.now());
        }
        (job, outcome)
    }

    fn publish_totals(&mut self) {
        if self.totals.can_wait(self.repairs_wait()) {
            return;
        }
        let running: Vec<_> = self.slots.iter().filter(|slot| slot.running).map(|slot| &slot.lane).collect();
        self.totals.refresh(&self.metrics, &self.world, &running, self.writer.api.now());
    }

    fn publish_status(&self) {
        let lanes: Vec<_> = self.lanes().collect();
        let _updating = self.metrics.updating.lock();
        self.metrics.leader.set(self.leading.into());
        status::set_cache_gauges(&self.metrics, &self.world, self.watches.started());
        status::set_lane_gauges(&self.metrics, &self.world, &lanes, self.writer.api.now());
        status::set_readiness(&self.health, &self.world, &lanes);
    }
}

/// A zero sleep would still wait for the timer's next millisecond.
async fn sleep(pause: Duration) {
    if pause.is_zero() { tokio::task::yield_now().await } else { tokio::time::sleep(pause).await }
}
