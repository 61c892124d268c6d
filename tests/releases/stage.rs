//! Stranded objects. They need a cluster with no controller manager, which would mend some of them itself.

use crate::scene::{objects::*, *};

pub const POOL_FINALIZER: &str = "pool.sandbox.opensandbox.io/pool-allocation";
pub const IN_USE: &str = "kueue.x-k8s.io/resource-in-use";
pub const FORCE: &str = "batchguard.io/force-delete";
pub const GROUP: &str = "podgroup-00000000-0000-4000-8000-000000000000";
/// Keeps an object there after its release, so that its state can be seen.
pub const STAYS: &str = "example.com/stays";

/// The config under which each is due within seconds.
pub fn impatient() -> Value {
    json!({"config": {"stallTime": "1s", "forceDeleteAfter": "1s"}})
}

fn held_by(finalizers: &[&str]) -> Value {
    json!({"metadata": {"finalizers": finalizers}})
}

/// A deleted sandbox, whose Pool `warm` and pod `warm-0` are gone.
pub async fn pooled_sandbox(kube: &Kube) -> Result<Value> {
    let allocation = json!({"sandbox.opensandbox.io/alloc-status": r#"{"pods":["warm-0"]}"#});
    let spec = json!({"spec": {"poolRef": "warm", "template": null, "taskTemplate": null}});
    kube.create("bsbx", sandbox("box", 1).with(spec).with(held_by(&[POOL_FINALIZER, STAYS])).annotated(allocation))
        .await?;
    kube.delete("bsbx", "box").await
}

pub async fn group(kube: &Kube) -> Result<Value> {
    kube.create("pg", idle_group(GROUP, "default", json!({"cpu": 2})).with(held_by(&[STAYS]))).await
}

/// Its UID is fixed, since the runs of a story are compared.
fn gone_job(uid: &str) -> Value {
    json!({"apiVersion": "batch/v1", "kind": "Job", "metadata": {"name": "gone", "uid": uid}})
}

/// An admitted Workload of 2 CPUs, whose Job is gone.
pub async fn workload(kube: &Kube) -> Result<Value> {
    let set = json!({"name": "main", "count": 1, "template": template("none").with(json!({"metadata": null}))});
    let workload = named("orphan").with(json!({"spec": {"podSets": [set]}})).with(held_by(&[IN_USE]));
    kube.create("workload", workload.owned_by(&gone_job("first"))).await?;
    let usage = json!({"name": "main", "count": 1, "resourceUsage": {"cpu": "2"}});
    let conditions = ["QuotaReserved", "Admitted"].map(|name| condition(name, "True", name));
    let status = json!({"admission": {"clusterQueue": "team", "podSetAssignments": [usage]}, "conditions": conditions});
    kube.apply_status("workload", "orphan", batchguard_testbed::topology::ADMITTER, status).await
}

/// A deleted pod of the pod group `lost`, which has no Workload.
pub async fn kueue_pod(kube: &Kube) -> Result<Value> {
    let member = pod("member", "none").labelled(json!({"kueue.x-k8s.io/pod-group-name": "lost"}));
    kube.finished_pod(member.with(held_by(&["kueue.x-k8s.io/managed", STAYS])), "Failed").await?;
    kube.delete("pod", "member").await
}

/// A deleted pod whose Job is gone.
pub async fn job_pod(kube: &Kube) -> Result<Value> {
    let held = pod("tracked", "none").with(held_by(&["batch.kubernetes.io/job-tracking", STAYS]));
    kube.create("pod", held.owned_by(&gone_job("second"))).await?;
    kube.delete("pod", "tracked").await
}

/// An unreachable node that is named after the namespace, with a Lease that was last renewed an hour ago.
pub async fn dead_node(kube: &Kube) -> Result<Value> {
    let silent = condition("Ready", "Unknown", "NodeStatusUnknown").with(json!({"lastTransitionTime": time(-3600)}));
    let lease = named(&kube.namespace).with(json!({"spec": {"renewTime": time(-3600).replace('Z', ".000000Z")}}));
    kube.within("kube-node-lease").create("lease", lease).await?;
    kube.create("node", node(&kube.namespace, "1").with(json!({"status": {"conditions": [silent]}}))).await
}

/// A deleted pod of 1 CPU on that node. `edit` may opt it in.
pub async fn doomed_pod(kube: &Kube, name: &str, edit: Value) -> Result<Value> {
    let spec = json!({"spec": {"nodeName": kube.namespace, "terminationGracePeriodSeconds": 1}});
    kube.create("pod", pod(name, "none").with(resources(json!({"requests": {"cpu": 1}}))).with(spec).with(edit))
        .await?;
    kube.delete("pod", name).await
}

pub fn opted_in() -> Value {
    json!({}).annotated(json!({FORCE: "true"}))
}
