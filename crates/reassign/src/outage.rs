//! Many nodes that are not Ready at once. That is more likely a network partition than dead machines:
//! the pods still run, and evicting their Workloads would turn it into a real outage.

use batchguard_cluster::{Context, Node, Record, kueue::Topology};
use batchguard_core::{Brakes, Plan, Timestamp, after};

use crate::{reason, summary::NodeSummary};

pub struct Outage {
    /// When time alone may end it.
    ends: Option<Timestamp>,
}

impl Outage {
    pub fn find(brakes: &Brakes, cx: Context<'_>) -> Option<Self> {
        let summary = cx.world.summary::<NodeSummary>()?;
        // Nodes return one by one. Were each counted as healthy at once, the last to return
        // would have their Workloads evicted seconds before they do.
        let counts_until = summary.recovered.iter().rev().map(|(since, _)| after(*since, cx.settle));
        let just_recovered = counts_until.take_while(|end| cx.now < *end);
        let (nodes, unhealthy) = (summary.free.len(), summary.not_ready + just_recovered.clone().count());
        let ends = just_recovered.min();
        brakes.is_outage(unhealthy, nodes).then_some(Self { ends })
    }
}

/// Reports the outage once for the whole cluster. The oldest Topology stands for it, since the set
/// of unhealthy nodes keeps changing.
pub fn plan(topology: &Topology, brakes: &Brakes, cx: Context<'_>) -> Plan {
    let candidates = cx.world.all::<Topology>().map(Record::meta).filter(|meta| !cx.world.is_ignored(&meta.id));
    let oldest = candidates.min_by_key(|meta| (meta.created(), &meta.id.name));
    let Some(meta) = oldest.filter(|meta| meta.id == topology.meta().id) else { return Plan::default() };
    let Some(outage) = Outage::find(brakes, cx) else { return Plan::default() };
    let message = format!(
        "More than {}% of the nodes are not Ready (--max-unhealthy-nodes), so no node is replaced or marked, and no \
         Workload is evicted. Check the network between the nodes and the control plane.",
        brakes.max_unhealthy_nodes
    );
    let down_since = cx.world.all::<Node>().filter(|node| !node.is_ready()).map(|node| node.state.ready_changed).min();
    let report = reason::TooManyUnhealthyNodes.warning(meta, message).since(down_since.unwrap_or(cx.now));
    outage.ends.into_iter().fold(report.into(), Plan::until)
}
