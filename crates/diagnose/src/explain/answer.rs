//! Puts the answer for one object together.

use std::collections::{BTreeSet, HashMap, HashSet};

use batchguard_cluster::{Pod, State, Verdict, catalog};
use batchguard_core::{
    EVENT, JOB, Kind, LONGEST_NAME, Meta, NAMESPACE, NODE, ObjectRef, POD, REPLICA_SET, Str, Uid, excerpt,
};
use serde::Serialize;

use super::{
    namespace::{self, JobLine},
    node,
    tree::{Branch, Dependents, MOST_LEVELS, Tree, missing_link},
    usage::{self, Usage},
};
use crate::{
    capacity::ResourceUse,
    job::{Assessment, Cause, Details, Examiner},
    parts::Parts,
};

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
    pub verdict: Verdict,
    api_version: String,
    kind: String,
    pub namespace: Str,
    name: Str,
    uid: Uid,
    /// The deciding fact.
    pub headline: String,
    pub summary: String,
    pub healthy: bool,
    pub causes: Vec<Cause>,
    #[serde(flatten)]
    pub details: Details,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub usage: Option<Usage>,
    /// Only for a namespace.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub jobs: Vec<JobLine>,
    /// Only for a node.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub resources: Vec<ResourceUse>,
    pub tree: Branch,
    /// What the controllers would do. The caller fills it in.
    pub plans: Vec<PlannedStep>,
    pub not_seen: BTreeSet<String>,
    /// Whether the first cause is the headline.
    #[serde(skip)]
    pub is_decided_by_a_cause: bool,
    /// The headline without the name.
    #[serde(skip)]
    pub line: String,
    #[serde(skip)]
    pub label: String,
    /// The objects whose plans belong to it.
    #[serde(skip)]
    pub objects: Vec<ObjectRef>,
}

impl Explanation {
    /// With no tree, and nothing that is particular to a kind.
    pub fn new(id: &ObjectRef, assessment: Assessment) -> Self {
        let (headline, line, is_decided_by_a_cause) =
            (assessment.headline(&id.label()), assessment.in_one_line(), assessment.deciding().is_some());
        let Assessment { verdict, causes, state, details, .. } = assessment;
        Self {
            verdict,
            api_version: id.kind.api_version(),
            kind: id.kind.kind.into(),
            namespace: id.namespace.clone(),
            name: id.name.clone(),
            uid: id.uid.clone(),
            summary: if state.is_empty() { headline.clone() } else { format!("{id}: {state}") },
            headline,
            healthy: false,
            causes,
            not_seen: details
                .unseen
                .iter()
                .map(|kind| if **kind == POD { "the pods of other namespaces".into() } else { kind.to_string() })
                .collect(),
            details,
            usage: None,
            jobs: Vec::new(),
            resources: Vec::new(),
            tree: Branch {
                kind: id.kind.label(),
                names: vec![id.name.to_string()],
                state: String::new(),
                children: Vec::new(),
            },
            plans: Vec::new(),
            is_decided_by_a_cause,
            line,
            label: id.label(),
            objects: Vec::new(),
        }
    }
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
    examiner: Examiner<'a>,
    /// False if some finding may be missing.
    pub is_complete: bool,
    pub unseen: BTreeSet<String>,
    dependents: Dependents<'a>,
    missing_links: HashMap<(&'static Kind, Str), Option<String>>,
}

impl<'a> Explainer<'a> {
    pub fn new(examiner: Examiner<'a>) -> Self {
        let (unseen, missing_links) = Default::default();
        Self { dependents: Dependents::new(examiner.world), examiner, is_complete: true, unseen, missing_links }
    }

    pub fn explain(&mut self, root @ Root { meta, .. }: &Root) -> Explanation {
        let (id, world) = (&meta.id, self.examiner.world);
        self.ask_for_basics(root);
        let tree = Tree::grow(id, &self.dependents, self.examiner.stall.now(), world);
        let (mut objects, mut usage, mut jobs, mut resources) = (tree.own_objects(), None, Vec::new(), Vec::new());
        let assessment;
        if let Some(limit) = catalog::limit(id, world) {
            (assessment, usage, objects) = usage::assess(id, limit, &self.examiner);
        } else if let Some(node) = world.get(&id.uid) {
            (assessment, resources) = node::assess(node, &self.examiner);
        } else if *id.kind == NAMESPACE {
            (assessment, jobs) = namespace::assess(meta, &self.examiner);
        } else {
            assessment = self.assess_job(meta, &tree, &objects);
        }
        let healthy = assessment.is_well && !world.is_ignored(id) && self.is_complete && assessment.causes.is_empty();
        let (stub, well) =
            (if root.was_read { "" } else { " (not in the dump itself)" }, if healthy { " is healthy" } else { "" });
        let summary = format!("{id}{stub}{well}: {}", assessment.state);
        let headline = assessment.headline(&format!("{}{stub}{well}", id.label()));
        let mut answer = Explanation {
            summary,
            headline,
            healthy,
            usage,
            jobs,
            resources,
            tree: tree.top,
            objects,
            ..Explanation::new(id, assessment)
        };
        self.unseen.append(&mut answer.not_seen);
        Explanation { not_seen: self.unseen.clone(), ..answer }
    }

    fn assess_job(&mut self, meta: &Meta, tree: &Tree, nearby: &[ObjectRef]) -> Assessment {
        let (id, world) = (&meta.id, self.examiner.world);
        let mut parts = Parts::of(meta, world);
        // The tree also follows the owner references that name no controller.
        let known: HashSet<_> = parts.pods.iter().map(|pod| &pod.meta.id.uid).collect();
        let owned = tree.members.iter().filter(|member| member.is_owned && !known.contains(&member.id.uid));
        parts.pods.extend(owned.filter_map(|member| world.get::<Pod>(&member.id.uid)));
        let assessment = self.examiner.examine(&parts, nearby);
        let link = self
            .missing_links
            .entry((id.kind, id.namespace.clone()))
            .or_insert_with(|| missing_link(id.kind, &id.namespace, world));
        let is_open = matches!(assessment.verdict, Verdict::Unknown | Verdict::Starting)
            || parts.pods.is_empty() && assessment.verdict == Verdict::Waiting && assessment.causes.is_empty();
        let why = match link.clone().filter(|_| is_open && world.has_read(&POD)) {
            _ if tree.is_cut => {
                format!("its dependents are more than {MOST_LEVELS} levels deep, and were not followed.")
            }
            Some(link) => {
                self.unseen.insert(link.clone());
                format!("{} could not be seen, so it is unknown which pods are its own.", excerpt(&link, LONGEST_NAME))
            }
            None => return assessment,
        };
        let causes = assessment.causes.into_iter().filter(|_| !parts.pods.is_empty()).collect();
        Assessment::new(Verdict::Unknown, why, causes, assessment.details)
    }

    /// The kinds that any answer reads, whichever controllers are on.
    fn ask_for_basics(&mut self, root: &Root) {
        let world = self.examiner.world;
        // The Events of a whole cluster are too many to read.
        let events = (!root.home().is_empty()).then_some(&EVENT);
        for kind in [&POD, &NODE, &JOB, &REPLICA_SET].into_iter().chain(events) {
            let is_seen = world.sees(kind, root.home()) || world.has_read(kind);
            // kubectl leaves out a kind that has no objects, but every cluster has pods.
            if !is_seen && (*world.state(kind) != State::NotInDump || *kind == POD) {
                self.unseen.insert(kind.to_string());
            }
        }
    }
}
