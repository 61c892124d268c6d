//! Plays Kueue: a flavor over racks of nodes, and Workloads that are admitted as Kueue does it.

use anyhow::Result;
use serde_json::{Value, json};

use crate::{
    Kube, Object,
    objects::{self, condition, named},
};

pub const HOSTNAME: &str = "kubernetes.io/hostname";
/// The field manager that admits Workloads.
pub const ADMITTER: &str = "kueue-admission";

/// Nodes are named `<namespace>-<id>` and have the hostname label `<id>.<namespace>`, so that the
/// two are never confused. The first letter of an id such as `a0` is its rack.
#[derive(Clone)]
pub struct Racks {
    pub kube: Kube,
}

impl Racks {
    /// Makes the Topology, the flavor, and nodes given as an id and a number of CPUs.
    pub async fn new(kube: &Kube, nodes: &[(&str, u32)]) -> Result<Self> {
        let name = &kube.namespace;
        let levels = ["block", "rack", HOSTNAME].map(|label| json!({"nodeLabel": label}));
        kube.create("topology", named(name).with(json!({"spec": {"levels": levels}}))).await?;
        kube.create(
            "flavor",
            named(name).with(json!({"spec": {"topologyName": name, "nodeLabels": {objects::POOL: name}}})),
        )
        .await?;
        kube.ensure("clusterqueue", named("queue")).await?;
        kube.ensure("localqueue", named("queue").with(json!({"spec": {"clusterQueue": "queue"}}))).await?;
        let racks = Self { kube: kube.clone() };
        for (id, cpu) in nodes {
            racks.add_node(id, *cpu, json!({})).await?;
        }
        Ok(racks)
    }

    pub fn node(&self, id: &str) -> String {
        format!("{}-{id}", self.kube.namespace)
    }

    pub fn host(&self, id: &str) -> String {
        format!("{id}.{}", self.kube.namespace)
    }

    /// Racks `a` and `b` are one block, and all others another.
    pub async fn add_node(&self, id: &str, cpu: u32, extra: Value) -> Result<Value> {
        let rack = &id[..1];
        let labels = json!({
            HOSTNAME: self.host(id),
            "rack": rack,
            "block": if rack <= "b" { "near" } else { "far" },
            objects::POOL: self.kube.namespace,
        });
        self.kube.create("node", objects::node(&self.node(id), &cpu.to_string()).labelled(labels).with(extra)).await
    }

    pub async fn set_ready(&self, id: &str, ready: bool) -> Result<Value> {
        let conditions = [condition("Ready", if ready { "True" } else { "False" }, "Simulated")];
        self.kube.set_status("node", &self.node(id), json!({"conditions": conditions})).await
    }

    /// A pod set whose pods ask for one CPU each.
    pub fn pod_set(name: &str, count: usize, topology_request: Value) -> Value {
        json!({
            "name": name,
            "count": count,
            "template": objects::resources(json!({"requests": {"cpu": "1"}})),
            "topologyRequest": topology_request,
        })
    }

    /// A pod of one CPU that Kueue has pinned to a node, but that is not scheduled.
    pub fn pinned_pod(&self, name: &str, workload: &str, id: &str) -> Value {
        let pod = objects::pod(name, "none").with(objects::resources(json!({"requests": {"cpu": "1"}})));
        let pod = pod.with(json!({"spec": {"nodeSelector": {objects::POOL: null, HOSTNAME: self.host(id)}}}));
        pod.annotated(json!({"kueue.x-k8s.io/workload": workload})).labelled(json!({"kueue.x-k8s.io/podset": "main"}))
    }

    pub async fn run_pod(&self, name: &str, workload: &str, id: &str) -> Result<Value> {
        let pod = self
            .pinned_pod(name, workload, id)
            .annotated(json!({objects::KUBELET: "off"}))
            .with(json!({"spec": {"nodeName": self.node(id)}}));
        self.kube.create("pod", pod).await?;
        self.kube.set_status("pod", name, json!({"phase": "Running"})).await
    }

    /// An admitted Workload of a suspended Job, with one pod on each of `ids`.
    pub async fn job_workload(&self, name: &str, request: Value, ids: &[&str]) -> Result<Value> {
        self.workload(named(name).owned_by(&self.job(name).await?), &[(Self::pod_set("main", ids.len(), request), ids)])
            .await
    }

    pub async fn job(&self, name: &str) -> Result<Value> {
        self.kube
            .create("job", objects::job(name, objects::template("none")).with(json!({"spec": {"suspend": true}})))
            .await
    }

    /// A running pod on `runs_on`, and its own Workload of the same name, admitted on `assigned`.
    pub async fn pod_workload(&self, name: &str, runs_on: &str, assigned: &str) -> Result<Value> {
        let pod = self.run_pod(name, name, runs_on).await?;
        self.workload(
            named(name).owned_by(&pod),
            &[(Self::pod_set("main", 1, json!({"required": "rack"})), &[assigned])],
        )
        .await
    }

    /// Creates and admits a Workload. Each pod set comes with the node of each of its pods.
    pub async fn workload(&self, base: Value, sets: &[(Value, &[&str])]) -> Result<Value> {
        let pod_sets: Vec<_> = sets.iter().map(|(set, _)| set).collect();
        let workload = self
            .kube
            .create("workload", base.with(json!({"spec": {"queueName": "queue", "podSets": pod_sets}})))
            .await?;
        let sets: Vec<_> = sets.iter().map(|(set, ids)| (set.text_or_empty("/name"), *ids)).collect();
        self.apply(workload.name(), self.admitted(&sets)).await
    }

    /// The status of an admitted Workload.
    pub fn admitted(&self, sets: &[(&str, &[&str])]) -> Value {
        let assign = |(name, ids): &(&str, &[&str])| {
            let (hosts, counts): (Vec<_>, Vec<_>) =
                ids.chunk_by(|a, b| a == b).map(|same| (self.host(same[0]), same.len())).unzip();
            let places = match self.kube.kueue {
                "v1beta1" => {
                    json!({
                        "domains": hosts.iter().zip(&counts).map(|(host, count)| json!({
                            "values": [host],
                            "count": count,
                        })).collect::<Value>(),
                    })
                }
                _ => {
                    json!({
                        "slices": [
                            {
                                "domainCount": hosts.len(),
                                "podCounts": {"individual": counts},
                                "valuesPerLevel": [{"individual": {"roots": hosts}}],
                            },
                        ],
                    })
                }
            };
            json!({
                "name": name,
                "count": ids.len(),
                "flavors": {"cpu": self.kube.namespace},
                "resourceUsage": {"cpu": ids.len().to_string()},
                "topologyAssignment": places.with(json!({"levels": [HOSTNAME]})),
            })
        };
        json!({
            "admission": {"clusterQueue": "queue", "podSetAssignments": sets.iter().map(assign).collect::<Value>()},
            "conditions": [
                condition("QuotaReserved", "True", "QuotaReserved"),
                condition("Admitted", "True", "Admitted"),
            ],
        })
    }

    /// Writes a status as Kueue does: what it wrote before and leaves out now is removed.
    pub async fn apply(&self, workload: &str, status: Value) -> Result<Value> {
        self.kube.apply_status("workload", workload, ADMITTER, status).await
    }

    /// Ends an eviction as Kueue does, by leaving the admission out.
    pub async fn requeue(&self, workload: &str, reason: &str) -> Result<Value> {
        let conditions = [
            condition("QuotaReserved", "False", "Pending"),
            condition("Evicted", "True", reason),
            condition("Requeued", "True", reason),
        ];
        // Each of Kueue's applies repeats the admission checks, whoever wrote them.
        let checks = self.kube.get("workload", workload).await?["status"]["admissionChecks"].take();
        self.apply(workload, json!({"conditions": conditions}).with(json!({"admissionChecks": checks}))).await
    }
}

/// The id of the node of each pod in a Workload's assignment, in rank order.
pub fn assigned(workload: &Value) -> Vec<String> {
    let mut domains: Vec<(String, &Value)> = Vec::new();
    for set in workload.items_or_empty("/status/admission/podSetAssignments") {
        domains.extend(
            set.items_or_empty("/topologyAssignment/domains")
                .iter()
                .map(|domain| (domain.text_or_empty("/values/0").into(), &domain["count"])),
        );
        for slice in set.items_or_empty("/topologyAssignment/slices") {
            let (values, counts) = (&slice["valuesPerLevel"][0], &slice["podCounts"]);
            domains.extend((0..slice["domainCount"].as_u64().unwrap_or(0) as usize).map(|at| {
                let parts =
                    ["/universal", "/individual/prefix", &format!("/individual/roots/{at}"), "/individual/suffix"]
                        .map(|part| values.text_or_empty(part));
                (parts.concat(), counts.get("universal").unwrap_or(&counts["individual"][at]))
            }));
        }
    }
    let id = |host: &str| host.split('.').next().unwrap_or_default().to_owned();
    domains.into_iter().flat_map(|(host, count)| vec![id(&host); count.as_u64().unwrap_or(0) as usize]).collect()
}
