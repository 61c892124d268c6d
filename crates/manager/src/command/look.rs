//! What the one-shot commands share: caches, and a writer that is at first only used to read.

use std::{io::IsTerminal, sync::Arc, time::Duration};

use anyhow::{Result, bail};
use batchguard_core::{
    Controller, Finding, Record, Str, Timestamp,
    cache::State,
    metrics::Metrics,
    model::{Namespace, time::after},
    probe::Dialer,
    run::Survey,
    write::{Fence, Job, Mode, Outcome, Writer},
};
use futures::{StreamExt, stream};

use crate::{connect::Connection, settings::Settings};

const CATCH_UP: Duration = Duration::from_secs(5);

pub struct Look<'a> {
    pub settings: &'a Settings,
    pub survey: Survey,
    /// In [`Mode::DryRun`]. It is private so that [`Self::write`] is the only way to write.
    reader: Writer,
}

/// A finding, and the controller that made it.
pub type Found = (&'static str, Finding);

impl<'a> Look<'a> {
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
        let terminal = std::io::stderr().is_terminal();
        survey
            .load(|read| {
                if terminal && read % 250 == 0 {
                    eprint!("\rReading the cluster: {read} objects");
                }
            })
            .await;
        if terminal {
            eprint!("\r\x1b[K");
        }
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

    /// Carries out a job, and waits until the caches show its writes. It returns `None`, and writes
    /// nothing, if `batchguard.io/ignore` has been set since the job was planned.
    pub async fn write(&mut self, job: &Job) -> Option<Outcome> {
        self.survey.catch_up();
        if job.finding.is_ignored(&self.survey.world) {
            return None;
        }
        #[expect(clippy::disallowed_methods, reason = "the brake has just been checked")]
        let report = self.reader.with_mode(Mode::Live).carry_out(job).await;
        if !report.versions.is_empty() {
            self.survey.follow(CATCH_UP, &report.versions).await;
        }
        Some(report.outcome)
    }

    /// What is wrong now, less work that is merely in progress and what the API server contradicts.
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
