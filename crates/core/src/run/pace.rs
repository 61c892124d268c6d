//! Back-off and rate limits, as pure functions of the time.

use std::{collections::VecDeque, time::Duration};

use jiff::Timestamp;

use crate::{model::time::after, plan::Limits};

#[derive(Clone, Copy, Debug)]
pub struct Backoff {
    pub first: Duration,
    pub most: Duration,
}

impl Backoff {
    /// Doubles with each failure. `jitter`, from 0 to 1, takes off up to half.
    pub fn delay(self, failures: u32, jitter: f64) -> Duration {
        self.first.saturating_mul(2_u32.saturating_pow(failures)).min(self.most).mul_f64(1.0 - jitter / 2.0)
    }
}

/// Spaces events evenly.
#[derive(Debug)]
pub struct Rate {
    gap: Duration,
    next: Timestamp,
}

impl Rate {
    /// Lets a late timer catch up, so that high rates are reached.
    const SLACK: Duration = Duration::from_millis(20);

    pub fn new(per_second: f64) -> Self {
        Self { gap: Duration::try_from_secs_f64(per_second.recip()).unwrap_or(Duration::MAX), next: Timestamp::MIN }
    }

    /// Books the next turn and returns its time.
    pub fn take(&mut self, now: Timestamp) -> Timestamp {
        let turn = self.next.max(now.checked_sub(Self::SLACK).unwrap_or(now));
        self.next = after(turn, self.gap);
        turn
    }
}

/// A controller's [`Limits`] in force.
#[derive(Debug)]
pub(super) struct Pace {
    rate: Option<Rate>,
    cap: Option<u32>,
    /// When each turn of the last hour leaves the window.
    expiries: VecDeque<Timestamp>,
}

impl Pace {
    pub fn new(limits: Limits) -> Self {
        Self { rate: limits.per_second.map(Rate::new), cap: limits.per_hour, expiries: VecDeque::new() }
    }

    fn cap_lifts(&self) -> Option<Timestamp> {
        self.expiries.iter().rev().nth((self.cap? as usize).saturating_sub(1)).copied()
    }

    /// The cap, if it is what holds work back.
    pub fn reached_cap(&self, now: Timestamp) -> Option<u32> {
        self.cap.filter(|_| self.cap_lifts() > Some(now))
    }

    pub fn next_turn(&self) -> Timestamp {
        self.rate.as_ref().map(|rate| rate.next).max(self.cap_lifts()).unwrap_or(Timestamp::MIN)
    }

    pub fn take(&mut self, now: Timestamp) {
        if let Some(rate) = &mut self.rate {
            rate.take(now);
        }
        if self.cap.is_some() {
            self.expiries.drain(..self.expiries.partition_point(|expiry| *expiry <= now));
            self.expiries.push_back(after(now, Duration::from_secs(3600)));
        }
    }

    /// Returns a turn that is known to have deleted nothing.
    pub fn refund(&mut self) {
        self.expiries.pop_back();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn back_off_doubles_up_to_its_limit_and_jitters_down() {
        let backoff = Backoff { first: Duration::from_secs(1), most: Duration::from_secs(60) };
        let seconds = |failures, jitter| backoff.delay(failures, jitter).as_secs();
        assert_eq!([seconds(0, 0.0), seconds(3, 0.0), seconds(3, 1.0), seconds(u32::MAX, 0.0)], [1, 8, 4, 60]);
    }

    #[test]
    fn the_cap_lifts_an_hour_after_the_oldest_turn() {
        let at = |second| Timestamp::from_second(second).unwrap();
        let mut pace = Pace::new(Limits { per_hour: Some(2), ..Limits::default() });
        pace.take(at(10));
        assert_eq!(pace.reached_cap(at(10)), None);
        pace.take(at(20));
        assert_eq!((pace.reached_cap(at(3609)), pace.next_turn()), (Some(2), at(3610)));
        assert_eq!(pace.reached_cap(at(3610)), None);
    }
}
