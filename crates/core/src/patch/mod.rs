//! JSON Patches that first test the UID. A merge patch or an apply that carries a UID is still
//! written to a same-name successor's `/status`; only a JSON Patch `test` holds everywhere.

use std::{collections::BTreeMap, fmt};

use json_patch::{AddOperation, PatchOperation, RemoveOperation, TestOperation, jsonptr::PointerBuf};
use serde::Serialize;
use serde_json::Value;

use crate::{
    model::{Meta, ObjectRef, Str, StringMap},
    text::some_of,
};

/// A place in an object, as unescaped segments.
pub type Path<'a> = &'a [&'a str];

pub(crate) fn pointer(path: Path<'_>) -> PointerBuf {
    PointerBuf::from_tokens(path.iter().copied())
}

pub(crate) fn json(value: impl Serialize) -> Value {
    // Only maps with non-string keys fail to serialise, and planners have none.
    serde_json::to_value(value).unwrap_or_default()
}

/// A JSON Patch on one object. It applies only to that object, and only while its tests hold.
#[derive(Clone, Debug, PartialEq)]
pub struct Patch {
    target: ObjectRef,
    /// The version that it was planned from.
    pub version: u64,
    status: bool,
    ops: Vec<PatchOperation>,
}

impl Patch {
    pub fn on(meta: &Meta) -> Self {
        Self { target: meta.id.clone(), version: meta.version, status: false, ops: Vec::new() }
            .require(&["metadata", "uid"], &meta.id.uid)
    }

    /// A patch on the `/status` subresource.
    pub fn on_status(meta: &Meta) -> Self {
        Self { status: true, ..Self::on(meta) }
    }

    pub fn target(&self) -> &ObjectRef {
        &self.target
    }

    pub fn is_on_status(&self) -> bool {
        self.status
    }

    pub fn ops(&self) -> &[PatchOperation] {
        &self.ops
    }

    /// Whether it would change anything.
    pub fn has_edits(&self) -> bool {
        self.edits().next().is_some()
    }

    fn edits(&self) -> impl Iterator<Item = &PatchOperation> {
        self.ops.iter().filter(|op| !matches!(op, PatchOperation::Test(_)))
    }

    /// Applies only while `path` has this value. `None` tests that the last segment is absent.
    pub fn require(mut self, path: Path<'_>, value: impl Serialize) -> Self {
        self.ops.push(PatchOperation::Test(TestOperation { path: pointer(path), value: json(value) }));
        self
    }

    pub fn require_absent(self, path: Path<'_>) -> Self {
        self.require(path, ())
    }

    /// Applies only if nothing at all has changed since `meta` was read.
    pub fn require_version(self, meta: &Meta) -> Self {
        self.require(&["metadata", "resourceVersion"], meta.version.to_string())
    }

    /// Applies only if the spec is as it was. Starting a deletion counts as a change.
    pub fn require_generation(self, meta: &Meta) -> Self {
        self.require(&["metadata", "generation"], meta.generation)
    }

    /// Sets a key of an object, or inserts into a list.
    pub fn set(mut self, path: Path<'_>, value: impl Serialize) -> Self {
        self.ops.push(PatchOperation::Add(AddOperation { path: pointer(path), value: json(value) }));
        self
    }

    pub fn remove(mut self, path: Path<'_>) -> Self {
        self.ops.push(PatchOperation::Remove(RemoveOperation { path: pointer(path) }));
        self
    }

    /// Sets `path` to `wanted` or removes it, unless it is already so.
    pub fn update<T: Serialize + PartialEq>(self, path: Path<'_>, current: Option<T>, wanted: Option<T>) -> Self {
        match wanted {
            _ if wanted == current => self,
            Some(value) => self.set(path, value),
            None => self.remove(path),
        }
    }

    /// Sets annotations, or removes those given as `None`. Each must still be as `meta` has it.
    /// Call it once for a patch.
    pub fn annotations<'a>(self, meta: &Meta, wanted: impl IntoIterator<Item = (&'a str, Option<&'a str>)>) -> Self {
        self.edit_map("annotations", &meta.annotations, meta.annotation_bytes() > 0, wanted)
    }

    /// Like [`Self::annotations`].
    pub fn labels<'a>(self, meta: &Meta, wanted: impl IntoIterator<Item = (&'a str, Option<&'a str>)>) -> Self {
        self.edit_map("labels", &meta.labels, !meta.labels.is_empty(), wanted)
    }

    fn edit_map<'a>(
        self,
        field: &str,
        current: &StringMap,
        present: bool,
        wanted: impl IntoIterator<Item = (&'a str, Option<&'a str>)>,
    ) -> Self {
        let now = |key| current.get(key).map(Str::as_str);
        let changes: BTreeMap<_, _> = wanted.into_iter().filter(|(key, value)| now(key) != *value).collect();
        if !present && !changes.is_empty() {
            // Without the test, this would overwrite a map that appeared in the meantime.
            return self.require_absent(&["metadata", field]).set(&["metadata", field], changes);
        }
        changes.into_iter().fold(self, |patch, (key, value)| {
            let path = ["metadata", field, key];
            patch.require(&path, now(key)).update(&path, now(key), value)
        })
    }

    pub fn add_finalizer(self, meta: &Meta, name: &str) -> Self {
        let path = ["metadata", "finalizers"];
        match meta.finalizers.as_slice() {
            _ if meta.has_finalizer(name) => self,
            [] => self.require_absent(&path).set(&path, [name]),
            others => self.require(&path, others).set(&["metadata", "finalizers", "-"], name),
        }
    }

    pub fn remove_finalizer(self, meta: &Meta, name: &str) -> Self {
        // From the back, so that removing a duplicate does not shift the next.
        let places = meta.finalizers.iter().enumerate().rev().filter(|(_, finalizer)| *finalizer == name);
        places.fold(self, |patch, (at, _)| {
            let path = ["metadata", "finalizers", &at.to_string()];
            patch.require(&path, name).remove(&path)
        })
    }

    /// Sets or removes the condition of type `name`; others' conditions stay. `types` lists the
    /// object's condition types in order. It is updated, so that a further call finds the right index.
    pub fn condition(self, meta: &Meta, types: &mut Vec<Str>, name: &str, wanted: Option<impl Serialize>) -> Self {
        // A JSON Patch cannot test that a list lacks an entry, so the resourceVersion is tested instead.
        let adds = wanted.is_some() && types.iter().all(|other| other != name);
        let patch = if adds { self.require_version(meta) } else { self };
        patch.condition_in_required_list(types, name, wanted)
    }

    /// Like [`Self::condition`], for a patch that already requires the whole list to be as it was
    /// read. It then survives changes elsewhere in the object.
    pub fn condition_in_required_list(self, types: &mut Vec<Str>, name: &str, wanted: Option<impl Serialize>) -> Self {
        let Some(at) = types.iter().position(|other| other == name) else {
            let Some(condition) = wanted else { return self };
            types.push(name.into());
            return match types.len() {
                1 => self.set(&["status", "conditions"], [condition]),
                _ => self.set(&["status", "conditions", "-"], condition),
            };
        };
        let index = at.to_string();
        let path = ["status", "conditions", &index];
        let patch = self.require(&["status", "conditions", &index, "type"], name).remove(&path);
        match wanted {
            Some(condition) => patch.set(&path, condition),
            None => {
                types.remove(at);
                patch
            }
        }
    }

    /// What the API server would make of `object`, or `None` if the patch does not apply.
    pub fn applied_to(&self, object: &Value) -> Option<Value> {
        let mut object = object.clone();
        for op in &self.ops {
            match op {
                PatchOperation::Test(test) if holds(test, &object) => {}
                PatchOperation::Test(_) => return None,
                edit => json_patch::patch(&mut object, std::slice::from_ref(edit)).ok()?,
            }
        }
        Some(object)
    }
}

/// The API server's `test`, where `null` also matches a last key that is absent.
fn holds(test: &TestOperation, object: &Value) -> bool {
    match object.pointer(test.path.as_str()) {
        Some(value) => *value == test.value,
        None => {
            test.value.is_null() && test.path.parent().is_some_and(|parent| object.pointer(parent.as_str()).is_some())
        }
    }
}

/// Shows the fields that it edits but not their values, which may be secret.
impl fmt::Display for Patch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut places: Vec<String> = Vec::new();
        for op in self.edits() {
            let names = op.path().tokens().map(|token| token.decoded().into_owned());
            let place =
                names.take_while(|name| name != "-" && name.parse::<u32>().is_err()).collect::<Vec<_>>().join(".");
            if !places.contains(&place) {
                places.push(place);
            }
        }
        write!(f, "patch {}: {}", self.target, some_of(places))
    }
}

#[cfg(test)]
mod tests;
