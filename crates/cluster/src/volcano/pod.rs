//! How pods and their templates name a group and a queue.

use std::collections::BTreeSet;

use batchguard_core::{Str, StringMap};

use crate::{
    kubernetes::{Owner, Pod},
    store::{Index, World},
};

pub const GROUP_NAME: &str = "scheduling.k8s.io/group-name";
pub const MIN_MEMBER: &str = "scheduling.volcano.sh/group-min-member";
pub const QUEUE_NAME: &str = "scheduling.volcano.sh/queue-name";

static PODS_BY_GROUP: Index<Pod> =
    Index(|pod| Vec::from_iter(pod.group_name().map(|name| (pod.meta.id.namespace.clone(), name.clone()))));

/// The owners that may yet make a pod from a template that names a PodGroup.
pub static BY_TEMPLATE_GROUP: Index<Owner> = Index(|owner| {
    owner.template_groups().into_iter().map(|name| (owner.meta.id.namespace.clone(), name.clone())).collect()
});

impl Pod {
    pub fn group_name(&self) -> Option<&Str> {
        self.meta.annotations.get(GROUP_NAME).filter(|name| !name.is_empty())
    }

    pub fn in_group<'a>(namespace: &Str, name: &Str, world: &'a World) -> impl Iterator<Item = &'a Self> + use<'a> {
        world.lookup(&PODS_BY_GROUP, namespace, name)
    }
}

impl Owner {
    pub fn template_groups(&self) -> BTreeSet<&Str> {
        let templates = self.replicas.iter().filter(|_| !self.work.state.has_ended());
        templates.filter_map(|it| it.template.annotations.get(GROUP_NAME)).collect()
    }
}

pub fn queue_named_in(annotations: &StringMap) -> Option<&Str> {
    annotations.get(QUEUE_NAME).filter(|name| !name.is_empty())
}
