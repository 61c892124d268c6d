//! What `/healthz` and `/readyz` answer.

use std::time::{Duration, Instant};

use parking_lot::Mutex;

/// The loop sends a heartbeat every second, so this much silence means that it is stuck.
const STUCK: Duration = Duration::from_secs(30);

#[derive(Default)]
pub struct Health(Mutex<Option<Heartbeat>>);

struct Heartbeat {
    at: Instant,
    ready: bool,
    detail: String,
}

impl Health {
    pub(super) fn beat(&self, ready: bool, detail: String) {
        *self.0.lock() = Some(Heartbeat { at: Instant::now(), ready, detail });
    }

    pub fn is_live(&self, now: Instant) -> bool {
        self.silence(now) < STUCK
    }

    /// How long ago the loop last sent a heartbeat.
    pub fn silence(&self, now: Instant) -> Duration {
        self.0.lock().as_ref().map_or(Duration::ZERO, |beat| now.saturating_duration_since(beat.at))
    }

    /// Whether the caches are synced, and a line on each controller.
    pub fn readiness(&self) -> (bool, String) {
        self.0.lock().as_ref().map_or((false, "starting\n".into()), |beat| (beat.ready, beat.detail.clone()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_loop_that_stops_beating_is_not_live() {
        let health = Health::default();
        health.beat(true, String::new());
        assert!(health.is_live(Instant::now()));
        assert!(!health.is_live(Instant::now() + STUCK));
    }
}
