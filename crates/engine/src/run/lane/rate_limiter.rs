//! A controller's limits on deletions, a second and an hour, and the subjects that wait because of them.

use std::{collections::VecDeque, time::Duration};

use batchguard_core::{Limits, Rate, Subject, Timestamp, after};

use super::unique_queue::UniqueQueue;

const HOUR: Duration = Duration::from_secs(3600);

pub(super) struct RateLimiter {
    rate: Option<Rate>,
    hourly_cap: Option<u32>,
    /// When each token that was taken in the last hour stops counting against the cap.
    expiries: VecDeque<Timestamp>,
    waiting: UniqueQueue,
    cap_is_announced: bool,
}

impl RateLimiter {
    pub fn new(limits: Limits) -> Self {
        Self {
            rate: limits.per_second.map(Rate::new),
            hourly_cap: limits.per_hour,
            expiries: VecDeque::new(),
            waiting: UniqueQueue::default(),
            cap_is_announced: false,
        }
    }

    /// When the cap next allows a token, if as many as it allows have been taken.
    fn cap_lifts(&self) -> Option<Timestamp> {
        self.expiries.iter().rev().nth((self.hourly_cap? as usize).saturating_sub(1)).copied()
    }

    fn next_token(&self) -> Timestamp {
        self.rate.as_ref().map(Rate::next_time).max(self.cap_lifts()).unwrap_or(Timestamp::MIN)
    }

    /// Takes a token for one deletion, if there is one.
    pub fn try_take(&mut self, now: Timestamp) -> bool {
        if self.next_token() > now {
            return false;
        }
        if let Some(rate) = &mut self.rate {
            rate.take(now);
        }
        if self.hourly_cap.is_some() {
            self.expiries.drain(..self.expiries.partition_point(|expiry| *expiry <= now));
            self.expiries.push_back(after(now, HOUR));
        }
        // A backlog that runs into the cap again and again is announced only once.
        self.cap_is_announced &= !self.waiting.is_empty();
        true
    }

    /// Gives back a token that is known to have deleted nothing.
    pub fn refund(&mut self) {
        self.expiries.pop_back();
    }

    /// The hourly cap, the first time that it holds work back.
    pub fn newly_reached_cap(&mut self, now: Timestamp) -> Option<u32> {
        let is_new = self.cap_lifts() > Some(now) && !self.cap_is_announced;
        self.cap_is_announced |= is_new;
        self.hourly_cap.filter(|_| is_new)
    }

    /// Whether subjects wait because of the hourly cap.
    pub fn is_capped(&self, now: Timestamp) -> bool {
        !self.waiting.is_empty() && self.cap_lifts() > Some(now)
    }

    pub fn set_waiting(&mut self, subject: &Subject, waits: bool) {
        if waits { self.waiting.push_back(subject.clone()) } else { self.waiting.remove(subject) }
    }

    /// The subject that has waited longest, once its time has come.
    pub fn pop_ready(&mut self, now: Timestamp) -> Option<Subject> {
        if self.next_time()? <= now { self.waiting.pop(|_| true) } else { None }
    }

    pub fn waiting(&self) -> usize {
        self.waiting.len()
    }

    /// When a waiting subject can next have a token. One is planned before that, to announce the cap.
    pub fn next_time(&self) -> Option<Timestamp> {
        let next_by_rate = self.rate.as_ref().map_or(Timestamp::MIN, Rate::next_time);
        (!self.waiting.is_empty()).then(|| if self.cap_is_announced { self.next_token() } else { next_by_rate })
    }

    /// Forgets who waits. The tokens that were taken still count.
    pub fn clear_waiting(&mut self) {
        self.waiting = UniqueQueue::default();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cap_lifts_an_hour_after_the_oldest_token() {
        let mut limiter = RateLimiter::new(Limits { per_hour: Some(2), ..Limits::default() });
        let taken = [10, 20, 3609, 3610, 3611].map(|second| limiter.try_take(Timestamp::constant(second, 0)));
        assert_eq!(taken, [true, true, false, true, false]);
    }
}
