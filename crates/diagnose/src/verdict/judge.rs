//! Tests a request against its namespace, its queue and the nodes, in some state of the cluster.

use std::collections::HashSet;

use batchguard_cluster::{
    Admission, Ask, Books, Bound, Load, Pod, Pods, Request, Way, World, catalog, namespace_bounds,
};
use batchguard_core::{ObjectRef, Resources, Scope, Str, Uid, is_device};

use super::leftovers::Holder;
use crate::fit::{Fit, Level, Nodes, Trial};

pub struct Judge<'w> {
    pub world: &'w World,
    pub nodes: Nodes<'w>,
    /// They know only the limits, which is much cheaper.
    limits: Vec<Box<dyn Books + 'w>>,
    pub books: Vec<Box<dyn Books + 'w>>,
}

/// The first thing that a request lacks.
#[derive(Clone)]
pub enum Lack {
    Quota(Bound),
    /// Room on the nodes for this gang.
    Room(Pods),
    /// Its turn, which this work has.
    Turn(ObjectRef),
}

impl<'w> Judge<'w> {
    pub fn new(world: &'w World) -> Self {
        Self {
            world,
            nodes: Nodes::new(world),
            limits: catalog::books(world, false),
            books: catalog::books(world, true),
        }
    }

    /// What its queue makes of it when nothing else runs.
    pub(super) fn admission_when_empty(&self, ask: &Ask) -> Admission {
        admission(&self.limits, ask, &Load { ended: &HashSet::new(), on_nodes: &Resources::default() })
    }

    /// The ways in which its queue could ever admit it, with the bounds of its namespace added to each.
    pub fn ways(&self, ask: &Ask, ended: &HashSet<Uid>) -> Vec<Way> {
        let Request { namespace, pods, .. } = &ask.request;
        let of_namespace = namespace_bounds(namespace, pods, ended, self.world).unwrap_or_default();
        let mut ways = match admission(&self.books, ask, &Load { ended, on_nodes: &self.nodes.used_without(ended) }) {
            Admission::Ways(ways) => ways,
            _ => vec![Way::new(pods.clone(), Vec::new())],
        };
        for Way { bounds, .. } in &mut ways {
            bounds.extend(of_namespace.iter().cloned());
            bounds.retain(|bound| !(bound.rests_on_nodes && self.nodes.is_waived(&bound.resource)));
            bounds.sort_by_key(|bound| !is_device(&bound.resource));
        }
        ways.retain(|way| way.bounds.iter().all(|bound| bound.rests_on_nodes || bound.needs <= bound.most));
        ways
    }

    /// The way that its queue would take: the first that has the quota, or else the first.
    pub fn way(&self, ask: &Ask, ended: &HashSet<Uid>) -> Option<Way> {
        self.ways(ask, ended).into_iter().min_by_key(|way| way.bounds.iter().any(Bound::is_short))
    }

    /// `None` if it would start once these pods and reservations are gone.
    pub fn lack(&self, ask: &Ask, ended: &HashSet<Uid>) -> Option<Lack> {
        let way = self.way(ask, ended)?;
        let room = || self.gang_without_room(&way.pods, &ask.request.namespace, ended).map(Lack::Room);
        // Where the whole cluster is short, the nodes tell more than a total does.
        match way.bounds.iter().filter(|bound| bound.is_short()).min_by_key(|bound| bound.rests_on_nodes) {
            Some(bound) if bound.rests_on_nodes => room().or(Some(Lack::Quota(bound.clone()))),
            Some(bound) => Some(Lack::Quota(bound.clone())),
            None => way.behind.clone().map(Lack::Turn).or_else(room),
        }
    }

    pub fn gang_without_room(&self, pods: &Pods, namespace: &Str, ended: &HashSet<Uid>) -> Option<Pods> {
        let lacks_room =
            |gang: &Pods| Trial::new(gang, namespace, &self.nodes, Level::Now(ended)).packing.fit() != Fit::Yes;
        pods.gangs().into_iter().filter(|_| !self.nodes.all().is_empty()).find(lacks_room)
    }

    /// A quick test that these holders alone cannot keep it from starting: it fits without their nodes and their quota.
    pub(super) fn fits_beside(&self, ask: &Ask, own: &HashSet<Uid>, holders: &[Holder<'_>]) -> bool {
        let Some(Way { pods, bounds, .. }) = self.way(ask, own) else { return true };
        let theirs: Vec<&Pod> = holders.iter().flat_map(|it| &it.uids).filter_map(|uid| self.world.get(uid)).collect();
        let reserved = holders.iter().filter_map(|it| it.found?.1.holds.as_ref()).flat_map(|it| it.resources.iter());
        let held = Resources::sum(reserved.chain(theirs.iter().flat_map(|pod| pod.requests())));
        let taken: HashSet<_> = theirs.iter().filter_map(|pod| pod.node.as_ref()).collect();
        let fits = |gang: &Pods| {
            let mut trial = Trial::new(gang, &ask.request.namespace, &self.nodes, Level::Emptied);
            for (is_allowed, node) in
                trial.packing.items.iter_mut().flat_map(|it| it.allowed.iter_mut().zip(self.nodes.all()))
            {
                *is_allowed &= !taken.contains(&node.meta.id.name);
            }
            trial.packing.fit() == Fit::Yes
        };
        bounds.iter().all(|it| it.needs <= it.most - held.nanos(&it.resource)) && pods.gangs().iter().all(fits)
    }

    /// The queue in whose line it stands.
    pub fn line_of(&self, ask: &Ask) -> Option<ObjectRef> {
        let (kind, name) = ask.request.queue.as_ref()?;
        let home = if kind.scope == Scope::Cluster { Str::new() } else { ask.request.namespace.clone() };
        Some(
            self.limits
                .iter()
                .find_map(|books| books.line_of(ask))
                .unwrap_or_else(|| self.world.reference(kind, &home, name)),
        )
    }
}

fn admission(books: &[Box<dyn Books + '_>], ask: &Ask, load: &Load<'_>) -> Admission {
    let queued = books.iter().find_map(|books| books.admission(ask, load));
    queued.unwrap_or_else(|| Admission::Ways(vec![Way::new(ask.request.pods.clone(), Vec::new())]))
}
