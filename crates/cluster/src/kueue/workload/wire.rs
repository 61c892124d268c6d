//! Decodes a Workload, in either API version.

use std::collections::{BTreeMap, BTreeSet};

use batchguard_core::{Interner, Meta, Quantity, QuantityError, Resources, Str, Timestamp, WireResources, intern};
use serde::{Deserialize, Serialize};

use super::{Placement, Quota, Workload};
use crate::{
    kubernetes::Conditions,
    kueue::{
        assignment::{Assignment, HostCount},
        pod_set::{PodSetUpdate, WorkloadSet},
    },
    shape::Shape,
    store::{Body, record},
};

record!(Workload);

impl Workload {
    fn new(meta: Meta, Body { mut spec, status }: Wire) -> Self {
        static QUOTAS: Interner<Quota> = Interner::new();
        static REQUESTS: Interner<Resources> = Interner::new();
        let quota =
            status.admission.as_ref().map(|it| QUOTAS.share(it.quota(&spec.pod_sets, &status.reclaimable_pods)));
        let place = |(position, admitted): (usize, &AdmittedSet)| {
            let host_counts = admitted.topology_assignment.host_counts()?;
            let mut set = spec.pod_sets.extract_if(.., |set| set.name == admitted.name).next()?;
            set.flavors =
                admitted.flavors.values().map(|name| intern(name)).collect::<BTreeSet<_>>().into_iter().collect();
            let updates = status.admission_checks.iter().flat_map(|check| &check.pod_set_updates);
            set.updates = updates.filter(|update| update.name == set.name).cloned().collect();
            let mut counts_by_host = BTreeMap::<_, u32>::new();
            for HostCount { host, count } in &host_counts {
                let total = counts_by_host.entry(host.clone()).or_default();
                *total = total.saturating_add(*count);
            }
            let (per_pod, counts_by_host) = (
                admitted.per_pod(&set.template.shape).map(|it| REQUESTS.share(it)),
                counts_by_host.into_iter().collect(),
            );
            Some(Placement { position, per_pod, set, host_counts, counts_by_host })
        };
        let admitted_sets = status.admission.iter().flat_map(|admission| &admission.pod_set_assignments);
        // Before `clusterName` existed, only MultiKueue's admission check said where a Workload runs.
        let is_dispatched = status.admission_checks.iter().any(|check| check.message.contains("got reservation on"));
        let mut placements: Vec<_> = admitted_sets.enumerate().filter_map(place).collect();
        // Most Workloads have one, and a Vec starts with room for four.
        placements.shrink_to_fit();
        spec.pod_sets.retain(|_| status.admission.is_none());
        for set in &mut spec.pod_sets {
            set.charged =
                status.resource_requests.iter().find(|it| it.name == set.name).map(|it| it.resources.or_empty());
        }
        let awaited = status.admission_checks.iter().find(|check| check.state != "Ready");
        Self {
            awaited_check: awaited.map(|check| Box::new((check.name.clone(), check.message.clone()))),
            asked: spec.pod_sets.into(),
            priority: spec.priority,
            requeue_at: status.requeue_state.requeue_at,
            quota,
            placements,
            has_admission: status.admission.is_some(),
            conditions: status.conditions,
            marks: status.unhealthy_nodes.into_iter().map(|node| node.name).collect(),
            checks: status.admission_checks.into_iter().map(|check| check.state).collect(),
            gates: status.preemption_gates.into_iter().map(|gate| gate.position).collect(),
            remote: status.cluster_name.is_some() || is_dispatched,
            queue: (!spec.queue_name.is_empty() && spec.active != Some(false)).then(|| intern(&spec.queue_name)),
            meta,
        }
    }
}

type Wire = Body<Spec, Status>;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Spec {
    pod_sets: Vec<WorkloadSet>,
    queue_name: String,
    active: Option<bool>,
    priority: i32,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Status {
    admission: Option<WireAdmission>,
    conditions: Conditions,
    unhealthy_nodes: Vec<Mark>,
    admission_checks: Vec<AdmissionCheck>,
    preemption_gates: Vec<Gate>,
    cluster_name: Option<Str>,
    reclaimable_pods: Vec<Reclaimable>,
    resource_requests: Vec<Requested>,
    requeue_state: RequeueState,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Requested {
    name: Str,
    resources: WireResources,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct RequeueState {
    requeue_at: Option<Timestamp>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Reclaimable {
    name: Str,
    count: u32,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct WireAdmission {
    cluster_queue: Str,
    pod_set_assignments: Vec<AdmittedSet>,
}

impl WireAdmission {
    /// Kueue charges for the pods that are still to run, but for no more than it admitted.
    fn quota(&self, asked: &[WorkloadSet], reclaimable: &[Reclaimable]) -> Quota {
        let (mut counts, mut by_flavor) = (Vec::new(), Vec::new());
        for set in &self.pod_set_assignments {
            let returned = reclaimable.iter().find(|pods| pods.name == set.name).map_or(0, |pods| pods.count);
            let asked = asked.iter().find(|asked| asked.name == set.name).and_then(|asked| asked.count);
            let count = set.count.min(asked.unwrap_or(set.count).saturating_sub(returned));
            let admitted = set.resource_usage.or_empty();
            let held = |total: Quantity| {
                if count == set.count { Ok(total) } else { total.share(set.count.max(1)).times(count) }
            };
            let held = admitted.iter().filter_map(|(name, total)| Some((name, held(total).ok()?)));
            let flavor = |name: &str| set.flavors.get(name).map(|flavor| intern(flavor)).unwrap_or_default();
            by_flavor.extend(held.map(|(name, amount)| (flavor(name), name.clone(), amount)));
            counts.push((set.name.clone(), count));
        }
        let usage = Resources::sum(by_flavor.iter().map(|(_, name, amount)| (name, *amount)));
        Quota { cluster_queue: intern(&self.cluster_queue), usage, by_flavor: by_flavor.into(), counts }
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct AdmittedSet {
    name: Str,
    count: u32,
    flavors: BTreeMap<String, Str>,
    resource_usage: WireResources,
    topology_assignment: Assignment,
}

impl AdmittedSet {
    fn per_pod(&self, shape: &Shape) -> Result<Resources, QuantityError> {
        let mut requests = shape.resources.as_ref().map_err(|error| *error)?.defaulted_requests()?;
        // The admitted usage includes what a LimitRange adds. Only these resources are taken from it,
        // because it can also name quota that no node offers.
        let is_on_nodes = |name: &str| matches!(name, "cpu" | "memory" | "ephemeral-storage");
        for (name, total) in self.resource_usage.parse()?.iter().filter(|(name, _)| self.count > 0 && is_on_nodes(name))
        {
            requests.set(name, total.share(self.count).max(requests.get(name).unwrap_or_default()));
        }
        requests.set("pods", Quantity::ONE);
        Ok(requests)
    }
}

#[derive(Serialize, Deserialize)]
pub struct Mark {
    pub name: Str,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct AdmissionCheck {
    name: Str,
    state: Str,
    message: String,
    pod_set_updates: Vec<PodSetUpdate>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Gate {
    position: Str,
}
