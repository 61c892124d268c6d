//! One controller's queue: when to plan a subject, and which of its findings are due.

use std::{
    collections::{BTreeMap, HashMap, VecDeque},
    sync::Arc,
    time::Duration,
};

use jiff::Timestamp;

use super::{
    crew::{Crew, Duty, Shift},
    fights::Fights,
    ledger::Open,
    pace::Pace,
    queue::Queue,
};
use crate::{
    Action, Change, Context, Controller, Finding, Subject, World,
    model::time::after,
    plan::{Severity, Timing, Urgency},
    probe::Probe,
    write::{Job, Mode, Outcome, Report, Version},
};

/// How long to wait for the cache to show a write. Going on is safe, since writes are guarded.
const PATIENCE: Duration = Duration::from_secs(5);
/// No guard stops two objects from taking the same capacity, so serial lanes outwait a dead watch.
const SERIAL_PATIENCE: Duration = Duration::from_secs(300);

#[derive(Clone, Copy, Debug)]
pub struct LaneOptions {
    pub settle: Duration,
    /// Jobs in flight. Each lane has its own, so one's backlog does not queue another's work.
    pub workers: usize,
    pub mode: Mode,
    pub seed: u64,
}

/// The result of planning one subject.
pub struct Pass {
    pub subject: Subject,
    pub jobs: Vec<(Ticket, Job)>,
    pub probes: Vec<Probe>,
}

/// Goes back to [`Lane::finish`] with a job's report.
#[derive(Debug)]
pub struct Ticket {
    subject: Subject,
    /// `None` for a notice about a finding rather than the finding itself.
    fingerprint: Option<u64>,
    shift: Shift,
    paced: bool,
    recurring: bool,
}

/// Exists only for subjects with open findings, a timer or a counted note.
#[derive(Default)]
struct Tracked {
    open: Vec<Open>,
    kept: Option<&'static str>,
    /// Jobs in flight, or whose writes the cache has yet to show.
    busy: usize,
    timer: Option<TimerKey>,
    awaits_turn: bool,
}

type TimerKey = (Timestamp, u64);

struct Hold {
    subject: Subject,
    versions: Vec<Version>,
    until: Timestamp,
}

pub struct Lane {
    pub controller: Arc<dyn Controller>,
    options: LaneOptions,
    serial: bool,
    urgency: Option<Urgency>,
    queue: Queue,
    /// Those of `queue` that go first.
    urgent: Queue,
    /// Those that may have become urgent. Asking can be costly, so a run of changes asks once.
    changed: Queue,
    /// Subjects that wait for a turn under the pace.
    paced: VecDeque<Subject>,
    tracked: HashMap<Subject, Tracked>,
    timers: BTreeMap<TimerKey, Subject>,
    timers_set: u64,
    holds: Vec<Hold>,
    crew: Crew,
    pace: Pace,
    cap_announced: bool,
    fights: Fights,
    rng: fastrand::Rng,
}

impl Lane {
    pub fn new(controller: Arc<dyn Controller>, options: LaneOptions) -> Self {
        let (limits, urgency) = (controller.limits(), controller.urgency());
        Self {
            controller,
            options,
            serial: limits.serial,
            urgency,
            queue: Queue::default(),
            urgent: Queue::default(),
            changed: Queue::default(),
            paced: VecDeque::new(),
            tracked: HashMap::new(),
            timers: BTreeMap::new(),
            timers_set: 0,
            holds: Vec::new(),
            crew: Crew::new(options.workers, urgency.is_some()),
            pace: Pace::new(limits),
            cap_announced: false,
            fights: Fights::default(),
            rng: fastrand::Rng::with_seed(options.seed),
        }
    }

    pub fn wake(&mut self, subject: Subject) {
        self.mark_changed(&subject);
        self.queue.push_back(subject);
    }

    pub fn notice(&mut self, change: Change<'_>, world: &World) {
        self.controller.clone().wake(change, world, &mut |subject| self.wake(subject));
    }

    fn mark_changed(&mut self, subject: &Subject) {
        if self.urgency.is_some() {
            self.changed.push_back(subject.clone());
        }
    }

    pub fn wake_all(&mut self, world: &World) {
        self.controller.clone().wake_all(world, &mut |subject| self.wake(subject));
    }

    /// Drops all work that has not begun.
    pub fn stop(&mut self) {
        (self.queue, self.urgent, self.changed, self.paced, self.timers) = Default::default();
        self.tracked.retain(|_, tracked| {
            *tracked = Tracked { busy: tracked.busy, ..Tracked::default() };
            tracked.busy > 0
        });
    }

    /// Wakes the subjects whose timers have run out or whose writes the cache now shows.
    pub fn advance(&mut self, world: &World, now: Timestamp) {
        self.crew.advance(now);
        while let Some(timer) = self.timers.first_entry().filter(|timer| timer.key().0 <= now) {
            let subject = timer.remove();
            self.wake(subject);
        }
        if self.paced.len() > self.tracked.len() {
            self.paced.retain(|subject| self.tracked.get(subject).is_some_and(|tracked| tracked.awaits_turn));
        }
        let seen = |version: &Version| world.has_seen(version.kind, &version.namespace, version.version);
        let over: Vec<_> =
            self.holds.extract_if(.., |hold| hold.until <= now || hold.versions.iter().all(seen)).collect();
        for Hold { subject, .. } in over {
            self.tracked.entry(subject.clone()).and_modify(|tracked| tracked.busy -= 1);
            self.mark_changed(&subject);
            // Ahead of any backlog: this finishes work that has begun, and frees its memory.
            self.queue.push_front(subject);
        }
        while let Some(subject) = self.changed.pop(|subject| is_free(&self.tracked, subject)) {
            if self.queue.contains(&subject) && self.urgency.is_some_and(|is_urgent| is_urgent(&subject, world)) {
                self.urgent.push_back(subject);
            }
        }
    }

    fn has_room(&self, duty: Duty) -> bool {
        match self.serial {
            true => self.crew.is_idle() && self.holds.is_empty(),
            false => self.crew.has_room(duty),
        }
    }

    /// When [`Self::advance`] or [`Self::pass`] next has something to do, short of a new event.
    pub fn next_time(&self) -> Option<Timestamp> {
        let room = self.has_room(Duty::Ordinary);
        let ready = (room && !self.queue.is_empty()) || (self.has_room(Duty::Urgent) && !self.urgent.is_empty());
        let turn = (room && !self.paced.is_empty()).then(|| self.pace.next_turn());
        let timer = self.timers.first_key_value().map(|(key, _)| key.0);
        let hold = self.holds.first().map(|hold| hold.until);
        [ready.then_some(Timestamp::MIN), turn, timer, hold, self.crew.next_time()].into_iter().flatten().min()
    }

    /// A busy subject loses its place, and is woken again when its last job ends.
    fn next_subject(&mut self, now: Timestamp) -> Option<(Subject, Duty)> {
        if self.has_room(Duty::Urgent)
            && let Some(subject) = self.urgent.pop(|subject| is_free(&self.tracked, subject))
        {
            self.queue.remove(&subject);
            return Some((subject, Duty::Urgent));
        }
        if !self.has_room(Duty::Ordinary) {
            return None;
        }
        if self.pace.next_turn() <= now
            && let Some(subject) = self.paced.pop_front()
        {
            self.tracked.entry(subject.clone()).and_modify(|tracked| tracked.awaits_turn = false);
            self.queue.push_front(subject);
        }
        Some((self.queue.pop(|subject| is_free(&self.tracked, subject))?, Duty::Ordinary))
    }

    /// Plans the next subject, if there is one and a worker is free.
    pub fn pass(&mut self, world: &World, now: Timestamp) -> Option<Pass> {
        let (subject, duty) = self.next_subject(now)?;
        let plan = self.controller.decide(&subject, Context { world, now, settle: self.options.settle });
        let mut tracked = self.tracked.remove(&subject).unwrap_or_default();
        let mut previous = std::mem::take(&mut tracked.open);
        let mut pass = Pass { subject: subject.clone(), jobs: Vec::new(), probes: plan.probes };
        let mut wake_at = plan.look_again.unwrap_or(Timestamp::MAX);
        for finding in plan.findings {
            let blocked = self.options.mode == Mode::Live && finding.timing == Timing::Blocked;
            if blocked {
                // A fault's settle time runs while it is blocked. Routine work has none to remember.
                tracked.open.extend((!finding.routine).then(|| Open::carry(&finding, &mut previous, now)));
                continue;
            }
            let mut open = Open::carry(&finding, &mut previous, now);
            match self.dispatch(finding, &mut open, duty, &mut pass, now) {
                Wait::Until(time) => wake_at = wake_at.min(time),
                Wait::Turn if !tracked.awaits_turn => {
                    tracked.awaits_turn = true;
                    self.paced.push_back(subject.clone());
                }
                Wait::Turn | Wait::Jobs => {}
            }
            tracked.open.push(open);
        }
        tracked.open.shrink_to_fit();
        tracked.busy = pass.jobs.len();
        tracked.kept = plan.note.filter(|note| note.counted).map(|note| note.reason);
        tracked.timer.take().and_then(|key| self.timers.remove(&key));
        if wake_at < Timestamp::MAX {
            self.timers_set += 1;
            tracked.timer = Some((wake_at, self.timers_set));
            self.timers.insert((wake_at, self.timers_set), subject.clone());
        }
        if !tracked.open.is_empty() || tracked.kept.is_some() || tracked.timer.is_some() {
            self.tracked.insert(subject, tracked);
        }
        Some(pass)
    }

    /// Adds a job for `finding` to the pass, or says what it waits for.
    fn dispatch(&mut self, finding: Finding, open: &mut Open, duty: Duty, pass: &mut Pass, now: Timestamp) -> Wait {
        let due = open.due(finding.timing, self.options.settle);
        if due > now {
            return Wait::Until(due);
        }
        // Two writes planned from one version of an object would stop each other.
        let taken = |target| {
            pass.jobs.iter().flat_map(|(_, job)| job.finding.writes()).any(|other| other.target() == Some(target))
        };
        if !pass.jobs.is_empty() && (!self.has_room(duty) || finding.writes().filter_map(Action::target).any(taken)) {
            return Wait::Jobs;
        }
        if let Some(end) = self.fights.truce(open.fingerprint, now).filter(|_| open.writes) {
            if !std::mem::replace(&mut open.excused, true) {
                let message = format!(
                    "Something undid the repair {} three times in five minutes, so it is paused until {end}. {}",
                    finding.reason, finding.message
                );
                self.launch(notice(finding, "Contested", message), None, duty, pass, now);
            }
            return Wait::Until(end);
        }
        if finding.paced && std::mem::take(&mut open.unsure) {
            self.pace.refund();
        }
        if finding.paced && self.pace.next_turn() > now {
            if let Some(cap) = self.pace.reached_cap(now)
                && !std::mem::replace(&mut self.cap_announced, true)
            {
                let message =
                    format!("Deletions have stopped at the cap of {cap} an hour. This object and others wait.");
                self.launch(notice(finding, "DeletionCapReached", message), None, duty, pass, now);
            }
            return Wait::Turn;
        }
        if finding.paced {
            self.pace.take(now);
            self.cap_announced &= !self.paced.is_empty();
        }
        self.launch(finding, Some(open), duty, pass, now);
        Wait::Jobs
    }

    fn launch(&mut self, finding: Finding, open: Option<&Open>, duty: Duty, pass: &mut Pass, now: Timestamp) {
        let dials = finding.writes().any(|action| matches!(action, Action::Post { .. }));
        let ticket = Ticket {
            subject: pass.subject.clone(),
            fingerprint: open.map(|open| open.fingerprint),
            shift: self.crew.begin(if dials { Duty::Dialing } else { duty }, now),
            paced: finding.paced,
            recurring: finding.recurring,
        };
        let job = Job {
            announce: open.is_none_or(|open| !open.announced),
            announce_refusal: open.is_none_or(|open| !open.refused),
            ..Job::new(self.controller.name(), finding)
        };
        pass.jobs.push((ticket, job));
    }

    pub fn finish(&mut self, ticket: Ticket, report: Report, now: Timestamp) {
        self.crew.end(ticket.shift);
        // A write that may have landed keeps its turn. If it is planned again, it had not.
        if ticket.paced && !report.wrote && !report.unsure && report.outcome != Outcome::Done {
            self.pace.refund();
        }
        if let Some(fingerprint) = ticket.fingerprint {
            let opens = self.tracked.get_mut(&ticket.subject).into_iter().flat_map(|tracked| &mut tracked.open);
            opens
                .filter(|open| open.fingerprint == fingerprint)
                .for_each(|open| open.attempted(&report, now, self.rng.f64()));
            if report.wrote && !ticket.recurring {
                self.fights.record(fingerprint, now);
            }
        }
        let until = after(now, if self.serial { SERIAL_PATIENCE } else { PATIENCE });
        self.holds.push(Hold { subject: ticket.subject, versions: report.versions, until });
    }

    pub fn depth(&self) -> usize {
        self.queue.len() + self.paced.len()
    }

    pub fn is_capped(&self, now: Timestamp) -> bool {
        !self.paced.is_empty() && self.pace.reached_cap(now).is_some()
    }

    /// The reason of each open finding.
    pub fn open_reasons(&self) -> impl Iterator<Item = &'static str> {
        self.tracked.values().flat_map(|tracked| &tracked.open).map(|open| open.reason)
    }

    /// The reason of each counted note.
    pub fn kept_reasons(&self) -> impl Iterator<Item = &'static str> {
        self.tracked.values().filter_map(|tracked| tracked.kept)
    }
}

fn is_free(tracked: &HashMap<Subject, Tracked>, subject: &Subject) -> bool {
    tracked.get(subject).is_none_or(|tracked| tracked.busy == 0)
}

enum Wait {
    Until(Timestamp),
    /// For a turn under the pace.
    Turn,
    /// For the jobs of this pass to end.
    Jobs,
}

/// A report that says why `finding` is held back. If it has a fallback, that is still done.
fn notice(finding: Finding, reason: &'static str, message: String) -> Finding {
    Finding {
        reason,
        message,
        actions: finding.fallback,
        fallback: Vec::new(),
        event: Some(Severity::Warning),
        paced: false,
        ..finding
    }
}
