//! One look at a cluster through the same caches and planners, for `audit` and `explain`.

use std::{collections::HashSet, fmt, sync::Arc, time::Duration};

use futures::{StreamExt, stream};
use jiff::Timestamp;
use tokio::time::{Instant, timeout, timeout_at};

use super::{CORE, start_watches, unreadable};
use crate::{
    Context, Controller, Finding, Kind, Need, ObjectRef, Plan, Subject, World,
    api::{Api, ApiError},
    cache::{State, Update, WatchOptions, Watches},
    model::{Scope, kinds::POD},
    plan::{Listing, Role, Stall, Timing},
    probe::Dialer,
};

/// A kind that a controller cannot see.
#[derive(Clone, Debug)]
pub struct Gap {
    pub controller: &'static str,
    pub kind: &'static Kind,
    pub state: State,
    /// If not, the kind has no objects, or no plan needed it.
    pub may_hide_findings: bool,
}

impl Gap {
    /// The gap that keeps `controller` from running.
    pub fn blocking(controller: &dyn Controller, world: &World) -> Option<Self> {
        controller.obstacle(world).map(|(kind, state)| Self {
            controller: controller.name(),
            kind,
            state: state.clone(),
            may_hide_findings: *state != State::Absent,
        })
    }

    /// Like its `Display`, with the error behind a list that has not ended.
    pub fn with_cause(&self, world: &World) -> String {
        world.failure(self.kind).map_or_else(|| self.to_string(), |cause| format!("{self}: {cause}"))
    }
}

impl fmt::Display for Gap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.state {
            State::Synced => write!(f, "{} could not be kept up to date", self.kind),
            State::Partial => write!(f, "the dump has only part of the list of {}", self.kind),
            State::NotInDump => write!(f, "the dump has no {}, nor an empty list of them", self.kind),
            State::Absent => write!(f, "the CRD {} is not installed", self.kind),
            State::Syncing => write!(f, "{} have not been listed yet", self.kind),
            State::Forbidden(why) => write!(f, "missing permission: {why}"),
        }
    }
}

/// Caches that are filled once, for a command that then plans from them.
pub struct Survey {
    pub world: World,
    pub controllers: Vec<Arc<dyn Controller>>,
    /// `None` if the objects came from a file.
    pub(super) cluster: Option<Cluster>,
    /// The time of a dump.
    time: Option<Timestamp>,
    settle: Duration,
    needs_cluster_scoped_kinds: bool,
    /// The kinds that some plan needed and could not see.
    missed: HashSet<&'static Kind>,
}

pub(super) struct Cluster {
    pub api: Api,
    pub watches: Watches,
    dialer: Dialer,
    /// Lists that make no progress for this long are given up.
    list_timeout: Duration,
}

impl Survey {
    pub fn new(
        api: Api,
        watch: WatchOptions,
        dialer: Dialer,
        controllers: Vec<Arc<dyn Controller>>,
        settle: Duration,
    ) -> Self {
        let decoders = controllers.iter().flat_map(|controller| controller.all_needs()).map(|need| need.decoder);
        let list_timeout = api.deadline;
        let (watches, mut world) = Watches::new(api.clone(), watch, decoders);
        world.answers.may_be_out_of_reach = true;
        let cluster = Some(Cluster { api, watches, dialer, list_timeout });
        Self {
            world,
            controllers,
            cluster,
            time: None,
            settle,
            needs_cluster_scoped_kinds: true,
            missed: HashSet::new(),
        }
    }

    /// A survey of what a [`crate::cache::Loader`] gives to [`Self::apply`]. It dials no pod.
    pub fn without_cluster(
        world: World,
        controllers: Vec<Arc<dyn Controller>>,
        settle: Duration,
        now: Timestamp,
    ) -> Self {
        Self {
            world,
            controllers,
            cluster: None,
            time: Some(now),
            settle,
            needs_cluster_scoped_kinds: true,
            missed: HashSet::new(),
        }
    }

    pub fn now(&self) -> Timestamp {
        self.cluster.as_ref().map(|cluster| cluster.api.now()).or(self.time).unwrap_or_default()
    }

    /// Plans even where Namespaces or Nodes are forbidden. Such plans are fit to show, but not to carry out:
    /// they miss a namespace's `batchguard.io/ignore`.
    pub fn do_without_cluster_scoped_kinds(&mut self) {
        self.needs_cluster_scoped_kinds = false;
    }

    pub fn can_plan(&self, controller: &dyn Controller) -> bool {
        let mut needs = controller.all_needs();
        let is_dispensable = |kind: &Kind| {
            !self.needs_cluster_scoped_kinds
                && kind.scope == Scope::Cluster
                && matches!(self.world.state(kind), State::Forbidden(_))
        };
        needs.retain(|need| !is_dispensable(need.decoder.kind));
        <dyn Controller>::obstacle_among(&needs, &self.world).is_none()
    }

    /// Fills the caches, telling `progress` how many objects have been read.
    pub async fn load(&mut self, mut progress: impl FnMut(usize)) {
        let mut last_progress = Instant::now();
        for read in 0.. {
            let Some(Cluster { watches, list_timeout, .. }) = &mut self.cluster else { return };
            for controller in &self.controllers {
                start_watches(&**controller, watches, &mut self.world);
            }
            let is_syncing = |kind: &&Kind| *self.world.state(kind) == State::Syncing;
            let syncing: Vec<_> = watches.started().iter().copied().filter(is_syncing).collect();
            if syncing.is_empty() {
                return;
            }
            let limit = *list_timeout;
            if let Ok(Some(update)) = timeout_at(last_progress + limit, watches.updates.recv()).await {
                let is_progress = syncing.contains(&update.kind()) && (update.is_progress || update.changes_state());
                self.apply(update);
                if is_progress {
                    last_progress = Instant::now();
                }
            }
            // The timeout alone would never fire while other kinds keep sending events.
            if last_progress.elapsed() >= limit {
                return self.world.give_up_lists(&ApiError::Timeout(limit).to_string());
            }
            progress(read);
        }
    }

    /// Whether a controller must watch for longer before its plans can be trusted.
    pub fn is_observing(&self) -> bool {
        let cx = Context { world: &self.world, now: self.now(), settle: self.settle };
        self.cluster.is_some() && self.controllers.iter().any(|controller| controller.is_observing(cx))
    }

    pub fn apply(&mut self, update: Update) {
        // No Lease or probe waits for this thread, so costly work can be done right here.
        self.world.apply(update, &mut |_, change| {
            let preparations = self.controllers.iter().filter_map(|controller| controller.prepare(change));
            preparations.for_each(|preparation| (preparation.work)());
        });
    }

    /// Keeps the caches current for `limit`.
    pub async fn follow(&mut self, limit: Duration) {
        let _ = timeout(limit, async {
            loop {
                let Some(cluster) = &mut self.cluster else { return };
                let Some(update) = cluster.watches.updates.recv().await else { return };
                self.apply(update);
            }
        })
        .await;
    }

    /// Whether a watch has failed and not recovered, so that its cache may be out of date.
    pub fn is_behind(&self) -> bool {
        let mut kinds = self.cluster.iter().flat_map(|cluster| cluster.watches.started());
        kinds.any(|kind| *self.world.state(kind) == State::Synced && self.world.failure(kind).is_some())
    }

    /// Whether some plan so far was left undecided, since a kind that it needed was not read.
    pub fn has_missed(&self) -> bool {
        !self.missed.is_empty()
    }

    /// What each controller could not look at.
    pub fn gaps(&self) -> Vec<Gap> {
        let mut gaps = Vec::<Gap>::new();
        for controller in &self.controllers {
            gaps.extend(Gap::blocking(&**controller, &self.world));
            if self.can_plan(&**controller) {
                gaps.extend(controller.needs().iter().filter_map(|need| self.gap(controller.name(), need)));
            }
        }
        let mut seen = HashSet::new();
        gaps.retain(|gap| seen.insert((gap.controller, gap.kind)));
        gaps
    }

    fn gap(&self, controller: &'static str, need: &Need) -> Option<Gap> {
        let (kind, was_missed) = (need.decoder.kind, self.missed.contains(need.decoder.kind));
        let state = self.world.state(kind).clone();
        let may_hide_findings = match state {
            _ if matches!(need.role, Role::Occasional | Role::OnlyInDumps) && !was_missed => return None,
            State::Synced => self.world.failure(kind).map(|_| true)?,
            State::Absent => false,
            // kubectl leaves out a kind that has no objects, but every cluster has pods.
            State::NotInDump => was_missed || *kind == POD,
            State::Partial | State::Syncing | State::Forbidden(_) => true,
        };
        Some(Gap { controller, kind, state, may_hide_findings })
    }

    /// The plans for some subjects of one controller, after asking the pods that they need. A finding that waits to
    /// last is left out if it cannot have lasted yet.
    pub async fn plans(
        &mut self,
        controller: &dyn Controller,
        subjects: impl IntoIterator<Item = Subject>,
    ) -> Vec<(Subject, Plan)> {
        let now = self.now();
        let decide = |world: &World, subject: &Subject| {
            let mut plan = controller.decide(subject, Context { world, now, settle: self.settle });
            plan.findings.retain(|finding| match (finding.timing, finding.listing) {
                (Timing::After(wait), Listing::AfterSecondLook) => Stall::new(wait, now).has_passed(finding.since),
                _ => true,
            });
            plan
        };
        let mut seen = HashSet::new();
        let distinct = subjects.into_iter().filter(|subject| seen.insert(subject.clone()));
        let plans = distinct.map(|subject| (subject.clone(), decide(&self.world, &subject)));
        // A plan that names probes is made again once those pods have answered.
        let (asking, mut complete): (Vec<_>, Vec<_>) = plans.partition(|(_, made)| !made.probes.is_empty());
        let probes = asking.iter().flat_map(|(_, made)| &made.probes);
        let asked = self.cluster.iter().flat_map(|cluster| probes.clone().map(|probe| cluster.dialer.ask(probe)));
        let answers: Vec<_> = stream::iter(asked).buffer_unordered(256).collect().await;
        for answer in answers {
            self.world.answers.record(answer);
        }
        complete.extend(asking.into_iter().map(|(subject, _)| (subject.clone(), decide(&self.world, &subject))));
        self.missed.extend(complete.iter().flat_map(|(_, plan)| &plan.unseen));
        complete
    }

    /// The findings of every controller that can run, each with the controller's name. With `objects`, it plans only
    /// the subjects that those would wake.
    pub async fn findings(&mut self, objects: Option<&[ObjectRef]>) -> Vec<(&'static str, Finding)> {
        let mut found: Vec<_> = self.world.unreadable().map(|object| (CORE, unreadable(object))).collect();
        for controller in self.controllers.clone() {
            let subjects = self.subjects(&*controller, objects);
            for (_, plan) in self.plans(&*controller, subjects).await {
                found.extend(plan.findings.into_iter().map(|finding| (controller.name(), finding)));
            }
        }
        found
    }

    /// The subjects that `objects` wake, or else all. A controller that cannot plan has none.
    pub fn subjects(&self, controller: &dyn Controller, objects: Option<&[ObjectRef]>) -> Vec<Subject> {
        let (world, mut subjects) = (&self.world, Vec::new());
        let wake = &mut |subject| subjects.push(subject);
        match objects {
            _ if !self.can_plan(controller) => {}
            None => controller.wake_all(world, wake),
            Some(objects) => {
                let records = objects.iter().flat_map(|id| world.replay_named(id.kind, &id.namespace, &id.name));
                records.for_each(|(_, change)| controller.wake(change, world, wake));
            }
        }
        subjects
    }
}
