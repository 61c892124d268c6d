//! Runs the manager's own loop for a one-shot command, until its work is done.

use std::{
    collections::HashSet,
    sync::Arc,
    time::{Duration, Instant},
};

use batchguard_cluster::Controller;
use batchguard_core::RepairKey;

use super::Survey;
use crate::{
    run::{Engine, LaneOptions},
    write::{Job, Outcome, Writer},
};

/// How long to go on while findings stay open and no new repair succeeds. An executor can take this
/// long to stop a task.
const GIVE_UP_AFTER: Duration = Duration::from_secs(10);

impl Survey {
    /// Runs controllers on these caches until they have no finding left, or make no more progress.
    /// They may need only kinds that the survey's own controllers need. `on_job` hears of each job's end.
    pub async fn repair(
        mut self,
        writer: Writer,
        controllers: Vec<(Arc<dyn Controller>, LaneOptions)>,
        mut on_job: impl FnMut(&Job, Outcome),
    ) -> Self {
        let Some(mut cluster) = self.cluster.take() else { return self };
        let mut engine = Engine::with_caches((cluster.watches, self.world), writer, controllers);
        let (mut succeeded, mut last_progress) = (HashSet::new(), Instant::now());
        loop {
            let pause = engine.plan();
            let is_working = engine.lanes().any(|lane| lane.is_working(cluster.api.now()));
            let has_findings = engine.lanes().any(|lane| lane.open_reasons().next().is_some());
            if !is_working && (!has_findings || last_progress.elapsed() > GIVE_UP_AFTER) {
                break;
            }
            let Some((job, outcome)) = engine.wait(pause).await else { continue };
            // Repeating a write that has already succeeded is no progress, or this might never end.
            if outcome == Outcome::Done && succeeded.insert(RepairKey::of(&job.finding)) {
                last_progress = Instant::now();
            }
            on_job(&job, outcome);
        }
        engine.write_last_series().await;
        (cluster.watches, self.world) = engine.into_caches();
        self.cluster = Some(cluster);
        self
    }
}
