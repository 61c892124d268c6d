//! Where the resources are, what the queues hold, and who is next.

mod queues;
mod resources;
mod waiting;

use std::collections::{BTreeMap, BTreeSet, HashMap};

use batchguard_cluster::{Gauges, World, catalog};
use batchguard_core::{NODE, POD, Selector, Stall, Str};
use serde::Serialize;

use crate::{findings::Findings, job::Examiner};

pub use self::{queues::*, resources::*, waiting::*};

/// Which part of the cluster a user asks about. An empty list means all.
#[derive(Default)]
pub struct Selection {
    pub namespaces: Vec<String>,
    /// For waiting jobs.
    pub labels: Option<Selector>,
    pub queues: Vec<String>,
    pub resources: Vec<String>,
    pub grouping: Grouping,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Capacity {
    /// It is empty unless all nodes and all pods were seen.
    pub resources: Vec<ResourceUse>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<NodeGroup>,
    /// What the namespaces that were asked about, or that could be seen, have on the nodes.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub namespaces: Vec<NamespaceUse>,
    pub queues: Vec<QueueUse>,
    pub waiting: Vec<WaitingJob>,
    pub not_seen: BTreeSet<String>,
}

impl Capacity {
    /// Asks for the kinds and the findings that [`Self::new`] reads, and leaves out its sums.
    pub fn prepare(examiner: &Examiner<'_>, selection: &Selection) {
        catalog::queue_kinds().chain([&NODE, &POD]).for_each(|kind| _ = examiner.world.sees(kind, &Str::new()));
        waiting_jobs(examiner, &HashMap::new(), |job| {
            selection.namespaces.is_empty() || selection.namespaces.iter().any(|it| *it == *job.id.namespace)
        });
    }

    pub fn new(examiner: &Examiner<'_>, selection: &Selection) -> Self {
        let (world, stall) = (examiner.world, examiner.stall);
        let is_wanted = |name: &str| selection.resources.is_empty() || selection.resources.iter().any(|it| it == name);
        let is_home = |name: &str| selection.namespaces.is_empty() || selection.namespaces.iter().any(|it| it == name);
        let unseen = [(&NODE, world.sees(&NODE, &Str::new())), (&POD, world.sees_everywhere(&POD))]
            .into_iter()
            .filter(|(_, is_seen)| !is_seen);
        let mut not_seen: BTreeSet<_> = unseen
            .map(|(kind, _)| if *kind == POD { "the pods of all namespaces".into() } else { kind.to_string() })
            .collect();
        let (mut resources, mut groups) =
            if not_seen.is_empty() { on_nodes(&selection.grouping, stall, world) } else { Default::default() };
        groups
            .iter_mut()
            .map(|group| &mut group.resources)
            .chain([&mut resources])
            .for_each(|all| all.retain(|it| is_wanted(&it.name)));
        let shows_namespaces = !selection.namespaces.is_empty() || !not_seen.is_empty();
        let namespaces = if shows_namespaces { by_namespace(is_home, is_wanted, stall, world) } else { Vec::new() };

        let (mut queues, places) = all_queues(stall, world, &mut not_seen);
        let in_queues = below(&queues, |queue| selection.queues.iter().any(|it| *it == queue.id.name));
        let mut waiting = waiting_jobs(examiner, &places, |job| {
            is_home(&job.id.namespace) && selection.labels.as_ref().is_none_or(|it| it.matches(&job.labels))
        });
        waiting.retain(|job| {
            selection.queues.is_empty()
                || job
                    .line
                    .as_ref()
                    .is_some_and(|it| in_queues.contains(it) || selection.queues.iter().any(|name| *name == it.name))
        });
        waiting.retain(|job| selection.resources.is_empty() || job.requests.iter().any(|(name, _)| is_wanted(name)));
        queues.retain(|queue| selection.queues.is_empty() || in_queues.contains(&queue.id));
        queues.retain(|queue| selection.namespaces.is_empty() || queue.users.iter().any(|name| is_home(name)));
        queues.iter_mut().for_each(|queue| queue.keep_only(is_wanted));
        Self { resources, groups, namespaces, queues, waiting, not_seen }
    }
}

/// The totals for the manager's metrics.
pub(crate) fn gauges(world: &World, findings: &Findings, stall: Stall) -> Gauges {
    let sees_all = world.sees(&NODE, &Str::new()) && world.sees_everywhere(&POD);
    let resources = if sees_all { on_nodes(&Grouping::None, stall, world).0 } else { Vec::new() };
    let mut counts = BTreeMap::<_, usize>::new();
    for job in waiting_jobs(&Examiner::new(world, findings, stall).briefly(), &HashMap::new(), |job| {
        !world.is_ignored(&job.id)
    }) {
        *counts.entry((job.queue.unwrap_or_default(), job.verdict)).or_default() += 1;
    }
    Gauges {
        resources: resources
            .iter()
            .flat_map(|it| it.states().map(|(state, amount)| (it.name.clone(), state, amount)))
            .collect(),
        waiting: counts.into_iter().map(|((queue, verdict), count)| (queue, verdict, count)).collect(),
    }
}
