//! Follows ownership down from an object, and links sideways.

use std::collections::{BTreeMap, HashMap, HashSet};

use batchguard_cluster::{Outline, World, catalog};
use batchguard_core::{
    CRON_JOB, DEPLOYMENT, EVENT, JOB, Kind, Meta, ObjectRef, OwnerRef, POD, REPLICA_SET, Related, Str, Timestamp, Uid,
    age,
};
use serde::Serialize;

/// More siblings than this share a line if their states are the same. Pods always do.
const MOST_APART: usize = 3;

/// Owner references can form a chain of any length. No real job has a tenth of this.
pub const MOST_LEVELS: usize = 64;

/// Each object's dependents, by its UID.
pub struct Dependents<'a>(HashMap<&'a Uid, Vec<&'a ObjectRef>>);

impl<'a> Dependents<'a> {
    pub fn new(world: &'a World) -> Self {
        let mut by_owner = HashMap::<_, Vec<_>>::new();
        for meta in world.objects().filter(|meta| meta.id.kind.plural != EVENT.plural) {
            meta.owners.iter().for_each(|owner| by_owner.entry(&owner.uid).or_default().push(&meta.id));
        }
        Self(by_owner)
    }
}

/// A kind that was not read, and that may stand between an object of this kind and its pods.
pub fn missing_link(root: &Kind, namespace: &Str, world: &World) -> Option<String> {
    let between = [(&DEPLOYMENT, &REPLICA_SET), (&CRON_JOB, &JOB)].into_iter().find(|(owner, _)| root == *owner);
    if !catalog::is_open_ended(root) {
        return between.filter(|(_, kind)| !world.sees(kind, namespace)).map(|(_, kind)| kind.to_string());
    }
    let nearby = world.objects().filter(|meta| namespace.is_empty() || meta.id.namespace == *namespace);
    let owners: HashSet<_> = nearby.flat_map(|meta| meta.owners.as_slice()).filter(|owner| !owner.is(root)).collect();
    let unread = |owner: &OwnerRef| match world.kinds().find(|kind| owner.is(kind)) {
        Some(kind) => (!world.has_read_in(kind, namespace)).then(|| kind.to_string()),
        None => Some(owner.kind.to_string()),
    };
    owners.into_iter().filter_map(unread).min()
}

pub fn outline(object: &ObjectRef, world: &World) -> Outline {
    match object.uid.is_empty() {
        true if world.sees(object.kind, &object.namespace) => Outline::new("does not exist"),
        true => Outline::new("not seen"),
        false => catalog::outline(object, world),
    }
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
    /// Whether it goes on below [`MOST_LEVELS`].
    pub is_cut: bool,
}

impl Tree {
    pub fn grow(root: &ObjectRef, dependents: &Dependents<'_>, now: Timestamp, world: &World) -> Self {
        let mut walk = Walk {
            root,
            dependents,
            world,
            now,
            is_cut: false,
            seen: HashSet::from([(root.kind, root.into())]),
            members: Vec::new(),
        };
        let top = walk.branch(vec![Member { id: root.clone(), outline: outline(root, world), is_owned: true }], 0);
        Self { top, members: walk.members, is_cut: walk.is_cut }
    }

    /// The objects whose findings are the root's too.
    pub fn own_objects(&self) -> Vec<ObjectRef> {
        let own = self.members.iter().filter(|member| member.is_owned || !member.outline.is_shared);
        own.map(|member| &member.id).filter(|id| !id.uid.is_empty()).cloned().collect()
    }
}

struct Walk<'a> {
    root: &'a ObjectRef,
    dependents: &'a Dependents<'a>,
    now: Timestamp,
    is_cut: bool,
    world: &'a World,
    seen: HashSet<(&'static Kind, Related)>,
    members: Vec<Member>,
}

impl Walk<'_> {
    fn branch(&mut self, mut alike: Vec<Member>, level: usize) -> Branch {
        alike.sort_by(|a, b| a.id.name.cmp(&b.id.name));
        self.members.extend(alike.iter().cloned());
        let mut groups = BTreeMap::<_, Vec<Member>>::new();
        self.is_cut |= level == MOST_LEVELS;
        for next in if level < MOST_LEVELS { self.below(&alike) } else { Vec::new() } {
            // Pods come last, so that a group or a Workload is shown under its owner and not under them.
            let key = (*next.id.kind == POD, next.id.kind.label(), next.outline.state.clone());
            groups.entry(key).or_default().push(next);
        }
        let mut children = Vec::new();
        for ((is_pods, ..), mut group) in groups {
            if is_pods || alike.len() > 1 || group.len() > MOST_APART {
                children.push(self.branch(group, level + 1));
            } else {
                group.sort_by(|a, b| a.id.name.cmp(&b.id.name));
                children.extend(group.into_iter().map(|member| self.branch(vec![member], level + 1)));
            }
        }
        // A Deployment keeps its old ReplicaSets, with nothing in them.
        children.retain(|child| child.kind != REPLICA_SET.label() || !child.children.is_empty());
        Branch {
            kind: alike.first().map(|member| member.id.kind.label()).unwrap_or_default(),
            names: alike.iter().map(|member| member.id.name.to_string()).collect(),
            state: self.state(&alike),
            children,
        }
    }

    /// The objects that these own or link to, and that are not in the tree yet.
    fn below(&mut self, members: &[Member]) -> Vec<Member> {
        let world = self.world;
        let owners = members.iter().filter(|member| member.is_owned);
        let mut owned: Vec<_> =
            owners.filter_map(|member| self.dependents.0.get(&member.id.uid)).flatten().copied().collect();
        if let Some(root) = members.first().filter(|member| member.id == *self.root) {
            owned.extend(&root.outline.pods);
        }
        let linked = members.iter().flat_map(|member| &member.outline.links).map(|id| (id, false));
        let all = owned.into_iter().map(|id| (id, true)).chain(linked);
        let new = all.filter(|(id, _)| self.seen.insert((id.kind, (*id).into())));
        new.map(|(id, is_owned)| Member { id: id.clone(), outline: outline(id, world), is_owned }).collect()
    }

    fn state(&self, alike: &[Member]) -> String {
        let state = alike.first().and_then(|member| member.outline.state.clone()).unwrap_or_default();
        let pods = alike.iter().filter_map(|member| self.world.meta(&POD, &member.id.uid));
        match pods.map(Meta::created).min().filter(|_| state == "Pending") {
            Some(oldest) => format!("{state} for {}", age(oldest, self.now)),
            None => state,
        }
    }
}
