//! What users and other controllers do.

use serde_json::{Value, json};

use crate::server::{Server, is_terminal, items, name, text, uid};

pub const PODS: &str = "pods";
pub const NODES: &str = "nodes";
pub const SETS: &str = "statefulsets.apps";
pub const JOBS: &str = "jobs.batch";
pub const GROUPS: &str = "podgroups.scheduling.volcano.sh";
pub const VCJOBS: &str = "jobs.batch.volcano.sh";
pub const SANDBOXES: &str = "batchsandboxes.sandbox.opensandbox.io";
pub const CLAIMS: &str = "nodeclaims.nebula.inftyai.com";
pub const WORKLOADS: &str = "workloads.kueue.x-k8s.io";

/// Users give their objects the same names in both, so that any confusion of the two shows.
pub const NAMESPACES: [&str; 2] = ["team", "other"];
pub const GROUP_NAME: &str = "scheduling.k8s.io/group-name";
pub const USERS_GROUP: &str = "mine";
pub const KEEP: &str = "batchguard.io/keep";
pub const JOB_TRACKING: &str = "batch.kubernetes.io/job-tracking";
pub const TASK_CLEANUP: &str = "batch-sandbox.sandbox.opensandbox.io/task-cleanup";
const HOSTNAME: &str = "kubernetes.io/hostname";
const HOSTS: [&str; 4] = ["n0", "n1", "n2", "n3"];

macro_rules! user_actions {
    ($($name:ident),* $(,)?) => {
        /// Neighbours in this list concern the same objects.
        #[derive(Clone, Copy, Debug)]
        pub enum UserAction { $($name),* }

        impl UserAction {
            pub const ALL: &[Self] = &[$(Self::$name),*];
        }
    };
}

user_actions!(
    RecreateVcjob,
    RecreateSet,
    ScaleSet,
    DeleteGroup,
    NameUsersGroup,
    RecreateBarePod,
    RecreateJobPod,
    FinishPod,
    MarkKeep,
    CountPod,
    ClaimPod,
    RecreateSandbox,
    EditSandbox,
    AddFinalizer,
    DeleteSandbox,
    AdmitJob,
    AdmitPod,
    FlipNode,
    MoveAndMark,
    Preempt
);

pub fn owned(mut object: Value, owner: Option<(&str, &str, &Value)>) -> Value {
    if let Some((version, kind, owner)) = owner {
        object["metadata"]["ownerReferences"] = json!([
            {
                "apiVersion": version,
                "kind": kind,
                "name": owner["metadata"]["name"],
                "uid": uid(owner),
                "controller": true,
            },
        ]);
    }
    object
}

pub fn recreate(server: &mut Server, resource: &str, name: &str, mut object: Value) -> Value {
    if resource != CLAIMS {
        object["metadata"]["namespace"] = server.namespace.clone().into();
    }
    server.destroy(resource, name);
    server.create(resource, name, object).expect("the name was just freed")
}

fn pod(scheduler: &str, owner: Option<(&str, &str, &Value)>) -> Value {
    owned(
        json!({
            "metadata": {"labels": {"batchguard.io/reap": "true"}},
            "spec": {"schedulerName": scheduler},
            "status": {"phase": "Pending"},
        }),
        owner,
    )
}

pub fn condition(name: &str, status: &str, reason: &str) -> Value {
    json!({"type": name, "status": status, "reason": reason})
}

fn admission(host: &str) -> Value {
    let assignment = json!({
        "levels": [HOSTNAME],
        "slices": [{"domainCount": 1, "podCounts": {"universal": 1}, "valuesPerLevel": [{"universal": host}]}],
    });
    json!({"podSetAssignments": [{"name": "main", "flavors": {"cpu": "flavor"}, "topologyAssignment": assignment}]})
}

pub fn host_of(workload: &Value) -> &str {
    text(workload, "/status/admission/podSetAssignments/0/topologyAssignment/slices/0/valuesPerLevel/0/universal")
}

pub fn is_ready(node: &Value) -> bool {
    text(node, "/status/conditions/0/status") == "True"
}

/// A Ready node that no Workload is assigned to and no pod is on. Each has room for one pod.
pub fn free_host(server: &Server, from: usize) -> Option<&'static str> {
    let taken = |host: &str| {
        server.list_all(WORKLOADS).any(|workload| host_of(workload) == host)
            || server.list_all(PODS).any(|pod| pod["spec"]["nodeName"] == host && !is_terminal(pod))
    };
    HOSTS
        .into_iter()
        .cycle()
        .skip(from % HOSTS.len())
        .take(HOSTS.len())
        .find(|host| server.get(NODES, host).is_some_and(is_ready) && !taken(host))
}

pub fn cluster(guarded: bool) -> Server {
    let mut server = Server::new(guarded);
    server.create("topologies.kueue.x-k8s.io", "topology", json!({"spec": {"levels": [{"nodeLabel": HOSTNAME}]}}));
    server.create("resourceflavors.kueue.x-k8s.io", "flavor", json!({"spec": {"topologyName": "topology"}}));
    for host in HOSTS {
        server.create(
            NODES,
            host,
            json!({
                "metadata": {"labels": {HOSTNAME: host}},
                "status": {"allocatable": {"pods": 1}, "conditions": [condition("Ready", "True", "")]},
            }),
        );
    }
    server.create("queues.scheduling.volcano.sh", "default", json!({"status": {"state": "Open"}}));
    for namespace in NAMESPACES.into_iter().rev() {
        server.namespace = namespace.into();
        recreate(&mut server, JOBS, "job", json!({}));
    }
    server
}

impl UserAction {
    pub fn perform(self, server: &mut Server, pick: usize) {
        let any = |server: &Server, resource| {
            let all: Vec<_> = server.list(resource).collect();
            pick.checked_rem(all.len()).map(|at| name(all[at]).to_owned()).unwrap_or_default()
        };
        let (a_pod, a_workload, coin) = (any(server, PODS), any(server, WORKLOADS), pick % 16 < 8);
        let job = server.get(JOBS, "job").cloned().unwrap_or_default();
        match self {
            Self::RecreateVcjob => drop(recreate(
                server,
                VCJOBS,
                "train",
                json!({"spec": {"minAvailable": 1}, "status": {"state": {"phase": "Pending"}}}),
            )),
            Self::RecreateSet => {
                let set = recreate(server, SETS, "web", json!({"spec": {"replicas": 1}}));
                recreate(server, PODS, "web-0", pod("volcano", Some(("apps/v1", "StatefulSet", &set))));
            }
            Self::ScaleSet => {
                let Some(set) = server.get(SETS, "web").cloned() else { return };
                server.merge(SETS, "web", json!({"spec": {"replicas": u8::from(coin)}}));
                server.destroy(PODS, "web-0");
                coin.then(|| recreate(server, PODS, "web-0", pod("volcano", Some(("apps/v1", "StatefulSet", &set)))));
            }
            Self::DeleteGroup => server.delete(GROUPS, &any(server, GROUPS)),
            Self::NameUsersGroup => server.merge(
                PODS,
                &a_pod,
                json!({
                    "metadata": {"annotations": {GROUP_NAME: USERS_GROUP}},
                }),
            ),
            Self::RecreateBarePod => drop(recreate(server, PODS, "bare", pod("volcano", None))),
            Self::RecreateJobPod => {
                recreate(server, PODS, "worker", pod("other", Some(("batch/v1", "Job", &job))));
                server.merge(PODS, "worker", json!({"metadata": {"finalizers": [JOB_TRACKING]}}));
            }
            Self::FinishPod if server.get(PODS, &a_pod).is_some_and(|pod| !is_terminal(pod)) => server.merge(
                PODS,
                &a_pod,
                json!({
                    "status": {"phase": if coin { "Succeeded" } else { "Failed" }},
                }),
            ),
            Self::MarkKeep => server.merge(
                PODS,
                &a_pod,
                json!({
                    "metadata": {"annotations": {KEEP: coin.to_string()}},
                }),
            ),
            Self::CountPod if server.get(PODS, "worker").is_some_and(is_terminal) => server.merge(
                PODS,
                "worker",
                json!({
                    "metadata": {"finalizers": null},
                }),
            ),
            Self::ClaimPod => {
                let Some(pod) = server.get(PODS, &a_pod) else { return };
                let claim = json!({
                    "spec": {"podRef": {"namespace": server.namespace, "name": a_pod, "uid": uid(pod)}},
                    "metadata": {
                        "finalizers": coin.then_some(["nebula.inftyai.com/terminate-instance"]).as_slice().concat(),
                    },
                });
                recreate(server, CLAIMS, &format!("{}-{a_pod}", server.namespace), claim);
            }
            Self::RecreateSandbox => drop(recreate(
                server,
                SANDBOXES,
                "box",
                json!({"spec": {"poolRef": "pool", "taskTemplate": {"spec": {"process": {"command": ["run"]}}}}}),
            )),
            Self::EditSandbox => {
                let args = if coin { json!(3600) } else { json!([]) };
                let patch = json!({"spec": {"process": {"args": args}}});
                server.merge(SANDBOXES, "box", json!({"spec": {"shardTaskPatches": [patch]}}));
            }
            Self::AddFinalizer => server.update(SANDBOXES, "box", |sandbox| {
                let finalizers = [&[json!(format!("example.com/{pick}"))], items(sandbox, "/metadata/finalizers")];
                sandbox["metadata"]["finalizers"] = finalizers.concat().into();
            }),
            Self::DeleteSandbox => server.delete(SANDBOXES, "box"),
            Self::AdmitJob | Self::AdmitPod => {
                let Some(host) = free_host(server, pick) else { return };
                let admitted = json!({
                    "spec": {"podSets": [{"name": "main"}]},
                    "status": {"admission": admission(host), "conditions": [condition("Admitted", "True", "Admitted")]},
                });
                if let Self::AdmitJob = self {
                    recreate(
                        server,
                        WORKLOADS,
                        if coin { "one" } else { "two" },
                        owned(admitted, Some(("batch/v1", "Job", &job))),
                    );
                } else {
                    let running = json!({
                        "metadata": {"annotations": {"kueue.x-k8s.io/workload": "solo"}},
                        "spec": {"nodeName": host},
                        "status": {"phase": "Running"},
                    });
                    let pod = recreate(server, PODS, "solo", running);
                    recreate(server, WORKLOADS, "solo", owned(admitted, Some(("v1", "Pod", &pod))));
                }
            }
            Self::FlipNode => server.merge(
                NODES,
                HOSTS[pick % HOSTS.len()],
                json!({
                    "status": {"conditions": [condition("Ready", if pick < 96 { "True" } else { "False" }, "")]},
                }),
            ),
            Self::MoveAndMark => {
                let host = server.get(WORKLOADS, &a_workload).map(host_of);
                let Some(old) = host.filter(|host| !host.is_empty()) else { return };
                let status = if coin {
                    json!({"unhealthyNodes": [{"name": old}]})
                } else {
                    json!({
                        "admission": admission(free_host(server, pick).unwrap_or(old)),
                        "unhealthyNodes": null,
                    })
                };
                server.merge(WORKLOADS, &a_workload, json!({"status": status}));
            }
            Self::Preempt => {
                let conditions =
                    [condition("Evicted", "True", "Preempted"), condition("Requeued", "True", "Preempted")];
                server.merge(
                    WORKLOADS,
                    &a_workload,
                    json!({
                        "status": {"admission": null, "unhealthyNodes": null, "conditions": conditions},
                    }),
                );
            }
            Self::FinishPod | Self::CountPod => {}
        }
    }
}
