use serde_json::{Value, json};

use super::*;
use crate::model::{POD, WireMeta};

const KEY: &str = "batchguard.io/key";

/// A pod with these fields merged in.
fn pod(fields: Value) -> Value {
    let mut pod = json!({"metadata": {"name": "web-0", "uid": "1", "resourceVersion": "7", "generation": 2}});
    json_patch::merge(&mut pod, &fields);
    pod
}

fn with_metadata(metadata: Value) -> Value {
    pod(json!({"metadata": metadata}))
}

fn meta(pod: &Value) -> Meta {
    serde_json::from_value::<WireMeta>(pod["metadata"].clone())
        .unwrap()
        .into_meta(&POD, |key| key.starts_with("batchguard.io/"))
}

#[test]
fn each_guard_stops_the_patch_when_its_field_has_changed() {
    let (pod, meta) = (pod(json!({})), meta(&pod(json!({}))));
    for (patch, change) in [
        (Patch::on(&meta), json!({"uid": "2"})),
        (Patch::on_status(&meta), json!({"uid": "2"})),
        (Patch::on(&meta).require_version(&meta), json!({"resourceVersion": "8"})),
        (Patch::on(&meta).require_generation(&meta), json!({"generation": 3})),
        (Patch::on(&meta).require_absent(&["metadata", "labels"]), json!({"labels": {"a": "b"}})),
    ] {
        assert!(patch.applied_to(&pod).is_some() && !patch.has_edits(), "{patch:?}");
        assert_eq!(patch.applied_to(&with_metadata(change)), None, "{patch:?}");
    }
}

#[test]
fn a_test_for_absence_fails_where_the_parent_is_absent_too() {
    let patch = Patch::on(&meta(&pod(json!({})))).require_absent(&["spec", "nodeName"]);
    assert!(patch.applied_to(&pod(json!({"spec": {}}))).is_some());
    assert_eq!(patch.applied_to(&pod(json!({}))), None);
}

#[test]
fn an_annotation_is_set_beside_those_that_the_cache_dropped() {
    let pod = with_metadata(json!({"annotations": {"example.com/dropped": "x"}}));
    let patched = Patch::on(&meta(&pod)).annotations(&meta(&pod), [(KEY, Some("new"))]).applied_to(&pod);
    assert_eq!(patched.unwrap()["metadata"]["annotations"], json!({"example.com/dropped": "x", KEY: "new"}));
}

#[test]
fn a_new_annotation_map_does_not_overwrite_one_that_has_appeared() {
    let meta = meta(&pod(json!({})));
    let patch = Patch::on(&meta).annotations(&meta, [(KEY, Some("new"))]);
    assert_eq!(patch.applied_to(&with_metadata(json!({"annotations": {"theirs": "x"}}))), None);
}

#[test]
fn an_annotation_that_is_already_as_wanted_makes_no_edit() {
    let meta = meta(&with_metadata(json!({"annotations": {KEY: "same"}})));
    assert!(!Patch::on(&meta).annotations(&meta, [(KEY, Some("same")), ("batchguard.io/absent", None)]).has_edits());
}

#[test]
fn a_finalizer_is_removed_even_if_it_is_listed_twice() {
    let pod = with_metadata(json!({"finalizers": ["ours", "theirs", "ours"]}));
    let patched = Patch::on(&meta(&pod)).remove_finalizer(&meta(&pod), "ours").applied_to(&pod);
    assert_eq!(patched.unwrap()["metadata"]["finalizers"], json!(["theirs"]));
}

#[test]
fn a_finalizer_that_has_moved_does_not_take_anothers_with_it() {
    let meta = meta(&with_metadata(json!({"finalizers": ["first", "ours"]})));
    let shifted = with_metadata(json!({"finalizers": ["ours", "last"]}));
    assert_eq!(Patch::on(&meta).remove_finalizer(&meta, "ours").applied_to(&shifted), None);
}

#[test]
fn several_conditions_are_edited_in_one_patch() {
    let condition = |name: &str, status: &str| json!({"type": name, "status": status});
    let conditions = [condition("Gone", "True"), condition("Theirs", "True"), condition("Changed", "True")];
    let pod = pod(json!({"status": {"conditions": conditions}}));
    let (meta, mut types) = (meta(&pod), ["Gone", "Theirs", "Changed"].map(Str::from).to_vec());
    let patch = Patch::on_status(&meta)
        .condition(&meta, &mut types, "Gone", None::<Value>)
        .condition(&meta, &mut types, "Changed", Some(condition("Changed", "False")))
        .condition(&meta, &mut types, "New", Some(condition("New", "True")));
    let expected = json!([condition("Theirs", "True"), condition("Changed", "False"), condition("New", "True")]);
    assert_eq!(patch.applied_to(&pod).unwrap()["status"]["conditions"], expected);
}

#[test]
fn its_text_names_fields_but_no_values() {
    let patch = Patch::on(&meta(&pod(json!({})))).set(&["spec", "containers", "0", "env"], "secret");
    assert_eq!(patch.to_string(), "patch Pod web-0: spec.containers");
}
