//! What a lane remembers of each open finding. Losing it only delays work: settle times and
//! back-offs start again.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    time::Duration,
};

use jiff::Timestamp;

use super::Backoff;
use crate::{
    Finding, Uid,
    model::time::after,
    plan::Timing,
    write::{Outcome, Report},
};

const AGAIN: Backoff = Backoff { first: Duration::from_millis(50), most: Duration::from_secs(60) };
/// A refusal can end without the object changing, as when quota is freed, so it is tried again too.
const AFTER_REFUSAL: Backoff = Backoff { first: Duration::from_secs(2), most: Duration::from_secs(300) };

/// Identifies a repair across its repetitions.
pub(super) fn fingerprint(finding: &Finding) -> u64 {
    let mut hasher = DefaultHasher::new();
    (finding.reason, &finding.object.uid, &finding.message).hash(&mut hasher);
    hasher.finish()
}

pub(super) struct Open {
    pub reason: &'static str,
    object: Uid,
    pub fingerprint: u64,
    generation: i64,
    pub writes: bool,
    first_seen: Timestamp,
    attempts: u32,
    not_before: Timestamp,
    pub announced: bool,
    pub refused: bool,
    /// Whether the last attempt may have landed.
    pub unsure: bool,
    /// Whether the notice that it is held back has gone out.
    pub excused: bool,
}

impl Open {
    /// The entry for `finding`, carried over from those of the previous plan where it was there too.
    pub fn carry(finding: &Finding, previous: &mut Vec<Self>, now: Timestamp) -> Self {
        let fingerprint = fingerprint(finding);
        let writes = finding.writes().next().is_some();
        let same_fault = |open: &Self| open.reason == finding.reason && open.object == finding.object.uid;
        let exact = previous.iter().position(|open| open.fingerprint == fingerprint);
        match exact.or_else(|| previous.iter().position(same_fault)).map(|at| previous.swap_remove(at)) {
            // A report that is over and done can call for a write again, if that write was undone.
            Some(open) if open.fingerprint == fingerprint && open.generation == finding.generation => Self {
                writes,
                not_before: if writes && !open.writes { Timestamp::MIN } else { open.not_before },
                ..open
            },
            known => Self {
                reason: finding.reason,
                object: finding.object.uid.clone(),
                fingerprint,
                generation: finding.generation,
                writes,
                first_seen: known.map_or(now, |open| open.first_seen),
                attempts: 0,
                not_before: Timestamp::MIN,
                announced: false,
                refused: false,
                unsure: false,
                excused: false,
            },
        }
    }

    /// [`Timestamp::MAX`] if there is nothing left to do for it.
    pub fn due(&self, timing: Timing, settle: Duration) -> Timestamp {
        match timing {
            Timing::Settled => self.not_before.max(after(self.first_seen, settle)),
            Timing::After(wait) => self.not_before.max(after(self.first_seen, wait)),
            Timing::Now | Timing::Blocked => self.not_before,
        }
    }

    /// Even a success backs off, so that a write with no effect cannot become a hot loop.
    pub fn attempted(&mut self, report: &Report, now: Timestamp, jitter: f64) {
        self.not_before = match report.outcome {
            Outcome::Done if !report.wrote => Timestamp::MAX,
            Outcome::Refused(_) => after(now, AFTER_REFUSAL.delay(self.attempts, jitter)),
            _ => after(now, AGAIN.delay(self.attempts, jitter)),
        };
        self.attempts = self.attempts.saturating_add(1);
        self.unsure = report.unsure;
        self.refused |= matches!(report.outcome, Outcome::Refused(_));
        self.announced |= self.refused || report.outcome == Outcome::Done;
    }
}
