//! The schemaless half of a sandbox's spec. This module alone handles untyped JSON: it merges and
//! decodes the templates, and hands planners a verdict, a process or a pod.

mod advice;
mod decode;
mod elements;
mod limits;
pub mod merge;
mod problem;
mod validate;

use batchguard_core::{OwnerRef, Str};
use k8s_openapi::api::core::v1::EnvVar;
pub use limits::LimitSettings;
pub use problem::Problem;
use serde::{Deserialize, Serialize, de::IgnoredAny};
use serde_json::{Map, Value, json, value::RawValue};
pub use validate::Verdict;

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Spec {
    replicas: Option<i64>,
    pub pool_ref: Str,
    template: Option<Box<RawValue>>,
    shard_patches: Option<Box<RawValue>>,
    task_template: Option<Box<RawValue>>,
    shard_task_patches: Option<Box<RawValue>>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
struct TaskTemplate {
    spec: TaskSpec,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct TaskSpec {
    process: Option<Process>,
    timeout_seconds: Option<i64>,
}

/// What an executor runs.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Process {
    command: Vec<String>,
    args: Vec<String>,
    env: Vec<EnvVar>,
    working_dir: String,
    /// A template has this beside the process, and an executor inside it.
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    timeout_seconds: Option<i64>,
    /// Fields of newer executors. Declaring them keeps them from drawing a warning; their values are in `rest`.
    #[serde(rename = "execMode", skip_serializing)]
    _exec_mode: IgnoredAny,
    #[serde(rename = "lifecycle", skip_serializing)]
    _lifecycle: IgnoredAny,
    /// Every field that is not decoded above, passed on as it is.
    #[serde(skip_deserializing, flatten)]
    rest: Map<String, Value>,
}

impl Process {
    const DECODED: [&str; 5] = ["command", "args", "env", "workingDir", "timeoutSeconds"];
}

impl Spec {
    pub fn count(&self) -> u32 {
        self.replicas.unwrap_or(1).clamp(0, u32::MAX.into()) as u32
    }

    /// Whether validation takes a few milliseconds at most.
    pub(crate) fn is_quick_to_validate(&self) -> bool {
        const MERGED_BYTES: usize = 16 << 10;
        let pairs = [(&self.template, &self.shard_patches), (&self.task_template, &self.shard_task_patches)];
        pairs.into_iter().all(|(template, patches)| {
            let [template, patches] = [template, patches].map(|json| json.as_deref().map_or("", RawValue::get));
            let count = || serde_json::from_str::<Vec<IgnoredAny>>(patches).map_or(0, |patches| patches.len());
            patches.len() <= MERGED_BYTES && template.len() * (count() + 1) <= MERGED_BYTES
        })
    }

    /// The process of task `index`. `None` if there is none, or the spec is invalid.
    pub fn process(&self, index: u32) -> Option<Process> {
        let merged = shard(self.task_template.as_deref()?, self.shard_task_patches.as_deref(), index)?;
        let TaskSpec { process, timeout_seconds } = decode::decode::<TaskTemplate>(&merged, "").ok()?.0.spec;
        let mut rest = merged.pointer("/spec/process")?.as_object()?.clone();
        // Keys that start with `$` are the directives of a patch.
        rest.retain(|key, _| !Process::DECODED.contains(&key.as_str()) && !key.starts_with('$'));
        Some(Process { timeout_seconds, rest, ..process? })
    }

    /// Whether any task may have a `postStop` hook. It errs towards yes, which costs only a stop.
    pub(crate) fn has_post_stop_hook(&self) -> bool {
        let mut sources = self.task_template.iter().chain(&self.shard_task_patches);
        sources.any(|json| json.get().contains(r#""postStop""#))
    }

    /// Pod `index`. It is not decoded on the way, so fields of a newer Kubernetes reach the server.
    pub fn pod(&self, index: u32, owner: &OwnerRef, labels: [(&str, &str); 2]) -> Option<impl Serialize + use<>> {
        let merged = shard(self.template.as_deref()?, self.shard_patches.as_deref(), index)?;
        let given = |field: &str| merged.get("metadata").and_then(|metadata| metadata.get(field));
        let mut all_labels: Map<_, _> = given("labels").and_then(Value::as_object).cloned().unwrap_or_default();
        all_labels.extend(labels.map(|(key, value)| (key.into(), value.into())));
        let metadata = json!({
            "labels": all_labels,
            "annotations": given("annotations"),
            "finalizers": given("finalizers"),
            "ownerReferences": [owner],
        });
        Some(json!({ "metadata": metadata, "spec": merged.get("spec") }))
    }
}

/// A template with its patch for `index`, if there is one.
fn shard(template: &RawValue, patches: Option<&RawValue>, index: u32) -> Option<Value> {
    let template = serde_json::from_str(template.get()).ok()?;
    let patches: Vec<&RawValue> =
        patches.map_or(Some(Vec::new()), |patches| serde_json::from_str(patches.get()).ok())?;
    match patches.get(index as usize) {
        Some(patch) => merge::merge(template, &serde_json::from_str(patch.get()).ok()?, "").ok(),
        None => Some(template),
    }
}
