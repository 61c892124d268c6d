//! Waiting on conditions.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};

/// Generous, since a condition that comes true ends the wait at once.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// Polls until `check` succeeds. On a timeout, the error is that of the last try.
pub async fn eventually<T>(what: &str, check: impl AsyncFnMut() -> Result<T>) -> Result<T> {
    within(PATIENCE, what, check).await
}

pub async fn within<T>(limit: Duration, what: &str, mut check: impl AsyncFnMut() -> Result<T>) -> Result<T> {
    let start = Instant::now();
    loop {
        match check().await {
            Err(_) if start.elapsed() < limit => {}
            result => return result.with_context(|| format!("timed out waiting for {what}")),
        }
        tokio::time::sleep((start.elapsed() / 10).clamp(Duration::from_millis(10), Duration::from_millis(200))).await;
    }
}

/// Like [`eventually`], for work that takes as long as the machine needs. Each new error counts as progress.
pub async fn while_it_changes<T>(what: &str, mut check: impl AsyncFnMut() -> Result<T>) -> Result<T> {
    let mut seen = std::collections::HashSet::new();
    loop {
        let step = eventually(what, async || match check().await {
            Err(error) if !seen.insert(format!("{error:#}")) || seen.len() > 10_000 => Err(error),
            result => Ok(result.ok()),
        });
        if let Some(done) = step.await? {
            return Ok(done);
        }
    }
}

/// Polls until a condition on local state is true.
pub async fn until(what: &str, mut condition: impl FnMut() -> bool) -> Result<()> {
    eventually(what, async || condition().then_some(()).context("it is still false")).await
}
