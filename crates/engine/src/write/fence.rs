//! Whether this process may write, checked at the last moment before each request.

use std::time::{Duration, Instant};

use tokio::sync::watch;

/// What leader election allows this process.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Permit {
    Always,
    /// Expires by itself, so a leader that is paused or cut off stops without being told.
    Until(Instant),
    Denied,
}

#[derive(Clone)]
pub struct Fence(watch::Receiver<Permit>);

impl Fence {
    pub fn new(permit: Permit) -> (watch::Sender<Permit>, Self) {
        let (sender, receiver) = watch::channel(permit);
        (sender, Self(receiver))
    }

    pub fn open() -> Self {
        Self::new(Permit::Always).1
    }

    /// How much longer this process may write, or `None` if it may not.
    pub fn remaining(&self) -> Option<Duration> {
        match *self.0.borrow() {
            Permit::Always => Some(Duration::MAX),
            Permit::Until(end) => end.checked_duration_since(Instant::now()),
            Permit::Denied => None,
        }
    }

    pub(crate) async fn changed(&mut self) {
        if self.0.changed().await.is_err() {
            std::future::pending().await
        }
    }
}
