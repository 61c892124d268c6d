//! A small set of work whose end would let a request start. This is information, and never advice.

use std::{
    cmp::Reverse,
    collections::{BTreeSet, HashSet},
};

use batchguard_cluster::{Ask, Pod, Pods, catalog, job_of};
use batchguard_core::{Related, Str, Uid, is_device, some_of};
use serde::Serialize;

use super::{judge::Judge, leftovers::Holder};
use crate::fit::{Level, Trial};

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Relief {
    pub work: Vec<Freed>,
    /// Whether it starts for sure once all of that has ended. Other waiting work may take the room first.
    pub enough: bool,
    pub message: String,
}

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Freed {
    #[serde(flatten)]
    object: Related,
    is_leftover: bool,
    borrows: bool,
}

impl Relief {
    pub(super) fn new(holders: &[Holder<'_>], ask: &Ask, is_contested: bool) -> Self {
        let describe =
            |Holder { object, uids, found, borrows }: &Holder<'_>| match object.label_from(&ask.request.namespace) {
                _ if uids.contains(&ask.object.uid) => "its own pods".into(),
                label if *borrows => format!("{label} (which borrows quota)"),
                label if found.is_some() => format!("{label} (left over)"),
                label => label,
            };
        let outcome = if is_contested {
            "makes room for it, unless other waiting work takes that first"
        } else {
            "is enough to start it"
        };
        let freed = |it: &Holder<'_>| Freed {
            object: (&it.object).into(),
            is_leftover: it.found.is_some(),
            borrows: it.borrows,
        };
        Self {
            work: holders.iter().map(freed).collect(),
            enough: !is_contested,
            message: format!("The end of {} {outcome}.", some_of(holders.iter().map(describe))),
        }
    }
}

impl<'w> Judge<'w> {
    /// The healthy work that may be in the way of a request, with the likeliest and the least important first.
    pub(super) fn in_the_way<'a>(
        &'a self,
        ask: &'a Ask,
        own: &HashSet<Uid>,
    ) -> impl Iterator<Item = Holder<'w>> + use<'a, 'w> {
        let (world, namespace, way) = (self.world, &ask.request.namespace, self.way(ask, own));
        let (mut on_nodes, mut in_queues) = (Vec::new(), Vec::new());
        if let Some(gang) = way.as_ref().and_then(|way| self.gang_without_room(&way.pods, namespace, own)) {
            on_nodes = self.on_nearest_nodes(&gang, namespace, own);
        }
        let short: BTreeSet<_> = way
            .iter()
            .flat_map(|way| &way.bounds)
            .filter(|it| it.is_short())
            .map(|it| (!is_device(&it.resource), &it.resource))
            .collect();
        for (_, resource) in &short {
            let holders = self.books.iter().flat_map(|books| books.holders(ask, resource));
            in_queues.extend(holders.filter_map(|(id, borrows)| Some((world.meta(id.kind, &id.uid)?, borrows))));
        }
        // A ResourceQuota, and the limit of a whole cluster, count pods that are in no queue.
        let mut others: Vec<_> =
            world.all::<Pod>().filter(|pod| !short.is_empty() && !pod.is_terminal() && !pod.is_daemon()).collect();
        others.sort_by_cached_key(|pod| {
            (pod.meta.id.namespace != *namespace, !pod.is_placed(), catalog::priority(pod, world), &pod.meta.id.name)
        });
        let borrowers: HashSet<_> =
            in_queues.iter().filter(|(_, borrows)| *borrows).map(|(meta, _)| &job_of(meta, world).id.uid).collect();
        let (borrowing, within_quota): (Vec<_>, Vec<_>) = in_queues.into_iter().partition(|(_, borrows)| *borrows);
        let [borrowing, within_quota] =
            [borrowing, within_quota].map(|holders| holders.into_iter().map(|(meta, _)| meta));
        let members = borrowing
            .chain(on_nodes.into_iter().map(|pod| &pod.meta))
            .chain(within_quota)
            .chain(others.into_iter().map(|pod| &pod.meta));
        let (own, mut seen) = (own.clone(), HashSet::new());
        let new = members.filter(move |meta| !own.contains(&meta.id.uid) && seen.insert(&job_of(meta, world).id.uid));
        new.map(move |meta| Holder::job(meta, borrowers.contains(&job_of(meta, world).id.uid), world))
    }

    /// The pods on the nodes that would hold the gang, from the node that is nearest to fitting.
    fn on_nearest_nodes(&self, gang: &Pods, namespace: &Str, own: &HashSet<Uid>) -> Vec<&'w Pod> {
        let [now, emptied] =
            [Level::Now(own), Level::Emptied].map(|level| Trial::new(gang, namespace, &self.nodes, level));
        let Some((at, resource, _)) = now.tightest().and_then(|(_, item)| now.scarcest(item)) else {
            return Vec::new();
        };
        let mut nodes = Vec::new();
        for (index, (node, free)) in self.nodes.all().iter().zip(&*now.packing.bins).enumerate() {
            let amount = |pod: &Pod| pod.requests().find(|(name, _)| *name == resource).map(|(_, amount)| amount);
            let mut pods: Vec<_> = self.nodes.pods_on(node).filter(|pod| !pod.is_daemon()).collect();
            pods.sort_by_cached_key(|pod| {
                (amount(pod).is_none(), catalog::priority(pod, self.world), Reverse(amount(pod)), &pod.meta.id.name)
            });
            let priority =
                pods.iter().filter(|pod| amount(pod).is_some()).map(|pod| catalog::priority(pod, self.world)).max();
            let is_allowed = emptied.packing.items.iter().any(|item| item.allowed.get(index) == Some(&true));
            nodes.extend(is_allowed.then_some(((priority.unwrap_or(i32::MAX), Reverse(free.get(at))), pods)));
        }
        nodes.sort_by_key(|(rank, _)| *rank);
        nodes.into_iter().flat_map(|(_, pods)| pods).collect()
    }
}
