//! Follows ownership down from an object, and links sideways.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use batchguard_core::{
    Kind, Meta, ObjectRef, Uid,
    cache::State,
    model::{
        Pod, Scope,
        kinds::{EVENT, JOB, NAMESPACE, POD, REPLICA_SET},
    },
    plan::{Outline, Related, Role},
    run::Survey,
};
use serde::Serialize;

use super::kinds;
use crate::{
    command::{report::short_name, source::Source},
    text::age,
};

/// More siblings than this share a line if their states are the same. Pods always do.
const MOST_APART: usize = 3;

pub struct Dependents {
    /// Each object's dependents, by its UID.
    by_owner: HashMap<Uid, Vec<ObjectRef>>,
    /// A kind that was not read, and that may stand between the root and its pods.
    pub missing_link: Option<String>,
}

impl Dependents {
    /// Operators put kinds of their own between a job and its pods. For a root that may be an operator's, each
    /// kind that an owner reference names is listed too. Those that cannot be are added to `unseen`.
    pub async fn load(
        survey: &Survey,
        namespaces: &[String],
        root: &Kind,
        source: &Source,
        unseen: &mut BTreeSet<String>,
    ) -> Self {
        let mut objects: Vec<Meta> = survey.world.objects().filter(|meta| *meta.id.kind != EVENT).cloned().collect();
        let name = |kind: &Kind| (kind.group.to_owned(), kind.kind.to_owned());
        let cached = objects.iter().map(|meta| meta.id.kind).filter(|kind| survey.world.has_read(kind));
        let mut read: HashSet<_> = cached.map(name).collect();
        read.insert(name(root));
        let is_an_operators =
            root.group.contains('.') && (survey.world.count(root) == 0 || is_occasional(root, survey));
        let between = [("Deployment", &REPLICA_SET), ("CronJob", &JOB)];
        let between = between.into_iter().find(|(owner, kind)| root.kind == *owner && !survey.world.has_read(kind));
        let mut missing_link = between.map(|(_, kind)| kind.to_string());
        let mut followed = 0;
        while let Some(object) = objects.get(followed).filter(|_| is_an_operators).cloned() {
            followed += 1;
            for owner in
                object.owners.iter().filter(|owner| read.insert((owner.group().into(), owner.kind.to_string())))
            {
                let kind = kinds::of_owner(&owner.api_version, &owner.kind, source).await;
                let Some(kind) = kind.unwrap_or_else(|why| {
                    unseen.insert(why);
                    missing_link = Some(owner.kind.to_string());
                    None
                }) else {
                    continue;
                };
                if matches!(source, Source::Dump(dump) if dump.state(kind) != State::Synced) {
                    missing_link = Some(kind.to_string());
                }
                let all = [String::new()];
                for namespace in if namespaces.is_empty() || kind.scope == Scope::Cluster { &all } else { namespaces } {
                    match source.find(kind, namespace, None, None).await {
                        Ok(found) => objects.extend(found.into_iter().map(|(meta, _)| meta)),
                        Err(_) => missing_link = Some(kind.to_string()).inspect(|kind| _ = unseen.insert(kind.clone())),
                    }
                }
            }
        }
        let mut by_owner = HashMap::<_, Vec<_>>::new();
        for meta in objects {
            meta.owners.iter().for_each(|owner| by_owner.entry(owner.uid.clone()).or_default().push(meta.id.clone()));
        }
        Self { by_owner, missing_link }
    }
}

/// Whether a controller reads the kind only to see if it has ended, and knows nothing of what is below it.
fn is_occasional(kind: &Kind, survey: &Survey) -> bool {
    let mut needs = survey.controllers.iter().flat_map(|controller| controller.needs());
    needs.any(|need| need.decoder.kind == kind && need.role == Role::Occasional)
}

/// What every controller says of an object.
pub fn outline(object: &ObjectRef, survey: &Survey) -> Outline {
    if object.uid == Uid::default() {
        let is_listed = *survey.world.state(object.kind) == State::Synced;
        return Outline::new(if is_listed { "does not exist" } else { "not seen" });
    }
    let outlines = survey.controllers.iter().filter_map(|controller| controller.outline(object, &survey.world));
    outlines.fold(Outline::default(), Outline::and)
}

/// How many more live pods a Job or a ReplicaSet wants. It is 0 for any other kind.
pub fn missing_pods(object: &ObjectRef, outline: &Outline, survey: &Survey) -> usize {
    let wanted =
        outline.wanted_pods.filter(|_| [&JOB, &REPLICA_SET].contains(&object.kind) && survey.world.has_read(&POD));
    let live = || survey.world.owned_by::<Pod>(object).filter(|pod| !pod.is_terminal()).count();
    wanted.map_or(0, |wanted| (wanted as usize).saturating_sub(live()))
}

#[derive(Clone)]
pub struct Member {
    pub id: ObjectRef,
    pub outline: Outline,
    /// False for an object that is only linked to. Its dependents are none of the root's business.
    pub is_owned: bool,
}

/// One line of the tree: like objects, and what is below them.
#[derive(Serialize)]
pub struct Branch {
    pub kind: String,
    pub names: Vec<String>,
    pub state: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub children: Vec<Branch>,
}

pub struct Tree {
    pub top: Branch,
    /// The root comes first.
    pub members: Vec<Member>,
}

impl Tree {
    pub fn grow(root: &ObjectRef, dependents: &Dependents, survey: &Survey) -> Self {
        let mut walk =
            Walk { root, dependents, survey, seen: HashSet::from([(root.kind, root.into())]), members: Vec::new() };
        let top = walk.branch(vec![Member { id: root.clone(), outline: outline(root, survey), is_owned: true }]);
        Self { top, members: walk.members }
    }

    /// The objects whose findings are the root's too. For a namespace, that is everything in it.
    pub fn own_objects(&self, survey: &Survey) -> Vec<ObjectRef> {
        let own = self.members.iter().filter(|member| member.is_owned || !member.outline.is_shared);
        let namespace = self.members.first().map(|root| &root.id).filter(|root| *root.kind == NAMESPACE);
        let inside = namespace.into_iter().flat_map(|namespace| within(namespace, survey));
        own.map(|member| &member.id).filter(|id| id.uid != Uid::default()).chain(inside).cloned().collect()
    }
}

fn within<'a>(namespace: &'a ObjectRef, survey: &'a Survey) -> impl Iterator<Item = &'a ObjectRef> {
    survey.world.objects().map(|meta| &meta.id).filter(|id| id.namespace == namespace.name && *id.kind != EVENT)
}

struct Walk<'a> {
    root: &'a ObjectRef,
    dependents: &'a Dependents,
    survey: &'a Survey,
    seen: HashSet<(&'static Kind, Related)>,
    members: Vec<Member>,
}

impl Walk<'_> {
    fn branch(&mut self, mut alike: Vec<Member>) -> Branch {
        alike.sort_by(|a, b| a.id.name.cmp(&b.id.name));
        self.members.extend(alike.iter().cloned());
        let mut groups = BTreeMap::<_, Vec<Member>>::new();
        for next in self.below(&alike) {
            // Pods come last, so that a group or a Workload is shown under its owner and not under them.
            let key = (*next.id.kind == POD, short_name(next.id.kind), next.outline.state.clone());
            groups.entry(key).or_default().push(next);
        }
        let mut children = Vec::new();
        for ((is_pods, ..), mut group) in groups {
            if is_pods || alike.len() > 1 || group.len() > MOST_APART {
                children.push(self.branch(group));
            } else {
                group.sort_by(|a, b| a.id.name.cmp(&b.id.name));
                children.extend(group.into_iter().map(|member| self.branch(vec![member])));
            }
        }
        // A Deployment keeps its old ReplicaSets, with nothing in them.
        children.retain(|child| child.kind != short_name(&REPLICA_SET) || !child.children.is_empty());
        Branch {
            kind: alike.first().map(|member| short_name(member.id.kind)).unwrap_or_default(),
            names: alike.iter().map(|member| member.id.name.to_string()).collect(),
            state: self.state(&alike),
            children,
        }
    }

    /// The objects that these own or link to, and that are not in the tree yet.
    fn below(&mut self, members: &[Member]) -> Vec<Member> {
        let survey = self.survey;
        let owners = members.iter().filter(|member| member.is_owned);
        let mut owned: Vec<_> =
            owners.filter_map(|member| self.dependents.by_owner.get(&member.id.uid)).flatten().collect();
        if let Some(root) = members.first().filter(|member| member.id == *self.root) {
            owned.extend(&root.outline.pods);
            let inside = within(self.root, survey).filter(|_| *self.root.kind == NAMESPACE);
            let is_stuck = |id: &ObjectRef, it: Outline| it.wait.is_some() || missing_pods(id, &it, survey) > 0;
            owned.extend(inside.filter(|id| *id.kind == POD || is_stuck(id, outline(id, survey))));
        }
        let linked = members.iter().flat_map(|member| &member.outline.links).map(|id| (id, false));
        let all = owned.into_iter().map(|id| (id, true)).chain(linked);
        let new = all.filter(|(id, _)| self.seen.insert((id.kind, (*id).into())));
        new.map(|(id, is_owned)| Member { id: id.clone(), outline: outline(id, survey), is_owned }).collect()
    }

    fn state(&self, alike: &[Member]) -> String {
        let state = alike.first().and_then(|member| member.outline.state.clone()).unwrap_or_default();
        let pods = alike.iter().filter_map(|member| self.survey.world.meta(&POD, &member.id.uid));
        match pods.map(Meta::created).min().filter(|_| state == "Pending") {
            Some(oldest) => format!("{state} for {}", age(oldest, self.survey.now())),
            None => state,
        }
    }
}
