//! Writes that cost the API server what the manager's own do.

use anyhow::{Result, ensure};
use batchguard_testbed::{Kube, Object};
use serde_json::{Value, json};

/// Asks only for metadata in the reply, as the manager does.
pub async fn send(kube: &Kube, method: &str, path: String, content_type: &str, body: Value) -> Result<Vec<u8>> {
    let request = http::Request::builder()
        .method(method)
        .uri(path)
        .header("content-type", content_type)
        .header("accept", "application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v1,application/json");
    let response = kube.client.send(request.body(serde_json::to_vec(&body)?.into())?).await?;
    let (status, reply) = (response.status(), response.into_body().collect_bytes().await?);
    ensure!(status.is_success(), "{}", String::from_utf8_lossy(&reply));
    Ok(reply.into())
}

/// Returns the object with only its identity.
pub async fn create(kube: &Kube, kind: &str, object: Value) -> Result<Value> {
    let created: Value = serde_json::from_slice(
        &send(kube, "POST", kube.path(kind, ""), "application/json", kube.typed(kind, object)).await?,
    )?;
    Ok(kube.typed(kind, json!({"metadata": {"name": created.name(), "uid": created.uid()}})))
}
