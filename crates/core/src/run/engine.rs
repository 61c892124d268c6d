//! The one task that owns the caches. It plans between events, so planners need no locks.

use std::{
    collections::{HashMap, HashSet},
    pin::pin,
    sync::Arc,
    time::{Duration, Instant},
};

use jiff::Timestamp;
use prometheus::IntGaugeVec;
use tokio::task::JoinSet;
use tracing::{error, info};

use super::{CORE, Gap, Health, Lane, LaneOptions, Ticket, start_watches, unreadable};
use crate::{
    Controller, Record, Uid, World,
    api::Api,
    cache::{State, Update, WatchOptions, Watches},
    metrics::Metrics,
    model::{IGNORE, Namespace, time::between},
    probe::Poller,
    write::{Job, Report, Writer},
};

const BEAT: Duration = Duration::from_secs(1);
/// The work of one turn of the loop, so that no source starves another.
const BATCH: usize = 256;
/// How long jobs in flight get to end after a stop signal.
const DRAIN: Duration = Duration::from_secs(1);

struct Slot {
    lane: Lane,
    writer: Writer,
    running: bool,
    state: Option<State>,
}

pub struct Engine {
    world: World,
    watches: Watches,
    slots: Vec<Slot>,
    poller: Poller,
    jobs: JoinSet<Option<(usize, Ticket, Report)>>,
    writer: Writer,
    leading: bool,
    /// The unreadable objects that have been reported, each at a generation.
    reported: HashSet<(Uid, i64)>,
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
        let decoders = controllers.iter().flat_map(|(controller, _)| controller.all_needs()).map(|need| need.decoder);
        let (watches, world) = Watches::new(api, watch, decoders);
        let slot = |(controller, options): (_, LaneOptions)| Slot {
            lane: Lane::new(controller, options),
            writer: writer.with_mode(options.mode),
            running: false,
            state: None,
        };
        let slots = controllers.into_iter().map(slot).collect();
        Self {
            world,
            watches,
            slots,
            poller: Poller::new(writer.dialer.clone()),
            jobs: JoinSet::new(),
            writer,
            leading: false,
            reported: HashSet::new(),
            metrics,
            health,
        }
    }

    /// Runs until `stop`. Returns whether every write in flight had ended by then.
    pub async fn run(mut self, stop: impl Future<Output = ()>) -> bool {
        let mut stop = pin!(stop);
        let mut beat = tokio::time::interval(BEAT);
        let mut fence = self.writer.fence.clone();
        self.review();
        loop {
            if self.leading != fence.remaining().is_some() {
                self.leading = !self.leading;
                self.review();
            }
            let pause = self.plan();
            tokio::select! {
                () = &mut stop => break,
                Some(update) = self.watches.updates.recv() => self.absorb(update),
                Some(ended) = self.jobs.join_next() => self.finish(ended.ok().flatten()),
                Some((index, subject, answer)) = self.poller.answers.recv() => {
                    if self.poller.wants(index, &subject, &answer.probe) && self.world.answers.record(answer) && let Some(slot) = self.slots.get_mut(index) {
                        slot.lane.wake(subject);
                    }
                }
                () = fence.changed() => {}
                _ = beat.tick() => {
                    self.report_unreadable();
                    self.publish();
                }
                () = rest(pause) => {}
            }
            for _ in 0..BATCH {
                let Ok(update) = self.watches.updates.try_recv() else { break };
                self.absorb(update);
            }
        }
        tokio::time::timeout(DRAIN, async { while self.jobs.join_next().await.is_some() {} }).await.is_ok()
    }

    fn absorb(&mut self, update: Update) {
        let changes_state = update.changes_state();
        self.world.apply(update, &mut |world, change| {
            let braked =
                change.records::<Namespace>().filter(|namespace| namespace.meta().is_marked(IGNORE)).count() == 1;
            for Slot { lane, .. } in self.slots.iter_mut().filter(|slot| slot.running) {
                if braked { lane.wake_all(world) } else { lane.notice(change, world) }
            }
        });
        if changes_state {
            self.review();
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
                let (writer, job) = (self.writer.clone(), Job::new(CORE, unreadable(object)));
                self.jobs.spawn(async move {
                    #[expect(clippy::disallowed_methods, reason = "`World::unreadable` leaves out ignored objects")]
                    writer.carry_out(&job).await;
                    None
                });
            }
            self.reported.insert(key);
        }
    }

    /// Starts and stops controllers as their kinds and the leadership come and go.
    fn review(&mut self) {
        for (index, slot) in self.slots.iter_mut().enumerate() {
            let controller = slot.lane.controller.clone();
            start_watches(&*controller, &mut self.watches, &mut self.world);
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
            slot.running = self.leading && state == State::Synced;
            if slot.running {
                slot.lane.wake_all(&self.world);
            } else {
                slot.lane.stop();
                self.poller.stop(index, &mut self.world.answers);
            }
        }
        self.publish();
    }

    /// Plans what is due, and returns how long nothing more will be.
    fn plan(&mut self) -> Duration {
        let now = Timestamp::now();
        let mut pause = BEAT;
        for (index, Slot { lane, writer, .. }) in self.slots.iter_mut().enumerate().filter(|(_, slot)| slot.running) {
            let name = [lane.controller.name()];
            lane.advance(&self.world, now);
            for _ in 0..BATCH {
                let Some(pass) = lane.pass(&self.world, now) else { break };
                self.metrics.reconciles.with_label_values(&name).inc();
                self.poller.follow(index, &pass.subject, pass.probes, &mut self.world.answers);
                for (ticket, job) in pass.jobs {
                    let (writer, seconds) = (writer.clone(), self.metrics.reconcile_seconds.with_label_values(&name));
                    self.jobs.spawn(async move {
                        let start = Instant::now();
                        #[expect(clippy::disallowed_methods, reason = "`decide` leaves out ignored objects")]
                        let report = writer.carry_out(&job).await;
                        seconds.observe(start.elapsed().as_secs_f64());
                        Some((index, ticket, report))
                    });
                }
            }
            pause = lane.next_time().map_or(pause, |time| pause.min(between(now, time)));
        }
        pause
    }

    fn finish(&mut self, ended: Option<(usize, Ticket, Report)>) {
        let Some((index, ticket, mut report)) = ended else { return };
        for answer in report.answers.drain(..) {
            if self.world.answers.get(&answer.probe).is_some() {
                self.world.answers.record(answer);
            }
        }
        if let Some(slot) = self.slots.get_mut(index) {
            slot.lane.finish(ticket, report, Timestamp::now());
        }
    }

    /// Refreshes the gauges and the probes' answers.
    fn publish(&self) {
        let (metrics, world) = (&self.metrics, &self.world);
        for gauge in [&metrics.findings, &metrics.kept, &metrics.controller_state, &metrics.watch_state] {
            gauge.reset();
        }
        metrics.leader.set(self.leading.into());
        metrics.unreadable.set(world.unreadable().count() as i64);
        for kind in self.watches.started() {
            let resource = kind.to_string();
            metrics.cache_objects.with_label_values(&[&resource]).set(world.count(kind) as i64);
            metrics.watch_state.with_label_values(&[&resource, world.state(kind).label()]).set(1);
        }
        let mut detail = String::new();
        for Slot { lane, state, .. } in &self.slots {
            let name = lane.controller.name();
            metrics
                .controller_state
                .with_label_values(&[name, state.as_ref().unwrap_or(&State::Syncing).label()])
                .set(1);
            metrics.queue_depth.with_label_values(&[name]).set(lane.depth() as i64);
            metrics.cap_reached.with_label_values(&[name]).set(lane.is_capped(Timestamp::now()).into());
            tally(&metrics.findings, name, lane.open_reasons());
            tally(&metrics.kept, name, lane.kept_reasons());
            let gap = Gap::blocking(&*lane.controller, world);
            detail += &format!("{name}: {}\n", gap.map_or("ok".into(), |gap| gap.to_string()));
        }
        let any = |wanted: fn(&State) -> bool| self.slots.iter().any(|slot| slot.state.as_ref().is_some_and(wanted));
        let useful = any(|state| *state == State::Synced) || !any(|state| matches!(state, State::Forbidden(_)));
        self.health.beat(useful && !any(|state| *state == State::Syncing), detail);
    }
}

/// A zero sleep would still wait for the timer's next millisecond.
async fn rest(pause: Duration) {
    if pause.is_zero() { tokio::task::yield_now().await } else { tokio::time::sleep(pause).await }
}

fn tally(gauge: &IntGaugeVec, controller: &str, reasons: impl Iterator<Item = &'static str>) {
    let mut counts = HashMap::<_, i64>::new();
    reasons.for_each(|reason| *counts.entry(reason).or_default() += 1);
    for (reason, count) in counts {
        gauge.with_label_values(&[controller, reason]).set(count);
    }
}
