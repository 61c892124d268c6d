//! The API server's time. Objects are stamped by the control plane, so a wait that is measured with another
//! clock can end minutes early.

use std::time::{Duration, Instant};

use batchguard_core::{Timestamp, after};
use jiff::fmt::rfc2822::DateTimeParser;
use parking_lot::Mutex;

/// A time of the server's, and when it was that time here. It starts from the local clock.
pub(super) struct Clock(Mutex<(Timestamp, Instant)>);

impl Clock {
    pub fn new() -> Self {
        Self(Mutex::new((Timestamp::now(), Instant::now())))
    }

    pub fn now(&self) -> Timestamp {
        let (time, at) = *self.0.lock();
        after(time, at.elapsed())
    }

    /// Takes the `Date` header of a reply to a request that was sent `round_trip` ago. It has whole seconds, so
    /// it moves the clock only if the two disagree, and then to the earliest time that it allows.
    pub fn correct(&self, date: &[u8], round_trip: Duration) {
        let Ok(earliest) = DateTimeParser::new().parse_timestamp(date) else { return };
        if !(earliest..after(earliest, round_trip + Duration::from_secs(1))).contains(&self.now()) {
            *self.0.lock() = (earliest, Instant::now());
        }
    }
}

#[cfg(test)]
mod tests {
    use jiff::{SignedDuration, fmt::rfc2822::DateTimePrinter};

    use super::*;

    /// By how many seconds the clock is ahead of the local one after such a reply.
    fn offset(server_is_ahead: i64, round_trip: u64) -> i64 {
        let (clock, server) = (Clock::new(), Timestamp::now() + SignedDuration::from_secs(server_is_ahead));
        let date = DateTimePrinter::new().timestamp_to_rfc9110_string(&server).unwrap();
        clock.correct(date.as_bytes(), Duration::from_secs(round_trip));
        clock.now().duration_since(Timestamp::now()).as_secs()
    }

    #[test]
    fn it_follows_the_server_in_both_directions() {
        assert!((-182..=-180).contains(&offset(-180, 0)));
        assert!((598..=600).contains(&offset(600, 0)));
    }

    #[test]
    fn a_slow_reply_does_not_set_it_back() {
        assert_eq!(offset(-20, 30), 0);
    }
}
