//! A lane's workers: how many jobs it may have in flight.

use std::{collections::VecDeque, time::Duration};

use jiff::Timestamp;

use crate::model::time::after;

/// How long an ordinary job counts against the share. One that hangs must not hold up the rest.
const GRACE: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Duty {
    Ordinary,
    Urgent,
    /// Calls pods. Such jobs have their own bound, so that hung pods cannot use up the workers.
    Dialing,
}

/// One job's place in the crew.
#[derive(Debug)]
pub(super) struct Shift {
    duty: Duty,
    counts_until: Timestamp,
}

pub(super) struct Crew {
    workers: usize,
    /// The workers that ordinary jobs may take within one [`GRACE`].
    share: usize,
    working: usize,
    dialing: usize,
    /// When each job that counts against the share stops doing so, soonest first.
    recent: VecDeque<Timestamp>,
}

impl Crew {
    /// A busy API server shares its time among all the requests that it has, so an urgent write is
    /// quick only if few others are in flight.
    pub fn new(workers: usize, expects_urgent: bool) -> Self {
        let share = if expects_urgent { workers.div_ceil(8) } else { usize::MAX };
        Self { workers, share, working: 0, dialing: 0, recent: VecDeque::new() }
    }

    pub fn has_room(&self, duty: Duty) -> bool {
        (duty == Duty::Urgent || self.recent.len() < self.share)
            && self.working < self.workers
            && self.dialing < 8 * self.workers
    }

    pub fn is_idle(&self) -> bool {
        self.working == 0
    }

    pub fn begin(&mut self, duty: Duty, now: Timestamp) -> Shift {
        *self.count(duty) += 1;
        let counts_until = after(now, GRACE);
        self.recent.extend((duty == Duty::Ordinary).then_some(counts_until));
        Shift { duty, counts_until }
    }

    pub fn end(&mut self, Shift { duty, counts_until }: Shift) {
        *self.count(duty) -= 1;
        if duty == Duty::Ordinary
            && let Some(at) = self.recent.iter().position(|until| *until == counts_until)
        {
            self.recent.remove(at);
        }
    }

    pub fn advance(&mut self, now: Timestamp) {
        // The upper bound is for a clock that was set back.
        let latest = after(now, GRACE);
        self.recent.retain(|until| now < *until && *until <= latest);
    }

    /// When time alone makes more room.
    pub fn next_time(&self) -> Option<Timestamp> {
        self.recent.front().copied().filter(|_| self.recent.len() >= self.share)
    }

    fn count(&mut self, duty: Duty) -> &mut usize {
        if duty == Duty::Dialing { &mut self.dialing } else { &mut self.working }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fill(crew: &mut Crew, duty: Duty, now: Timestamp) -> Vec<Shift> {
        std::iter::from_fn(|| crew.has_room(duty).then(|| crew.begin(duty, now))).collect()
    }

    #[test]
    fn ordinary_jobs_keep_to_their_share_until_they_end_or_hang() {
        let (mut crew, now) = (Crew::new(32, true), Timestamp::UNIX_EPOCH);
        let mut first = fill(&mut crew, Duty::Ordinary, now);
        assert_eq!(first.len(), 4);
        crew.end(first.remove(0));
        assert_eq!(fill(&mut crew, Duty::Ordinary, now).len(), 1);
        let later = crew.next_time().unwrap();
        crew.advance(later);
        assert_eq!(fill(&mut crew, Duty::Ordinary, later).len(), 4);
        crew.end(first.remove(0));
        assert!(!crew.has_room(Duty::Ordinary));
        assert_eq!(fill(&mut crew, Duty::Urgent, later).len(), 32 - 7);
    }

    #[test]
    fn with_no_urgent_work_they_get_every_worker() {
        assert_eq!(fill(&mut Crew::new(32, false), Duty::Ordinary, Timestamp::UNIX_EPOCH).len(), 32);
    }
}
