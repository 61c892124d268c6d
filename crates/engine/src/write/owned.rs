//! Builds a server-side apply on another field manager's behalf. An apply deletes whatever its
//! manager owned and now leaves out, so it must repeat every field that is to stay.

use serde_json::{Map, Value, json};

use super::live::metadata;

/// The apply by `manager` that turns `live`'s status into `wanted`'s, guarded by `live`'s version.
/// `None` if `manager` does not apply to this object's status.
pub(super) fn configuration(manager: &str, live: &Value, wanted: &Value) -> Option<Value> {
    let entry = status_apply_entry(manager, live)?;
    let wanted_status = wanted.get("status")?;
    let mut status = match entry.pointer("/fieldsV1/f:status").map(|fields| extract(wanted_status, fields)) {
        Some(Value::Object(owned)) => owned,
        _ => Map::new(),
    };
    // Ownership is recorded under one API version, and a field may have another shape in ours.
    let is_converted = entry.get("apiVersion") != live.get("apiVersion");
    for (field, value) in wanted_status.as_object()? {
        let before = live.get("status").and_then(|status| status.get(field));
        if field == "conditions" {
            let conditions = owned_or_changed(items(Some(value)), items(before), items(status.get(field)));
            status.insert(field.clone(), conditions);
        } else if before != Some(value) || (is_converted && status.contains_key(field)) {
            status.insert(field.clone(), value.clone());
        }
    }
    let identity = ["name", "namespace", "uid", "resourceVersion"].map(|field| (field, metadata(live, field)));
    Some(json!({
        "apiVersion": live.get("apiVersion")?,
        "kind": live.get("kind")?,
        "metadata": Value::from_iter(identity),
        "status": status,
    }))
}

/// The entry of `managedFields` that records `manager`'s applies to the status.
fn status_apply_entry<'a>(manager: &str, live: &'a Value) -> Option<&'a Value> {
    let wanted = [("manager", manager), ("operation", "Apply"), ("subresource", "status")];
    let is_wanted =
        |entry: &&Value| wanted.iter().all(|(key, value)| entry.get(key).is_some_and(|found| found == value));
    items(live.pointer("/metadata/managedFields")).iter().find(is_wanted)
}

/// Leaves out other managers' unchanged conditions, since an apply that repeats one would come to own it.
fn owned_or_changed(wanted: &[Value], before: &[Value], owned: &[Value]) -> Value {
    let is_owned = |condition: &Value| owned.iter().any(|own| own.get("type") == condition.get("type"));
    wanted.iter().filter(|condition| is_owned(condition) || !before.contains(condition)).cloned().collect()
}

fn items(list: Option<&Value>) -> &[Value] {
    list.and_then(Value::as_array).map_or(&[], Vec::as_slice)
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

#[cfg(test)]
mod tests {
    use super::*;

    /// An object whose `admission` and `Admitted` condition belong to the manager `kueue`.
    fn live() -> Value {
        let fields = json!({
            "f:admission": {"f:queue": {}, "f:sets": {r#"k:{"name":"main"}"#: {".": {}, "f:name": {}, "f:host": {}}}},
            "f:conditions": {r#"k:{"type":"Admitted"}"#: {}},
        });
        let entry = json!({
            "manager": "kueue", "operation": "Apply", "subresource": "status", "apiVersion": "example.com/v2",
            "fieldsV1": {"f:status": fields},
        });
        json!({
            "apiVersion": "example.com/v2",
            "kind": "Workload",
            "metadata": {
                "name": "w",
                "namespace": "team",
                "uid": "1",
                "resourceVersion": "7",
                "managedFields": [entry],
            },
            "status": {
                "admission": {"queue": "team", "sets": [{"name": "main", "host": "a0", "note": "theirs"}]},
                "conditions": [{"type": "Admitted", "status": "True"}, {"type": "PodsReady", "status": "True"}],
                "theirs": 1,
            },
        })
    }

    fn applied_status(live: &Value, edit: impl FnOnce(&mut Value)) -> Value {
        let mut wanted = live.clone();
        edit(&mut wanted["status"]);
        configuration("kueue", live, &wanted).unwrap()["status"].take()
    }

    #[test]
    fn it_repeats_what_the_manager_owns_and_nothing_of_others() {
        let expected = json!({
            "admission": {"queue": "team", "sets": [{"name": "main", "host": "a0"}]},
            "conditions": [{"type": "Admitted", "status": "True"}],
        });
        assert_eq!(applied_status(&live(), |_| {}), expected);
    }

    #[test]
    fn a_changed_field_is_included_whoever_owns_it() {
        assert_eq!(applied_status(&live(), |status| status["theirs"] = 2.into())["theirs"], 2);
    }

    #[test]
    fn anothers_condition_is_included_only_if_it_changes() {
        let status = applied_status(&live(), |status| status["conditions"][1]["status"] = "False".into());
        assert_eq!(status["conditions"][1], json!({"type": "PodsReady", "status": "False"}));
    }

    #[test]
    fn a_field_that_is_owned_under_another_api_version_is_repeated_whole() {
        let mut live = live();
        live["metadata"]["managedFields"][0]["apiVersion"] = "example.com/v1".into();
        assert_eq!(applied_status(&live, |_| {})["admission"], live["status"]["admission"]);
    }

    #[test]
    fn it_is_guarded_by_the_uid_and_the_version() {
        let expected = json!({"name": "w", "namespace": "team", "uid": "1", "resourceVersion": "7"});
        assert_eq!(configuration("kueue", &live(), &live()).unwrap()["metadata"], expected);
    }

    #[test]
    fn a_manager_that_does_not_apply_gets_no_apply() {
        let mut live = live();
        live["metadata"]["managedFields"][0]["operation"] = "Update".into();
        assert_eq!(configuration("kueue", &live, &live), None);
    }
}
