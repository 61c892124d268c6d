//! A job with all that belongs to it.

use std::{collections::HashSet, sync::Arc};

use batchguard_cluster::{Ask, Owner, Pod, Work, World, catalog};
use batchguard_core::{Holding, Meta, ObjectRef, Resources, Str};

/// Bounds the walk down owner references, which can form a circle.
const MOST_LEVELS: usize = 64;

pub struct Parts<'w> {
    pub meta: &'w Meta,
    /// Itself, what it owns at any level, and the reservations of those. No pod is among them.
    pub objects: Vec<ObjectRef>,
    pub pods: Vec<&'w Pod>,
}

impl<'w> Parts<'w> {
    pub fn of(meta: &'w Meta, world: &'w World) -> Self {
        let mut parts = Self { meta, objects: Vec::new(), pods: Vec::new() };
        let (mut seen, mut level) = (HashSet::new(), vec![meta.id.clone()]);
        level.extend(catalog::outline(&meta.id, world).pods);
        for _ in 0..MOST_LEVELS {
            for object in std::mem::take(&mut level).into_iter().filter(|object| seen.insert(object.uid.clone())) {
                level.extend(Pod::of(&object, world).map(|pod| pod.meta.id.clone()));
                level.extend(Owner::below(&object, world).map(|owner| owner.meta.id.clone()));
                level.extend(catalog::reservations(&object, world));
                match world.get(&object.uid) {
                    Some(pod) => parts.pods.push(pod),
                    None => parts.objects.push(object),
                }
            }
        }
        parts.pods.sort_by_key(|pod| &pod.meta.id.name);
        parts
    }

    pub fn all(&self) -> impl Iterator<Item = &ObjectRef> {
        self.objects.iter().chain(self.pods.iter().map(|pod| &pod.meta.id))
    }

    pub fn owners(&self, world: &'w World) -> impl Iterator<Item = &'w Owner> {
        self.objects.iter().filter_map(|object| world.get(&object.uid))
    }

    /// Its pods that have a node, and have not ended.
    pub fn placed(&self) -> impl Iterator<Item = &'w Pod> {
        self.pods.iter().copied().filter(|pod| pod.is_placed())
    }

    /// What it waits to have admitted or placed. Of the pods that are alike, the oldest asks for all.
    pub fn asks(&self, world: &World) -> Vec<Ask> {
        let mut pods: Vec<_> = self.pods.iter().filter(|pod| pod.is_unscheduled()).collect();
        pods.sort_by_key(|pod| pod.meta.created());
        let (mut shapes, mut askers) = (HashSet::new(), HashSet::new());
        pods.retain(|pod| shapes.insert((Arc::as_ptr(&pod.shape), pod.meta.controller(), pod.group_name())));
        let objects = self.objects.iter().chain(pods.into_iter().map(|pod| &pod.meta.id));
        let mut asks: Vec<_> = objects.flat_map(|object| catalog::asks(object, world)).collect();
        asks.retain(|ask| askers.insert(ask.object.uid.clone()));
        asks
    }

    /// What its reservations hold in their queue.
    pub fn reserved(&self, world: &World) -> Option<Holding> {
        let all: Vec<_> = self.objects.iter().filter_map(|object| catalog::holding(object, world)).collect();
        let resources = Resources::sum(all.iter().flat_map(|holding| holding.resources.iter()));
        all.into_iter().next().map(|first| Holding { resources, ..first })
    }

    /// What some of its pods hold, of its queue if it has one.
    pub fn held_by(&self, pods: &[&Pod], world: &World) -> Option<Holding> {
        let (kind, queue) =
            self.reserved(world).map_or((Holding::ON_NODES, Str::new()), |it| (it.queue_kind, it.queue));
        Holding::new(kind, &queue, pods.iter().flat_map(|pod| pod.requests()))
    }
}

/// Whether something that makes its pods itself has fewer than it should.
pub fn is_short(object: &ObjectRef, work: &Work, world: &World) -> bool {
    let (owner, live) =
        (world.get::<Owner>(&object.uid), || Pod::of(object, world).filter(|pod| !pod.is_terminal()).count());
    let written = owner.map(|it| it.replicas.iter().fold(0, |all: u32, it| all.saturating_add(it.count)));
    match owner {
        Some(owner) if owner.controls_pods() => owner.missing_pods(world) > 0,
        _ => {
            Owner::below(object, world).next().is_none()
                && work.wanted_pods.or(written).is_some_and(|wanted| live() < wanted as usize)
        }
    }
}

/// `pod/a`, or `pod/a and 2 more`.
pub fn label_of_pods(pods: &[&Pod]) -> String {
    let first = pods.first().map(|pod| pod.meta.id.label()).unwrap_or_default();
    if pods.len() > 1 { format!("{first} and {} more", pods.len() - 1) } else { first }
}
