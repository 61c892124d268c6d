//! Back-off and request rates, as pure functions of the time.

use std::time::Duration;

use jiff::Timestamp;

use crate::model::after;

/// Exponential back-off, from `first` up to `most`.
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
    /// Timers fire late. Without this allowance to catch up, a high rate would never be reached.
    const SLACK: Duration = Duration::from_millis(20);

    pub fn new(per_second: f64) -> Self {
        Self { gap: Duration::try_from_secs_f64(per_second.recip()).unwrap_or(Duration::MAX), next: Timestamp::MIN }
    }

    pub fn next_time(&self) -> Timestamp {
        self.next
    }

    /// Reserves the next free moment, and returns it.
    pub fn take(&mut self, now: Timestamp) -> Timestamp {
        let turn = self.next.max(now.checked_sub(Self::SLACK).unwrap_or(now));
        self.next = after(turn, self.gap);
        turn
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
}
