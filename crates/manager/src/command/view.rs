//! The cluster as a one-shot command sees it.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet, HashMap, HashSet},
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::{Result, bail};
use batchguard_core::{
    Check, Controller, Finding, ObjectRef, Record, Str, Timestamp, Uid, World,
    cache::State,
    metrics::Metrics,
    model::{
        Namespace,
        time::{after, between},
    },
    plan::{Listing, Related, Timing},
    probe::Dialer,
    run::{LaneOptions, Survey},
    text::{counted, some_of, span},
    write::{Fence, Job, Mode, Outcome, Writer},
};
use futures::{StreamExt, stream};

use super::source::Source;
use crate::{
    connect::Connection,
    settings::Settings,
    text::{note, progress},
};

pub struct ClusterView {
    pub settings: Settings,
    pub survey: Survey,
    /// The namespaces that were asked for and cannot be read, each with a sentence that says why.
    pub left_out: Vec<(State, String)>,
    /// The findings that the API server could not be asked about, by controller and reason, each with the error.
    pub unconfirmed: BTreeMap<(&'static str, &'static str), String>,
    /// In [`Mode::DryRun`], so it can only read. It is private so that [`Self::repair`] is the only way to write.
    /// A dump has none.
    reader: Option<Writer>,
    /// The doubtful findings that a second look may confirm, once the first has been taken.
    seen_twice: Option<HashSet<Key>>,
}

/// A finding, and the controller that made it.
pub type Found = (&'static str, Finding);

/// The longest wait for a second look. An operator that is alive makes its pods well within this.
const SECOND_LOOK: Duration = Duration::from_secs(15);

/// How long a watch that has failed gets to work again before a look.
const RECOVERY: Duration = Duration::from_secs(3);

/// The same finding in two looks has the same key.
pub type Key = (&'static str, Uid);

pub fn key(finding: &Finding) -> Key {
    (finding.reason, finding.object.uid.clone())
}

/// How long a finding must be watched, if one look cannot tell it from a moment in a healthy object's life.
pub fn doubt(finding: &Finding, settings: &Settings, now: Timestamp) -> Option<Duration> {
    let unsettled = settings.settle_time.saturating_sub(between(finding.since, now));
    let longest = settings.stall_time.min(SECOND_LOOK);
    match (finding.listing, finding.timing) {
        (Listing::AfterSecondLook, _) => Some(longest),
        (_, Timing::Settled) if !unsettled.is_zero() => {
            Some(Duration::from_secs(unsettled.as_secs_f64().ceil() as u64).min(longest))
        }
        _ => None,
    }
}

/// Why a namespace cannot be read. A list in one that does not exist is merely empty, which would read as clean.
fn unusable(name: &str, source: &Source, world: &World) -> Option<(State, String)> {
    let exists = match source {
        Source::Dump(dump) => dump.has_namespace(name),
        Source::Cluster(_) => {
            *world.state(Namespace::KIND) != State::Synced
                || world.named::<Namespace>(&Str::new(), &name.into()).is_some()
        }
    };
    match world.refusal_in(name) {
        _ if !exists => Some((State::Absent, format!("the namespace {name} does not exist"))),
        Some(state @ State::Forbidden(why)) => Some((state.clone(), format!("missing permission: {why}"))),
        _ => None,
    }
}

impl ClusterView {
    /// A namespace that is missing or forbidden is left out, unless all are.
    pub async fn load(settings: &Settings, source: &Source, controllers: Vec<Arc<dyn Controller>>) -> Result<Self> {
        let mut view = Self::load_all(settings, source, controllers.clone()).await?;
        let mut left_out = BTreeMap::new();
        // One refusal ends a load, so the next may show another.
        loop {
            let world = &view.survey.world;
            left_out.extend(settings.namespaces.iter().filter_map(|name| Some((name, unusable(name, source, world)?))));
            let mut usable = view.settings.clone();
            usable.namespaces.retain(|name| !left_out.contains_key(name));
            match left_out.values().find(|(state, _)| *state == State::Absent) {
                Some((_, why)) if usable.namespaces.is_empty() => bail!("{why}"),
                _ if usable.namespaces.is_empty() || usable.namespaces == view.settings.namespaces => break,
                _ => view = Self::load_all(&usable, source, controllers.clone()).await?,
            }
        }
        left_out.retain(|name, _| !view.settings.namespaces.contains(name));
        view.left_out = left_out.into_values().collect();
        while view.survey.is_observing() {
            view.survey.follow(Duration::from_millis(200)).await;
        }
        Ok(view)
    }

    async fn load_all(settings: &Settings, source: &Source, controllers: Vec<Arc<dyn Controller>>) -> Result<Self> {
        let (mut survey, reader) = match source {
            Source::Dump(dump) => (dump.survey(settings, controllers)?, None),
            Source::Cluster(Connection { api, .. }) => {
                let (dialer, metrics) = (Dialer::new(settings.dial_limits()), Arc::new(Metrics::new()?));
                let reader = Writer::new(api.clone(), dialer.clone(), Fence::open(), metrics, Mode::DryRun);
                let survey =
                    Survey::new(api.clone(), settings.watch_options(), dialer, controllers, settings.settle_time);
                (survey, Some(reader))
            }
        };
        survey.world.exclude(&settings.exclude_namespaces);
        let show_count = |read| {
            if read % 250 == 0 {
                progress(&format!("Reading the cluster: {read} objects"));
            }
        };
        survey.load(show_count).await;
        progress("");
        Ok(Self {
            settings: settings.clone(),
            survey,
            left_out: Vec::new(),
            unconfirmed: BTreeMap::new(),
            reader,
            seen_twice: None,
        })
    }

    /// Runs controllers in the manager's own loop until their work is done. `on_job` hears of each job's end.
    pub async fn repair(self, controllers: Vec<Arc<dyn Controller>>, on_job: impl FnMut(&Job, Outcome)) -> Self {
        let Some(reader) = self.reader.clone() else { return self };
        // One write at a time, so that a person who sees a mistake can still stop the rest.
        let options =
            LaneOptions { settle: self.settings.settle_time, workers: 1, mode: Mode::Live, seed: fastrand::u64(..) };
        let lanes = controllers.into_iter().map(|controller| (controller, options)).collect();
        Self { survey: self.survey.repair(reader, lanes, on_job).await, ..self }
    }

    /// What is wrong now, with one row for each cause. It looks twice if one look cannot tell a stall from a moment.
    /// Only what is `near` some objects is planned, if those are given, and `select` drops what is not wanted.
    pub async fn findings(
        &mut self,
        near: Option<&[ObjectRef]>,
        select: impl Fn(&mut Vec<Found>, &World),
    ) -> Vec<Found> {
        let (mut findings, is_live) = (self.look(near, &select).await, self.reader.is_some());
        let (settings, now) = (&self.settings, self.survey.now());
        let doubtful = findings.iter().filter_map(|(_, it)| Some((key(it), doubt(it, settings, now)?)));
        let doubtful: HashMap<_, _> = doubtful.collect();
        let is_first = self.seen_twice.is_none();
        if let Some(wait) = doubtful.values().max().filter(|_| is_first && is_live) {
            note(&format!("Looking again in {}, since some of what was found may end by itself.\n", span(*wait)));
            self.survey.follow(*wait).await;
            findings = self.look(near, &select).await;
        }
        let (settings, now) = (&self.settings, self.survey.now());
        let seen_twice = self.seen_twice.get_or_insert_with(|| doubtful.into_keys().collect());
        findings.retain(|(_, finding)| match doubt(finding, settings, now) {
            None => true,
            Some(_) if is_live => seen_twice.contains(&key(finding)),
            Some(_) => finding.listing == Listing::AfterSecondLook,
        });
        let undated = findings.iter().filter(|(_, it)| it.listing == Listing::AfterSecondLook && is_first && !is_live);
        let reasons = BTreeSet::from_iter(undated.map(|(_, finding)| finding.reason));
        if !reasons.is_empty() {
            note(&format!("A dump cannot show that this has lasted, so check it again: {}.\n", some_of(reasons)));
        }
        let mut rows = one_for_each_cause(findings);
        rows.sort_by_cached_key(|(controller, finding)| {
            (*controller, finding.object.namespace.clone(), finding.object.name.clone(), finding.reason)
        });
        rows
    }

    /// What one look finds, for `--fix`, which takes a longer second look of its own.
    pub async fn first_look(&mut self, select: impl Fn(&mut Vec<Found>, &World)) -> Vec<Found> {
        let findings = self.look(None, select).await;
        self.seen_twice = Some(findings.iter().map(|(_, finding)| key(finding)).collect());
        findings
    }

    /// Lets the next call of [`Self::findings`] take a second look of its own.
    pub fn forget_second_look(&mut self) {
        self.seen_twice = None;
    }

    /// Work that is merely in progress, and whatever the API server contradicts, is left out.
    async fn look(&mut self, near: Option<&[ObjectRef]>, select: impl Fn(&mut Vec<Found>, &World)) -> Vec<Found> {
        let start = Instant::now();
        while self.survey.is_behind() && start.elapsed() < RECOVERY {
            self.survey.follow(Duration::from_millis(100)).await;
        }
        let (mut found, now) = (self.survey.findings(near).await, self.survey.now());
        found.retain(|(_, finding)| {
            finding.listing != Listing::Unlisted
                && (!finding.routine || after(finding.since, self.settings.settle_time) <= now)
        });
        select(&mut found, &self.survey.world);
        let Some(reader) = &self.reader else { return found };
        // A watch can go silent with no error, so what rests on a second look needs a reply from the server too.
        let verify = async |(_, finding): &Found| match doubt(finding, &self.settings, now) {
            Some(_) if self.survey.is_behind() => Outcome::Retry("a watch has failed".into()),
            Some(_) if finding.actions.first().is_none_or(|first| first.verb().is_some()) => {
                reader.verify(&[Check::exists(&finding.object).into()]).await
            }
            _ => reader.verify(&finding.actions).await,
        };
        let verified = stream::iter(found).map(async |found| (verify(&found).await, found));
        let verified: Vec<_> = verified.buffer_unordered(self.settings.workers).collect().await;
        let mut standing = Vec::new();
        for (outcome, (controller, finding)) in verified {
            match outcome {
                Outcome::Done | Outcome::Refused(_) => standing.push((controller, finding)),
                Outcome::Retry(why) => _ = self.unconfirmed.insert((controller, finding.reason), why),
                Outcome::Gone | Outcome::Replaced | Outcome::Stale => {}
            }
        }
        standing
    }
}

/// Joins the reports that share a reason and a cause. The oldest stays, and the others become its related objects.
fn one_for_each_cause(findings: Vec<Found>) -> Vec<Found> {
    let (mut rows, mut by_cause) = (Vec::new(), BTreeMap::<_, Vec<Finding>>::new());
    for (controller, finding) in findings {
        match finding.cause.clone() {
            Some(cause) => by_cause.entry((controller, finding.reason, cause)).or_default().push(finding),
            None => rows.push((controller, finding)),
        }
    }
    for ((controller, ..), mut same) in by_cause {
        same.sort_by_cached_key(|finding| Reverse((finding.since, finding.object.to_string())));
        let Some(mut oldest) = same.pop() else { continue };
        if !same.is_empty() {
            oldest.message += &format!(" The same holds for {}.", counted(same.len(), "other object"));
        }
        let objects = same.iter().map(|other| Related::from(&other.object));
        rows.push((controller, oldest.related(objects.chain(same.iter().flat_map(|other| other.related.clone())))));
    }
    rows
}
