//! Commands for a person to paste. They name only objects that exist, and a user's text is quoted.

use std::borrow::Cow;

use crate::{Meta, ObjectRef};

/// One word of a shell command.
pub fn word(text: &str) -> Cow<'_, str> {
    shlex::try_quote(text).unwrap_or_default()
}

/// `kubectl VERB RESOURCE NAME -n NAMESPACE`.
pub fn on(verb: &str, object: &ObjectRef) -> String {
    let namespace =
        if object.namespace.is_empty() { String::new() } else { format!(" -n {}", word(&object.namespace)) };
    format!("kubectl {verb} {} {}{namespace}", object.kind, word(&object.name))
}

/// Removes one finalizer and no other, and fails if the list has changed meanwhile.
pub fn remove_finalizer(meta: &Meta, finalizer: &str) -> String {
    let path =
        format!("/metadata/finalizers/{}", meta.finalizers.iter().take_while(|other| *other != finalizer).count());
    let patch = serde_json::json!([{"op": "test", "path": path, "value": finalizer}, {"op": "remove", "path": path}]);
    format!("{} --type=json -p {}", on("patch", &meta.id), word(&patch.to_string()))
}
