//! The cluster as a one-shot command sees it.

use std::{sync::Arc, time::Duration};

use anyhow::{Result, bail};
use batchguard_core::{
    Controller, Finding, Record, Str, Timestamp,
    cache::State,
    metrics::Metrics,
    model::{Namespace, time::after},
    probe::Dialer,
    run::{LaneOptions, Survey},
    write::{Fence, Job, Mode, Outcome, Writer},
};
use futures::{StreamExt, stream};

use crate::{connect::Connection, settings::Settings, text::progress};

pub struct ClusterView<'a> {
    pub settings: &'a Settings,
    pub survey: Survey,
    /// In [`Mode::DryRun`], so it can only read. It is private so that [`Self::repair`] is the only way to write.
    reader: Writer,
}

/// A finding, and the controller that made it.
pub type Found = (&'static str, Finding);

impl<'a> ClusterView<'a> {
    pub async fn load(
        settings: &'a Settings,
        connection: &Connection,
        controllers: Vec<Arc<dyn Controller>>,
    ) -> Result<Self> {
        let dialer = Dialer::new(settings.dial_limits());
        let reader =
            Writer::new(connection.api.clone(), dialer.clone(), Fence::open(), Arc::new(Metrics::new()?), Mode::DryRun);
        let mut survey =
            Survey::new(connection.api.clone(), settings.watch_options(), dialer, controllers, settings.settle_time);
        let show_count = |read| {
            if read % 250 == 0 {
                progress(&format!("Reading the cluster: {read} objects"));
            }
        };
        survey.load(show_count).await;
        progress("");
        // A list in a namespace that does not exist is merely empty, which would read as clean.
        let missing = |name: &&String| survey.world.named::<Namespace>(&Str::new(), &name.as_str().into()).is_none();
        if let Some(name) =
            settings.namespaces.iter().find(missing).filter(|_| *survey.world.state(Namespace::KIND) == State::Synced)
        {
            bail!("the namespace {name} does not exist");
        }
        while survey.is_observing() {
            survey.follow(Duration::from_millis(200), &[]).await;
        }
        Ok(Self { settings, survey, reader })
    }

    /// Runs controllers in the manager's own loop until their work is done. `on_job` hears of each job's end.
    pub async fn repair(self, controllers: Vec<Arc<dyn Controller>>, on_job: impl FnMut(&Job, Outcome)) -> Self {
        // One write at a time, so that a person who sees a mistake can still stop the rest.
        let options =
            LaneOptions { settle: self.settings.settle_time, workers: 1, mode: Mode::Live, seed: fastrand::u64(..) };
        let lanes = controllers.into_iter().map(|controller| (controller, options)).collect();
        Self { survey: self.survey.repair(self.reader.clone(), lanes, on_job).await, ..self }
    }

    /// What is wrong now. Work that is merely in progress, and whatever the API server contradicts, is left out.
    pub async fn findings(&mut self) -> Vec<Found> {
        let (findings, now) = (self.survey.findings().await, Timestamp::now());
        let overdue = findings
            .into_iter()
            .filter(|(_, finding)| !finding.routine || after(finding.since, self.settings.settle_time) <= now);
        let verified = stream::iter(overdue)
            .map(async |found| (self.reader.verify(&found.1).await, found))
            .buffer_unordered(self.settings.workers);
        let standing = verified.filter_map(async |(outcome, found)| {
            (!matches!(outcome, Outcome::Gone | Outcome::Replaced | Outcome::Stale)).then_some(found)
        });
        let mut findings: Vec<Found> = standing.collect().await;
        findings.sort_by_cached_key(|(controller, finding)| {
            (*controller, finding.object.namespace.clone(), finding.object.name.clone(), finding.reason)
        });
        findings
    }
}
