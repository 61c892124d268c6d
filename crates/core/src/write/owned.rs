//! Builds a server-side apply on another field manager's behalf. An apply deletes whatever its
//! manager owned and now leaves out, so it must repeat every field that is to stay.

use serde_json::{Map, Value, json};

use super::send::metadata;

/// The apply by `manager` that turns `live`'s status into `wanted`'s, guarded by `live`'s version.
/// `None` if `manager` does not apply to this object's status.
pub(super) fn configuration(manager: &str, live: &Value, wanted: &Value) -> Option<Value> {
    let is = |entry: &Value, key: &str, value: &str| entry.get(key).is_some_and(|found| found == value);
    let entries = live.pointer("/metadata/managedFields")?.as_array()?;
    let entry = entries.iter().find(|entry| {
        is(entry, "manager", manager) && is(entry, "operation", "Apply") && is(entry, "subresource", "status")
    })?;
    let mut status = match extract(wanted.get("status")?, entry.pointer("/fieldsV1/f:status").unwrap_or(&Value::Null)) {
        Value::Object(owned) if entry.pointer("/fieldsV1/f:status").is_some() => owned,
        _ => Map::new(),
    };
    for (field, value) in wanted.get("status")?.as_object()? {
        let before = live.get("status").and_then(|status| status.get(field));
        // Ownership is recorded under one API version, and a field may have another shape in ours.
        let converted = status.contains_key(field) && entry.get("apiVersion") != live.get("apiVersion");
        if field == "conditions" {
            let untouched =
                |condition: &Value| before.and_then(Value::as_array).is_some_and(|before| before.contains(condition));
            let owned = |condition: &Value| {
                status
                    .get(field)
                    .and_then(Value::as_array)
                    .into_iter()
                    .flatten()
                    .any(|own| own.get("type") == condition.get("type"))
            };
            let conditions = value
                .as_array()?
                .iter()
                .filter(|condition| owned(condition) || !untouched(condition))
                .cloned()
                .collect();
            status.insert(field.clone(), Value::Array(conditions));
        } else if before != Some(value) || converted {
            status.insert(field.clone(), value.clone());
        }
    }
    let identity: Map<_, _> = ["name", "namespace", "uid", "resourceVersion"]
        .into_iter()
        .map(|field| (field.to_owned(), metadata(live, field).into()))
        .collect();
    Some(json!({
        "apiVersion": live.get("apiVersion")?,
        "kind": live.get("kind")?,
        "metadata": identity,
        "status": status,
    }))
}

/// The part of `value` that a `fieldsV1` set names.
fn extract(value: &Value, fields: &Value) -> Value {
    let Some(fields) = fields.as_object().filter(|fields| !fields.is_empty()) else {
        return value.clone();
    };
    match value {
        Value::Object(object) => {
            let owned = object
                .iter()
                .filter_map(|(key, child)| Some((key.clone(), extract(child, fields.get(&format!("f:{key}"))?))));
            Value::Object(owned.collect())
        }
        Value::Array(items) => {
            let owned = items.iter().filter_map(|item| {
                fields.iter().find(|(name, _)| names(name, item)).map(|(_, fields)| extract(item, fields))
            });
            Value::Array(owned.collect())
        }
        scalar => scalar.clone(),
    }
}

/// Whether `k:{"type":"Ready"}` or `v:"x"` names this list item.
fn names(name: &str, item: &Value) -> bool {
    match name.split_once(':').and_then(|(sort, json)| Some((sort, serde_json::from_str(json).ok()?))) {
        Some(("k", Value::Object(keys))) => keys.iter().all(|(key, value)| item.get(key) == Some(value)),
        Some(("v", value)) => *item == value,
        _ => false,
    }
}
