//! How many jobs a lane may have in flight.

use std::{collections::VecDeque, time::Duration};

use batchguard_core::{Timestamp, after};

/// How long an ordinary job counts against `ordinary_limit`. One that hangs must not hold up the rest.
const COUNTS_FOR: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum JobClass {
    Ordinary,
    Urgent,
    /// Calls pods. Such jobs have their own limit, so that hung pods cannot use up the workers.
    CallsPods,
}

/// One job's right to be in flight.
#[derive(Debug)]
pub(super) struct WorkerPermit {
    class: JobClass,
    counts_until: Timestamp,
}

pub(super) struct ConcurrencyLimiter {
    workers: usize,
    /// The workers that recently started ordinary jobs may take.
    ordinary_limit: usize,
    calling_api: usize,
    calling_pods: usize,
    /// When each job that counts against `ordinary_limit` stops doing so, soonest first.
    recent_ordinary: VecDeque<Timestamp>,
}

impl ConcurrencyLimiter {
    /// A busy API server divides its time among all the requests that it has, so an urgent write is
    /// quick only if few others are in flight.
    pub fn new(workers: usize, expects_urgent: bool) -> Self {
        let ordinary_limit = if expects_urgent { workers.div_ceil(8) } else { usize::MAX };
        Self { workers, ordinary_limit, calling_api: 0, calling_pods: 0, recent_ordinary: VecDeque::new() }
    }

    pub fn has_room(&self, class: JobClass) -> bool {
        (class == JobClass::Urgent || self.recent_ordinary.len() < self.ordinary_limit)
            && self.calling_api < self.workers
            && self.calling_pods < 8 * self.workers
    }

    pub fn acquire(&mut self, class: JobClass, now: Timestamp) -> WorkerPermit {
        *self.in_flight(class) += 1;
        let counts_until = after(now, COUNTS_FOR);
        if class == JobClass::Ordinary {
            self.recent_ordinary.push_back(counts_until);
        }
        WorkerPermit { class, counts_until }
    }

    pub fn release(&mut self, WorkerPermit { class, counts_until }: WorkerPermit) {
        *self.in_flight(class) -= 1;
        if class == JobClass::Ordinary
            && let Some(at) = self.recent_ordinary.iter().position(|until| *until == counts_until)
        {
            self.recent_ordinary.remove(at);
        }
    }

    pub fn advance(&mut self, now: Timestamp) {
        // An entry that is later than this was made before the clock was set back.
        let latest = after(now, COUNTS_FOR);
        self.recent_ordinary.retain(|until| now < *until && *until <= latest);
    }

    /// When time alone makes more room.
    pub fn next_time(&self) -> Option<Timestamp> {
        self.recent_ordinary.front().copied().filter(|_| self.recent_ordinary.len() >= self.ordinary_limit)
    }

    fn in_flight(&mut self, class: JobClass) -> &mut usize {
        if class == JobClass::CallsPods { &mut self.calling_pods } else { &mut self.calling_api }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fill(limiter: &mut ConcurrencyLimiter, class: JobClass, now: Timestamp) -> Vec<WorkerPermit> {
        std::iter::from_fn(|| limiter.has_room(class).then(|| limiter.acquire(class, now))).collect()
    }

    #[test]
    fn ordinary_jobs_keep_to_their_limit_until_they_end_or_hang() {
        let (mut limiter, now) = (ConcurrencyLimiter::new(32, true), Timestamp::UNIX_EPOCH);
        let mut first = fill(&mut limiter, JobClass::Ordinary, now);
        assert_eq!(first.len(), 4);
        limiter.release(first.remove(0));
        assert_eq!(fill(&mut limiter, JobClass::Ordinary, now).len(), 1);
        let later = limiter.next_time().unwrap();
        limiter.advance(later);
        assert_eq!(fill(&mut limiter, JobClass::Ordinary, later).len(), 4);
        limiter.release(first.remove(0));
        assert!(!limiter.has_room(JobClass::Ordinary));
        assert_eq!(fill(&mut limiter, JobClass::Urgent, later).len(), 32 - 7);
    }

    #[test]
    fn with_no_urgent_work_they_get_every_worker() {
        let mut limiter = ConcurrencyLimiter::new(32, false);
        assert_eq!(fill(&mut limiter, JobClass::Ordinary, Timestamp::UNIX_EPOCH).len(), 32);
    }
}
