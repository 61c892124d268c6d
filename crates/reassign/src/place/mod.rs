//! Finds nodes for the pods of failed hosts. All other shares stay as they are.

mod problem;
mod search;

use std::{collections::BTreeSet, fmt};

use batchguard_core::{Str, World};

use self::problem::Problem;
use crate::record::{Node, Share, Workload};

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
    /// The new shares of each of the Workload's placements.
    pub shares: Vec<Vec<Share>>,
    /// The hosts that took pods.
    pub targets: BTreeSet<Str>,
}

pub fn solve(workload: &Workload, failed: &BTreeSet<Str>, world: &World) -> Result<Solution, NoPlace> {
    let problem = Problem::new(workload, failed, world)?;
    let found = search::search(&problem, world)?;
    let mut shares = Vec::new();
    for (index, placement) in workload.placements.iter().enumerate() {
        // New hosts stand where the failed one stood, so every other pod keeps its rank.
        let replace = |(position, share): (usize, &Share)| match failed.contains(&share.host) {
            true => problem
                .runs
                .iter()
                .zip(&found)
                .filter(|(run, _)| (run.placement, run.share) == (index, position))
                .flat_map(|(_, shares)| shares.clone())
                .collect(),
            false => vec![share.clone()],
        };
        let in_order: Vec<Share> = placement.shares.iter().enumerate().flat_map(replace).collect();
        let (mut merged, ranks_hold) = merge(in_order);
        if !ranks_hold && placement.set.topology_request.slices().next().is_some() {
            // Ranks have shifted. Grouping by domain keeps each slice within one.
            let levels = problem.levels(index);
            merged.sort_by_cached_key(|share| {
                Node::at(&share.host, world)
                    .map(|node| levels.iter().map(|level| node.meta.labels.get(level)).collect::<Vec<_>>())
            });
        }
        shares.push(merged);
    }
    Ok(Solution { shares, targets: found.into_iter().flatten().map(|share| share.host).collect() })
}

/// Kueue expects each host once. Also says whether only neighbours had to be joined.
fn merge(shares: Vec<Share>) -> (Vec<Share>, bool) {
    let (mut merged, mut ranks_hold) = (Vec::<Share>::new(), true);
    let mut positions = std::collections::HashMap::new();
    for share in shares {
        let at = *positions.entry(share.host.clone()).or_insert(merged.len());
        ranks_hold &= at + 1 >= merged.len();
        match merged.get_mut(at) {
            Some(earlier) => earlier.count += share.count,
            None => merged.push(share),
        }
    }
    (merged, ranks_hold)
}

#[cfg(test)]
mod tests;
