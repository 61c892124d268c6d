//! A depth-first search in order of preference. The first try nearly always succeeds; going back
//! matters only where pod sets or slices compete for the same few nodes.

use std::collections::{HashMap, HashSet};

use batchguard_core::{Record, Str, World};

use super::{
    NoPlace,
    problem::{Bond, Demand, Problem, Run},
};
use crate::{
    capacity,
    record::{Node, Share},
};

/// Packing is hard in general, so the work is bounded. One step is one look at one node.
const STEPS: usize = 2_000_000;
/// The search recurses for each run and each host that it uses.
const MOST_PODS: u32 = 512;

/// The hosts for each of the problem's runs.
pub fn search<'a>(problem: &'a Problem<'a>, world: &'a World) -> Result<Vec<Vec<Share>>, NoPlace> {
    if problem.runs.iter().map(|run| run.count).sum::<u32>() > MOST_PODS {
        return Err(NoPlace::NotUnderstood(format!("more than {MOST_PODS} pods to move")));
    }
    let usable = |node: &&Node| node.host().is_some_and(|host| !problem.failed.contains(host));
    let nodes: Vec<&Node> = world.all().filter(usable).collect();
    let mut search = Search {
        problem,
        world,
        free: vec![None; nodes.len()],
        nodes,
        bonds: problem.bonds.clone(),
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
    let shares = |run| {
        search
            .taken
            .iter()
            .filter(|taken| taken.run == run)
            .map(|taken| Share { host: taken.host.clone(), count: taken.count })
            .collect()
    };
    Ok((0..problem.runs.len()).map(shares).collect())
}

struct Taken<'a> {
    run: usize,
    host: &'a Str,
    count: u32,
}

#[derive(Clone, Copy)]
struct Candidate<'a> {
    index: usize,
    node: &'a Node,
    host: &'a Str,
    /// How many of the run's pods it has room for.
    fits: u32,
}

struct Search<'a> {
    problem: &'a Problem<'a>,
    world: &'a World,
    nodes: Vec<&'a Node>,
    /// For each node, worked out on first use: most are never near enough to matter.
    free: Vec<Option<Vec<i128>>>,
    bonds: Vec<Bond<'a>>,
    taken: Vec<Taken<'a>>,
    steps: usize,
}

impl<'a> Search<'a> {
    fn spend(&mut self, steps: usize) -> bool {
        self.steps = self.steps.saturating_sub(steps);
        self.steps > 0
    }

    /// Places run `index` and all after it, or changes nothing.
    fn place(&mut self, index: usize) -> bool {
        let Some(run) = self.problem.runs.get(index) else { return true };
        let Some(demand) = self.problem.demands.get(&run.placement).filter(|_| self.spend(self.nodes.len())) else {
            return false;
        };
        let bound = |node: &Node| {
            run.bonds
                .iter()
                .filter_map(|bond| self.bonds.get(*bond))
                .all(|bond| bond.domain.is_none_or(|domain| node.meta.labels.get(bond.level) == Some(domain)))
        };
        let mut rings = vec![Vec::new(); demand.levels.len() + 1];
        for (at, node) in self.nodes.iter().enumerate().filter(|(_, node)| bound(node)) {
            let shared = demand
                .levels
                .iter()
                .take_while(|level| {
                    run.origin.is_some_and(|origin| origin.meta.labels.get(level) == node.meta.labels.get(level))
                })
                .count();
            rings.get_mut(demand.levels.len() - shared).into_iter().for_each(|ring| ring.push(at));
        }
        // Each ring adds the nodes one level further away.
        let mut candidates = Vec::new();
        for ring in rings {
            let found = self.rank(ring, index, run, demand);
            candidates.extend(&found);
            if !found.is_empty() && self.bind(index, &run.bonds, &candidates) {
                return true;
            }
        }
        false
    }

    /// The nodes of a ring that have room, best first.
    fn rank(&mut self, ring: Vec<usize>, index: usize, run: &Run<'a>, demand: &Demand<'a>) -> Vec<Candidate<'a>> {
        let same_set =
            |taken: &&Taken| self.problem.runs.get(taken.run).is_some_and(|other| other.placement == run.placement);
        let neighbour = self.taken.last().filter(|taken| {
            taken.run + 1 == index
                && self
                    .problem
                    .runs
                    .get(taken.run)
                    .is_some_and(|other| (other.placement, other.share) == (run.placement, run.share))
        });
        let used = demand
            .placement
            .shares
            .iter()
            .map(|share| &share.host)
            .chain(self.taken.iter().filter(same_set).map(|taken| taken.host));
        // A host that the pod set already has elsewhere would shift ranks.
        let shifts: HashSet<_> =
            used.filter(|host| neighbour.is_none_or(|neighbour| neighbour.host != *host)).collect();
        let mut ranked = Vec::new();
        for at in ring {
            let (Some(&node), Some(free)) = (self.nodes.get(at), self.free.get_mut(at)) else { continue };
            let in_topology = demand.levels.iter().all(|level| node.meta.labels.get(level).is_some());
            let Some(host) = node.host().filter(|_| in_topology && demand.terms.may_start_on(node)) else { continue };
            let free = free.get_or_insert_with(|| capacity::free(node, &self.problem.resources, self.world));
            let room = free
                .iter()
                .zip(&demand.amounts)
                .filter(|(_, amount)| **amount > 0)
                .map(|(free, amount)| (free / amount, free % amount))
                .min()
                .unwrap_or_default();
            let fits = room.0.clamp(0, u32::MAX.into()) as u32;
            if fits > 0 && Node::at(host, self.world).is_some_and(|chosen| chosen.meta().id == node.meta.id) {
                // One node that takes the whole run, the tightest; failing that, as few as can be.
                ranked.push((
                    (shifts.contains(host), run.count.saturating_sub(fits), room, host),
                    Candidate { index: at, node, host, fits },
                ));
            }
        }
        ranked.sort_unstable_by_key(|(order, _)| *order);
        ranked.into_iter().map(|(_, candidate)| candidate).collect()
    }

    /// Chooses a domain for each of `bonds` that has none, then spreads the run's pods.
    fn bind(&mut self, index: usize, bonds: &[usize], candidates: &[Candidate<'a>]) -> bool {
        let Some((&first, rest)) = bonds.split_first() else {
            return self.problem.runs.get(index).is_some_and(|run| self.spread(index, run.count, candidates));
        };
        let Some(Bond { level, domain: None }) = self.bonds.get(first).cloned() else {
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

    fn fix(&mut self, bond: usize, domain: Option<&'a Str>) {
        self.bonds.get_mut(bond).into_iter().for_each(|bond| bond.domain = domain);
    }

    /// Puts `left` pods on `candidates`, as many as fit on the best first, then goes on to the next run.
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
                self.taken.push(Taken { run: index, host: best.host, count });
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
        let demand = self.problem.runs.get(index).and_then(|run| self.problem.demands.get(&run.placement));
        let free = self.free.get_mut(candidate.index).into_iter().flatten().flatten();
        free.zip(demand.into_iter().flat_map(|demand| &demand.amounts))
            .for_each(|(free, amount)| *free -= amount * count);
    }
}
