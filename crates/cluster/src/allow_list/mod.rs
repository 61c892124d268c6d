//! What a dump keeps of an object: only the fields that something reads.
//!
//! An adapter gives the fields of each kind as a YAML mapping, which can use the anchors of `shared.yaml`:
//!
//! - A key with no value keeps a scalar, or a list of scalars. `"*"` stands for any key.
//! - A mapping keeps those keys of an object, or of each object in a list. So `{}` keeps only that a field is set.
//! - `annotations` keeps those that an adapter reads, and `templates` the pod templates and counts anywhere below.
//! - `{$yaml: RULE}` applies a rule to the YAML in a string.

use std::collections::HashMap;

use batchguard_core::{DEPLOYMENT, Kind};
use serde_json::{Map, Value};

use crate::{catalog, kubernetes::keep_namespace_flag};

#[derive(Default)]
pub struct AllowList {
    /// The shared rules, with those of one kind under `own`.
    rules: HashMap<&'static Kind, Value>,
}

impl AllowList {
    /// The part of an object that a dump may hold.
    pub fn part_of(&mut self, kind: &'static Kind, object: &Value) -> Value {
        let (adapter, shared) = (catalog::adapter_of(kind), include_str!("shared.yaml"));
        // A list that does not parse keeps nothing. A test reads them all.
        let parse = || serde_saphyr::from_str(&format!("{shared}own: {}", adapter.fields(kind))).unwrap_or_default();
        let filter = Filter { kind, rules: self.rules.entry(kind).or_insert_with(parse) };
        let mut kept =
            Map::from_iter([("apiVersion".into(), kind.api_version().into()), ("kind".into(), kind.kind.into())]);
        for rule in ["metadataOnly", "own"] {
            if let Value::Object(fields) = filter.named(rule, object) {
                kept.extend(fields);
            }
        }
        let mut kept = Value::Object(kept);
        adapter.add_to_dump(kind, object, &mut kept);
        let name = object.pointer("/metadata/name").and_then(Value::as_str).unwrap_or_default();
        if *kind == DEPLOYMENT && catalog::components().iter().any(|it| name.contains(it.deployment)) {
            keep_namespace_flag(object, &mut kept);
        }
        kept
    }
}

struct Filter<'a> {
    kind: &'a Kind,
    rules: &'a Value,
}

impl Filter<'_> {
    fn named(&self, rule: &str, value: &Value) -> Value {
        self.apply(self.rules.get(rule).unwrap_or(&Value::Null), value)
    }

    /// A value of the wrong type keeps its type, so that an object which does not decode stays so.
    fn apply(&self, rule: &Value, value: &Value) -> Value {
        match (rule, value) {
            (Value::String(name), _) if name == "templates" => self.templates(value),
            (_, Value::Array(items)) => items.iter().map(|item| self.apply(rule, item)).collect(),
            (Value::String(_), Value::Object(annotations)) => {
                let read = annotations.iter().filter(|(key, _)| catalog::dumps_annotation(self.kind, key));
                read.map(|(key, value)| (key, self.apply(&Value::Null, value))).collect()
            }
            (_, Value::Object(fields)) => {
                let kept = |(key, value)| Some((key, self.apply(rule.get(key).or(rule.get("*"))?, value)));
                fields.iter().filter_map(kept).collect()
            }
            (Value::Null, _) => value.clone(),
            (_, Value::String(text)) => {
                let inner = |rule| Some(self.apply(rule, &serde_saphyr::from_str(text).ok()?).to_string());
                rule.get("$yaml").and_then(inner).unwrap_or_default().into()
            }
            _ => value.clone(),
        }
    }

    /// A list keeps its length, since a path to a template can have an index.
    fn templates(&self, value: &Value) -> Value {
        match value {
            _ if value.pointer("/spec/containers").is_some() => self.named("template", value),
            Value::Array(items) => {
                let kept: Vec<_> = items.iter().map(|item| self.templates(item)).collect();
                if kept.iter().all(Value::is_null) { Value::Null } else { kept.into() }
            }
            Value::Object(fields) => {
                let all = fields.iter().map(|(key, value)| match &**key {
                    "parallelism" | "replicas" if value.is_number() => (key.clone(), value.clone()),
                    _ => (key.clone(), self.templates(value)),
                });
                let kept: Map<_, _> = all.filter(|(_, value)| !value.is_null()).collect();
                if kept.is_empty() { Value::Null } else { kept.into() }
            }
            _ => Value::Null,
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn each_kind_keeps_its_name_and_no_field_that_is_not_listed() {
        let secret = json!({"unlisted": "secret"});
        let object = json!({"metadata": {"name": "a", "annotations": secret}, "spec": secret, "data": secret});
        for kind in catalog::kinds() {
            let kept = AllowList::default().part_of(kind, &object);
            assert_eq!(kept["metadata"]["name"], "a", "{kind}");
            assert!(!kept.to_string().contains("secret"), "{kept}");
        }
    }
}
