//! The releases: what strands an object, what makes a release wrong again, and their invariants.

use batchguard_core::{Finding, Timestamp};
use serde_json::{Value, json};

use crate::{
    server::{Server, is_terminal, is_terminating, items, name, text, uid},
    users::*,
};

const POOLS: &str = "pools.sandbox.opensandbox.io";
const LEASES: &str = "leases.coordination.k8s.io";
const NODE_LEASES: &str = "kube-node-lease";
const POOL_FINALIZER: &str = "pool.sandbox.opensandbox.io/pool-allocation";
const KUEUE_FINALIZER: &str = "kueue.x-k8s.io/managed";
const IN_USE: &str = "kueue.x-k8s.io/resource-in-use";
const FORCE: &str = "batchguard.io/force-delete";
const WORKLOAD_NAME: &str = "kueue.x-k8s.io/workload";
const ORPHANED_GROUP: &str = "podgroup-ffffffff-0000-4000-8000-000000000000";
/// The stall time, and `--force-delete-after`. They are short, so that releases happen amid the users' actions.
pub const PATIENCE_SECONDS: i64 = 15;

#[derive(Clone, Copy, Debug)]
pub enum Strand {
    Sandbox,
    Pool,
    PoolPod,
    Group,
    GroupPod,
    Job,
    Workload,
    WorkloadPod,
    JobPod,
    KueuePod,
    DeadNodePod,
    NodeDies,
    NodeReturns,
}

impl Strand {
    /// Neighbours in this list concern the same objects.
    pub const ALL: [Self; 13] = [
        Self::Sandbox,
        Self::Pool,
        Self::PoolPod,
        Self::Group,
        Self::GroupPod,
        Self::Job,
        Self::Workload,
        Self::WorkloadPod,
        Self::JobPod,
        Self::KueuePod,
        Self::DeadNodePod,
        Self::NodeDies,
        Self::NodeReturns,
    ];

    /// `coin` decides whether an object comes or goes, or whether a pod opts in.
    pub fn perform(self, server: &mut Server, coin: bool) {
        let job = server.get(JOBS, "leaver").cloned();
        let owner = job.as_ref().map(|job| ("batch/v1", "Job", job));
        let deleted = |finalizer: &str| json!({"deletionTimestamp": server.now, "finalizers": [finalizer]});
        let naming =
            |key: &str, name: &str| json!({"metadata": {"annotations": {key: name}}, "spec": {"nodeName": "x"}});
        let (resource, name, object, owner) = match self {
            Self::Sandbox => {
                let mut metadata = deleted(POOL_FINALIZER);
                metadata["annotations"] = json!({"sandbox.opensandbox.io/alloc-status": r#"{"pods":["warm-0"]}"#});
                (SANDBOXES, "pooled", Some(json!({"metadata": metadata, "spec": {"poolRef": "warm"}})), None)
            }
            Self::Pool => (POOLS, "warm", coin.then(|| json!({})), None),
            Self::PoolPod => (PODS, "warm-0", coin.then(|| json!({})), None),
            Self::Group => (GROUPS, ORPHANED_GROUP, Some(json!({})), None),
            Self::GroupPod => (PODS, "late", coin.then(|| naming(GROUP_NAME, ORPHANED_GROUP)), None),
            Self::Job => (JOBS, "leaver", coin.then(|| json!({})), None),
            Self::Workload if job.is_some() => {
                let admitted = json!({"admission": {}, "conditions": [condition("Admitted", "True", "Admitted")]});
                (WORKLOADS, "left", Some(json!({"metadata": {"finalizers": [IN_USE]}, "status": admitted})), owner)
            }
            Self::WorkloadPod => (PODS, "counted", coin.then(|| naming(WORKLOAD_NAME, "left")), None),
            Self::JobPod if job.is_some() => (PODS, "tracked", Some(json!({"metadata": deleted(JOB_TRACKING)})), owner),
            Self::KueuePod => {
                let mut metadata = deleted(KUEUE_FINALIZER);
                metadata["annotations"] = json!({WORKLOAD_NAME: "left"});
                (PODS, "ended", Some(json!({"metadata": metadata, "status": {"phase": "Failed"}})), None)
            }
            Self::DeadNodePod => {
                let mut metadata = json!({"deletionTimestamp": server.now, "deletionGracePeriodSeconds": 30});
                metadata["annotations"] = json!({FORCE: coin.to_string()});
                (PODS, "doomed", Some(json!({"metadata": metadata, "spec": {"nodeName": "far"}, "status": {}})), None)
            }
            Self::NodeDies | Self::NodeReturns => return self.change_node(server),
            Self::Workload | Self::JobPod => return,
        };
        match object {
            Some(object) => drop(recreate(server, resource, name, owned(object, owner))),
            None => server.destroy(resource, name),
        }
    }

    /// A kubelet that returns renews its Lease, whether or not its Node shows that yet.
    fn change_node(self, server: &mut Server) {
        let ready = json!({"type": "Ready", "status": "Unknown", "lastTransitionTime": server.now});
        server.create(NODES, "far", json!({"spec": {"unschedulable": true}, "status": {"conditions": [ready]}}));
        if let Self::NodeReturns = self {
            let lease = json!({"metadata": {"namespace": NODE_LEASES}, "spec": {"renewTime": server.now}});
            server.create(LEASES, "far", lease.clone());
            server.within(NODE_LEASES, |server| server.merge(LEASES, "far", lease));
        }
    }
}

const REASONS: [&str; 6] = [
    "StuckOnPoolFinalizer",
    "GroupOrphaned",
    "WorkloadOrphaned",
    "PodLeftOnKueueFinalizer",
    "StuckOnJobFinalizer",
    "PodOnDeadNode",
];

/// The finalizer that a release may remove, or `None` if the finding is no release.
pub fn finalizer_of(finding: &Finding) -> Option<&'static str> {
    let at = REASONS.iter().position(|reason| *reason == finding.reason.name)?;
    Some([POOL_FINALIZER, "", IN_USE, KUEUE_FINALIZER, JOB_TRACKING, ""][at])
}

/// What makes a release wrong at this moment. A check and a write are two requests, so a release breaks its invariant
/// only if one of these was true all the way from its first check to its write.
pub fn objections(server: &Server, reason: &str, object: &Value) -> Vec<&'static str> {
    let live_pod = |key: &str, name: &str| {
        server
            .list(PODS)
            .any(|pod| pod["metadata"]["annotations"][key] == name && !is_terminal(pod) && !is_terminating(pod))
    };
    let has_owner = items(object, "/metadata/ownerReferences")
        .iter()
        .any(|owner| server.list(JOBS).chain(server.list(PODS)).any(|other| owner["uid"] == uid(other)));
    let is_recent = |time: &str| {
        time.parse().is_ok_and(|time: Timestamp| server.now.as_second() - time.as_second() < PATIENCE_SECONDS)
    };
    let name = name(object);
    let facts = match reason {
        "StuckOnPoolFinalizer" => vec![
            (
                server.get(POOLS, text(object, "/spec/poolRef")).is_some(),
                "a sandbox was released while its Pool existed",
            ),
            (server.get(PODS, "warm-0").is_some(), "a sandbox was released while a pod that it had used existed"),
        ],
        "GroupOrphaned" => vec![(live_pod(GROUP_NAME, name), "a group was released that a pod named")],
        "WorkloadOrphaned" => vec![
            (has_owner, "a Workload was released whose owner existed"),
            (live_pod(WORKLOAD_NAME, name), "a Workload was released that had a live pod"),
        ],
        "PodLeftOnKueueFinalizer" => {
            vec![(server.get(WORKLOADS, "left").is_some(), "a pod was released that a Workload could count")]
        }
        "StuckOnJobFinalizer" => vec![(has_owner, "a pod was released whose Job existed")],
        "PodOnDeadNode" => vec![
            (object["metadata"]["annotations"][FORCE] != "true", "a pod was forced that had not opted in"),
            (is_recent(text(object, "/metadata/deletionTimestamp")), "a pod was forced too early"),
            (
                server
                    .get_in(LEASES, NODE_LEASES, "far")
                    .is_some_and(|lease| is_recent(text(lease, "/spec/renewTime"))),
                "a pod was forced whose node was alive",
            ),
        ],
        _ => Vec::new(),
    };
    facts.into_iter().filter(|(is_true, _)| *is_true).map(|(_, objection)| objection).collect()
}

/// Checks that whatever may be released has been.
pub fn converged(server: &Server) -> Result<(), String> {
    // Users may have failed or deleted the pods that stand in the way, and those still hold a release back.
    let has_pod = |name| server.get(PODS, name).is_some();
    let holds = |object: &Value, finalizer: &str| items(object, "/metadata/finalizers").contains(&finalizer.into());
    let stranded = [
        server.get(SANDBOXES, "pooled").filter(|sandbox| holds(sandbox, POOL_FINALIZER)),
        server.get(GROUPS, ORPHANED_GROUP).filter(|_| !has_pod("late")),
        server.get(WORKLOADS, "left").filter(|it| !has_pod("counted") && !it["status"]["admission"].is_null()),
        server.get(PODS, "ended"),
        server.get(PODS, "tracked"),
        server.get(PODS, "doomed"),
    ];
    let mut left = REASONS.iter().zip(stranded);
    let due = left.find(|(reason, object)| object.is_some_and(|object| objections(server, reason, object).is_empty()));
    due.map_or(Ok(()), |(reason, _)| Err(format!("{reason} was never mended")))
}
