//! The cluster as a one-shot command sees it.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap, HashSet},
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::{Result, bail};
use batchguard_cluster::{Controller, Namespace, State, World};
use batchguard_core::{
    Check, Finding, Listing, NAMESPACE, ObjectRef, Stall, Str, Timestamp, Timing, Uid, after, between, printable,
    some_of, span,
};
use batchguard_diagnose::{Examiner, Findings, Found};
use batchguard_engine::{Api, Dialer, Dump, Fence, Job, LaneOptions, Metrics, Mode, Outcome, Survey, Writer};
use futures::{StreamExt, stream};

use super::source;
use crate::{
    connect::Connection,
    settings::Settings,
    text::{count_objects, note, progress},
};

pub struct ClusterView {
    pub settings: Settings,
    pub survey: Survey,
    /// The context's namespace. For a dump it is empty, which means all.
    pub default_namespace: String,
    /// The address of the API server. For a dump it is empty.
    pub server: String,
    /// `None` for a cluster.
    dumped_namespaces: Option<HashSet<Str>>,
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

/// The longest wait for a second look. An operator that is alive makes its pods well within this.
const SECOND_LOOK: Duration = Duration::from_secs(15);

/// How long a watch that has failed gets to work again before a look.
const RECOVERY: Duration = Duration::from_secs(3);

/// The same finding in two looks has the same key.
pub type Key = (&'static str, Uid);

pub fn key(finding: &Finding) -> Key {
    (finding.reason.name, finding.object.uid.clone())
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

impl ClusterView {
    /// Reads a dump, or connects to the cluster. That is read by [`Self::load`].
    pub async fn open(
        settings: &Settings,
        source: &source::Arguments,
        controllers: Vec<Arc<dyn Controller>>,
    ) -> Result<Self> {
        settings.file.warnings.iter().for_each(|warning| note(&format!("warning: {}\n", printable(warning))));
        let (mut survey, reader, (default_namespace, server), dumped_namespaces) = if source.is_dump() {
            let (Dump { world, namespaces, .. }, now) = source.read(settings, &controllers)?;
            (Survey::of_dump(world, now, controllers, settings.settle_time), None, Default::default(), Some(namespaces))
        } else {
            let Connection { api, namespace, server, .. } = crate::connect::connect(settings).await?;
            let (dialer, metrics) = (Dialer::new(settings.dial_limits()), Arc::new(Metrics::new()?));
            let reader = Writer::new(api.clone(), dialer.clone(), Fence::open(), metrics, Mode::DryRun);
            let survey = Survey::of_cluster(api, settings.watch_options(), dialer, controllers, settings.settle_time);
            (survey, Some(reader), (namespace, server), None)
        };
        survey.world.exclude(&settings.exclude_namespaces);
        let (settings, (left_out, unconfirmed)) = (settings.clone(), Default::default());
        Ok(Self {
            settings,
            survey,
            default_namespace,
            server,
            dumped_namespaces,
            left_out,
            unconfirmed,
            reader,
            seen_twice: None,
        })
    }

    /// `None` for a dump.
    pub fn api(&self) -> Option<Api> {
        self.reader.as_ref().map(|reader| reader.api.clone())
    }

    /// A namespace that is missing or forbidden is left out, unless all are.
    pub async fn load(&mut self) -> Result<()> {
        let mut left_out = BTreeMap::new();
        // One refusal keeps other kinds from being read, so the next load may show another.
        loop {
            self.survey.limit_to(self.settings.watch_options().namespaces);
            self.read().await;
            let names = self.settings.namespaces.iter();
            let unusable: BTreeMap<_, _> =
                names.filter_map(|name| Some((name.clone(), self.unusable(name)?))).collect();
            let is_none_left = self.settings.namespaces.iter().all(|name| unusable.contains_key(name));
            match unusable.values().chain(left_out.values()).find(|(state, _)| *state == State::Absent) {
                Some((_, why)) if is_none_left => bail!("{why}"),
                _ if is_none_left || unusable.is_empty() => break,
                _ => self.settings.namespaces.retain(|name| !unusable.contains_key(name)),
            }
            left_out.extend(unusable);
        }
        // A refusal can come before the Namespaces are read, which then show that there is none of that name.
        let final_word = |(name, first): (String, _)| self.unusable(&name).unwrap_or(first);
        self.left_out = left_out.into_iter().map(final_word).collect();
        while self.survey.is_observing() {
            self.survey.follow(Duration::from_millis(200)).await;
        }
        Ok(())
    }

    /// Reads what an answer has asked for, and returns whether there was any.
    pub async fn load_wanted(&mut self) -> bool {
        let is_new = self.survey.start_wanted().await;
        if is_new {
            self.read().await;
        }
        is_new
    }

    pub async fn read(&mut self) {
        self.survey.load(count_objects).await;
        progress("");
    }

    /// Why a namespace cannot be read. A list in one that does not exist is merely empty, which would read as clean.
    pub fn unusable(&self, name: &str) -> Option<(State, String)> {
        let world = &self.survey.world;
        let exists = match &self.dumped_namespaces {
            Some(dumped) => dumped.contains(name),
            None => *world.state(&NAMESPACE) != State::Synced || world.named::<Namespace>("", name).is_some(),
        };
        match world.refusal_in(name) {
            _ if !exists && !world.has_read(&NAMESPACE) => {
                Some((State::Absent, format!("the dump has nothing of the namespace {name}")))
            }
            _ if !exists => Some((State::Absent, format!("the namespace {name} does not exist"))),
            Some(state @ State::Forbidden(why)) => Some((state.clone(), format!("missing permission: {why}"))),
            _ => None,
        }
    }

    /// For a command that lists nothing first. A namespace that may not be read is taken to exist.
    pub async fn ensure_namespaces_exist(&self, names: &[Str]) -> Result<()> {
        for (name, api) in names.iter().filter_map(|name| Some((name, self.api()?))) {
            if let Ok(None) = api.get::<serde::de::IgnoredAny>(&NAMESPACE.path("", name)).await {
                bail!("the namespace {name} does not exist");
            }
        }
        Ok(())
    }

    pub fn examiner<'a>(&'a self, findings: &'a Findings) -> Examiner<'a> {
        Examiner::new(&self.survey.world, findings, Stall::new(self.settings.stall_time, self.survey.now()))
    }

    /// The kinds that could not be read, and the findings that could not be confirmed.
    pub fn gaps(&self) -> impl Iterator<Item = String> {
        let world = &self.survey.world;
        let gaps = self.survey.gaps().into_iter().filter(|gap| gap.may_hide_findings);
        let gaps = gaps
            .map(|gap| if world.failure(gap.kind).is_some() { gap.with_cause(world) } else { gap.kind.to_string() });
        gaps.chain(self.unconfirmed.iter().map(|((_, reason), why)| format!("whether {reason} holds ({why})")))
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

    /// What is wrong now. It looks twice if one look cannot tell a stall from a moment.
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
        let reasons = BTreeSet::from_iter(undated.map(|(_, finding)| finding.reason.name));
        if !reasons.is_empty() {
            note(&format!("A dump cannot show that this has lasted, so check it again: {}.\n", some_of(reasons)));
        }
        findings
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
                Outcome::Retry(why) => _ = self.unconfirmed.insert((controller, finding.reason.name), why),
                Outcome::Gone | Outcome::Replaced | Outcome::Stale => {}
            }
        }
        standing
    }
}
