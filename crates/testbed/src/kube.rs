//! A client that speaks plain JSON, for playing users and other controllers.

use std::fmt;

use anyhow::{Context, Result, bail, ensure};
use futures::{Stream, StreamExt, stream};
use kube::api::WatchEvent;
use serde_json::{Value, json};

use crate::eventually;

/// Short name, API group and version, kind, plural, and whether it is namespaced.
const KINDS: &[(&str, &str, &str, &str, bool)] = &[
    ("pod", "v1", "Pod", "pods", true),
    ("node", "v1", "Node", "nodes", false),
    ("ns", "v1", "Namespace", "namespaces", false),
    ("sa", "v1", "ServiceAccount", "serviceaccounts", true),
    ("secret", "v1", "Secret", "secrets", true),
    ("event", "v1", "Event", "events", true),
    ("quota", "v1", "ResourceQuota", "resourcequotas", true),
    ("pvc", "v1", "PersistentVolumeClaim", "persistentvolumeclaims", true),
    ("limits", "v1", "LimitRange", "limitranges", true),
    ("configmap", "v1", "ConfigMap", "configmaps", true),
    ("deploy", "apps/v1", "Deployment", "deployments", true),
    ("rs", "apps/v1", "ReplicaSet", "replicasets", true),
    ("sts", "apps/v1", "StatefulSet", "statefulsets", true),
    ("ds", "apps/v1", "DaemonSet", "daemonsets", true),
    ("job", "batch/v1", "Job", "jobs", true),
    ("cronjob", "batch/v1", "CronJob", "cronjobs", true),
    ("lease", "coordination.k8s.io/v1", "Lease", "leases", true),
    ("priority", "scheduling.k8s.io/v1", "PriorityClass", "priorityclasses", false),
    ("runtime", "node.k8s.io/v1", "RuntimeClass", "runtimeclasses", false),
    ("role", "rbac.authorization.k8s.io/v1", "Role", "roles", true),
    ("rolebinding", "rbac.authorization.k8s.io/v1", "RoleBinding", "rolebindings", true),
    ("clusterrole", "rbac.authorization.k8s.io/v1", "ClusterRole", "clusterroles", false),
    ("clusterrolebinding", "rbac.authorization.k8s.io/v1", "ClusterRoleBinding", "clusterrolebindings", false),
    ("vap", "admissionregistration.k8s.io/v1", "ValidatingAdmissionPolicy", "validatingadmissionpolicies", false),
    (
        "vapb",
        "admissionregistration.k8s.io/v1",
        "ValidatingAdmissionPolicyBinding",
        "validatingadmissionpolicybindings",
        false,
    ),
    (
        "mutatingwebhook",
        "admissionregistration.k8s.io/v1",
        "MutatingWebhookConfiguration",
        "mutatingwebhookconfigurations",
        false,
    ),
    (
        "validatingwebhook",
        "admissionregistration.k8s.io/v1",
        "ValidatingWebhookConfiguration",
        "validatingwebhookconfigurations",
        false,
    ),
    ("crd", "apiextensions.k8s.io/v1", "CustomResourceDefinition", "customresourcedefinitions", false),
    ("pg", "scheduling.volcano.sh/v1beta1", "PodGroup", "podgroups", true),
    ("vcjob", "batch.volcano.sh/v1alpha1", "Job", "jobs", true),
    ("queue", "scheduling.volcano.sh/v1beta1", "Queue", "queues", false),
    ("bsbx", "sandbox.opensandbox.io/v1alpha1", "BatchSandbox", "batchsandboxes", true),
    ("pool", "sandbox.opensandbox.io/v1alpha1", "Pool", "pools", true),
    ("claim", "nebula.inftyai.com/v1alpha1", "NodeClaim", "nodeclaims", false),
    ("sandbox", "nebula.inftyai.com/v1alpha1", "Sandbox", "sandboxes", true),
    ("pytorchjob", "kubeflow.org/v1", "PyTorchJob", "pytorchjobs", true),
    ("jobset", "jobset.x-k8s.io/v1alpha2", "JobSet", "jobsets", true),
    ("lws", "leaderworkerset.x-k8s.io/v1", "LeaderWorkerSet", "leaderworkersets", true),
    ("raycluster", "ray.io/v1", "RayCluster", "rayclusters", true),
    ("rayjob", "ray.io/v1", "RayJob", "rayjobs", true),
    ("cohort", KUEUE, "Cohort", "cohorts", false),
    ("clusterqueue", KUEUE, "ClusterQueue", "clusterqueues", false),
    ("localqueue", KUEUE, "LocalQueue", "localqueues", true),
    ("workload", KUEUE, "Workload", "workloads", true),
    ("flavor", KUEUE, "ResourceFlavor", "resourceflavors", false),
    ("topology", KUEUE, "Topology", "topologies", false),
];
/// Stands for whichever version the cluster serves.
const KUEUE: &str = "kueue.x-k8s.io";

#[derive(Debug)]
pub struct Refusal {
    pub code: u16,
    pub message: String,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "HTTP {}: {}", self.code, self.message)
    }
}

impl std::error::Error for Refusal {}

/// The HTTP status of a request's result.
pub fn code<T>(result: &Result<T>) -> u16 {
    result.as_ref().map_or_else(|error| error.downcast_ref::<Refusal>().map_or(0, |refusal| refusal.code), |_| 200)
}

#[derive(Clone)]
pub struct Kube {
    pub client: kube::Client,
    pub namespace: String,
    /// `v1beta2` or `v1beta1`.
    pub kueue: &'static str,
}

impl Kube {
    pub fn within(&self, namespace: &str) -> Self {
        Self { namespace: namespace.into(), ..self.clone() }
    }

    /// Makes a namespace with a unique name that can hold pods.
    pub async fn new_namespace(&self, prefix: &str) -> Result<Self> {
        let namespace = self.create("ns", json!({"metadata": {"generateName": format!("{prefix}-")}})).await?;
        let kube = self.within(namespace.name());
        // The controller manager would make it a moment later, and some clusters have none.
        let _ = kube.create("sa", json!({"metadata": {"name": "default"}})).await;
        Ok(kube)
    }

    /// The name that this client knows a resource by.
    pub fn short_name(group: &str, plural: &str) -> Option<&'static str> {
        let in_group = |version: &str| version.split('/').next() == Some(if group.is_empty() { "v1" } else { group });
        KINDS.iter().find(|entry| entry.3 == plural && in_group(entry.1)).map(|entry| entry.0)
    }

    fn lookup(&self, short: &str) -> (String, &'static str, String) {
        let &(_, version, kind, plural, namespaced) =
            KINDS.iter().find(|entry| entry.0 == short).unwrap_or_else(|| panic!("unknown kind {short}"));
        let version = if version == KUEUE { format!("{KUEUE}/{}", self.kueue) } else { version.into() };
        let root = if version == "v1" { "api" } else { "apis" };
        let scope = if namespaced && !self.namespace.is_empty() {
            format!("/namespaces/{}", self.namespace)
        } else {
            String::new()
        };
        let path = format!("/{root}/{version}{scope}/{plural}");
        (version, kind, path)
    }

    /// `name` may end in a subresource.
    pub fn path(&self, kind: &str, name: &str) -> String {
        format!("{}/{name}", self.lookup(kind).2).trim_end_matches('/').into()
    }

    /// `object` with its `apiVersion` and `kind`.
    pub fn typed(&self, kind: &str, object: Value) -> Value {
        let (version, kind, _) = self.lookup(kind);
        object.with(json!({"apiVersion": version, "kind": kind}))
    }

    pub async fn request(&self, method: &str, path: &str, content_type: &str, body: &Value) -> Result<Value> {
        let body = if body.is_null() { Vec::new() } else { serde_json::to_vec(body)? };
        let request = http::Request::builder()
            .method(method)
            .uri(path)
            .header("content-type", format!("application/{content_type}"));
        let response = self.client.send(request.body(body.into())?).await?;
        let status = response.status();
        let bytes = response.into_body().collect_bytes().await?;
        let reply =
            serde_json::from_slice(&bytes).unwrap_or_else(|_| json!({"message": String::from_utf8_lossy(&bytes)}));
        if !status.is_success() {
            return Err(Refusal { code: status.as_u16(), message: reply.text_or_empty("/message").into() })
                .context(format!("{method} {path}"));
        }
        Ok(reply)
    }

    pub async fn create(&self, kind: &str, object: Value) -> Result<Value> {
        self.request("POST", &self.path(kind, ""), "json", &self.typed(kind, object)).await
    }

    /// Creates an object that names its own kind, and perhaps its namespace.
    pub async fn create_manifest(&self, object: &Value) -> Result<Value> {
        let entry = KINDS
            .iter()
            .find(|entry| object["kind"] == entry.2 && object.text_or_empty("/apiVersion").starts_with(entry.1));
        let kube =
            object["metadata"]["namespace"].as_str().map_or_else(|| self.clone(), |namespace| self.within(namespace));
        kube.create(entry.with_context(|| format!("unknown kind {}", object["kind"]))?.0, object.clone()).await
    }

    pub async fn get(&self, kind: &str, name: &str) -> Result<Value> {
        self.request("GET", &self.path(kind, name), "json", &Value::Null).await
    }

    pub async fn find(&self, kind: &str, name: &str) -> Result<Option<Value>> {
        match self.get(kind, name).await {
            result if code(&result) == 404 => Ok(None),
            result => result.map(Some),
        }
    }

    pub async fn exists(&self, kind: &str, name: &str) -> Result<bool> {
        Ok(self.find(kind, name).await?.is_some())
    }

    pub async fn list(&self, kind: &str) -> Result<Vec<Value>> {
        let mut items = self.get(kind, "").await?.items_or_empty("/items").to_vec();
        // Items of built-in kinds come without their own kind.
        items.iter_mut().for_each(|item| *item = self.typed(kind, item.take()));
        Ok(items)
    }

    /// A merge patch.
    pub async fn patch(&self, kind: &str, name: &str, patch: Value) -> Result<Value> {
        self.request("PATCH", &self.path(kind, name), "merge-patch+json", &patch).await
    }

    pub async fn annotate(&self, kind: &str, name: &str, annotations: Value) -> Result<Value> {
        self.patch(kind, name, json!({"metadata": {"annotations": annotations}})).await
    }

    pub async fn set_status(&self, kind: &str, name: &str, status: Value) -> Result<Value> {
        self.patch(kind, &format!("{name}/status"), json!({"status": status})).await
    }

    /// A forced server-side apply of a status.
    pub async fn apply_status(&self, kind: &str, name: &str, manager: &str, status: Value) -> Result<Value> {
        let path = format!("{}/status?fieldManager={manager}&force=true", self.path(kind, name));
        self.request(
            "PATCH",
            &path,
            "apply-patch+yaml",
            &self.typed(kind, json!({"metadata": {"name": name}, "status": status})),
        )
        .await
    }

    pub async fn delete(&self, kind: &str, name: &str) -> Result<Value> {
        self.delete_with(kind, name, json!({"propagationPolicy": "Background"})).await
    }

    pub async fn delete_with(&self, kind: &str, name: &str, options: Value) -> Result<Value> {
        self.request("DELETE", &self.path(kind, name), "json", &options).await
    }

    /// Removes an object at once, whatever its finalizers and grace period.
    pub async fn destroy(&self, kind: &str, name: &str) -> Result<()> {
        eventually("the object to go", async || {
            let _ =
                self.delete_with(kind, name, json!({"gracePeriodSeconds": 0, "propagationPolicy": "Background"})).await;
            let left = self.patch(kind, name, json!({"metadata": {"finalizers": null}})).await;
            ensure!(code(&left) == 404, "{kind} {name} is still there");
            Ok(())
        })
        .await
    }

    /// Waits until the object exists and satisfies `wanted`.
    pub async fn wait(&self, kind: &str, name: &str, wanted: impl Fn(&Value) -> bool) -> Result<Value> {
        eventually(&format!("{kind} {name}"), async || {
            let mut object = self.get(kind, name).await?;
            if !wanted(&object) {
                object["metadata"]["managedFields"].take();
                bail!("it is {object}");
            }
            Ok(object)
        })
        .await
    }

    pub async fn wait_gone(&self, kind: &str, name: &str) -> Result<()> {
        eventually(&format!("{kind} {name} to go"), async || match self.find(kind, name).await? {
            Some(object) => bail!("it is {}", object.with(json!({"metadata": {"managedFields": null}}))),
            None => Ok(()),
        })
        .await
    }

    /// Waits until exactly `count` objects satisfy `wanted`, and returns those.
    pub async fn wait_count(&self, kind: &str, count: usize, wanted: impl Fn(&Value) -> bool) -> Result<Vec<Value>> {
        eventually(&format!("{count} of {kind}"), async || {
            let found: Vec<_> = self.list(kind).await?.into_iter().filter(&wanted).collect();
            ensure!(found.len() == count, "there are {}", found.len());
            Ok(found)
        })
        .await
    }

    /// The Events with this reason on objects with this name.
    pub async fn events(&self, name: &str, reason: &str) -> Result<Vec<Value>> {
        Ok(self
            .get("event", &format!("?fieldSelector=involvedObject.name={name},reason={reason}"))
            .await?
            .items_or_empty("/items")
            .to_vec())
    }

    /// Waits for a Warning Event, and returns its message.
    pub async fn warning(&self, name: &str, reason: &str) -> Result<String> {
        eventually(&format!("a {reason} Warning on {name}"), async || {
            let events = self.events(name, reason).await?;
            Ok(events
                .iter()
                .find(|event| event["type"] == "Warning")
                .context("there is none")?
                .text_or_empty("/message")
                .into())
        })
        .await
    }

    /// Every change from now on, as the event's type and the object.
    pub async fn watch(&self, kind: &str) -> Result<impl Stream<Item = Result<(&'static str, Value)>> + use<>> {
        let (client, path) = (self.client.clone(), self.path(kind, ""));
        let open = move |last: &Value| {
            let client = client.clone();
            let request = http::Request::get(format!("{path}?watch=true&resourceVersion={}", last.version()));
            async move { anyhow::Ok(client.request_events::<Value>(request.body(Vec::new())?).await?.boxed()) }
        };
        let now = self.get(kind, "?limit=1").await?;
        Ok(stream::try_unfold((open(&now).await?, now), move |(mut events, last)| {
            let open = open.clone();
            async move {
                let (change, object) = loop {
                    match events.next().await.transpose()? {
                        Some(WatchEvent::Added(object)) => break ("ADDED", object),
                        Some(WatchEvent::Modified(object)) => break ("MODIFIED", object),
                        Some(WatchEvent::Deleted(object)) => break ("DELETED", object),
                        Some(other) => bail!("the watch failed: {other:?}"),
                        // A busy server closes a watch that falls behind.
                        None => events = open(&last).await?,
                    }
                };
                Ok(Some(((change, object.clone()), (events, object))))
            }
        }))
    }
}

/// Shorthands for JSON objects. A pointer that leads nowhere fails the test, unless the name says `or_empty`.
pub trait Object {
    fn json(&self) -> &Value;

    #[track_caller]
    fn text(&self, pointer: &str) -> &str {
        let found = self.json().pointer(pointer).and_then(Value::as_str);
        found.unwrap_or_else(|| panic!("there is no text at {pointer:?} in {:.2000}", self.json().to_string()))
    }

    #[track_caller]
    fn items(&self, pointer: &str) -> &[Value] {
        let found = self.json().pointer(pointer).and_then(Value::as_array);
        found.unwrap_or_else(|| panic!("there is no list at {pointer:?} in {:.2000}", self.json().to_string()))
    }

    /// For a field that may rightly be absent, or not there yet.
    fn text_or_empty(&self, pointer: &str) -> &str {
        self.json().pointer(pointer).and_then(Value::as_str).unwrap_or_default()
    }

    fn items_or_empty(&self, pointer: &str) -> &[Value] {
        self.json().pointer(pointer).and_then(Value::as_array).map_or(&[], Vec::as_slice)
    }

    fn name(&self) -> &str {
        self.text_or_empty("/metadata/name")
    }

    fn uid(&self) -> &str {
        self.text_or_empty("/metadata/uid")
    }

    fn version(&self) -> &str {
        self.text_or_empty("/metadata/resourceVersion")
    }

    fn phase(&self) -> &str {
        self.text_or_empty("/status/phase")
    }

    fn owner_uid(&self) -> &str {
        self.text_or_empty("/metadata/ownerReferences/0/uid")
    }

    fn annotation(&self, key: &str) -> &str {
        self.json()["metadata"]["annotations"][key].as_str().unwrap_or_default()
    }

    fn has_finalizer(&self, name: &str) -> bool {
        self.items_or_empty("/metadata/finalizers").iter().any(|finalizer| finalizer == name)
    }

    fn is_terminating(&self) -> bool {
        !self.text_or_empty("/metadata/deletionTimestamp").is_empty()
    }

    fn condition(&self, name: &str) -> &Value {
        self.items_or_empty("/status/conditions")
            .iter()
            .find(|condition| condition["type"] == name)
            .unwrap_or(&Value::Null)
    }

    /// A copy with a merge patch applied.
    fn with(&self, patch: Value) -> Value {
        let mut merged = self.json().clone();
        json_patch::merge(&mut merged, &patch);
        merged
    }

    fn annotated(&self, annotations: Value) -> Value {
        self.with(json!({"metadata": {"annotations": annotations}}))
    }

    fn labelled(&self, labels: Value) -> Value {
        self.with(json!({"metadata": {"labels": labels}}))
    }

    fn owned_by(&self, owner: &Value) -> Value {
        let reference = json!({
            "apiVersion": owner["apiVersion"],
            "kind": owner["kind"],
            "name": owner.name(),
            "uid": owner.uid(),
            "controller": true,
        });
        self.with(json!({"metadata": {"ownerReferences": [reference]}}))
    }
}

impl Object for Value {
    fn json(&self) -> &Value {
        self
    }
}
