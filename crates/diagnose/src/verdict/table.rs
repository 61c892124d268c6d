//! The table of a request that waits: how many of its pods each constraint and each limit lets in.

use std::collections::HashSet;

use batchguard_cluster::{Ask, Bound, Way};
use batchguard_core::{Uid, is_device};

use super::judge::Judge;
use crate::fit::{Level, Row, Trial};

impl Judge<'_> {
    pub(super) fn rows(&self, ask: &Ask, own: &HashSet<Uid>) -> Vec<Row> {
        let namespace = &ask.request.namespace;
        let Some(Way { pods, bounds, .. }) = self.way(ask, own) else { return Vec::new() };
        let gang = self.gang_without_room(&pods, namespace, own).or(pods.gangs().into_iter().next());
        let mut rows = gang
            .iter()
            .filter(|_| !self.nodes.all().is_empty())
            .flat_map(|gang| {
                let [emptied, now] =
                    [Level::Emptied, Level::Now(own)].map(|level| Trial::new(gang, namespace, &self.nodes, level));
                emptied.rows(Some(&now))
            })
            .collect::<Vec<_>>();
        let (mut seen, is_own_short) = (HashSet::new(), bounds.iter().any(|it| it.is_short() && !it.rests_on_nodes));
        let is_shown = |it: &&Bound| {
            if it.rests_on_nodes { it.is_short() && !is_own_short } else { it.is_short() || is_device(&it.resource) }
        };
        for bound in bounds.iter().filter(is_shown).filter(|it| seen.insert((&it.limit, &it.resource))) {
            let each = pods
                .sets
                .first()
                .filter(|_| pods.sets.len() == 1)
                .map(|set| set.demand.requests.nanos(&bound.resource));
            let fitting = |amount: i128| Some((amount.max(0).checked_div(each?)?) as u64);
            let constraint = format!(
                "{}: {}",
                bound.limit.trim_start_matches("the ").trim_end_matches(','),
                bound.spell(bound.most)
            );
            rows.push(Row {
                constraint,
                nodes_left: None,
                pods_when_empty: fitting(bound.most),
                pods_now: fitting(bound.free),
            });
        }
        rows.retain(|row| row.nodes_left.is_some() || row.pods_when_empty.is_some() || pods.sets.len() > 1);
        rows
    }
}
