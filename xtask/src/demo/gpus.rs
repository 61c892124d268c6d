//! The demo's first part: a job that can never run, one that a leak blocks, and the capacity view.

use std::time::Duration;

use anyhow::{Result, ensure};
use batchguard_testbed::{Install, Kube, Object, objects};
use serde_json::{Value, json};

use super::batchguard;

const GPU: &str = "nvidia.com/gpu";
const NODES: [&str; 2] = ["gpu-1", "gpu-2"];

fn job(name: &str, gpus: u32, sidecar: Option<&str>) -> Value {
    let main = json!({"name": "main", "image": "example.com/train", "resources": {"limits": {GPU: gpus}}});
    let sidecar = sidecar.map(|name| json!({"name": name, "image": "example.com/proxy"}));
    objects::job(name, json!({"spec": {"containers": Value::from_iter([main].into_iter().chain(sidecar))}}))
}

/// Does the kubelet's part for a pod whose own container ended 50 minutes ago.
async fn outlive(kube: &Kube, pod: &Value) -> Result<()> {
    let status = |name, state| {
        json!({
            "name": name,
            "image": "app",
            "imageID": "",
            "ready": false,
            "restartCount": 0,
            "state": state,
        })
    };
    let main = status("main", json!({"terminated": {"exitCode": 0, "finishedAt": objects::time(-3000)}}));
    let statuses = [main, status("proxy", json!({"running": {"startedAt": objects::time(-7200)}}))];
    kube.set_status("pod", pod.name(), json!({"containerStatuses": statuses})).await.map(drop)
}

/// The demo's jobs are only seconds old, so its stall time is short.
fn explain(install: &Install, job: &str, verdict: &str) -> Result<()> {
    let answer = batchguard(install, &format!("explain job/{job} -n demo --stall-time=1s"))?;
    ensure!(answer.starts_with(verdict), "the verdict should be {verdict}");
    Ok(())
}

pub async fn show(kube: &Kube, install: &Install) -> Result<()> {
    println!("\nTwo nodes have 8 GPUs each. One job trains. Another has ended, but a sidecar keeps its pod");
    for name in NODES {
        let status = json!({"status": {"capacity": {GPU: 8}, "allocatable": {GPU: 8}}});
        kube.create("node", objects::node(name, "64").with(status)).await?;
    }
    kube.pods_of(&kube.create("job", job("train", 6, None)).await?, 1, "Running").await?;
    let ended = kube.create("job", job("embed", 8, Some("proxy"))).await?;
    outlive(kube, &kube.pods_of(&ended, 1, "Running").await?[0]).await?;
    kube.create("job", job("giant", 16, None)).await?;
    let blocked = kube.create("job", job("finetune", 8, None)).await?;
    kube.wait_count("pod", 2, |pod| pod.condition("PodScheduled")["status"] == "False").await?;
    // The stall time, and the second that an object's time may be cut by.
    tokio::time::sleep(Duration::from_secs(2)).await;
    explain(install, "giant", "Never")?;
    explain(install, "finetune", "Blocked")?;
    batchguard(install, "capacity --resource nvidia.com/gpu --stall-time=1s")?;

    println!("\nThe demo now deletes job/embed, as its owner would");
    kube.delete("job", "embed").await?;
    kube.pods_of(&blocked, 1, "Running").await?;
    explain(install, "finetune", "Running")?;

    for name in ["train", "giant", "finetune"] {
        kube.delete("job", name).await?;
    }
    kube.wait_count("pod", 0, |_| true).await?;
    for name in NODES {
        kube.delete("node", name).await?;
    }
    Ok(())
}
