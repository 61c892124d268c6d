//! A depth-first search in order of preference. The first try nearly always succeeds. Backtracking
//! matters only where pod sets or slices compete for the same few nodes.

use std::collections::{HashMap, HashSet};

use batchguard_cluster::{Node, World, kueue::HostCount};
use batchguard_core::Str;

use super::{
    NoPlace,
    request::{DomainConstraint, PlacementRequest, PodSetNeeds, RankRange},
};
use crate::{capacity::Free, summary::NodeSummary};

/// Packing is hard in general, so the work is bounded. One step is one look at one node.
const STEPS: usize = 2_000_000;
/// The search recurses for each range and each host that it uses.
const MOST_PODS: u32 = 512;

/// The hosts for each of the request's ranges.
pub fn search<'a>(request: &'a PlacementRequest<'a>, world: &'a World) -> Result<Vec<Vec<HostCount>>, NoPlace> {
    if request.ranges.iter().map(|range| range.count).sum::<u32>() > MOST_PODS {
        return Err(NoPlace::NotUnderstood(format!("more than {MOST_PODS} pods to move")));
    }
    let summary = world.summary::<NodeSummary>();
    let summary = summary.ok_or_else(|| NoPlace::NotUnderstood("nodes whose capacity is not known".into()))?;
    // In a full cluster, this leaves almost no node to look at.
    let has_room = |free: &Free| {
        let is_enough = |(name, amount): (&&Str, &i128)| *amount == 0 || free.of(name) >= *amount;
        request.needs.values().any(|needs| request.resources.iter().zip(&needs.amounts).all(is_enough))
    };
    let with_room = summary.free.iter().filter(|(_, free)| has_room(free));
    let (nodes, free) = with_room
        .filter_map(|(uid, free)| Some((world.get::<Node>(uid)?, free)))
        .filter(|(node, _)| node.host().is_some_and(|host| !request.failed.contains(host)))
        .map(|(node, free)| (node, request.resources.iter().map(|name| free.of(name)).collect()))
        .unzip();
    let mut search = Search {
        request,
        world,
        free,
        nodes,
        constraints: request.constraints.clone(),
        taken: Vec::new(),
        steps: STEPS,
    };
    if !search.place(0) {
        return Err(if search.steps == 0 {
            NoPlace::NotUnderstood("constraints that take too long to solve".into())
        } else {
            NoPlace::NoRoom
        });
    }
    let host_counts = |range| {
        search
            .taken
            .iter()
            .filter(|taken| taken.range == range)
            .map(|taken| HostCount { host: taken.host.clone(), count: taken.count })
            .collect()
    };
    Ok((0..request.ranges.len()).map(host_counts).collect())
}

struct Taken<'a> {
    range: usize,
    host: &'a Str,
    count: u32,
}

#[derive(Clone, Copy)]
struct Candidate<'a> {
    index: usize,
    node: &'a Node,
    host: &'a Str,
    /// How many of the range's pods it has room for.
    fits: u32,
}

struct Search<'a> {
    request: &'a PlacementRequest<'a>,
    world: &'a World,
    nodes: Vec<&'a Node>,
    /// For each node, what is left of each of the request's resources.
    free: Vec<Vec<i128>>,
    constraints: Vec<DomainConstraint<'a>>,
    taken: Vec<Taken<'a>>,
    steps: usize,
}

impl<'a> Search<'a> {
    fn spend(&mut self, steps: usize) -> bool {
        self.steps = self.steps.saturating_sub(steps);
        self.steps > 0
    }

    /// Places range `index` and all after it, or changes nothing.
    fn place(&mut self, index: usize) -> bool {
        let Some(range) = self.request.ranges.get(index) else { return true };
        let Some(needs) = self.request.needs.get(&range.placement).filter(|_| self.spend(self.nodes.len().max(1)))
        else {
            return false;
        };
        let bound = |node: &Node| {
            range.constraints.iter().filter_map(|constraint| self.constraints.get(*constraint)).all(|constraint| {
                constraint.domain.is_none_or(|domain| node.meta.labels.get(constraint.level) == Some(domain))
            })
        };
        // Ring `n` holds the nodes whose nearest common domain with the origin is `n` levels up.
        let mut rings = vec![Vec::new(); needs.levels.len() + 1];
        for (at, node) in self.nodes.iter().enumerate().filter(|(_, node)| bound(node)) {
            let shared = needs
                .levels
                .iter()
                .take_while(|level| {
                    range.origin.is_some_and(|origin| origin.meta.labels.get(level) == node.meta.labels.get(level))
                })
                .count();
            rings.get_mut(needs.levels.len() - shared).into_iter().for_each(|ring| ring.push(at));
        }
        // Each ring adds the nodes one level further away.
        let mut candidates = Vec::new();
        for ring in rings {
            let found = self.rank(ring, index, range, needs);
            candidates.extend(&found);
            if !found.is_empty() && self.bind(index, &range.constraints, &candidates) {
                return true;
            }
        }
        false
    }

    /// The nodes of a ring that have room, best first.
    fn rank(
        &mut self,
        ring: Vec<usize>,
        index: usize,
        range: &RankRange<'a>,
        needs: &PodSetNeeds<'a>,
    ) -> Vec<Candidate<'a>> {
        let range_of = |taken: &Taken| self.request.ranges.get(taken.range);
        let same_set = |taken: &&Taken| range_of(taken).is_some_and(|other| other.placement == range.placement);
        // The host that took the ranks just before these may take these too, without shifting any.
        let same_failed_host = |other: &RankRange| (other.placement, other.entry) == (range.placement, range.entry);
        let neighbour =
            self.taken.last().filter(|taken| taken.range + 1 == index && range_of(taken).is_some_and(same_failed_host));
        let assigned = needs.placement.host_counts.iter().map(|entry| &entry.host);
        let used = assigned.chain(self.taken.iter().filter(same_set).map(|taken| taken.host));
        // A host that the pod set already has elsewhere would shift ranks.
        let shifts: HashSet<_> =
            used.filter(|host| neighbour.is_none_or(|neighbour| neighbour.host != *host)).collect();
        let mut ranked = Vec::new();
        for at in ring {
            let (Some(&node), Some(free)) = (self.nodes.get(at), self.free.get(at)) else { continue };
            let in_topology = needs.levels.iter().all(|level| node.meta.labels.get(level).is_some());
            let Some(host) = node.host().filter(|_| in_topology && needs.terms.may_start_on(node)) else { continue };
            // The scarcest resource decides: how many pods fit, and what is then left over.
            let asked = free.iter().zip(&needs.amounts).filter(|(_, amount)| **amount > 0);
            let room = asked.map(|(free, amount)| (free / amount, free % amount)).min().unwrap_or_default();
            let fits = room.0.clamp(0, u32::MAX.into()) as u32;
            if fits > 0 && Node::at(host, self.world).is_some_and(|chosen| chosen.meta.id == node.meta.id) {
                // Best is a node that shifts no rank, then one that takes the most of the range, then the tightest fit.
                ranked.push((
                    (shifts.contains(host), range.count.saturating_sub(fits), room, host),
                    Candidate { index: at, node, host, fits },
                ));
            }
        }
        ranked.sort_unstable_by_key(|(order, _)| *order);
        ranked.into_iter().map(|(_, candidate)| candidate).collect()
    }

    /// Chooses a domain for each of `constraints` that has none, then spreads the range's pods.
    fn bind(&mut self, index: usize, constraints: &[usize], candidates: &[Candidate<'a>]) -> bool {
        let Some((&first, rest)) = constraints.split_first() else {
            return self.request.ranges.get(index).is_some_and(|range| self.spread(index, range.count, candidates));
        };
        let Some(DomainConstraint { level, domain: None }) = self.constraints.get(first).cloned() else {
            return self.bind(index, rest, candidates);
        };
        let (mut domains, mut positions) = (Vec::new(), HashMap::new());
        for candidate in candidates {
            let domain = candidate.node.meta.labels.get(level);
            let at = *positions.entry(domain).or_insert(domains.len());
            match domains.get_mut(at) {
                None => domains.push((domain, vec![*candidate])),
                Some((_, members)) => members.push(*candidate),
            }
        }
        let found = domains.into_iter().any(|(domain, members)| {
            self.fix(first, domain);
            self.spend(members.len()) && self.bind(index, rest, &members)
        });
        if !found {
            self.fix(first, None);
        }
        found
    }

    fn fix(&mut self, constraint: usize, domain: Option<&'a Str>) {
        self.constraints.get_mut(constraint).into_iter().for_each(|constraint| constraint.domain = domain);
    }

    /// Puts `left` pods on `candidates`, as many as fit on the best first, then goes on to the next range.
    fn spread(&mut self, index: usize, left: u32, candidates: &[Candidate<'a>]) -> bool {
        if left == 0 {
            return self.place(index + 1);
        }
        let mut room: u64 = candidates.iter().map(|candidate| u64::from(candidate.fits)).sum();
        let mut remaining = candidates;
        while let Some((best, rest)) =
            remaining.split_first().filter(|_| room >= left.into() && self.spend(remaining.len()))
        {
            for count in (1..=best.fits.min(left)).rev() {
                self.charge(index, best, count.into());
                self.taken.push(Taken { range: index, host: best.host, count });
                if self.spread(index, left - count, rest) {
                    return true;
                }
                self.taken.pop();
                self.charge(index, best, -i128::from(count));
            }
            (room, remaining) = (room - u64::from(best.fits), rest);
        }
        false
    }

    fn charge(&mut self, index: usize, candidate: &Candidate<'a>, count: i128) {
        let needs = self.request.ranges.get(index).and_then(|range| self.request.needs.get(&range.placement));
        let free = self.free.get_mut(candidate.index).into_iter().flatten();
        free.zip(needs.into_iter().flat_map(|needs| &needs.amounts)).for_each(|(free, amount)| *free -= amount * count);
    }
}
