//! The verdict on a spec, reached by really merging and decoding each shard.

use std::collections::HashSet;

use k8s_openapi::{api::core::v1::PodTemplateSpec, apimachinery::pkg::apis::meta::v1::Time};
use serde::{
    Deserialize,
    de::{DeserializeOwned, IgnoredAny},
};
use serde_json::{Value, json, value::RawValue};

use super::{
    Spec, TaskTemplate, advice,
    decode::decode,
    elements::Size,
    limits::LimitSettings,
    merge::merge_with_cost,
    problem::{MOST_WARNINGS, Place, Problem},
};

/// About what an element takes in an ordinary template. A denser one costs more than its bytes suggest.
const BYTES_PER_ELEMENT: usize = 12;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Verdict {
    /// The first reason why it is invalid.
    pub error: Option<Problem>,
    pub warnings: Vec<Problem>,
}

impl LimitSettings {
    pub(crate) fn validate(&self, spec: &Spec) -> Verdict {
        let mut validator = Validator { spec, limits: self, warnings: Vec::new() };
        let error = validator.run().err();
        validator.warnings.truncate(MOST_WARNINGS);
        Verdict { error, warnings: validator.warnings }
    }

    /// Checks a whole BatchSandbox before it is applied.
    pub fn check_sandbox(&self, object: &Value) -> Verdict {
        let spec = object.get("spec").unwrap_or(&Value::Null);
        let mut verdict = self.validate_manifest(spec);
        // A field of the wrong type would also look absent.
        verdict.warnings.extend(advice::about_sandbox(spec).into_iter().filter(|_| verdict.error.is_none()));
        verdict.warnings.extend(advice::about_name(object));
        verdict
    }

    /// Checks a Pool's name and pod template.
    pub fn check_pool(&self, object: &Value) -> Verdict {
        let spec = object.get("spec").unwrap_or(&Value::Null);
        let mut verdict = self.validate_manifest(&json!({"template": spec.get("template"), "replicas": 0}));
        verdict.warnings.extend(advice::about_containers(spec).filter(|_| verdict.error.is_none()));
        verdict.warnings.extend(advice::about_name(object));
        verdict
    }

    /// [`validate_manifest`], under these limits.
    pub fn validate_manifest(&self, spec: &Value) -> Verdict {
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
            Ok((self.validate(&spec), unknown))
        });
        match checked {
            Ok((verdict, unknown)) => Verdict { warnings: [unknown, verdict.warnings].concat(), ..verdict },
            Err(problem) => Verdict { error: Some(problem), warnings: Vec::new() },
        }
    }
}

struct Validator<'a> {
    spec: &'a Spec,
    limits: &'a LimitSettings,
    warnings: Vec<Problem>,
}

impl Validator<'_> {
    fn run(&mut self) -> Result<(), Problem> {
        let Self { spec, limits, .. } = *self;
        if spec.count() > limits.sandbox_max_replicas {
            return Err(Place::Root("spec.replicas").problem(format!(
                "{} is above the limit of {}",
                spec.count(),
                limits.sandbox_max_replicas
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
        let base = template.as_deref().map(|template| self.parse(template, template_name, 0)).transpose()?;
        // A decoded shard can be large, so each is dropped before the next is made.
        let check = |json: &Value, name: &str| decode::<T>(json, name).map(|(shard, unknown)| (lacks(&shard), unknown));
        let checked = base.as_ref().map(|(base, _)| check(base, template_name)).transpose()?;
        let patches: Vec<&RawValue> = match patches.as_deref() {
            None => Vec::new(),
            Some(raw) => match serde_json::from_str(raw.get()) {
                Ok(patches) => patches,
                Err(_) => {
                    return Err(Place::Root(list_name).mismatch("a list of patches", &self.parse(raw, list_name, 0)?.0));
                }
            },
        };
        let (Some(template), Some((base, size)), Some((lacking, unknown))) = (template, base, checked) else {
            return Ok(());
        };
        self.warnings.extend(unknown);
        if let Some(field) = lacking.filter(|_| patches.len() < used as usize) {
            self.warnings.push(
                Place::Key(&Place::Root(template_name), field)
                    .problem("it is absent, so a task with no patch has nothing to run"),
            );
        }
        let mut seen = HashSet::new();
        let distinct: Vec<_> =
            patches.iter().take(used as usize).enumerate().filter(|(_, patch)| seen.insert(patch.get())).collect();
        self.check_work(distinct.len(), template.get().len(), size)
            .map_err(|why| Place::Root(list_name).problem(why))?;
        let (mut steps, most_steps) = (0, self.limits.sandbox_max_merged_bytes / BYTES_PER_ELEMENT);
        for (index, patch) in distinct {
            let name = format!("{list_name}[{index}]");
            let (patch, _) = self.parse(patch, &name, size.elements)?;
            // The merged result decides. But where the patch alone fails too, its error is shown, because
            // merging shifts the list indexes that its author would look for.
            let alone = check(&patch, &name);
            let (merged, cost) = merge_with_cost(base.clone(), &patch, &name)?;
            steps += cost;
            if steps > most_steps {
                return Err(
                    Place::Root(list_name).problem(format!("merging them exceeds the limit of {most_steps} steps"))
                );
            }
            let (lacking, _) =
                check(&merged, &name).map_err(|problem| alone.as_ref().err().cloned().unwrap_or(problem))?;
            if let Some(field) = lacking {
                return Err(Place::Key(&Place::Root(&name), field)
                    .problem("it is absent after the patch, so the task has nothing to run"));
            }
            let room = MOST_WARNINGS.saturating_sub(self.warnings.len());
            self.warnings.extend(alone.into_iter().flat_map(|(_, unknown)| unknown).take(room));
        }
        Ok(())
    }

    /// Each distinct patch is merged into a copy of the template, which is what validation costs.
    fn check_work(&self, patches: usize, bytes: usize, size: Size) -> Result<(), String> {
        let most_bytes = self.limits.sandbox_max_merged_bytes;
        let bounds = [(bytes, most_bytes, "bytes"), (size.elements, most_bytes / BYTES_PER_ELEMENT, "elements")];
        match bounds.into_iter().find(|(amount, most, _)| patches.saturating_mul(*amount) > *most) {
            Some((amount, most, unit)) => Err(format!(
                "{patches} different patches on a template of {amount} {unit} exceed the limit of {most} merged {unit}"
            )),
            None => Ok(()),
        }
    }

    /// `in_template` is the number of elements that a patch is merged with.
    fn parse(&self, raw: &RawValue, name: &str, in_template: usize) -> Result<(Value, Size), Problem> {
        let LimitSettings { sandbox_max_nesting: levels, sandbox_max_elements: most, .. } = *self.limits;
        let too_deep = || Place::Root(name).problem(format!("it is nested deeper than the limit of {levels} levels"));
        let size =
            serde_json::from_str(raw.get()).ok().filter(|size: &Size| size.depth <= levels).ok_or_else(too_deep)?;
        let elements = size.elements + in_template;
        if elements > most {
            let subject = if in_template > 0 { "it and its template have" } else { "it has" };
            return Err(Place::Root(name).problem(format!("{subject} {elements} elements, above the limit of {most}")));
        }
        Ok((serde_json::from_str(raw.get()).map_err(|_| too_deep())?, size))
    }
}

#[cfg(test)]
mod tests;
