//! Argo Workflows. Its pods come step by step, and Argo marks each once it has read its result.

use std::collections::HashMap;

use batchguard_core::{Kind, Str, Timestamp};
use serde::{Deserialize, de::IgnoredAny};
use serde_json::value::RawValue;

use super::operator::{Cohesion, JobFields, Operator};
use crate::{
    shape::{PodSpec, Requirements, Template, TemplateMeta, Toleration},
    store::Body,
    view::Verdict,
};

pub(super) static WORKFLOW: Operator = Operator {
    needs_finished_pods: false,
    cohesion: Cohesion::None,
    launches_others: true,
    ..Operator::job(
        Kind::new("argoproj.io", "v1alpha1", "Workflow", "workflows").also(&["wf"]),
        "workflow-controller",
        read,
        FIELDS,
    )
};

/// Its pod sets are the steps that the entry point leads to without a condition.
fn read(json: &str, workflow: &mut JobFields) -> serde_json::Result<()> {
    let Body::<Spec, Status> { spec, status } = serde_json::from_str(json)?;
    let is_paused = status.nodes.values().any(|node| node.r#type == "Suspend" && node.phase == "Running");
    workflow.detail.wait = match &*status.message {
        _ if is_paused => Some((Verdict::Suspended, "It is at a step that suspends it.", Str::new())),
        "" => None,
        says if says.contains(" lock") || says.contains("postponed") => {
            Some((Verdict::Waiting, "It waits for other Workflows.", says.into()))
        }
        says => Some((Verdict::Unknown, "It has no live pod.", says.into())),
    };
    workflow.phase(&status.phase, status.message);
    workflow.detail.ended = status.finished_at;
    let mut templates: HashMap<_, _> = spec
        .templates
        .iter()
        .filter_map(|raw| {
            let step = serde_json::from_str::<StepTemplate>(raw.get()).ok()?;
            Some((step.name.clone(), (step, raw)))
        })
        .collect();
    let common_selector =
        spec.node_selector.as_ref().and_then(|json| serde_json::from_str(json.get()).ok()).unwrap_or_default();
    let mut due = vec![spec.entrypoint];
    while let Some(name) = due.pop() {
        let Some((step, raw)) = templates.remove(&name) else { continue };
        due.extend(
            step.steps
                .into_iter()
                .flatten()
                .chain(step.dag.tasks)
                .filter(|call| call.when.is_none())
                .map(|call| call.template),
        );
        let Some(StepContainer { resources }) = step.container.or(step.script) else { continue };
        let selector = step.node_selector.as_ref().or(spec.node_selector.as_ref());
        let decisive = [selector, step.affinity.as_ref(), resources.as_ref()];
        let has_parameters = decisive.into_iter().flatten().any(|json| json.get().contains("{{"));
        let resources = serde_json::from_str(resources.as_deref().map_or("{}", RawValue::get));
        match (serde_json::from_str::<PodSpec>(raw.get()), resources) {
            (Ok(pod), Ok(resources)) if !has_parameters => {
                let pod = pod.or_selecting(&common_selector).tolerating(&spec.tolerations);
                workflow.add(&name, 1, Template::sized(pod, step.metadata, resources));
            }
            _ => {
                workflow.detail.left_out = Some("the steps whose size or nodes depend on parameters");
                workflow.add("", 0, Template::sized(PodSpec::default(), step.metadata, Requirements::default()));
            }
        }
    }
    // The other steps may not run, but a PodGroup that they name is still needed.
    let others = templates.into_values().map(|(step, _)| step.metadata).chain([spec.pod_metadata]);
    for metadata in others.filter(|it| !it.annotations.is_empty()) {
        workflow.add("", 0, Template::sized(PodSpec::default(), metadata, Requirements::default()));
    }
    Ok(())
}

const FIELDS: &str = r#"
  spec:
    suspend:
    entrypoint:
    nodeSelector: *map
    tolerations: *tolerations
    podMetadata: &podMetadata { labels: *map, annotations: annotations }
    templates:
      <<: *podSpec
      name:
      metadata: *podMetadata
      container: { resources: *resources }
      script: { resources: *resources }
      steps: &calls { template, when: {} }
      dag: { tasks: *calls }
  status: { conditions: *conditions, phase, message, finishedAt, nodes: { "*": { type, phase } } }"#;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Spec {
    entrypoint: Str,
    pod_metadata: TemplateMeta,
    node_selector: Option<Box<RawValue>>,
    tolerations: Vec<Toleration>,
    templates: Vec<Box<RawValue>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct StepTemplate {
    name: Str,
    metadata: TemplateMeta,
    node_selector: Option<Box<RawValue>>,
    affinity: Option<Box<RawValue>>,
    container: Option<StepContainer>,
    script: Option<StepContainer>,
    steps: Vec<Vec<Call>>,
    dag: Dag,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Dag {
    tasks: Vec<Call>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Call {
    template: Str,
    when: Option<IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct StepContainer {
    resources: Option<Box<RawValue>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Status {
    phase: Str,
    message: Str,
    finished_at: Option<Timestamp>,
    nodes: HashMap<Str, StepStatus>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct StepStatus {
    r#type: Str,
    phase: Str,
}
