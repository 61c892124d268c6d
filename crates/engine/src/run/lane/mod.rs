//! One controller's scheduling: when to plan a subject, and which of its findings to carry out now.
//! Each rule has a type of its own in this folder, and [`Lane`] only applies them in order.

mod concurrency;
mod conflicts;
mod expectations;
mod notices;
mod open_findings;
mod parked;
mod rate_limiter;
mod resync;
#[cfg(test)]
mod tests;
mod timers;
mod unique_queue;
mod work_queue;

use std::{sync::Arc, time::Duration};

use batchguard_cluster::{Change, Context, Controller, World};
use batchguard_core::{
    Action, Finding, Holding, Listing, Probe, RepairKey, Resources, Subject, Timestamp, Timing, after,
};
use tracing::warn;

use self::{
    concurrency::{ConcurrencyLimiter, JobClass, WorkerPermit},
    conflicts::ConflictDetector,
    expectations::Expectations,
    open_findings::{OpenFinding, OpenFindings},
    parked::Parked,
    rate_limiter::RateLimiter,
    resync::Resync,
    timers::Timers,
    work_queue::WorkQueue,
};
use crate::write::{Job, Mode, Outcome, Report};

#[derive(Clone, Copy, Debug)]
pub struct LaneOptions {
    pub settle: Duration,
    /// Jobs in flight. Each lane has its own, so one's backlog does not queue another's work.
    pub workers: usize,
    pub mode: Mode,
    /// For the jitter of back-offs.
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
    /// `None` for a notice about a finding, rather than the finding itself.
    key: Option<RepairKey>,
    permit: WorkerPermit,
    took_token: bool,
    recurring: bool,
    releases: Option<Resources>,
}

impl Ticket {
    /// The capacity that the job gives back if its writes succeed.
    pub(super) fn releases(&self) -> Option<&Resources> {
        self.releases.as_ref()
    }
}

/// A controller's work queue and everything that delays its work. It has no I/O and no clock: its
/// caller feeds it changes with [`Self::notice`], calls [`Self::advance`] and then [`Self::pass`] until
/// that returns `None`, and reports each job's end with [`Self::finish`].
pub struct Lane {
    pub controller: Arc<dyn Controller>,
    options: LaneOptions,
    queue: WorkQueue,
    timers: Timers,
    parked: Parked,
    resync: Resync,
    expectations: Expectations,
    concurrency: ConcurrencyLimiter,
    rate_limiter: RateLimiter,
    conflicts: ConflictDetector,
    findings: OpenFindings,
}

/// Why a subject is being planned.
#[derive(Clone, Copy, PartialEq)]
enum Trigger {
    Urgent,
    Ordinary,
    Resync,
}

/// What has to happen before a finding is looked at again.
enum Wait {
    Until(Timestamp),
    ForRateLimiter,
    /// A job of its subject ends, or the cache changes.
    ForEvent,
}

impl Lane {
    pub fn new(controller: Arc<dyn Controller>, options: LaneOptions) -> Self {
        let (limits, urgency) = (controller.limits(), controller.urgency());
        Self {
            controller,
            options,
            queue: WorkQueue::new(urgency),
            timers: Timers::default(),
            parked: Parked::default(),
            resync: Resync::default(),
            expectations: Expectations::new(limits.serial),
            concurrency: ConcurrencyLimiter::new(options.workers, urgency.is_some()),
            rate_limiter: RateLimiter::new(limits),
            conflicts: ConflictDetector::default(),
            findings: OpenFindings::new(options.seed),
        }
    }

    /// Queues a subject to be planned.
    pub fn wake(&mut self, subject: Subject) {
        self.queue.push_back(subject);
    }

    /// Queues the subjects that the controller's wake rules name for a change.
    pub fn notice(&mut self, change: Change<'_>, world: &World) {
        let mut woken = Vec::new();
        self.controller.wake(change, world, &mut |subject| woken.push(subject));
        // What a job creates lets other subjects go on, as a PodGroup does for its pods. At the back of a backlog,
        // none of them would be bound until every group had been made.
        if change.is_creation() && woken.iter().any(|subject| !self.expectations.is_free(subject)) {
            woken.into_iter().rev().for_each(|subject| self.queue.push_front(subject));
        } else {
            woken.into_iter().for_each(|subject| self.queue.push_back(subject));
        }
    }

    pub fn wake_all(&mut self, world: &World) {
        self.controller.wake_all(world, &mut |subject| self.queue.push_back(subject));
    }

    /// Starts the periodic pass over every subject now, whether or not it is due.
    pub fn resync(&mut self, world: &World) {
        self.controller.wake_all(world, &mut |subject| self.resync.remaining.push_back(subject));
    }

    /// Drops all work that has not begun.
    pub fn stop(&mut self) {
        self.queue.clear();
        self.timers = Timers::default();
        self.parked = Parked::default();
        self.resync.stop();
        self.rate_limiter.clear_waiting();
        self.findings.clear();
    }

    /// Queues the subjects whose timers have run out or whose writes the cache now shows.
    pub fn advance(&mut self, world: &World, now: Timestamp) {
        self.concurrency.advance(now);
        while let Some(subject) = self.timers.pop_expired(now) {
            self.queue.push_back(subject);
        }
        for subject in self.parked.outdated(now, || self.controller.cluster_version(world)) {
            self.queue.push_back(subject);
        }
        // These go ahead of any backlog, because finishing work that has begun frees its memory.
        for subject in self.expectations.take_ended(world, now) {
            self.queue.push_front(subject);
        }
        self.queue.classify(world, |subject| self.expectations.is_free(subject));
        if self.resync.is_due(now) {
            self.resync(world);
        }
    }

    fn has_room(&self, class: JobClass) -> bool {
        !self.expectations.blocks_all() && self.concurrency.has_room(class)
    }

    /// When [`Self::advance`] or [`Self::pass`] next has something to do, short of a new event.
    pub fn next_time(&self) -> Option<Timestamp> {
        let has_room = self.has_room(JobClass::Ordinary);
        let has_queued = self.queue.len() > 0 || !self.resync.remaining.is_empty();
        if (has_room && has_queued) || (self.has_room(JobClass::Urgent) && self.queue.has_urgent()) {
            return Some(Timestamp::MIN);
        }
        let times = [
            self.rate_limiter.next_time().filter(|_| has_room),
            self.timers.next_time(),
            self.parked.next_time(),
            self.expectations.next_time(),
            self.concurrency.next_time(),
            self.resync.next_time(),
        ];
        times.into_iter().flatten().min()
    }

    fn next_subject(&mut self, now: Timestamp) -> Option<(Subject, Trigger)> {
        let is_free = |subject: &Subject| self.expectations.is_free(subject);
        if self.has_room(JobClass::Urgent)
            && let Some(subject) = self.queue.pop_urgent(is_free)
        {
            return Some((subject, Trigger::Urgent));
        }
        if !self.has_room(JobClass::Ordinary) {
            return None;
        }
        if let Some(subject) = self.rate_limiter.pop_ready(now) {
            self.queue.push_front(subject);
        }
        match self.queue.pop(is_free) {
            Some(subject) => Some((subject, Trigger::Ordinary)),
            None => Some((self.resync.remaining.pop(is_free)?, Trigger::Resync)),
        }
    }

    /// Plans the next subject, if there is one and a worker is free.
    pub fn pass(&mut self, world: &World, now: Timestamp) -> Option<Pass> {
        let (subject, trigger) = self.next_subject(now)?;
        self.resync.remaining.remove(&subject);
        // A subject that polls on a timer does not rely on events, so a resync may rightly be first there.
        let has_timer = self.timers.cancel(&subject).is_some_and(|time| time <= after(now, resync::PERIOD));
        let polls = self.parked.remove(&subject) || has_timer;
        let plan = self.controller.decide(&subject, self.context(world, now));
        if self.controller.waits_for_cluster(&plan) {
            self.parked.insert(&subject, self.controller.cluster_version(world));
        }
        let class = if trigger == Trigger::Urgent { JobClass::Urgent } else { JobClass::Ordinary };
        let (mut previous, mut still_open) = (self.findings.take(&subject), Vec::new());
        let mut pass = Pass { subject: subject.clone(), jobs: Vec::new(), probes: plan.probes };
        let (mut wake_at, mut waits_for_rate_limiter) = (plan.look_again.unwrap_or(Timestamp::MAX), false);
        for finding in plan.findings {
            // Only a live lane waits for the other write. In the other modes that write never comes.
            let is_blocked = self.options.mode == Mode::Live && finding.timing == Timing::Blocked;
            // A blocked fault is remembered so that its settle time runs. Routine work has no settle time.
            if is_blocked && finding.routine {
                continue;
            }
            let key = self.controller.repair_key(&finding, world);
            let (mut open, is_new) = OpenFinding::carry_over(&finding, key, &mut previous, now);
            open.holds.clone_from(&finding.holds);
            open.has_futile_pods = finding.has_futile_pods;
            open.cause = finding.holds.as_ref().and(finding.cause.as_ref()).cloned();
            // Every healthy object passes through such a state, so it is no finding until it has lasted.
            // A write that is waiting is always counted.
            open.is_suspected = finding.listing == Listing::AfterSecondLook
                && finding.writes().next().is_none()
                && !open.has_lasted(finding.timing, self.options.settle, now);
            if is_new && trigger == Trigger::Resync && !polls {
                self.report_missed_wakeup(&finding);
            }
            match if is_blocked { Wait::ForEvent } else { self.dispatch(finding, &mut open, class, &mut pass, now) } {
                Wait::Until(time) => wake_at = wake_at.min(time),
                Wait::ForRateLimiter => waits_for_rate_limiter = true,
                Wait::ForEvent => {}
            }
            still_open.push(open);
        }
        self.findings.store(&subject, still_open, plan.note.filter(|note| note.counted).map(|note| note.reason));
        self.rate_limiter.set_waiting(&subject, waits_for_rate_limiter);
        if wake_at < Timestamp::MAX {
            self.timers.set(&subject, wake_at);
        }
        Some(pass)
    }

    fn report_missed_wakeup(&mut self, finding: &Finding) {
        self.resync.missed += 1;
        let (controller, object) = (self.controller.name(), &finding.object);
        warn!(controller, %object, "only the periodic resync found {}, which is a bug in a wake rule", finding.reason);
    }

    /// Adds a job for `finding` to the pass, or says what it waits for.
    fn dispatch(
        &mut self,
        finding: Finding,
        open: &mut OpenFinding,
        class: JobClass,
        pass: &mut Pass,
        now: Timestamp,
    ) -> Wait {
        match open.due(finding.timing, self.options.settle) {
            None => return Wait::ForEvent,
            Some(due) if due > now => return Wait::Until(due),
            Some(_) => {}
        }
        if !pass.jobs.is_empty() && (!self.has_room(class) || writes_the_same_object(&finding, pass)) {
            return Wait::ForEvent;
        }
        if let Some(end) = self.conflicts.cool_down_end(open.key, now).filter(|_| finding.writes().next().is_some()) {
            if !open.announced.conflict {
                open.announced.conflict = true;
                self.start_job(notices::contested(finding, end), None, class, pass, now);
            }
            return Wait::Until(end);
        }
        if finding.paced {
            // The finding is still there, so the attempt that was in doubt did not delete anything.
            if std::mem::take(&mut open.attempts.may_have_written) {
                self.rate_limiter.refund();
            }
            if !self.rate_limiter.try_take(now) {
                if let Some(cap) = self.rate_limiter.newly_reached_cap(now) {
                    self.start_job(notices::cap_reached(finding, cap), None, class, pass, now);
                }
                return Wait::ForRateLimiter;
            }
        }
        self.start_job(finding, Some(open), class, pass, now);
        Wait::ForEvent
    }

    fn start_job(
        &mut self,
        finding: Finding,
        open: Option<&OpenFinding>,
        class: JobClass,
        pass: &mut Pass,
        now: Timestamp,
    ) {
        let calls_pods = finding.writes().any(|action| matches!(action, Action::Post { .. }));
        self.expectations.job_started(&pass.subject);
        let ticket = Ticket {
            subject: pass.subject.clone(),
            key: open.map(|open| open.key),
            permit: self.concurrency.acquire(if calls_pods { JobClass::CallsPods } else { class }, now),
            took_token: finding.paced,
            recurring: finding.recurring,
            releases: open.and_then(|open| finding.releases.clone().or(open.holds.clone().map(|it| it.resources))),
        };
        let job = Job {
            announce: open.is_none_or(|open| !open.announced.finding),
            announce_refusal: open.is_none_or(|open| !open.announced.refusal),
            ..Job::new(self.controller.name(), finding)
        };
        pass.jobs.push((ticket, job));
    }

    /// Records a job's end. Its subject is planned again once the cache shows what the job wrote or read.
    pub fn finish(&mut self, ticket: Ticket, report: Report, now: Timestamp) {
        self.concurrency.release(ticket.permit);
        let surely_failed = report.outcome != Outcome::Done && !report.wrote && !report.unsure;
        if ticket.took_token && surely_failed {
            self.rate_limiter.refund();
        }
        if let Some(key) = ticket.key {
            self.findings.record_attempt(&ticket.subject, key, &report, now);
            if report.wrote && !ticket.recurring {
                self.conflicts.record(key, now);
            }
        }
        self.expectations.job_ended(ticket.subject, report.versions, now);
    }

    /// How many subjects wait to be planned, or wait for the rate limit.
    pub fn depth(&self) -> usize {
        self.queue.len() + self.rate_limiter.waiting()
    }

    /// Whether subjects wait for a worker.
    pub(super) fn has_backlog(&self) -> bool {
        self.queue.len() > 0
    }

    /// Whether the hourly cap holds work back.
    pub fn is_capped(&self, now: Timestamp) -> bool {
        self.rate_limiter.is_capped(now)
    }

    /// Whether work is queued or under way, apart from any that waits for a timer or for the hourly cap.
    pub(crate) fn is_working(&self, now: Timestamp) -> bool {
        let waits_for_rate = self.rate_limiter.waiting() > 0 && !self.is_capped(now);
        self.queue.len() > 0 || !self.expectations.is_empty() || waits_for_rate
    }

    /// The reason of each open finding.
    pub fn open_reasons(&self) -> impl Iterator<Item = &'static str> {
        self.findings.reasons()
    }

    /// The quota that each open finding holds, with its reason.
    pub(super) fn held(&self) -> impl Iterator<Item = (&'static str, &Holding)> {
        self.findings.held()
    }

    pub(super) fn context<'a>(&self, world: &'a World, now: Timestamp) -> Context<'a> {
        Context { world, now, settle: self.options.settle }
    }

    /// The open findings that hold something, planned anew.
    pub(super) fn leftovers<'a>(
        &'a self,
        world: &'a World,
        now: Timestamp,
    ) -> impl Iterator<Item = (&'static str, Finding)> + 'a {
        let plans = self
            .findings
            .holding_subjects()
            .map(move |subject| self.controller.decide(subject, self.context(world, now)));
        plans.flat_map(|plan| plan.findings).map(|finding| (self.controller.name(), finding))
    }

    /// The reason of each counted note.
    pub fn kept_reasons(&self) -> impl Iterator<Item = &'static str> {
        self.findings.kept_reasons()
    }

    /// How many findings only a resync has found. Each means that a wake rule is missing.
    pub fn missed_wakeups(&self) -> u64 {
        self.resync.missed
    }
}

/// Two writes that were planned from one version of an object would fail each other's guards.
fn writes_the_same_object(finding: &Finding, pass: &Pass) -> bool {
    let already_written = || pass.jobs.iter().flat_map(|(_, job)| job.finding.writes()).filter_map(Action::target);
    finding.writes().filter_map(Action::target).any(|target| already_written().any(|other| other == target))
}
