//! Warnings about a manifest that the API server or OpenSandbox would only show later.

use serde_json::Value;

use super::problem::{Place, Problem};

const POLICIES: [&str; 2] = ["Retain", "Release"];

fn text<'a>(object: &'a Value, pointer: &str) -> &'a str {
    object.pointer(pointer).and_then(Value::as_str).unwrap_or_default()
}

fn has(object: &Value, pointer: &str) -> bool {
    object
        .pointer(pointer)
        .is_some_and(|value| !value.is_null() && value.as_array().is_none_or(|list| !list.is_empty()))
}

/// Kubernetes' rule for the name of a custom resource.
pub fn about_name(object: &Value) -> Option<Problem> {
    let is_label = |label: &str| {
        let is_allowed = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'-';
        !label.is_empty() && label.bytes().all(is_allowed) && !label.starts_with('-') && !label.ends_with('-')
    };
    let (field, name) = match (text(object, "/metadata/name"), text(object, "/metadata/generateName")) {
        ("", "") => return Some(Place::Root("metadata.name").problem("it is absent, or not a string")),
        ("", prefix) => ("metadata.generateName", format!("{prefix}x")),
        (name, _) => ("metadata.name", name.into()),
    };
    let rule =
        "a name has up to 253 lower-case letters, digits, '-' and '.', and starts and ends with a letter or digit";
    (name.len() > 253 || !name.split('.').all(is_label)).then(|| Place::Root(field).problem(rule))
}

/// Patches may supply what a template lacks, so a template that has any is not judged alone.
pub fn about_sandbox(spec: &Value) -> Vec<Problem> {
    let (has_template, is_pooled) = (has(spec, "/template"), !text(spec, "/poolRef").is_empty());
    let policy = text(spec, "/taskResourcePolicyWhenCompleted");
    let meant = POLICIES.into_iter().find(|known| known.eq_ignore_ascii_case(policy));
    let lacks_command = has(spec, "/taskTemplate/spec/process") && !has(spec, "/taskTemplate/spec/process/command");
    let problems = [
        (has_template && is_pooled).then(|| {
            Place::Root("spec.poolRef").problem("template is set too, and OpenSandbox serves no sandbox that has both")
        }),
        about_containers(spec).filter(|_| has_template && !is_pooled && !has(spec, "/shardPatches")),
        (lacks_command && !has(spec, "/shardTaskPatches"))
            .then(|| Place::Root("spec.taskTemplate.spec.process.command").problem("it is absent or empty")),
        (!policy.is_empty() && meant != Some(policy)).then(|| {
            let hint = meant.map(|meant| format!("; did you mean {meant}?")).unwrap_or_default();
            let message = format!("expected Retain or Release, and anything else counts as Retain{hint}");
            Place::Root("spec.taskResourcePolicyWhenCompleted").problem(message)
        }),
    ];
    problems.into_iter().flatten().collect()
}

pub fn about_containers(spec: &Value) -> Option<Problem> {
    let problem = || Place::Root("spec.template.spec.containers").problem("there are none, so no pod can be made");
    (!has(spec, "/template/spec/containers")).then(problem)
}
