//! Computed verdicts: `check`, `capacity`, what a tenant is told, the manager's reports, and real schedulers' outcomes.

mod capacity;
mod check;
pub mod freeing;
mod growth;
pub mod outcomes;
mod reports;
pub mod scheduler;

use crate::scene::*;

const GPU: &str = "nvidia.com/gpu";

pub fn gpu_node(name: &str, pool: &str, gpus: u32) -> Value {
    let status = json!({"capacity": {GPU: gpus}, "allocatable": {GPU: gpus}});
    objects::node(name, "32").labelled(json!({objects::POOL: pool})).with(json!({"status": status}))
}

pub fn gpu_template(pool: &str, gpus: u32) -> Value {
    let template = objects::template("default-scheduler").with(objects::resources(json!({"limits": {GPU: gpus}})));
    template.with(json!({"spec": {"nodeSelector": {objects::POOL: pool}}}))
}

/// A scene on the shared cluster, with two nodes of 8 GPUs in a pool that is named after its namespace.
async fn with_two_nodes(gates: &[&str], values: Value) -> Result<Scene<'static>> {
    let scene = Scene::on(cluster(Edition::Stock).await?, gates, values).await?;
    for suffix in ["a", "b"] {
        scene.create("node", gpu_node(&format!("{}-{suffix}", scene.namespace), &scene.namespace, 8)).await?;
    }
    Ok(scene)
}
