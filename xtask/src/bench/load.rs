//! The objects that a benchmark starts from.

use std::{ops::Range, time::Instant};

use anyhow::{Result, ensure};
use batchguard_testbed::{
    Kube, Object, eventually,
    objects::{self, GROUP_NAME, NEBULA_ENABLED, TASK_CLEANUP},
};
use futures::{StreamExt, TryStreamExt, stream};
use serde_json::{Value, json};

use super::{gauge, request};

/// As many as the manager has workers.
const IN_FLIGHT: usize = 32;

pub async fn concurrently<I, T>(
    items: impl IntoIterator<Item = I>,
    each: impl AsyncFn(I) -> Result<T>,
) -> Result<Vec<T>> {
    stream::iter(items).map(|item| each(item)).buffer_unordered(IN_FLIGHT).try_collect().await
}

/// About 4 KB once the API server has added its defaults and `managedFields`.
pub fn pod(index: usize, scheduler: &str) -> Value {
    let name = format!("training-worker-{index}");
    let env: Value =
        (0..14).map(|at| json!({"name": format!("SETTING_{at}"), "value": format!("value-{at}-of-{name}")})).collect();
    let resources = json!({"requests": {"cpu": "500m", "memory": "1Gi"}, "limits": {"cpu": "1", "memory": "2Gi"}});
    let container = json!({
        "name": "main",
        "image": "example.com/team/trainer:1.2.3",
        "args": ["--epochs=10", "--data=/data"],
        "env": env,
        "resources": resources,
    });
    let pod = objects::pod(&name, scheduler).with(json!({"spec": {"containers": [container]}}));
    pod.labelled(json!({"app": "training", "team": "research", "instance": name, NEBULA_ENABLED: "true"}))
}

/// A controller of a kind that the manager does not know. No garbage collector runs to miss it.
pub fn owner(index: usize) -> Value {
    json!({
        "apiVersion": "example.com/v1",
        "kind": "Trainer",
        "metadata": {"name": format!("training-{index}"), "uid": format!("00000000-0000-4000-8000-{index:012}")},
    })
}

pub fn group(owner: &Value) -> Value {
    let usage = json!({
        "count/pods": "1",
        "pods": "1",
        "cpu": "500m",
        "requests.cpu": "500m",
        "limits.cpu": "1",
        "memory": "1Gi",
        "requests.memory": "1Gi",
        "limits.memory": "2Gi",
    });
    objects::named(&objects::group_of(owner))
        .owned_by(owner)
        .with(json!({"spec": {"minMember": 1, "minResources": usage}, "status": {"phase": "Pending"}}))
}

/// Pods at rest, each with an owner and a group of its own: the costliest shape to cache.
pub async fn bound_pods(kube: &Kube, range: Range<usize>) -> Result<()> {
    let add = async |index| {
        let owner = owner(index);
        let pod = pod(index, "volcano").owned_by(&owner).annotated(json!({GROUP_NAME: objects::group_of(&owner)}));
        request::create(kube, "pg", group(&owner)).await?;
        request::create(kube, "pod", pod).await.map(drop)
    };
    concurrently(range, add).await.map(drop)
}

#[derive(Clone, Copy, Debug)]
pub enum Backlog {
    Unbound,
    Finished,
    InvalidSandboxes,
}

impl Backlog {
    /// The cached kinds that change while it is drained.
    pub fn kinds(self) -> &'static [&'static str] {
        match self {
            Self::Unbound => &["pod", "pg"],
            Self::Finished => &["pod"],
            Self::InvalidSandboxes => &["bsbx"],
        }
    }

    /// Creates it, and returns each object's metadata.
    pub async fn stage(self, kube: &Kube, count: usize) -> Result<Vec<Value>> {
        let add = async |index| match self {
            Self::Unbound => request::create(kube, "pod", pod(index, "volcano")).await,
            Self::Finished => {
                // The pods of an unknown kind of owner would first wait for the settle time.
                let owner = owner(index / 10).with(json!({"apiVersion": "apps/v1", "kind": "ReplicaSet"}));
                let pod = request::create(kube, "pod", pod(index, "none").owned_by(&owner)).await?;
                Ok(json!({
                    "metadata": kube.finish(pod.name(), "Failed").await?["metadata"].with(json!({
                        "managedFields": null,
                    })),
                }))
            }
            Self::InvalidSandboxes => {
                let sandbox = objects::invalid_sandbox(&format!("box-{index}"))
                    .with(json!({"metadata": {"finalizers": [TASK_CLEANUP]}}));
                kube.delete("bsbx", request::create(kube, "bsbx", sandbox).await?.name()).await
            }
        };
        concurrently(0..count, add).await
    }

    /// When the last of its `count` objects was repaired. etcd was at `revision` before the first.
    pub async fn end(self, kube: &Kube, revision: usize, count: usize) -> Result<Instant> {
        let Self::InvalidSandboxes = self else {
            // Each repair stores two changes: a group and a patch, or a pod's mark and its removal.
            return gauge::reaches(kube, revision + 2 * count).await;
        };
        // Events advance the revision too, so it only shows when the end is near.
        gauge::reaches(kube, revision + count).await?;
        eventually("the last sandbox to go", async || {
            ensure!(kube.get("bsbx", "?limit=1").await?.items("/items").is_empty());
            Ok(Instant::now())
        })
        .await
    }

    pub async fn verify_drained(self, kube: &Kube) -> Result<()> {
        eventually("the backlog to be gone", async || {
            let left = match self {
                Self::Unbound => kube
                    .list("pod")
                    .await?
                    .iter()
                    .filter(|pod| pod.annotation(GROUP_NAME) != objects::group_of(pod))
                    .count(),
                Self::Finished => kube.list("pod").await?.len(),
                Self::InvalidSandboxes => kube.list("bsbx").await?.len(),
            };
            ensure!(left == 0, "{left} are left");
            Ok(())
        })
        .await
    }
}
