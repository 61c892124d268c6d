//! Scenarios beside upstream's own programs: `cargo xtask e2e --peers DIR`.

mod day;
mod kueue;
mod opensandbox;
mod operators;
mod together;
mod volcano;

use self::day::Day;
use crate::scene::*;

/// The label that says which piece of work a pod belongs to.
const WORK: &str = "testbed/work";
/// A settle time that real controllers can keep to, on a machine that is busy with a control plane.
const REAL_SETTLE: &str = "--settle-time=10s";
const REAL_STALL: &str = "--stall-time=30s";
const FORCING: &[&str] = &["--settle-time=3s", "--force-delete-after=2s"];

/// Marks a pod template as part of `work`, and opts its pods in to the reaper.
fn of_work(work: &str, template: Value) -> Value {
    template.labelled(json!({WORK: work, "batchguard.io/reap": "true"}))
}

fn asking(cpu: u32, template: Value) -> Value {
    template.with(objects::resources(json!({"requests": {"cpu": cpu}})))
}

/// Waits until `work` has exactly so many running pods.
async fn running(kube: &Kube, work: &str, count: usize) -> Result<Vec<Value>> {
    let runs =
        |pod: &Value| pod["metadata"]["labels"][WORK] == work && pod.phase() == "Running" && !pod.is_terminating();
    kube.wait_count("pod", count, runs).await.with_context(|| format!("the pods of {work}"))
}

/// Waits for so many running pods, and lets them succeed.
async fn succeed(kube: &Kube, work: &str, count: usize) -> Result<()> {
    for pod in running(kube, work, count).await? {
        kube.finish(pod.name(), "Succeeded").await?;
    }
    Ok(())
}

pub async fn priority_class(kube: &Kube, name: &str, value: i32) -> Result<Value> {
    kube.create("priority", named(name).with(json!({"value": value}))).await?;
    let pod = kube.typed("pod", objects::pod("trial", "none").with(json!({"spec": {"priorityClassName": name}})));
    let path = format!("{}?dryRun=All", kube.path("pod", ""));
    eventually("admission to know the class", async || kube.request("POST", &path, "json", &pod).await).await
}

/// Gives a Deployment or StatefulSet a new template, and waits until so many pods run it.
async fn roll_out(kube: &Kube, kind: &str, name: &str, template: Value, updated: u32) -> Result<()> {
    let edited = kube.patch(kind, name, json!({"spec": {"template": template}})).await?;
    let is_done = |object: &Value| {
        let (status, replicas) = (&object["status"], &object["spec"]["replicas"]);
        status["observedGeneration"] == edited["metadata"]["generation"]
            && status["updatedReplicas"] == updated
            && [&status["replicas"], &status["readyReplicas"]] == [replicas; 2]
    };
    kube.wait(kind, name, is_done).await.map(drop)
}

/// A manager that forces the pods on a dead node of the scene's namespace, after two seconds.
async fn forcing(cluster: &Cluster) -> Result<(Scene<'_>, Manager)> {
    let scene = Scene::on(cluster, crate::releases::ALL_GATES, json!({})).await?;
    scene.annotate("ns", &scene.namespace, json!({crate::releases::stage::FORCE: "true"})).await?;
    let manager = scene.start_with(FORCING).await?;
    Ok((scene, manager))
}
