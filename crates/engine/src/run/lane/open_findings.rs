//! What a lane remembers about findings from one plan to the next. Losing it, as in a restart, only
//! delays work: settle times and back-offs start again.

use std::{
    collections::{HashMap, HashSet},
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    time::Duration,
};

use batchguard_core::{Backoff, Finding, Holding, RepairKey, Subject, Timestamp, Timing, after, identity};

use crate::write::{Outcome, Report};

const RETRY: Backoff = Backoff { first: Duration::from_millis(50), most: Duration::from_secs(60) };
/// A refusal can end without the object changing, as when quota is freed, so it is tried again too.
const RETRY_REFUSED: Backoff = Backoff { first: Duration::from_secs(2), most: Duration::from_secs(300) };

pub(super) struct OpenFinding {
    pub reason: &'static str,
    identity: u64,
    pub key: RepairKey,
    generation: i64,
    /// The settle time counts from here.
    first_seen: Timestamp,
    pub attempts: Attempts,
    pub announced: Announced,
    pub holds: Option<Holding>,
    /// Findings with one reason and one cause hold the same thing, as the pods of one group do.
    pub cause: Option<String>,
    pub has_futile_pods: bool,
    /// It is left out of the metrics.
    pub is_suspected: bool,
}

/// The attempts at one repair.
#[derive(Default)]
pub(super) struct Attempts {
    count: u32,
    back_off_until: Option<Timestamp>,
    /// The job succeeded and wrote nothing, as a report does, so it need not run again.
    is_complete: bool,
    /// The last attempt failed in a way that may have let its write through.
    pub may_have_written: bool,
}

/// Which log lines and Events have gone out for a finding's current message.
#[derive(Default)]
pub(super) struct Announced {
    message_hash: u64,
    pub finding: bool,
    pub refusal: bool,
    pub conflict: bool,
}

impl OpenFinding {
    /// Takes the finding's entry out of `previous`, which are those of the subject's last plan, or makes
    /// a new one. The flag says whether the repair is new.
    pub fn carry_over(finding: &Finding, key: RepairKey, previous: &mut Vec<Self>, now: Timestamp) -> (Self, bool) {
        let identity = identity(finding);
        let same_repair = previous.iter().position(|open| (open.identity, open.key) == (identity, key));
        let position = same_repair.or_else(|| previous.iter().position(|open| open.identity == identity));
        let mut open = position.map(|at| previous.swap_remove(at)).unwrap_or_else(|| Self {
            reason: finding.reason.name,
            identity,
            key,
            generation: finding.generation,
            first_seen: now,
            attempts: Attempts::default(),
            announced: Announced::default(),
            holds: None,
            cause: None,
            has_futile_pods: false,
            is_suspected: false,
        });
        // An edit of the spec may have removed the cause of a failure, so it ends the back-off.
        if (open.key, open.generation) != (key, finding.generation) {
            (open.key, open.generation, open.attempts) = (key, finding.generation, Attempts::default());
        }
        let message_hash =
            BuildHasherDefault::<DefaultHasher>::default().hash_one((&finding.message, &finding.next, open.generation));
        if open.announced.message_hash != message_hash {
            open.announced = Announced { message_hash, ..Announced::default() };
            open.attempts.is_complete = false;
        }
        (open, same_repair.is_none())
    }

    fn lasts_until(&self, timing: Timing, settle: Duration) -> Timestamp {
        match timing {
            Timing::Settled => after(self.first_seen, settle),
            Timing::After(wait) => after(self.first_seen, wait),
            Timing::Now | Timing::Blocked => Timestamp::MIN,
        }
    }

    pub fn has_lasted(&self, timing: Timing, settle: Duration, now: Timestamp) -> bool {
        self.lasts_until(timing, settle) <= now
    }

    /// When its job may run next, or `None` if there is nothing left to do.
    pub fn due(&self, timing: Timing, settle: Duration) -> Option<Timestamp> {
        let has_lasted = self.lasts_until(timing, settle);
        let due = self.attempts.back_off_until.map_or(has_lasted, |end| end.max(has_lasted));
        (!self.attempts.is_complete).then_some(due)
    }

    fn record(&mut self, report: &Report, now: Timestamp, jitter: f64) {
        let (is_done, is_refused) = (report.outcome == Outcome::Done, matches!(report.outcome, Outcome::Refused(_)));
        let is_complete = is_done && !report.wrote;
        // A successful write backs off too, so that one which has no effect cannot become a hot loop.
        let delay = if is_refused { RETRY_REFUSED } else { RETRY }.delay(self.attempts.count, jitter);
        self.attempts = Attempts {
            count: if is_complete { 0 } else { self.attempts.count.saturating_add(1) },
            back_off_until: (!is_complete).then(|| after(now, delay)),
            is_complete,
            may_have_written: report.unsure,
        };
        self.announced.refusal |= is_refused;
        self.announced.finding |= is_done || is_refused;
    }
}

struct Entry {
    open: Box<[OpenFinding]>,
    /// The reason of the plan's note, if the `kept` metric counts it.
    kept: Option<&'static str>,
}

/// Only subjects with an open finding or a counted note have an entry.
pub(super) struct OpenFindings {
    by_subject: HashMap<Subject, Entry>,
    jitter: fastrand::Rng,
}

impl OpenFindings {
    pub fn new(seed: u64) -> Self {
        Self { by_subject: HashMap::new(), jitter: fastrand::Rng::with_seed(seed) }
    }

    pub fn take(&mut self, subject: &Subject) -> Vec<OpenFinding> {
        self.by_subject.remove(subject).map(|entry| entry.open.into()).unwrap_or_default()
    }

    pub fn store(&mut self, subject: &Subject, open: Vec<OpenFinding>, kept: Option<&'static str>) {
        if !open.is_empty() || kept.is_some() {
            self.by_subject.insert(subject.clone(), Entry { open: open.into(), kept });
        }
    }

    pub fn record_attempt(&mut self, subject: &Subject, key: RepairKey, report: &Report, now: Timestamp) {
        let Some(entry) = self.by_subject.get_mut(subject) else { return };
        for open in entry.open.iter_mut().filter(|open| open.key == key) {
            open.record(report, now, self.jitter.f64());
        }
    }

    fn confirmed(&self) -> impl Iterator<Item = &OpenFinding> {
        self.by_subject.values().flat_map(|entry| &entry.open).filter(|open| !open.is_suspected)
    }

    pub fn reasons(&self) -> impl Iterator<Item = &'static str> {
        self.confirmed().map(|open| open.reason)
    }

    pub fn held(&self) -> impl Iterator<Item = (&'static str, &Holding)> {
        let mut counted = HashSet::new();
        let holders = self.confirmed().filter(|open| open.holds.is_some());
        let distinct =
            holders.filter(move |open| open.cause.as_ref().is_none_or(|cause| counted.insert((open.reason, cause))));
        distinct.filter_map(|open| Some((open.reason, open.holds.as_ref()?)))
    }

    pub fn holding_subjects(&self) -> impl Iterator<Item = &Subject> {
        let holds = |entry: &Entry| {
            entry.open.iter().any(|open| !open.is_suspected && (open.holds.is_some() || open.has_futile_pods))
        };
        self.by_subject.iter().filter(move |(_, entry)| holds(entry)).map(|(subject, _)| subject)
    }

    pub fn kept_reasons(&self) -> impl Iterator<Item = &'static str> {
        self.by_subject.values().filter_map(|entry| entry.kept)
    }

    pub fn clear(&mut self) {
        self.by_subject = HashMap::new();
    }
}
