//! What a dump keeps of OpenSandbox's kinds. `allow_list` says how to read the lists.

use batchguard_core::{Kind, Quantity, QuantityError, Timestamp};
use serde_json::Value;

use crate::kubernetes::fields_of;

const SANDBOX: &str = "
  spec: { replicas, poolRef, pause, expireTime, taskResourcePolicyWhenCompleted }
  status:
    { observedGeneration, phase, replicas, allocated, ready, taskRunning, taskSucceed, taskFailed, taskPending,
      taskUnknown, conditions: *conditions }";

const HIDDEN: &str = "(hidden)";

/// The fields whose text decides how a patch is merged.
const MERGE_KEYS: [&str; 8] = ["name", "mountPath", "devicePath", "topologyKey", "ip", "uid", "$patch", "$retainKeys"];

pub(super) fn of(kind: &Kind) -> &'static str {
    match kind.kind {
        "BatchSandbox" => SANDBOX,
        "Pool" => "{ spec: { capacitySpec: { poolMax } }, status: { total, allocated, available } }",
        _ => fields_of(kind),
    }
}

/// Whether a sandbox is valid depends on the structure and the types of its templates, so those stay and the text goes.
pub(super) fn add_masked_templates(whole: &Value, kept: &mut Value) {
    for field in ["template", "shardPatches", "taskTemplate", "shardTaskPatches"] {
        let spec = kept.get_mut("spec").and_then(Value::as_object_mut);
        if let Some((spec, value)) = spec.zip(whole.get("spec").and_then(|spec| spec.get(field))) {
            spec.insert(field.into(), masked(value, field, Context::Other));
        }
    }
    for pointer in ["/status/conditions", "/metadata/annotations"] {
        kept.pointer_mut(pointer).into_iter().for_each(hide_quotes);
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Context {
    Env,
    CommandLine,
    /// Below a field that holds quantities or a time.
    Parsed,
    Other,
}

fn masked(value: &Value, field: &str, above: Context) -> Value {
    let context = match (above, field.rsplit('/').next().unwrap_or_default()) {
        (Context::Env | Context::CommandLine, _) => above,
        (_, "env") => Context::Env,
        (_, "command" | "args") => Context::CommandLine,
        (_, "resources" | "overhead" | "sizeLimit" | "creationTimestamp" | "deletionTimestamp") => Context::Parsed,
        _ => above,
    };
    let parses = |text: &str| {
        text.trim().parse::<Quantity>() != Err(QuantityError::Malformed) || text.parse::<Timestamp>().is_ok()
    };
    // A mistyped list such as `env: [{TOKEN=secret}]` has its value in a key.
    let is_a_field = |key: &str| {
        let may_be_in_a_name = |it: char| context == Context::Other && "$/".contains(it);
        context == Context::Parsed
            || key == "$patch"
            || key.chars().all(|it| it.is_ascii_alphabetic() || may_be_in_a_name(it))
    };
    match value {
        Value::Array(items) => {
            // A patch finds the items of a list by their merge keys.
            let keys = |item: &Value| -> Value {
                let fields = item.as_object().into_iter().flatten().filter(|_| context != Context::CommandLine);
                fields
                    .filter(|(key, value)| MERGE_KEYS.contains(&key.as_str()) && value.is_string())
                    .map(|(key, value)| (key, value.clone()))
                    .collect()
            };
            let with_keys = |item: &Value| {
                let mut kept = masked(item, field, context);
                if item.is_object() {
                    json_patch::merge(&mut kept, &keys(item));
                }
                kept
            };
            items.iter().map(with_keys).collect()
        }
        Value::Object(fields) => {
            let is_text_map = matches!(field, "annotations" | "labels" | "nodeSelector");
            let kept = fields.iter().filter(|(_, value)| !(is_text_map && value.is_string()));
            kept.map(|(key, value)| (if is_a_field(key) { key } else { HIDDEN }, masked(value, key, context))).collect()
        }

        Value::String(text) if (context == Context::Parsed || field == "divisor") && parses(text) => value.clone(),
        Value::String(_) => HIDDEN.into(),
        Value::Number(_) if context == Context::Env => 0.into(),
        _ => value.clone(),
    }
}

/// The verdict that the manager has recorded can quote the text that is invalid.
fn hide_quotes(value: &mut Value) {
    const QUOTE: &str = "got the string \"";
    match value {
        Value::Array(items) => items.iter_mut().for_each(hide_quotes),
        Value::Object(fields) => fields.values_mut().for_each(hide_quotes),
        Value::String(text) => {
            if let Some((before, _)) = text.split_once(QUOTE) {
                *text = format!("{before}{QUOTE}{HIDDEN}\"");
            }
        }
        _ => {}
    }
}
