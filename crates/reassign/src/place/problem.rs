//! States a replacement as runs of like pods, tied to topology domains by bonds.

use std::collections::{BTreeSet, HashMap};

use batchguard_core::{Str, World};

use super::NoPlace;
use crate::record::{Node, Placement, Terms, Topology, Workload};

/// More pods than this on one failed host is not a real assignment.
const MOST_PODS: u32 = 10_000;

/// Pods that must share a domain: a `required` pod set, a group of pod sets, or one slice.
#[derive(Clone)]
pub struct Bond<'a> {
    pub level: &'a Str,
    /// Fixed by a surviving pod, or else by the search.
    pub domain: Option<&'a Str>,
}

#[derive(PartialEq, Eq, Hash)]
enum Tie<'a> {
    Group(&'a Str),
    Set(usize),
    Slice { placement: usize, layer: usize, number: u64 },
}

/// Consecutive ranks of one failed share that have the same bonds.
pub struct Run<'a> {
    pub placement: usize,
    pub share: usize,
    pub count: u32,
    pub bonds: Vec<usize>,
    /// Nearness is measured from here: the failed node, or else its closest neighbour in rank.
    pub origin: Option<&'a Node>,
}

/// What the search needs to know of a pod set that has lost a host.
pub struct Demand<'a> {
    pub placement: &'a Placement,
    pub terms: Terms<'a>,
    pub levels: &'a [Str],
    /// Billionths of each of [`Problem::resources`], for one pod.
    pub amounts: Vec<i128>,
}

pub struct Problem<'a> {
    pub failed: &'a BTreeSet<Str>,
    pub resources: Vec<&'a Str>,
    /// By the index of the placement.
    pub demands: HashMap<usize, Demand<'a>>,
    pub bonds: Vec<Bond<'a>>,
    pub runs: Vec<Run<'a>>,
    ties: HashMap<Tie<'a>, usize>,
}

fn unclear(what: impl Into<String>) -> NoPlace {
    NoPlace::NotUnderstood(what.into())
}

impl<'a> Problem<'a> {
    pub fn new(workload: &'a Workload, failed: &'a BTreeSet<Str>, world: &'a World) -> Result<Self, NoPlace> {
        let requested = workload
            .placements
            .iter()
            .flat_map(|placement| &placement.per_pod)
            .flat_map(|per_pod| per_pod.iter().map(|(name, _)| name));
        let resources = requested.collect::<BTreeSet<_>>().into_iter().collect();
        let mut problem = Self {
            failed,
            resources,
            demands: HashMap::new(),
            bonds: Vec::new(),
            runs: Vec::new(),
            ties: HashMap::new(),
        };
        for (index, placement) in workload.placements.iter().enumerate() {
            if placement.shares.iter().any(|share| failed.contains(&share.host)) {
                problem.add_demand(index, placement, world)?;
                problem.add_runs(index, workload, placement, world)?;
            }
        }
        for (index, placement) in workload.placements.iter().enumerate() {
            problem.fix_by_survivors(index, placement, world)?;
        }
        Ok(problem)
    }

    pub fn levels(&self, placement: usize) -> &'a [Str] {
        self.demands.get(&placement).map_or(&[], |demand| demand.levels)
    }

    fn add_demand(&mut self, index: usize, placement: &'a Placement, world: &'a World) -> Result<(), NoPlace> {
        let set = &placement.set;
        set.mystery().map_or(Ok(()), |what| Err(unclear(what)))?;
        let terms = set.terms(world).map_err(|flavor| unclear(format!("the flavor {flavor}, which does not exist")))?;
        let levels = &terms
            .topology()
            .and_then(|name| world.named::<Topology>(&Str::new(), name))
            .ok_or_else(|| unclear("a flavor with no Topology"))?
            .levels;
        let mut named =
            set.topology_request.required.iter().chain(set.topology_request.slices().map(|(level, _)| level));
        if let Some(level) = named.find(|level| !levels.contains(level)) {
            return Err(unclear(format!("the level {level}, which its Topology lacks")));
        }
        let per_pod = placement.per_pod.as_ref().map_err(|error| unclear(format!("requests where {error}")))?;
        let amounts = self.resources.iter().map(|name| per_pod.get(name).unwrap_or_default().nanos()).collect();
        self.demands.insert(index, Demand { placement, terms, levels, amounts });
        Ok(())
    }

    fn add_runs(
        &mut self,
        index: usize,
        workload: &'a Workload,
        placement: &'a Placement,
        world: &'a World,
    ) -> Result<(), NoPlace> {
        let request = &placement.set.topology_request;
        let group = workload.placements.iter().map(|other| &other.set.topology_request).filter(|other| {
            other.pod_set_group_name.is_some() && other.pod_set_group_name == request.pod_set_group_name
        });
        let required =
            request.required.as_ref().or_else(|| group.into_iter().find_map(|other| other.required.as_ref()));
        for (position, (share, first_rank)) in
            ranked(placement).enumerate().filter(|(_, (share, _))| self.failed.contains(&share.host))
        {
            if share.count > MOST_PODS {
                return Err(unclear(format!("{} pods on one host", share.count)));
            }
            let mut by_closeness: Vec<_> = placement.shares.iter().enumerate().collect();
            by_closeness.sort_by_key(|(other, _)| other.abs_diff(position));
            let origin = by_closeness
                .iter()
                .map(|(_, share)| &share.host)
                .chain(workload.hosts())
                .find_map(|host| Node::at(host, world));
            for rank in first_rank..first_rank + u64::from(share.count) {
                let slices = request.slices().enumerate().map(|(layer, (level, size))| {
                    (Tie::Slice { placement: index, layer, number: rank / u64::from(size) }, level)
                });
                let bonds: Vec<_> = required
                    .map(|level| (whole(index, placement), level))
                    .into_iter()
                    .chain(slices)
                    .map(|(tie, level)| self.bond(tie, level))
                    .collect();
                match self.runs.last_mut() {
                    Some(run) if (run.placement, run.share, &run.bonds) == (index, position, &bonds) => run.count += 1,
                    _ => self.runs.push(Run { placement: index, share: position, count: 1, bonds, origin }),
                }
            }
        }
        Ok(())
    }

    fn bond(&mut self, tie: Tie<'a>, level: &'a Str) -> usize {
        let index = *self.ties.entry(tie).or_insert(self.bonds.len());
        if index == self.bonds.len() {
            self.bonds.push(Bond { level, domain: None });
        }
        index
    }

    fn fix_by_survivors(&mut self, index: usize, placement: &'a Placement, world: &'a World) -> Result<(), NoPlace> {
        for (share, first_rank) in
            ranked(placement).filter(|(share, _)| !self.failed.contains(&share.host) && share.count > 0)
        {
            // Only a share's first and last slice can reach into another share.
            let ends = [first_rank, first_rank + u64::from(share.count) - 1];
            let slices = placement.set.topology_request.slices().enumerate().filter(|(_, (_, size))| *size > 0);
            let slices = slices.flat_map(|(layer, (_, size))| {
                ends.map(|rank| Tie::Slice { placement: index, layer, number: rank / u64::from(size) })
            });
            for tie in slices.chain([whole(index, placement)]) {
                let Some(bond) = self.ties.get(&tie).and_then(|bond| self.bonds.get_mut(*bond)) else { continue };
                let domain = Node::at(&share.host, world).and_then(|node| node.meta.labels.get(bond.level));
                if domain.is_none() || bond.domain.is_some_and(|known| Some(known) != domain) {
                    return Err(unclear(format!("surviving pods that are not within one {}", bond.level)));
                }
                bond.domain = domain;
            }
        }
        Ok(())
    }
}

/// The tie of a whole pod set, which is its group's if it has one.
fn whole(index: usize, placement: &Placement) -> Tie<'_> {
    placement.set.topology_request.pod_set_group_name.as_ref().map_or(Tie::Set(index), Tie::Group)
}

/// Each share with the rank of its first pod.
fn ranked(placement: &Placement) -> impl Iterator<Item = (&crate::record::Share, u64)> {
    placement
        .shares
        .iter()
        .scan(0, |next, share| Some((share, std::mem::replace(next, *next + u64::from(share.count)))))
}
