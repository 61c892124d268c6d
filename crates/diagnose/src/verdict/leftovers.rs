//! Work whose end would free something, and what would go with it.

use std::collections::HashSet;

use batchguard_cluster::{Pod, World, job_of};
use batchguard_core::{Meta, ObjectRef, Uid};

use crate::{findings::Found, parts::Parts};

#[derive(Clone)]
pub struct Holder<'a> {
    pub object: ObjectRef,
    /// Its pods and its reservations.
    pub uids: Vec<Uid>,
    /// Set if it is left over or broken.
    pub found: Option<&'a Found>,
    pub borrows: bool,
}

impl<'a> Holder<'a> {
    /// The whole job that a pod or a reservation belongs to.
    pub fn job(member: &Meta, borrows: bool, world: &World) -> Self {
        let job = job_of(member, world);
        let (whole, own) = (Parts::of(job, world), Parts::of(member, world));
        let uids = whole.all().chain(own.all()).map(|id| id.uid.clone()).collect();
        Self { object: job.id.clone(), uids, found: None, borrows }
    }

    /// What mending a finding would free: the pods that it names, and their reservation if no other pod uses that.
    pub fn leftover(found @ (_, finding): &'a Found, world: &World) -> Option<Self> {
        let parts = Parts::of(world.meta(finding.object.kind, &finding.object.uid)?, world);
        let is_named =
            |pod: &&Pod| pod.meta.id == finding.object || finding.related.binary_search(&(&pod.meta.id).into()).is_ok();
        let (named, others): (Vec<_>, Vec<_>) = parts.placed().partition(is_named);
        let reservations = parts.objects.iter().filter(|_| others.is_empty() || named.is_empty());
        let futile = parts.pods.iter().filter(|pod| finding.has_futile_pods && pod.is_unscheduled());
        let uids =
            named.iter().chain(futile).map(|pod| &pod.meta.id).chain(reservations).map(|id| id.uid.clone()).collect();
        Some(Self { object: finding.object.clone(), uids, found: Some(found), borrows: false })
    }
}

/// Beyond this many, a set is not made any smaller.
const MOST_PRUNED: usize = 64;

pub fn gone(own: &HashSet<Uid>, holders: &[Holder<'_>]) -> HashSet<Uid> {
    own.iter().chain(holders.iter().flat_map(|holder| &holder.uids)).cloned().collect()
}

/// A set of candidates that is enough, and of which none can be spared. Earlier ones are preferred.
pub fn smallest<'a>(
    mut candidates: impl Iterator<Item = Holder<'a>>,
    is_enough: impl Fn(&[Holder<'a>]) -> bool,
) -> Option<Vec<Holder<'a>>> {
    let (mut chosen, mut too_few) = (Vec::new(), 0);
    loop {
        chosen.extend(candidates.by_ref().take(too_few.max(1)));
        if chosen.len() == too_few {
            return None;
        } else if is_enough(&chosen) {
            break;
        }
        too_few = chosen.len();
    }
    let lengths = Vec::from_iter(too_few + 1..chosen.len());
    chosen.truncate(
        too_few + 1 + lengths.partition_point(|length| !is_enough(chosen.get(..*length).unwrap_or_default())),
    );
    // Halves are tried before single ones, so that many candidates which play no part cost few tests.
    let (mut step, mut tests) = (chosen.len(), 0);
    while step > 1 && tests < 4 * MOST_PRUNED {
        step = step.div_ceil(2);
        for start in (0..chosen.len()).step_by(step).rev().take(MOST_PRUNED) {
            let mut rest = chosen.clone();
            rest.drain(start..chosen.len().min(start + step));
            tests += 1;
            if is_enough(&rest) {
                chosen = rest;
            }
        }
    }
    Some(chosen)
}
