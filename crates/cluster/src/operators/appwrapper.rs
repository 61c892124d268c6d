//! AppWrapper.

use batchguard_core::{Kind, Str};
use serde::Deserialize;
use serde_json::Value;

use super::operator::{Cohesion, JobFields, Operator};
use crate::{kubernetes::Conditions, store::Body};

pub(super) static APP_WRAPPER: Operator = Operator {
    label: Some("workload.codeflare.dev/appwrapper"),
    cohesion: Cohesion::None,
    ..Operator::job(
        Kind::new("workload.codeflare.dev", "v1beta2", "AppWrapper", "appwrappers").also(&["aw"]),
        "appwrapper-controller",
        read,
        FIELDS,
    )
};

/// A component can be of any kind, so its pod sets say by a path where their templates are.
fn read(json: &str, wrapper: &mut JobFields) -> serde_json::Result<()> {
    let Body::<Spec, Status> { spec, status } = serde_json::from_str(json)?;
    let unhealthy = status.conditions.holding(&["Unhealthy"]).map(|it| it.message.clone());
    wrapper.phase(&status.phase, unhealthy.unwrap_or_default());
    let inferred = status.component_status.into_iter().map(|it| it.pod_sets).chain(std::iter::repeat_with(Vec::new));
    for (Component { template, pod_sets }, inferred) in spec.components.into_iter().zip(inferred) {
        let count = ["/spec/parallelism", "/spec/replicas"].iter().find_map(|path| template.pointer(path)?.as_u64());
        let (replicas, known) = (count.and_then(|count| count.try_into().ok()), wrapper.replicas.len());
        let guessed = ["template.spec.template", "template"].map(|path| WrappedSet { path: path.into(), replicas });
        let sets = [pod_sets, inferred, guessed.into()].into_iter().find(|sets| !sets.is_empty());
        for WrappedSet { path, replicas } in sets.into_iter().flatten() {
            let pointer = path.trim_start_matches("template").replace(['.', '['], "/").replace(']', "");
            let pod = template.pointer(&pointer).filter(|pod| pod.pointer("/spec/containers").is_some());
            if let Some(template) = pod.and_then(|pod| serde_json::from_str(&pod.to_string()).ok()) {
                wrapper.add(&format!("component {}", wrapper.replicas.len()), replicas.unwrap_or(1), template);
            }
        }
        if wrapper.replicas.len() == known && has_containers(&template) {
            wrapper.detail.left_out = Some("the components that declare no podSets");
        }
    }
    Ok(())
}

fn has_containers(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().any(has_containers),
        Value::Object(fields) => fields.contains_key("containers") || fields.values().any(has_containers),
        _ => false,
    }
}

const FIELDS: &str = "
  spec: { suspend, components: { template: templates, podSets: &sets { path, replicas } } }
  status: { conditions: *conditions, phase, componentStatus: { podSets: *sets } }";

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Spec {
    components: Vec<Component>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Component {
    template: Value,
    pod_sets: Vec<WrappedSet>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct WrappedSet {
    path: Str,
    replicas: Option<u32>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Status {
    phase: Str,
    conditions: Conditions,
    component_status: Vec<Component>,
}
