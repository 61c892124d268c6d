//! A gang: the pods that share one generated PodGroup.

use batchguard_core::{Str, Subject, Uid};

use super::group::{Group, POD_GROUP};
use crate::{
    kubernetes::{Owner, Pod},
    store::{Index, World},
};

const PREFIX: &str = "podgroup-";

/// By gang, the active pods that are in its generated group or may belong there. A large gang that names a
/// user's group, or that has mostly finished, then costs no more to plan than a small one.
pub static POSSIBLE_MEMBERS: Index<Pod> = Index(|pod| {
    let gang = Gang::of(pod);
    let may_be_stale = |name: &Str| pod.node.is_none() && Gang::from_group_name(&gang.namespace, name).is_some();
    let may_belong = pod.is_active() && pod.group_name().is_none_or(|name| gang.is_named(name) || may_be_stale(name));
    may_belong.then(|| (gang.namespace, gang.uid.into())).into_iter().collect()
});

/// The pods of one controller, or one bare pod. They share the group that is named after `uid`.
pub struct Gang {
    pub namespace: Str,
    pub uid: Uid,
}

impl Gang {
    pub fn new(namespace: &Str, uid: &Uid) -> Self {
        Self { namespace: namespace.clone(), uid: uid.clone() }
    }

    pub fn of(pod: &Pod) -> Self {
        Self::new(&pod.meta.id.namespace, pod.meta.controller().map_or(&pod.meta.id.uid, |owner| &owner.uid))
    }

    /// `None` unless the name is a generated one. A user's `podgroup-training` is not.
    pub fn from_group_name(namespace: &Str, name: &str) -> Option<Self> {
        let uid = name.strip_prefix(PREFIX)?;
        let is_uuid = uid.split('-').map(str::len).eq([8, 4, 4, 4, 12])
            && uid.bytes().all(|byte| byte == b'-' || byte.is_ascii_hexdigit());
        is_uuid.then(|| Self::new(namespace, &Uid::new(uid)))
    }

    pub fn subject(&self) -> Subject {
        Subject { kind: &POD_GROUP, namespace: self.namespace.clone(), uid: self.uid.clone() }
    }

    pub fn group_name(&self) -> Str {
        format!("{PREFIX}{}", self.uid).into()
    }

    pub fn is_named(&self, name: &str) -> bool {
        name.strip_prefix(PREFIX).is_some_and(|uid| self.uid == *uid)
    }

    pub fn group<'a>(&self, world: &'a World) -> Option<&'a Group> {
        world.named(&self.namespace, &self.group_name())
    }

    pub fn owner<'a>(&self, world: &'a World) -> Option<&'a Owner> {
        Owner::find(&self.uid, world).filter(|owner| owner.meta.id.namespace == self.namespace)
    }

    fn bare_pod<'a>(&self, world: &'a World) -> Option<&'a Pod> {
        world
            .get::<Pod>(&self.uid)
            .filter(|pod| pod.meta.controller().is_none() && pod.meta.id.namespace == self.namespace)
    }

    pub fn possible_members<'a>(&self, world: &'a World) -> impl Iterator<Item = &'a Pod> + use<'a> {
        world.lookup(&POSSIBLE_MEMBERS, &self.namespace, &self.uid.clone().into())
    }

    pub fn pods<'a>(&self, world: &'a World) -> impl Iterator<Item = &'a Pod> + use<'a> {
        self.bare_pod(world).into_iter().chain(Pod::controlled_by(&self.namespace, &self.uid, world))
    }
}
