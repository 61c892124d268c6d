//! The cluster as a one-shot command sees it.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashSet},
    sync::Arc,
    time::Duration,
};

use anyhow::{Result, bail};
use batchguard_core::{
    Controller, Finding, Record, Str, Timestamp, Uid,
    cache::State,
    metrics::Metrics,
    model::{Namespace, time::after},
    plan::{Diagnosis, Listing, Related},
    probe::Dialer,
    run::{LaneOptions, Survey},
    text::{counted, span},
    write::{Fence, Job, Mode, Outcome, Writer},
};
use futures::{StreamExt, stream};

use crate::{
    connect::Connection,
    settings::Settings,
    text::{note, progress},
};

pub struct ClusterView<'a> {
    pub settings: &'a Settings,
    pub survey: Survey,
    /// In [`Mode::DryRun`], so it can only read. It is private so that [`Self::repair`] is the only way to write.
    reader: Writer,
    /// The doubtful findings that a second look may confirm, once the first has been taken.
    seen_twice: Option<HashSet<Key>>,
}

/// A finding, and the controller that made it.
pub type Found = (&'static str, Diagnosis);

/// The longest wait for a second look. An operator that is alive makes its pods well within this.
const SECOND_LOOK: Duration = Duration::from_secs(15);

/// The same finding in two looks has the same key.
pub type Key = (&'static str, Uid);

pub fn key(finding: &Finding) -> Key {
    (finding.reason, finding.object.uid.clone())
}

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
        Ok(Self { settings, survey, reader, seen_twice: None })
    }

    /// Runs controllers in the manager's own loop until their work is done. `on_job` hears of each job's end.
    pub async fn repair(self, controllers: Vec<Arc<dyn Controller>>, on_job: impl FnMut(&Job, Outcome)) -> Self {
        // One write at a time, so that a person who sees a mistake can still stop the rest.
        let options =
            LaneOptions { settle: self.settings.settle_time, workers: 1, mode: Mode::Live, seed: fastrand::u64(..) };
        let lanes = controllers.into_iter().map(|controller| (controller, options)).collect();
        Self { survey: self.survey.repair(self.reader.clone(), lanes, on_job).await, ..self }
    }

    /// What is wrong now, with one row for each cause. It looks twice if one look cannot tell a stall from a moment.
    pub async fn findings(&mut self) -> Vec<Found> {
        let mut findings = self.look().await;
        let is_doubtful = |(_, diagnosis): &Found| diagnosis.details.listing == Listing::AfterSecondLook;
        let doubtful = findings.iter().filter(|found| is_doubtful(found)).map(|(_, diagnosis)| key(&diagnosis.finding));
        let doubtful: HashSet<_> = doubtful.collect();
        if self.seen_twice.is_none() && !doubtful.is_empty() {
            let wait = self.settings.stall_time.min(SECOND_LOOK);
            note(&format!(
                "Looking again in {}, since some objects do not say how long they have stood still.\n",
                span(wait)
            ));
            self.survey.follow(wait, &[]).await;
            findings = self.look().await;
        }
        let seen_twice = self.seen_twice.get_or_insert(doubtful);
        findings.retain(|found| !is_doubtful(found) || seen_twice.contains(&key(&found.1.finding)));
        let mut rows = one_for_each_cause(findings);
        rows.sort_by_cached_key(|(controller, Diagnosis { finding, .. })| {
            (*controller, finding.object.namespace.clone(), finding.object.name.clone(), finding.reason)
        });
        rows
    }

    /// Work that is merely in progress, and whatever the API server contradicts, is left out.
    async fn look(&mut self) -> Vec<Found> {
        let (found, now) = (self.survey.diagnoses().await, Timestamp::now());
        let overdue = found.into_iter().filter(|(_, Diagnosis { finding, details, .. })| {
            details.listing != Listing::Unlisted
                && (!finding.routine || after(finding.since, self.settings.settle_time) <= now)
        });
        let verified = stream::iter(overdue)
            .map(async |found| (self.reader.verify(&found.1.finding).await, found))
            .buffer_unordered(self.settings.workers);
        let standing = verified.filter_map(async |(outcome, found)| {
            (!matches!(outcome, Outcome::Gone | Outcome::Replaced | Outcome::Stale)).then_some(found)
        });
        standing.collect().await
    }
}

/// Joins the reports that share a reason and a cause. The oldest stays, and the others become its related objects.
fn one_for_each_cause(findings: Vec<Found>) -> Vec<Found> {
    let (mut rows, mut by_cause) = (Vec::new(), BTreeMap::<_, Vec<Diagnosis>>::new());
    for (controller, diagnosis) in findings {
        match diagnosis.details.cause.clone() {
            Some(cause) => by_cause.entry((controller, diagnosis.finding.reason, cause)).or_default().push(diagnosis),
            None => rows.push((controller, diagnosis)),
        }
    }
    for ((controller, ..), mut same) in by_cause {
        same.sort_by_cached_key(|Diagnosis { finding, .. }| Reverse((finding.since, finding.object.to_string())));
        let Some(mut oldest) = same.pop() else { continue };
        if !same.is_empty() {
            oldest.finding.message += &format!(" The same holds for {}.", counted(same.len(), "other object"));
        }
        let objects = same.iter().map(|other| Related::from(&other.finding.object));
        rows.push((
            controller,
            oldest.related(objects.chain(same.iter().flat_map(|other| other.details.related.clone()))),
        ));
    }
    rows
}
