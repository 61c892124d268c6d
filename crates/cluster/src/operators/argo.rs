//! Argo Workflows. Its pods come step by step, and Argo marks each once it has read its result.

use std::collections::HashMap;

use batchguard_core::{Kind, Str, Timestamp, WireResources};
use serde::{Deserialize, de::IgnoredAny};
use serde_json::value::RawValue;

use super::operator::{Cohesion, JobFields, Operator};
use crate::{shape::Template, store::Body};

pub(super) static WORKFLOW: Operator = Operator {
    needs_finished_pods: false,
    cohesion: Cohesion::None,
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
        if let Some((StepContainer { resources }, pod)) =
            step.container.or(step.script).zip(serde_json::from_str(raw.get()).ok())
        {
            let (requests, limits) = (resources.requests.or_empty(), resources.limits.or_empty());
            workflow.add(&name, 1, Template::sized(pod, &limits.iter().chain(requests.iter()).collect()));
        }
    }
    Ok(())
}

const FIELDS: &str = "
  spec:
    suspend:
    entrypoint:
    templates:
      <<: *podSpec
      name:
      container: { resources: *resources }
      script: { resources: *resources }
      steps: &calls { template, when: {} }
      dag: { tasks: *calls }
  status: { conditions: *conditions, phase, message, finishedAt }";

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Spec {
    entrypoint: Str,
    templates: Vec<Box<RawValue>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct StepTemplate {
    name: Str,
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
    resources: StepResources,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct StepResources {
    requests: WireResources,
    limits: WireResources,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Status {
    phase: Str,
    message: Str,
    finished_at: Option<Timestamp>,
}
