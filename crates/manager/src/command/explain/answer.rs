//! Puts the answer for one object together.

use std::{
    collections::{BTreeSet, HashSet},
    sync::Arc,
};

use anyhow::Result;
use batchguard_core::{
    Controller, Kind, ObjectRef, Record, Str, Uid,
    cache::State,
    model::{
        Pod,
        kinds::{JOB, NAMESPACE, NODE, POD},
    },
    plan::{Outline, Related, Stall},
    text::{counted, excerpt},
};
use serde::Serialize;

use super::{
    account::{self, Usage},
    causes::{self, Cause},
    plans::{self, Step},
    root::Root,
    tree::{Branch, Dependents, Tree, missing_pods},
};
use crate::command::{
    filter::concerns,
    source::Source,
    view::{ClusterView, Found},
};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Answer {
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
    pub plans: Vec<Step>,
    not_seen: BTreeSet<String>,
}

pub struct Explainer<'a> {
    view: ClusterView,
    dependents: Dependents,
    /// Every namespace. It is read only if an object waits for a queue, which other namespaces may fill.
    whole: Option<ClusterView>,
    controllers: Vec<Arc<dyn Controller>>,
    source: &'a Source,
    pub unseen: BTreeSet<String>,
}

/// The findings that concern some objects.
async fn findings_on(objects: &[ObjectRef], view: &mut ClusterView) -> Vec<Found> {
    let names: HashSet<_> = objects.iter().map(Related::from).collect();
    view.forget_second_look();
    view.findings(Some(objects), |findings, _| findings.retain(|(_, finding)| concerns(finding, &names))).await
}

impl<'a> Explainer<'a> {
    /// `controllers` are those for a look at the whole cluster.
    pub async fn new(
        mut view: ClusterView,
        controllers: Vec<Arc<dyn Controller>>,
        source: &'a Source,
        kind: &Kind,
    ) -> Self {
        if view.settings.works_on_some_namespaces() {
            view.survey.do_without_cluster_scoped_kinds();
        }
        let mut unseen = view.left_out.iter().map(|(_, why)| why.clone()).collect();
        let dependents = Dependents::load(&view.survey, &view.settings.namespaces, kind, source, &mut unseen).await;
        Self { view, dependents, whole: None, controllers, source, unseen }
    }

    pub async fn explain(&mut self, root: &Root) -> Result<Answer> {
        let (id, survey) = (&root.meta.id, &self.view.survey);
        let tree = Tree::grow(id, &self.dependents, survey);
        let account = account::of(id, survey);
        let mut objects = tree.own_objects(survey);
        if let Some(account) = &account {
            objects.extend(account::suspects(account, survey).into_iter().chain(account.waiting.clone()));
        }
        // What is wrong with all pods of an owner is reported on that owner.
        let owner = root.meta.controller().filter(|_| *id.kind == POD);
        let owner = owner.and_then(|owner| survey.world.objects().find(|meta| meta.id.uid == owner.uid));
        let on_owner = owner.map(|meta| meta.id.clone());
        let near: Vec<_> = objects.iter().cloned().chain(on_owner.clone()).collect();
        let own: HashSet<_> = objects.iter().map(Related::from).collect();
        let mut findings = findings_on(&near, &mut self.view).await;
        findings.retain(|(_, it)| concerns(it, &own) || Some(&it.object) == on_owner.as_ref());

        let mut causes: Vec<_> =
            findings.iter().map(|found| Cause::of_finding(found, id, &self.view.settings.invocation)).collect();
        // Those who wait for a queue or a Pool are in its account instead.
        let members = if account.is_some() { &[][..] } else { &tree.members };
        let stall = Stall::new(self.view.settings.stall_time, self.view.survey.now());
        for wait in causes::of_waits(members, &findings, id, stall, &self.view) {
            causes.extend(self.with_blockers(wait, id).await?);
        }
        if root.meta.is_terminating() && (causes.is_empty() || *id.kind == NAMESPACE) {
            causes.extend(causes::of_terminating(root));
        }
        causes.extend(causes::of_own_state(root, &tree.members, &self.view.survey.world));
        let survey = &self.view.survey;
        let is_checked =
            !survey.world.is_ignored(id) && !account.as_ref().is_some_and(|it| account::has_unchecked(it, survey));
        let world = &survey.world;
        // A queue serves every namespace.
        let is_unread = |kind: &&&Kind| !world.has_read(kind) || !world.covers(kind, &id.namespace);
        let unread = account.iter().flat_map(|account| &account.rests_on).filter(is_unread).copied();
        let unread = unread.min_by_key(|kind| world.has_read(kind));
        let mut usage = account.map(|account| Usage::new(account, id, &findings, &self.view.survey));
        let (state, is_well) = match (&usage, unread) {
            (Some(usage), None) => (usage.summary(), true),
            (Some(usage), Some(kind)) if world.has_read(kind) => {
                (format!("{} That is only of the namespaces that were seen.", usage.summary()), false)
            }
            (_, Some(kind)) => (format!("{kind} could not be seen, so it is unknown what uses it."), false),
            (None, None) => self.state(root, &tree, &mut causes),
        };
        if let Some(kind) = unread.filter(|kind| !world.has_read(kind)) {
            self.unseen.insert(kind.to_string());
            usage = None;
        }
        self.unseen.extend(self.dependents.missing_link.clone().filter(|_| !is_well));
        self.note_gaps();
        let is_complete = self.view.unconfirmed.is_empty() && !self.view.survey.has_missed();
        let healthy = is_well && is_checked && is_complete && causes.is_empty();
        let stub = if root.was_read { "" } else { " (not in the dump itself)" };
        Ok(Answer {
            summary: format!("{id}{stub}{}: {state}", if healthy { " is healthy" } else { "" }),
            plans: plans::of(id, &objects, &causes, &mut self.view).await,
            api_version: id.kind.api_version(),
            kind: id.kind.kind,
            namespace: id.namespace.clone(),
            name: id.name.clone(),
            uid: id.uid.clone(),
            healthy,
            causes,
            usage,
            tree: tree.top,
            not_seen: self.unseen.clone(),
        })
    }

    /// Adds the kinds that could not be read, and the findings that could not be confirmed.
    fn note_gaps(&mut self) {
        let world = &self.view.survey.world;
        let gaps = self.view.survey.gaps().into_iter().filter(|gap| gap.may_hide_findings);
        self.unseen.extend(gaps.map(|gap| match world.failure(gap.kind) {
            Some(_) => gap.with_cause(world),
            None => gap.kind.to_string(),
        }));
        let unconfirmed = self.view.unconfirmed.iter();
        self.unseen.extend(unconfirmed.map(|((_, reason), why)| format!("whether {reason} holds ({why})")));
    }

    /// A wait, followed by the findings that hold the quota which it waits for.
    async fn with_blockers(&mut self, mut wait: Cause, root: &ObjectRef) -> Result<Vec<Cause>> {
        let mut blockers = Vec::new();
        if let Some(queue) = wait.queue.clone().filter(|_| wait.ordinary != Some(false)) {
            let view = self.widest_view().await?;
            let account = account::of(&queue, &view.survey).unwrap_or_default();
            let sees_all = account.rests_on.iter().all(|kind| view.survey.world.has_read(kind));
            wait.ordinary = wait.ordinary.filter(|_| sees_all && !account::has_unchecked(&account, &view.survey));
            blockers = findings_on(&account::suspects(&account, &view.survey), view).await;
            blockers.retain(|(_, finding)| finding.holds.is_some());
        }
        if blockers.is_empty() {
            wait.conclude()
        } else {
            wait.is_behind_wedged_objects()
        }
        Ok([wait]
            .into_iter()
            .chain(blockers.iter().map(|found| Cause::of_finding(found, root, &self.view.settings.invocation)))
            .collect())
    }

    async fn widest_view(&mut self) -> Result<&mut ClusterView> {
        if self.whole.is_none() && !self.view.settings.namespaces.is_empty() {
            let mut settings = self.view.settings.clone();
            settings.namespaces.clear();
            self.whole = Some(ClusterView::load(&settings, self.source, self.controllers.clone()).await?);
        }
        match &mut self.whole {
            Some(whole) if *whole.survey.world.state(Pod::KIND) == State::Synced => return Ok(whole),
            Some(_) => _ = self.unseen.insert("other namespaces, which may hold the quota".into()),
            None => {}
        }
        Ok(&mut self.view)
    }

    /// How the object is doing, and whether that is as it should be. If it is not, this may add a cause.
    fn state(&self, root: &Root, tree: &Tree, causes: &mut Vec<Cause>) -> (String, bool) {
        let (world, kind) = (&self.view.survey.world, root.meta.id.kind);
        let own = tree.members.iter().filter(|member| member.is_owned);
        let pods: Vec<&Pod> = own.filter_map(|member| world.get(&member.id.uid)).collect();
        let running = pods.iter().filter(|pod| pod.is_running()).count();
        let Outline { state, wanted_pods, has_ended, .. } =
            tree.members.first().map(|it| it.outline.clone()).unwrap_or_default();
        let state = state.unwrap_or_default();
        let live = pods.iter().filter(|pod| !pod.is_terminal()).count();
        let own_count = root.wanted_pods.or(wanted_pods);
        // An indirect owner, such as a CronJob, wants what its Jobs and ReplicaSets want.
        let owners = tree.members.iter().filter(|member| member.is_owned);
        let missing: usize = owners.map(|it| missing_pods(&it.id, &it.outline, &self.view.survey)).sum();
        let wanted = own_count.map_or(live + missing, |wanted| wanted as usize);
        // Of any other kind, it is unknown whether it should have pods.
        let may_idle = own_count.is_some() || matches!(kind.kind, "CronJob" | "Namespace");
        let has_failed_job =
            tree.members.iter().any(|it| *it.id.kind == JOB && it.outline.state.as_deref() == Some("Failed"));
        match (root.condition(&["Failed"]), root.condition(&["Complete", "Completed", "Succeeded"])) {
            _ if *kind == POD && !pods.is_empty() => {
                (format!("it is {}.", tree.top.state), running > 0 || state == "Succeeded")
            }
            _ if !world.has_read(Pod::KIND) => ("its pods could not be seen.".into(), false),
            _ if root.meta.is_terminating() => {
                (format!("it is Terminating, with {} left.", counted(pods.len(), "pod")), false)
            }
            _ if *kind == NODE => (format!("it is {state}, and runs {}.", counted(running, "pod")), true),
            (Some(failed), _) => (format!("it has failed. {}", excerpt(&failed.message, 700)), false),
            (_, Some(_)) => ("it has completed.".into(), true),
            _ if has_ended => {
                (format!("it has ended ({state})."), !matches!(&*state, "Failed" | "Aborted" | "Terminated"))
            }
            _ if root.is_suspended && causes.is_empty() => ("it is suspended.".into(), true),
            _ if (live == 0 || live < wanted) && self.dependents.missing_link.is_some() => {
                let link = self.dependents.missing_link.as_deref().unwrap_or_default();
                (format!("{} could not be seen, so it is unknown which pods are its own.", excerpt(link, 253)), false)
            }
            // Its own kind was not cached, as when the kinds that its project needs are forbidden.
            _ if matches!(kind.kind, "Queue" | "ClusterQueue" | "LocalQueue" | "Pool") => {
                ("what uses it could not be seen.".into(), false)
            }
            _ if wanted == 0 && live == 0 => ("it has no live pod.".into(), may_idle && !has_failed_job),
            _ => {
                if live < wanted && !root.is_suspended {
                    causes.extend(causes::of_missing_pods(root, &tree.members, causes.is_empty(), world));
                }
                (
                    format!(
                        "{running} of {} running.",
                        if wanted == 1 { "1 pod is".into() } else { format!("{wanted} pods are") }
                    ),
                    running >= wanted,
                )
            }
        }
    }
}
