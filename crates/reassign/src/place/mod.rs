//! Finds nodes for the pods of failed hosts. All other pods stay where they are.

mod request;
mod search;

use std::{collections::BTreeSet, fmt};

use batchguard_cluster::{
    Node, World,
    kueue::{HostCount, Workload},
};
use batchguard_core::Str;

use self::request::PlacementRequest;

#[derive(Debug, PartialEq)]
pub enum NoPlace {
    NoRoom,
    TooMany(usize),
    NotUnderstood(String),
}

impl fmt::Display for NoPlace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoRoom => f.write_str("no node that it may use has room"),
            Self::TooMany(limit) => write!(f, "that is more than the {limit} that are replaced at once"),
            Self::NotUnderstood(what) => write!(f, "it has {what}"),
        }
    }
}

#[derive(Debug)]
pub struct Solution {
    /// The new hosts of each of the Workload's placements.
    pub host_counts: Vec<Vec<HostCount>>,
    /// The hosts that took pods.
    pub targets: BTreeSet<Str>,
}

pub fn solve(workload: &Workload, failed: &BTreeSet<Str>, world: &World) -> Result<Solution, NoPlace> {
    let request = PlacementRequest::new(workload, failed, world)?;
    let found = search::search(&request, world)?;
    let mut host_counts = Vec::new();
    for (index, placement) in workload.placements.iter().enumerate() {
        // New hosts stand where the failed one stood, so every other pod keeps its rank.
        let mut in_order = Vec::new();
        for (position, entry) in placement.host_counts.iter().enumerate() {
            if !failed.contains(&entry.host) {
                in_order.push(entry.clone());
                continue;
            }
            let placed = request.ranges.iter().zip(&found);
            let from_this_host = placed.filter(|(range, _)| (range.placement, range.entry) == (index, position));
            in_order.extend(from_this_host.flat_map(|(_, hosts)| hosts.iter().cloned()));
        }
        let (mut merged, ranks_hold) = merge(in_order);
        if !ranks_hold && placement.set.topology_request.slices().next().is_some() {
            // Ranks have shifted. Grouping by domain keeps each slice within one.
            let levels = request.levels(index);
            merged.sort_by_cached_key(|entry| {
                Node::at(&entry.host, world)
                    .map(|node| levels.iter().map(|level| node.meta.labels.get(level)).collect::<Vec<_>>())
            });
        }
        host_counts.push(merged);
    }
    Ok(Solution { host_counts, targets: found.into_iter().flatten().map(|entry| entry.host).collect() })
}

/// Joins the entries of each host, since Kueue expects each once. The flag is true if every pod keeps
/// its rank, which is so when only neighbouring entries were joined.
fn merge(host_counts: Vec<HostCount>) -> (Vec<HostCount>, bool) {
    let (mut merged, mut ranks_hold) = (Vec::<HostCount>::new(), true);
    let mut positions = std::collections::HashMap::new();
    for entry in host_counts {
        let at = *positions.entry(entry.host.clone()).or_insert(merged.len());
        ranks_hold &= at + 1 >= merged.len();
        match merged.get_mut(at) {
            Some(earlier) => earlier.count += entry.count,
            None => merged.push(entry),
        }
    }
    (merged, ranks_hold)
}

#[cfg(test)]
mod tests;
