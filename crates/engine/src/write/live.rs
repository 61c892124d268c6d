//! Reads fields of an object that the API server has just returned.

use serde_json::Value;

/// A text field of `metadata`, or `""` if it is absent.
pub(super) fn metadata<'a>(object: &'a Value, field: &str) -> &'a str {
    object.get("metadata").and_then(|metadata| metadata.get(field)?.as_str()).unwrap_or_default()
}

pub(super) fn has_version(object: &Value, version: u64) -> bool {
    metadata(object, "resourceVersion").parse() == Ok(version)
}
