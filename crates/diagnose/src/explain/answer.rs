//! Puts the answer for one object together.

use std::collections::{BTreeSet, HashMap};

use batchguard_cluster::{Pod, State, WorkState, World, catalog};
use batchguard_core::{
    CRON_JOB, EVENT, Invocation, JOB, Kind, Meta, NAMESPACE, NODE, ObjectRef, POD, REPLICA_SET, Stall, Str, Uid,
    counted, excerpt, some_of,
};
use serde::Serialize;

use super::{
    causes::{Cause, of_missing_pods, of_waits, summed_up},
    tree::{Branch, Dependents, MOST_LEVELS, Tree, missing_link, missing_pods},
    usage::{Usage, has_unchecked, suspects},
};
use crate::findings::{Findings, Found, one_for_each_cause};

/// The object that a user asks about, which can be of any kind.
pub struct Root {
    pub meta: Meta,
    /// False if only other objects of a dump tell of it.
    pub was_read: bool,
}

impl Root {
    /// The namespace that it is in, or that it is.
    pub fn home(&self) -> &Str {
        if *self.meta.id.kind == NAMESPACE { &self.meta.id.name } else { &self.meta.id.namespace }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Explanation {
    api_version: String,
    kind: &'static str,
    namespace: Str,
    name: Str,
    uid: Uid,
    pub summary: String,
    pub healthy: bool,
    pub causes: Vec<Cause>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub usage: Option<Usage>,
    pub tree: Branch,
    /// What the controllers would do. The caller fills it in.
    pub plans: Vec<PlannedStep>,
    pub not_seen: BTreeSet<String>,
    /// The objects whose plans belong to it.
    #[serde(skip)]
    pub objects: Vec<ObjectRef>,
}

#[derive(Serialize)]
pub struct PlannedStep {
    pub controller: &'static str,
    pub reason: &'static str,
    /// How many objects it is about. The text is that of the first.
    pub count: usize,
    pub text: String,
}

/// Answers for any number of objects, and works out only once what they share.
pub struct Explainer<'a> {
    world: &'a World,
    findings: &'a Findings,
    stall: Stall,
    invocation: &'a Invocation,
    /// False if some finding may be missing.
    pub is_complete: bool,
    pub unseen: BTreeSet<String>,
    dependents: Dependents<'a>,
    missing_links: HashMap<(&'static Kind, Str), Option<String>>,
    /// For each queue, the findings that hold its quota, and whether there can be no others.
    blockers: HashMap<ObjectRef, (Vec<Found>, bool)>,
}

impl<'a> Explainer<'a> {
    pub fn new(world: &'a World, findings: &'a Findings, stall: Stall, invocation: &'a Invocation) -> Self {
        let (unseen, missing_links, blockers) = Default::default();
        let dependents = Dependents::new(world);
        Self { world, findings, stall, invocation, is_complete: true, unseen, dependents, missing_links, blockers }
    }

    pub fn explain(&mut self, root: &Root) -> Explanation {
        let (id, world) = (&root.meta.id, self.world);
        self.ask_for_basics(root);
        let tree = Tree::grow(id, &self.dependents, self.stall.now(), world);
        let limit = catalog::limit(id, world);
        let mut objects = tree.own_objects(world);
        objects.extend(limit.iter().flat_map(|limit| [suspects(limit, world), limit.waiting.clone()].concat()));
        let findings = self.findings_on(root, &objects);
        let mut causes = summed_up(&findings, id, self.invocation);
        // Those who wait for a queue or a Pool are in its usage instead.
        let members = if limit.is_some() { &[][..] } else { &tree.members };
        for wait in of_waits(members, &findings, id, self.stall, self.invocation, world) {
            causes.extend(self.with_blockers(wait, id));
        }
        let finalizers = Some(&**root.meta.finalizers).filter(|all| !all.is_empty() && root.meta.is_terminating());
        let held = finalizers
            .filter(|_| causes.is_empty() || *id.kind == NAMESPACE)
            .map(|all| format!("Its deletion waits for {}.", some_of(all)));
        let faults = tree.members.first().into_iter().flat_map(|root| root.outline.faults.clone());
        causes.extend(faults.chain(held).map(|message| Cause::on(&[id], id, message)));

        let is_checked = !world.is_ignored(id) && !limit.as_ref().is_some_and(|it| has_unchecked(it, world));
        let unread = limit.iter().flat_map(|limit| &limit.rests_on).filter(|kind| !world.sees(kind, &id.namespace));
        let unread = unread.copied().min_by_key(|kind| world.has_read(kind));
        let usage = limit
            .filter(|_| unread.is_none_or(|kind| world.has_read(kind)))
            .map(|limit| Usage::new(limit, id, self.findings, world));
        let key = (id.kind, id.namespace.clone());
        let link = self.missing_links.entry(key).or_insert_with(|| missing_link(id.kind, &id.namespace, world)).clone();
        let (state, is_well) = match (&usage, unread) {
            (Some(usage), None) => (usage.summary(), true),
            (Some(usage), Some(_)) => {
                (format!("{} That is only of the namespaces that were seen.", usage.summary()), false)
            }
            (None, Some(kind)) => {
                self.unseen.insert(kind.to_string());
                (format!("{kind} could not be seen, so it is unknown what uses it."), false)
            }
            (None, None) => self.state(root, &tree, link.as_deref(), &mut causes),
        };
        self.unseen.extend(link.filter(|_| !is_well));
        let healthy = is_well && is_checked && self.is_complete && causes.is_empty();
        let stub = if root.was_read { "" } else { " (not in the dump itself)" };
        Explanation {
            summary: format!("{id}{stub}{}: {state}", if healthy { " is healthy" } else { "" }),
            api_version: id.kind.api_version(),
            kind: id.kind.kind,
            namespace: id.namespace.clone(),
            name: id.name.clone(),
            uid: id.uid.clone(),
            healthy,
            causes,
            usage,
            tree: tree.top,
            plans: Vec::new(),
            not_seen: self.unseen.clone(),
            objects,
        }
    }

    /// The kinds that any answer reads, whichever controllers are on.
    fn ask_for_basics(&mut self, root: &Root) {
        // The Events of a whole cluster are too many to read.
        let events = (!root.home().is_empty()).then_some(&EVENT);
        for kind in [&POD, &NODE, &JOB, &REPLICA_SET].into_iter().chain(events) {
            let is_seen = self.world.sees(kind, root.home()) || self.world.has_read(kind);
            // kubectl leaves out a kind that has no objects, but every cluster has pods.
            if !is_seen && (*self.world.state(kind) != State::NotInDump || *kind == POD) {
                self.unseen.insert(kind.to_string());
            }
        }
    }

    fn findings_on(&self, root: &Root, objects: &[ObjectRef]) -> Vec<Found> {
        let mut found = self.findings.on(objects);
        // What is wrong with all pods of an owner is reported on that owner.
        let owner =
            root.meta.controller().filter(|_| *root.meta.id.kind == POD).and_then(|it| self.world.object(&it.uid));
        let on_owner = owner
            .into_iter()
            .flat_map(|owner| self.findings.on([&owner.id]).into_iter().filter(|(_, it)| it.object == owner.id));
        found.extend(Vec::from_iter(on_owner.filter(|it| !found.contains(it))));
        one_for_each_cause(found.into_iter().cloned())
    }

    /// A wait, followed by the findings that hold the quota which it waits for.
    fn with_blockers(&mut self, mut wait: Cause, root: &ObjectRef) -> Vec<Cause> {
        let (world, mut blockers) = (self.world, Vec::new());
        if let Some(queue) = wait.queue.clone().filter(|_| wait.ordinary != Some(false)) {
            let (found, is_checked) = self.blockers.entry(queue).or_insert_with_key(|queue| {
                let limit = catalog::limit(queue, world).unwrap_or_default();
                let holding =
                    self.findings.on(&suspects(&limit, world)).into_iter().filter(|(_, it)| it.holds.is_some());
                let sees_all = limit.rests_on.iter().all(|kind| world.has_read(kind));
                (one_for_each_cause(holding.cloned()), sees_all && !has_unchecked(&limit, world))
            });
            if !world.sees(&POD, &Str::new()) && *world.state(&NAMESPACE) != State::NotInDump {
                self.unseen.insert("other namespaces, which may hold the quota".into());
            }
            wait.ordinary = wait.ordinary.filter(|_| *is_checked);
            blockers = summed_up(found, root, self.invocation);
        }
        if blockers.is_empty() {
            wait.conclude()
        } else {
            wait.is_behind_wedged_objects()
        }
        [wait].into_iter().chain(blockers).collect()
    }

    /// How the object is doing, and whether that is as it should be. If it is not, this may add a cause.
    fn state(&self, root: &Root, tree: &Tree, missing_link: Option<&str>, causes: &mut Vec<Cause>) -> (String, bool) {
        let (world, id, kind) = (self.world, &root.meta.id, root.meta.id.kind);
        let own = || tree.members.iter().filter(|member| member.is_owned);
        let pods: Vec<&Pod> = own().filter_map(|member| world.get(&member.id.uid)).collect();
        let running = pods.iter().filter(|pod| pod.is_running()).count();
        let state = tree.members.first().and_then(|it| it.outline.state.as_deref()).unwrap_or_default();
        let work = catalog::work(id, world).unwrap_or_default();
        let live = pods.iter().filter(|pod| !pod.is_terminal()).count();
        // An indirect owner, such as a CronJob, wants what its Jobs and ReplicaSets want.
        let missing: usize = own().map(|it| missing_pods(&it.id, world)).sum();
        let wanted = work.wanted_pods.map_or(live + missing, |wanted| wanted as usize);
        // Of any other kind, it is unknown whether it should have pods.
        let may_idle = work.wanted_pods.is_some() || [&CRON_JOB, &NAMESPACE].contains(&kind);
        let has_failed_job = own().any(|it| *it.id.kind == JOB && it.outline.state.as_deref() == Some("Failed"));
        match (work.state, &work.trouble, missing_link) {
            _ if tree.is_cut => {
                (format!("its dependents are more than {MOST_LEVELS} levels deep, and were not followed."), false)
            }
            _ if *kind == POD && !pods.is_empty() => {
                (format!("it is {}.", tree.top.state), running > 0 || state == "Succeeded")
            }
            _ if !world.has_read(&POD) => ("its pods could not be seen.".into(), false),
            _ if root.meta.is_terminating() => {
                (format!("it is Terminating, with {} left.", counted(pods.len(), "pod")), false)
            }
            _ if *kind == NODE => (format!("it is {state}, and runs {}.", counted(running, "pod")), true),
            (WorkState::Failed, Some(says), _) => (format!("it has failed. {}", excerpt(says, 700)), false),
            (WorkState::Failed, ..) if state.is_empty() => ("it has failed.".into(), false),
            (WorkState::Succeeded, ..) if matches!(state, "" | "Complete") => ("it has completed.".into(), true),
            (end, ..) if end.has_ended() => (format!("it has ended ({state})."), end == WorkState::Succeeded),
            (WorkState::Suspended, ..) if causes.is_empty() => ("it is suspended.".into(), true),
            (.., Some(link)) if live == 0 || live < wanted => {
                (format!("{} could not be seen, so it is unknown which pods are its own.", excerpt(link, 253)), false)
            }
            _ if wanted == 0 && live == 0 => ("it has no live pod.".into(), may_idle && !has_failed_job),
            _ => {
                if live < wanted && work.state != WorkState::Suspended {
                    causes.extend(of_missing_pods(id, work.trouble.as_ref(), &tree.members, causes.is_empty(), world));
                }
                let of = if wanted == 1 { "1 pod is".into() } else { format!("{wanted} pods are") };
                (format!("{running} of {of} running."), running >= wanted)
            }
        }
    }
}
