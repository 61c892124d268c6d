//! The verdict on a spec, reached by really merging and decoding each shard.

use std::collections::HashSet;

use k8s_openapi::{api::core::v1::PodTemplateSpec, apimachinery::pkg::apis::meta::v1::Time};
use serde::{
    Deserialize,
    de::{DeserializeOwned, IgnoredAny},
};
use serde_json::{Value, value::RawValue};

use super::{
    Spec, TaskTemplate,
    decode::decode,
    limits::SpecLimits,
    merge::merge,
    problem::{Place, Problem},
};

const MOST_WARNINGS: usize = 20;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Verdict {
    /// The first reason why it is invalid.
    pub error: Option<Problem>,
    pub warnings: Vec<Problem>,
}

pub fn validate(spec: &Spec, limits: &SpecLimits) -> Verdict {
    let mut validator = Validator { spec, limits, warnings: Vec::new() };
    let error = validator.run().err();
    validator.warnings.truncate(MOST_WARNINGS);
    Verdict { error, warnings: validator.warnings }
}

/// Like [`validate`], for a `spec` that no API server has checked against the CRD yet.
pub fn validate_manifest(spec: &Value, limits: &SpecLimits) -> Verdict {
    #[derive(Default, Deserialize)]
    #[serde(default, rename_all = "camelCase")]
    struct Typed {
        replicas: i32,
        pool_ref: String,
        pause: bool,
        expire_time: Option<Time>,
        task_resource_policy_when_completed: String,
        template: IgnoredAny,
        shard_patches: IgnoredAny,
        task_template: IgnoredAny,
        shard_task_patches: IgnoredAny,
    }
    let checked = decode::<Typed>(spec, "spec").and_then(|(typed, unknown)| {
        if typed.replicas < 0 {
            return Err(Place::Root("spec.replicas").mismatch("0 or more", &typed.replicas.into()));
        }
        // The API server drops a typed field that is null, and stores 2.0 as 2.
        let mut stored = spec.as_object().cloned().unwrap_or_default();
        stored.retain(|_, value| !value.is_null());
        stored.entry("replicas").and_modify(|replicas| *replicas = typed.replicas.into());
        let spec = serde_json::from_str(&Value::Object(stored).to_string())
            .map_err(|_| Place::Root("spec").problem("it cannot be read"))?;
        Ok((validate(&spec, limits), unknown))
    });
    match checked {
        Ok((verdict, unknown)) => Verdict { warnings: [unknown, verdict.warnings].concat(), ..verdict },
        Err(problem) => Verdict { error: Some(problem), warnings: Vec::new() },
    }
}

struct Validator<'a> {
    spec: &'a Spec,
    limits: &'a SpecLimits,
    warnings: Vec<Problem>,
}

impl Validator<'_> {
    fn run(&mut self) -> Result<(), Problem> {
        let Self { spec, limits, .. } = *self;
        if spec.count() > limits.replicas {
            return Err(Place::Root("spec.replicas").problem(format!(
                "{} is above the limit of {}",
                spec.count(),
                limits.replicas
            )));
        }
        let tasks = [("spec.taskTemplate", &spec.task_template), ("spec.shardTaskPatches", &spec.shard_task_patches)];
        self.shards(tasks, spec.count(), |task: &TaskTemplate| task.spec.process.is_none().then_some("spec.process"))?;
        // A pooled sandbox makes no pods, so its pod patches are unused.
        let own_pods = if spec.pool_ref.is_empty() { spec.count() } else { 0 };
        if spec.template.is_none() && own_pods > 0 {
            self.warnings
                .push(Place::Root("spec.template").problem("it is absent and so is poolRef, so there will be no pods"));
        }
        self.shards(
            [("spec.template", &spec.template), ("spec.shardPatches", &spec.shard_patches)],
            own_pods,
            |_: &PodTemplateSpec| None,
        )
    }

    /// Checks a template and its first `used` patches. `lacks` names a field that a shard must have.
    fn shards<T: DeserializeOwned>(
        &mut self,
        [(template_name, template), (list_name, patches)]: [(&str, &Option<Box<RawValue>>); 2],
        used: u32,
        lacks: fn(&T) -> Option<&'static str>,
    ) -> Result<(), Problem> {
        let base = template.as_deref().map(|template| self.parse(template, template_name)).transpose()?;
        let decoded = base.as_ref().map(|base| decode::<T>(base, template_name)).transpose()?;
        let patches: Vec<&RawValue> = match patches.as_deref() {
            None => Vec::new(),
            Some(raw) => match serde_json::from_str(raw.get()) {
                Ok(patches) => patches,
                Err(_) => {
                    return Err(Place::Root(list_name).mismatch("a list of patches", &self.parse(raw, list_name)?));
                }
            },
        };
        let (Some(template), Some(base), Some((decoded, unknown))) = (template, base, decoded) else { return Ok(()) };
        self.warnings.extend(unknown);
        if let Some(field) = lacks(&decoded).filter(|_| patches.len() < used as usize) {
            self.warnings.push(
                Place::Key(&Place::Root(template_name), field)
                    .problem("it is absent, so a task with no patch has nothing to run"),
            );
        }
        let mut seen = HashSet::new();
        let distinct: Vec<_> =
            patches.iter().take(used as usize).enumerate().filter(|(_, patch)| seen.insert(patch.get())).collect();
        if distinct.len().saturating_mul(template.get().len()) > self.limits.merged_bytes {
            return Err(Place::Root(list_name).problem(format!(
                "{} different patches on a template of {} bytes exceed the limit of {} merged bytes",
                distinct.len(),
                template.get().len(),
                self.limits.merged_bytes
            )));
        }
        for (index, patch) in distinct {
            let name = format!("{list_name}[{index}]");
            let patch = self.parse(patch, &name)?;
            // The merged result decides. But where the patch alone fails too, its error is shown, because
            // merging shifts the list indexes that its author would look for.
            let alone = decode::<T>(&patch, &name);
            let merged = decode::<T>(&merge(base.clone(), &patch, &name)?, &name)
                .map_err(|problem| alone.as_ref().err().cloned().unwrap_or(problem))?;
            if let Some(field) = lacks(&merged.0) {
                return Err(Place::Key(&Place::Root(&name), field)
                    .problem("it is absent after the patch, so the task has nothing to run"));
            }
            let room = MOST_WARNINGS.saturating_sub(self.warnings.len());
            self.warnings.extend(alone.into_iter().flat_map(|(_, unknown)| unknown).take(room));
        }
        Ok(())
    }

    fn parse(&self, raw: &RawValue, name: &str) -> Result<Value, Problem> {
        let value = serde_json::from_str(raw.get()).ok().filter(|value| depth(value) <= self.limits.nesting);
        value.ok_or_else(|| {
            Place::Root(name).problem(format!("it is nested deeper than the limit of {} levels", self.limits.nesting))
        })
    }
}

fn depth(value: &Value) -> usize {
    match value {
        Value::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        Value::Object(entries) => 1 + entries.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}

#[cfg(test)]
mod tests;
