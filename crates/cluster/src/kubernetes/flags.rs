//! The one setting that is read from an operator's command line.

use batchguard_core::Str;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::store::Body;

/// The flags by which operators are limited to some namespaces.
const NAMESPACE_FLAGS: [&str; 5] =
    ["--namespace", "--namespaces", "--watch-namespace", "--watch-namespaces", "--managed-namespace"];

/// Limits an operator to its own namespace, unless one of the others names another.
const OWN_NAMESPACE_FLAG: &str = "--namespaced";

/// The flag that limits a Deployment's operator, with its value, and the namespaces that it names.
pub(super) fn watched_namespaces(json: &str, home: &str) -> Option<(Str, Vec<Str>)> {
    let Body::<Templated> { spec, .. } = serde_json::from_str(json).ok()?;
    let Arguments { command, args } = spec.template.spec.containers.into_iter().next()?;
    let words = [command, args].concat();
    let pairs = words.iter().zip(words.iter().map(String::as_str).skip(1).chain([""]));
    let flags = pairs
        .map(|(word, next)| word.split_once('=').unwrap_or((word, next)))
        .filter(|(flag, _)| NAMESPACE_FLAGS.contains(flag));
    let Some((flag, _)) = flags.clone().next() else {
        let is_set = words.iter().any(|word| word.trim_end_matches("=true") == OWN_NAMESPACE_FLAG);
        return is_set.then(|| (OWN_NAMESPACE_FLAG.into(), vec![home.into()]));
    };
    let names: Vec<_> =
        flags.flat_map(|(_, names)| names.split(',')).map(|name| Str::from(name.trim_matches('"'))).collect();
    // An empty name means all, and a variable could hold any.
    names
        .iter()
        .all(|name| !name.is_empty() && !name.contains('$'))
        .then(|| (format!("{flag}={}", names.join(",")).into(), names))
}

/// Gives the part of a Deployment that a dump keeps that one flag, if `whole` has it.
pub(crate) fn keep_namespace_flag(whole: &Value, kept: &mut Value) {
    let container = kept.pointer_mut("/spec/template/spec/containers/0").and_then(Value::as_object_mut);
    if let Some((container, (flag, _))) = container.zip(watched_namespaces(&whole.to_string(), "")) {
        container.insert("args".into(), json!([flag]));
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Templated {
    template: Body<Containers>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Containers {
    containers: Vec<Arguments>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Arguments {
    command: Vec<String>,
    args: Vec<String>,
}
