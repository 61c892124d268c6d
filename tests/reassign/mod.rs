//! A scenario that takes an edition runs on `v1beta2` (stock) and on `v1beta1` (alternate).

mod outage;
mod placement;
mod replacement;
mod truth;
mod versions;

use batchguard_testbed::topology::{Racks, assigned};

use crate::scene::{objects::condition, *};

const REPLACING: &[&str] = &["WorkloadReassignment", "FailedNodeReplacement"];

fn in_rack() -> Value {
    json!({"required": "rack"})
}

async fn moves(scene: &Kube, workload: &str, nodes: &[&str]) -> Result<Value> {
    scene.wait("workload", workload, |workload| assigned(workload) == nodes).await
}

fn marks(workload: &Value) -> Vec<&str> {
    workload
        .items_or_empty("/status/unhealthyNodes")
        .iter()
        .filter_map(|node| node.text("/name").split('.').next())
        .collect()
}

/// After a write of ours, Kueue's next apply must still remove the admission and the marks.
async fn kueue_can_clear(racks: &Racks, workload: &str) -> Result<()> {
    let status = racks.requeue(workload, "Deactivated").await?["status"].take();
    assert_eq!((&status["admission"], &status["unhealthyNodes"]), (&Value::Null, &Value::Null));
    Ok(())
}
