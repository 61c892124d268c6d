//! Which of a Workload's nodes have failed for it.

use std::collections::{BTreeMap, HashSet};

use batchguard_cluster::{
    Context, HOSTNAME, Node,
    kueue::{WORKLOAD_NAME, Workload},
};
use batchguard_core::{Check, NODE, Str, Timestamp, after};

use crate::settings::Settings;

pub struct Failure {
    pub why: String,
    /// What the API server must confirm.
    pub checks: Vec<Check>,
    /// The entry of `unhealthyNodes` that names it.
    pub mark: Option<Str>,
    /// Whether the Node was deleted. Kueue marks such a node at once, so its mark may be on the way.
    pub gone: bool,
}

#[derive(Default)]
pub struct NodeAssessment {
    /// By hostname label.
    pub failed: BTreeMap<Str, Failure>,
    /// The checks which confirm that the marked nodes that look healthy really are.
    pub recovered: Vec<Check>,
    /// When `--node-failure-delay` next runs out for one of the nodes.
    pub next_failure: Option<Timestamp>,
}

pub fn assess(settings: &Settings, workload: &Workload, cx: Context<'_>) -> NodeAssessment {
    let id = &workload.meta.id;
    let pods = workload.pods(cx.world);
    let busy: HashSet<_> = pods.iter().filter(|pod| pod.is_active()).filter_map(|pod| pod.node.as_ref()).collect();
    let mut nodes = NodeAssessment::default();
    let mut looks_well = Vec::new();
    for placement in &workload.placements {
        // Without its flavor, a taint that the flavor tolerates would read as a failure.
        let terms = placement.set.terms(cx.world).ok();
        for host in placement.host_counts.iter().map(|entry| &entry.host) {
            let node = Node::at(host, cx.world);
            let mark = workload
                .marks
                .iter()
                .find(|mark| *mark == host || node.is_some_and(|node| node.meta.id.name == **mark))
                .cloned();
            let Some(node) = node else {
                let gone = Check::NoMatch {
                    kind: &NODE,
                    namespace: Str::new(),
                    labels: format!("{HOSTNAME}={host}"),
                    fields: String::new(),
                    annotation: None,
                };
                nodes
                    .failed
                    .insert(host.clone(), Failure { why: "is gone".into(), checks: vec![gone], mark, gone: true });
                continue;
            };
            let mut checks = vec![Check::unchanged(&node.meta)];
            let why = match (node.state.ready, terms.as_ref().and_then(|terms| terms.untolerated(node))) {
                (None, _) => "has no Ready condition".into(),
                (Some(false), _) => "is not Ready".into(),
                (Some(true), Some(taint)) => format!("has the taint {taint}"),
                (Some(true), None) => {
                    looks_well.extend(mark.map(|_| (host, checks)));
                    continue;
                }
            };
            let deadline = settings
                .node_failure_delay
                .filter(|_| !node.is_ready())
                .map(|delay| after(node.state.ready_changed, delay));
            // In any other case, a node has failed only once none of the Workload's pods runs there.
            let beyond_doubt =
                mark.is_some() || node.state.ready.is_none() || deadline.is_some_and(|deadline| deadline <= cx.now);
            if !beyond_doubt {
                if busy.contains(&node.meta.id.name) {
                    nodes.next_failure = nodes.next_failure.into_iter().chain(deadline).min();
                    continue;
                }
                checks.push(Check::no_pod_annotated(
                    &id.namespace,
                    "",
                    Some(&node.meta.id.name),
                    WORKLOAD_NAME,
                    &id.name,
                ));
            }
            nodes.failed.insert(host.clone(), Failure { why, checks, mark, gone: false });
        }
    }
    // A host that is healthy for one pod set may have failed for another.
    looks_well.retain(|(host, _)| !nodes.failed.contains_key(*host));
    nodes.recovered = looks_well.into_iter().flat_map(|(_, checks)| checks).collect();
    nodes
}
