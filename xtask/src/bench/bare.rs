//! The limit: a client that sends the manager's writes as its ServiceAccount, and decides nothing.

use anyhow::Result;
use batchguard_testbed::{
    Kube, Object,
    objects::{self, GROUP_NAME, TASK_CLEANUP},
};
use serde_json::{Value, json};

use super::{
    load::{Backlog, group},
    request::{create, send},
};

/// Watches a collection from `revision` on, and decodes nothing.
pub async fn discard_events(kube: Kube, collection: String, revision: usize) -> Result<u64> {
    let request = http::Request::get(format!("{collection}?watch=true&resourceVersion={revision}")).body(Vec::new())?;
    Ok(futures::io::copy_buf(kube.client.request_stream(request).await?, &mut futures::io::sink()).await?)
}

pub async fn repair(kube: &Kube, backlog: Backlog, object: &Value) -> Result<()> {
    let test = |path: &str, value: Value| json!({"op": "test", "path": path, "value": value});
    let (same, name) = (test("/metadata/uid", object.uid().into()), object.name());
    let patch = async |kind, ops| send(kube, "PATCH", kube.path(kind, name), "application/json-patch+json", ops).await;
    match backlog {
        Backlog::Unbound => {
            create(kube, "pg", group(object)).await?;
            let bind =
                json!({"op": "add", "path": "/metadata/annotations", "value": {GROUP_NAME: objects::group_of(object)}});
            patch(
                "pod",
                json!([
                    same,
                    test("/metadata/ownerReferences", Value::Null),
                    test("/metadata/annotations", Value::Null),
                    bind,
                ]),
            )
            .await
        }
        Backlog::Finished => {
            let options = json!({
                "propagationPolicy": "Background",
                "preconditions": {"uid": object.uid(), "resourceVersion": object.version()},
            });
            send(kube, "DELETE", kube.path("pod", name), "application/json", options).await
        }
        Backlog::InvalidSandboxes => {
            patch(
                "bsbx",
                json!([
                    same,
                    test("/metadata/finalizers/0", TASK_CLEANUP.into()),
                    {"op": "remove", "path": "/metadata/finalizers/0"},
                ]),
            )
            .await
        }
    }
    .map(drop)
}

/// The Event of a sandbox that was released.
pub async fn announce(kube: &Kube, sandbox: &Value) -> Result<()> {
    let about = json!({
        "apiVersion": sandbox["apiVersion"],
        "kind": sandbox["kind"],
        "namespace": kube.namespace,
        "name": sandbox.name(),
        "uid": sandbox.uid(),
    });
    let event = objects::named(sandbox.name()).with(json!({
        "involvedObject": about,
        "type": "Warning",
        "reason": "InvalidSandboxDeleted",
        "message": "x".repeat(280),
    }));
    create(kube, "event", event).await.map(drop)
}
