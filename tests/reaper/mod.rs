mod claims;
mod owners;
mod pods;
mod rules;

use crate::scene::{objects::NEBULA_ENABLED, *};

const REAPING: &[&str] = &["PodReaping"];
const KEEP: &str = "batchguard.io/keep";
const JOB_TRACKING: &str = "batch.kubernetes.io/job-tracking";

fn opted_in(template: Value) -> Value {
    template.labelled(json!({NEBULA_ENABLED: "true"}))
}

/// An opted-in pod of an owner that no controller acts for.
fn pod_of(owner: &Value, name: &str) -> Value {
    opted_in(objects::pod(name, "none")).owned_by(owner)
}

async fn idle_owner(scene: &Kube, name: &str) -> Result<Value> {
    scene.create("pool", objects::pool(name)).await
}

/// Waits until exactly these pods are left, and they stay.
async fn only_these_stay(scene: &Scene<'_>, names: &[&str]) -> Result<()> {
    let mut names = names.to_vec();
    names.sort();
    let left = async || {
        let pods = scene.list("pod").await?;
        let left: Vec<_> = pods.iter().map(Object::name).collect();
        ensure!(left == names, "{left:?} are left, not {names:?}");
        Ok(())
    };
    eventually("the reaping", left).await?;
    scene.stays_quiet().await?;
    left().await
}
