//! One look at a cluster through the same caches and planners, for `audit` and `explain`.

mod export;
mod find;
mod kinds;
mod load;
mod repair;

use std::{collections::HashSet, sync::Arc, time::Duration};

use batchguard_cluster::{Context, Controller, Feed, Loader, Need, RawObject, Role, State, World};
use batchguard_core::{Finding, Kind, Listing, ObjectRef, POD, Plan, Scope, Stall, Subject, Timestamp, Timing};
use futures::{StreamExt, stream};

use crate::{
    api::Api,
    probe::Dialer,
    run::{CORE, Gap, unreadable},
    watch::{WatchOptions, Watches},
};

pub use self::export::ExportOptions;

/// Caches that are filled once, for a command that then plans from them.
pub struct Survey {
    pub world: World,
    pub controllers: Vec<Arc<dyn Controller>>,
    /// `None` if the objects came from a file.
    cluster: Option<Cluster>,
    /// The time of a dump.
    time: Option<Timestamp>,
    settle: Duration,
    needs_cluster_scoped_kinds: bool,
    /// The kinds that some plan needed and could not see.
    missed: HashSet<&'static Kind>,
}

struct Cluster {
    api: Api,
    watches: Watches,
    dialer: Dialer,
    /// The objects that were read one by one, which a user may be allowed to do without a list.
    fetched: Vec<(&'static Kind, RawObject)>,
    /// What was wanted from all namespaces, and refused.
    refused: HashSet<Feed>,
}

impl Survey {
    /// It reads nothing until [`Self::load`].
    pub fn of_cluster(
        api: Api,
        watch: WatchOptions,
        dialer: Dialer,
        controllers: Vec<Arc<dyn Controller>>,
        settle: Duration,
    ) -> Self {
        let (loader, mut world) = Loader::new(&controllers);
        world.answers.may_be_out_of_reach = true;
        let cluster = Cluster {
            watches: Watches::new(&api, watch, loader),
            api,
            dialer,
            fetched: Vec::new(),
            refused: HashSet::new(),
        };
        Self { cluster: Some(cluster), ..Self::of_dump(world, Timestamp::default(), controllers, settle) }
    }

    /// It dials no pod.
    pub fn of_dump(world: World, now: Timestamp, controllers: Vec<Arc<dyn Controller>>, settle: Duration) -> Self {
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

    pub fn is_live(&self) -> bool {
        self.cluster.is_some()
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
        needs.retain(|need| !is_dispensable(need.kind));
        <dyn Controller>::obstacle_among(&needs, &self.world).is_none()
    }

    /// Whether a controller must watch for longer before its plans can be trusted.
    pub fn is_observing(&self) -> bool {
        let cx = Context { world: &self.world, now: self.now(), settle: self.settle };
        self.cluster.is_some() && self.controllers.iter().any(|controller| controller.is_observing(cx))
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
        let (kind, was_missed) = (need.kind, self.missed.contains(need.kind));
        let state = self.world.state(kind).clone();
        let may_hide_findings = match state {
            _ if matches!(need.role, Role::Occasional | Role::OnRequest) && !was_missed => return None,
            State::Synced if was_missed && self.world.only_in(kind).is_some() => {
                return Some(Gap { controller, kind, state: State::Partial, may_hide_findings: true });
            }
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
        let found = self.plan_all(objects).await;
        if !self.start_requested() {
            return found;
        }
        self.load(|_| {}).await;
        self.plan_all(objects).await
    }

    async fn plan_all(&mut self, objects: Option<&[ObjectRef]>) -> Vec<(&'static str, Finding)> {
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
                let records = objects.iter().filter_map(|id| world.replay_one(id));
                records.for_each(|change| controller.wake(change, world, wake));
            }
        }
        // A user may list some kinds in all namespaces, and others only in their own.
        let watched = controller.needs().into_iter().filter(|need| need.role != Role::OnRequest);
        let kinds = watched.map(|need| need.kind).filter(|kind| kind.scope == Scope::Namespaced);
        let narrow: Vec<_> =
            kinds.filter(|kind| *world.state(kind) == State::Synced && !world.covers(kind, "")).collect();
        // Where a dump leaves out another kind than pods, only the findings that rest on that kind are withheld.
        let narrow = Vec::from_iter(narrow.into_iter().filter(|kind| **kind == POD || world.only_in(kind).is_none()));
        subjects.retain(|it| it.namespace.is_empty() || narrow.iter().all(|kind| world.covers(kind, &it.namespace)));
        subjects
    }
}
