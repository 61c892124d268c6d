mod burst;
mod deletion;
mod hooks;
mod lease;
mod lifecycle;
mod merge;
mod offline;
mod validity;

use std::sync::Arc;

use batchguard_testbed::executor::Executor;

use crate::scene::{objects::TASK_CLEANUP, *};

const INVALID_SPEC: &str = "batchguard.io/invalid-spec";
const FINALIZER: &[&str] = &["BatchSandboxFinalizer"];
const LIFECYCLE: &[&str] = &["BatchSandboxFinalizer", "BatchSandboxLifecycle"];

fn with_finalizer(sandbox: Value) -> Value {
    sandbox.with(json!({"metadata": {"finalizers": [TASK_CLEANUP]}}))
}

fn task(name: &str, script: &str) -> Value {
    json!({"name": name, "process": {"command": ["sh", "-c", script]}})
}

/// Plays OpenSandbox's controller: makes a pod for `owner`, and starts a long task in it.
async fn pod_with_task(scene: &Scene<'_>, owner: &Value, pod: &str, task_name: &str) -> Result<Arc<Executor>> {
    scene.create("pod", objects::executor_template().with(named(pod)).owned_by(owner)).await?;
    let executor = executor(scene, pod).await?;
    executor.set_tasks(&[task(task_name, "exec sleep 600")])?;
    Ok(executor)
}

async fn executor(scene: &Scene<'_>, pod: &str) -> Result<Arc<Executor>> {
    scene.cluster.executor(&scene.wait("pod", pod, |pod| pod.phase() == "Running" && !pod.is_terminating()).await?)
}

/// Deletes a sandbox but not its pods, so that only the manager can have stopped their tasks.
async fn delete_keeping_pods(scene: &Kube, name: &str) -> Result<()> {
    let sandbox = scene.get("bsbx", name).await?;
    for pod in scene.list("pod").await?.iter().filter(|pod| pod.owner_uid() == sandbox.uid()) {
        scene.annotate("pod", pod.name(), json!({objects::KUBELET: "drain"})).await?;
    }
    scene.delete("bsbx", name).await.map(drop)
}

/// Waits for so many running, succeeded and failed tasks.
async fn tasks(scene: &Kube, counts: [u64; 3]) -> Result<Value> {
    scene
        .wait("bsbx", "box", |sandbox| {
            ["taskRunning", "taskSucceed", "taskFailed"].map(|count| sandbox["status"][count].as_u64())
                == counts.map(Some)
        })
        .await
}
