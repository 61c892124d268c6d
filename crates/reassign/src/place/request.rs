//! Restates a replacement for the search: ranges of ranks to place, and the domains that they must share.

use std::collections::{BTreeSet, HashMap};

use batchguard_cluster::{
    Node, World,
    kueue::{HostCount, Placement, Terms, Topology, Workload},
};
use batchguard_core::Str;

use super::NoPlace;

/// More pods than this on one failed host is not a real assignment.
const MOST_PODS: u32 = 10_000;

/// Pods that must share a domain: a `required` pod set, a group of pod sets, or one slice.
#[derive(Clone)]
pub struct DomainConstraint<'a> {
    pub level: &'a Str,
    /// Fixed by a surviving pod, or else by the search.
    pub domain: Option<&'a Str>,
}

/// The set of pods that one [`DomainConstraint`] is about.
#[derive(PartialEq, Eq, Hash)]
enum ConstraintKey<'a> {
    Group(&'a Str),
    Set(usize),
    Slice { placement: usize, layer: usize, number: u64 },
}

/// Consecutive ranks on one failed host that have the same constraints.
pub struct RankRange<'a> {
    pub placement: usize,
    /// The index of the failed host in its placement.
    pub entry: usize,
    pub count: u32,
    pub constraints: Vec<usize>,
    /// Nearness is measured from here: the failed node, or else its closest neighbour in rank.
    pub origin: Option<&'a Node>,
}

/// What the search needs to know of a pod set that has lost a host.
pub struct PodSetNeeds<'a> {
    pub placement: &'a Placement,
    pub terms: Terms<'a>,
    pub levels: &'a [Str],
    /// Billionths of each of [`PlacementRequest::resources`], for one pod.
    pub amounts: Vec<i128>,
}

pub struct PlacementRequest<'a> {
    pub failed: &'a BTreeSet<Str>,
    pub resources: Vec<&'a Str>,
    /// By the index of the placement.
    pub needs: HashMap<usize, PodSetNeeds<'a>>,
    pub constraints: Vec<DomainConstraint<'a>>,
    pub ranges: Vec<RankRange<'a>>,
    constraint_indexes: HashMap<ConstraintKey<'a>, usize>,
}

fn not_understood(what: impl Into<String>) -> NoPlace {
    NoPlace::NotUnderstood(what.into())
}

impl<'a> PlacementRequest<'a> {
    pub fn new(workload: &'a Workload, failed: &'a BTreeSet<Str>, world: &'a World) -> Result<Self, NoPlace> {
        let per_pod = workload.placements.iter().flat_map(|placement| &placement.per_pod);
        let requested = per_pod.flat_map(|per_pod| per_pod.iter().map(|(name, _)| name));
        let resources = requested.collect::<BTreeSet<_>>().into_iter().collect();
        let mut request = Self {
            failed,
            resources,
            needs: HashMap::new(),
            constraints: Vec::new(),
            ranges: Vec::new(),
            constraint_indexes: HashMap::new(),
        };
        for (index, placement) in workload.placements.iter().enumerate() {
            if placement.host_counts.iter().any(|entry| failed.contains(&entry.host)) {
                request.add_needs(index, placement, world)?;
                request.add_ranges(index, workload, placement, world)?;
            }
        }
        for (index, placement) in workload.placements.iter().enumerate() {
            request.fix_by_survivors(index, placement, world)?;
        }
        Ok(request)
    }

    pub fn levels(&self, placement: usize) -> &'a [Str] {
        self.needs.get(&placement).map_or(&[], |needs| needs.levels)
    }

    fn add_needs(&mut self, index: usize, placement: &'a Placement, world: &'a World) -> Result<(), NoPlace> {
        let set = &placement.set;
        set.unsupported_request().map_or(Ok(()), |what| Err(not_understood(what)))?;
        let terms =
            set.terms(world).map_err(|flavor| not_understood(format!("the flavor {flavor}, which does not exist")))?;
        let topology = terms.topology().and_then(|name| world.named::<Topology>(&Str::new(), name));
        let levels = &topology.ok_or_else(|| not_understood("a flavor with no Topology"))?.levels;
        let mut named =
            set.topology_request.required.iter().chain(set.topology_request.slices().map(|(level, _)| level));
        if let Some(level) = named.find(|level| !levels.contains(level)) {
            return Err(not_understood(format!("the level {level}, which its Topology lacks")));
        }
        let per_pod = placement.per_pod.as_ref().map_err(|error| not_understood(format!("requests where {error}")))?;
        let amounts = self.resources.iter().map(|name| per_pod.get(name).unwrap_or_default().nanos()).collect();
        self.needs.insert(index, PodSetNeeds { placement, terms, levels, amounts });
        Ok(())
    }

    fn add_ranges(
        &mut self,
        index: usize,
        workload: &'a Workload,
        placement: &'a Placement,
        world: &'a World,
    ) -> Result<(), NoPlace> {
        let topology = &placement.set.topology_request;
        let group = workload.placements.iter().map(|other| &other.set.topology_request).filter(|other| {
            other.pod_set_group_name.is_some() && other.pod_set_group_name == topology.pod_set_group_name
        });
        let required =
            topology.required.as_ref().or_else(|| group.into_iter().find_map(|other| other.required.as_ref()));
        for (position, (entry, first_rank)) in
            ranked(placement).enumerate().filter(|(_, (entry, _))| self.failed.contains(&entry.host))
        {
            if entry.count > MOST_PODS {
                return Err(not_understood(format!("{} pods on one host", entry.count)));
            }
            let mut by_closeness: Vec<_> = placement.host_counts.iter().enumerate().collect();
            by_closeness.sort_by_key(|(other, _)| other.abs_diff(position));
            let origin = by_closeness
                .iter()
                .map(|(_, entry)| &entry.host)
                .chain(workload.hosts())
                .find_map(|host| Node::at(host, world));
            for rank in first_rank..first_rank + u64::from(entry.count) {
                let slices = topology.slices().enumerate().map(|(layer, (level, size))| {
                    (ConstraintKey::Slice { placement: index, layer, number: rank / u64::from(size) }, level)
                });
                let constraints: Vec<_> = required
                    .map(|level| (whole(index, placement), level))
                    .into_iter()
                    .chain(slices)
                    .map(|(key, level)| self.constraint(key, level))
                    .collect();
                match self.ranges.last_mut() {
                    Some(range)
                        if (range.placement, range.entry, &range.constraints) == (index, position, &constraints) =>
                    {
                        range.count += 1
                    }
                    _ => {
                        self.ranges.push(RankRange { placement: index, entry: position, count: 1, constraints, origin })
                    }
                }
            }
        }
        Ok(())
    }

    fn constraint(&mut self, key: ConstraintKey<'a>, level: &'a Str) -> usize {
        let index = *self.constraint_indexes.entry(key).or_insert(self.constraints.len());
        if index == self.constraints.len() {
            self.constraints.push(DomainConstraint { level, domain: None });
        }
        index
    }

    /// Sets each constraint's domain to that of the pods which stay.
    fn fix_by_survivors(&mut self, index: usize, placement: &'a Placement, world: &'a World) -> Result<(), NoPlace> {
        for (entry, first_rank) in
            ranked(placement).filter(|(entry, _)| !self.failed.contains(&entry.host) && entry.count > 0)
        {
            // Only the first and the last slice on a host can have pods on another host too.
            let ends = [first_rank, first_rank + u64::from(entry.count) - 1];
            let slices = placement.set.topology_request.slices().enumerate().filter(|(_, (_, size))| *size > 0);
            let slices = slices.flat_map(|(layer, (_, size))| {
                ends.map(|rank| ConstraintKey::Slice { placement: index, layer, number: rank / u64::from(size) })
            });
            for key in slices.chain([whole(index, placement)]) {
                let Some(constraint) =
                    self.constraint_indexes.get(&key).and_then(|constraint| self.constraints.get_mut(*constraint))
                else {
                    continue;
                };
                let domain = Node::at(&entry.host, world).and_then(|node| node.meta.labels.get(constraint.level));
                if domain.is_none() || constraint.domain.is_some_and(|known| Some(known) != domain) {
                    return Err(not_understood(format!("surviving pods that are not within one {}", constraint.level)));
                }
                constraint.domain = domain;
            }
        }
        Ok(())
    }
}

/// The key for all pods of a pod set, or of its group if it is in one.
fn whole(index: usize, placement: &Placement) -> ConstraintKey<'_> {
    placement.set.topology_request.pod_set_group_name.as_ref().map_or(ConstraintKey::Set(index), ConstraintKey::Group)
}

/// Each host of a placement, with the rank of its first pod.
fn ranked(placement: &Placement) -> impl Iterator<Item = (&HostCount, u64)> {
    placement
        .host_counts
        .iter()
        .scan(0, |next, entry| Some((entry, std::mem::replace(next, *next + u64::from(entry.count)))))
}
