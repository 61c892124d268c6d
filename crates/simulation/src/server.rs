//! A model of the API server's write rules. A scenario checks it against the real one.

use std::collections::{BTreeMap, VecDeque};

use batchguard_core::{Action, Check, FIELD_MANAGER, ObjectRef, Patch, Timestamp};
use batchguard_engine::Outcome;
use json_patch::PatchOperation;
use serde_json::{Value, json};

/// A resource as RBAC spells it, a namespace, and a name.
pub type Address = (String, String, String);

pub struct Server {
    pub now: Timestamp,
    /// Where names are looked up, as in kubectl's context. Objects with no namespace are found from any.
    pub namespace: String,
    pub objects: BTreeMap<Address, Value>,
    /// By resource: the events that the cache has yet to get, each with whether it is a deletion.
    pub events: BTreeMap<String, VecDeque<(Value, bool)>>,
    pub version: u64,
    pub managers_writes: usize,
    /// False for the negative control, in which guards and checks always pass.
    pub(crate) guarded: bool,
}

pub fn text<'a>(object: &'a Value, pointer: &str) -> &'a str {
    object.pointer(pointer).and_then(Value::as_str).unwrap_or_default()
}

pub fn items<'a>(object: &'a Value, pointer: &str) -> &'a [Value] {
    object.pointer(pointer).and_then(Value::as_array).map_or(&[], Vec::as_slice)
}

pub fn uid(object: &Value) -> &str {
    text(object, "/metadata/uid")
}

pub fn name(object: &Value) -> &str {
    text(object, "/metadata/name")
}

pub fn namespace(object: &Value) -> &str {
    text(object, "/metadata/namespace")
}

pub fn is_terminating(object: &Value) -> bool {
    !text(object, "/metadata/deletionTimestamp").is_empty()
}

pub fn is_terminal(pod: &Value) -> bool {
    matches!(text(pod, "/status/phase"), "Succeeded" | "Failed")
}

impl Server {
    pub fn new(guarded: bool) -> Self {
        Self {
            now: Timestamp::constant(1_800_000_000, 0),
            namespace: String::new(),
            objects: BTreeMap::new(),
            events: BTreeMap::new(),
            version: 0,
            managers_writes: 0,
            guarded,
        }
    }

    pub(crate) fn within<T>(&mut self, namespace: &str, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.namespace, namespace.into());
        let result = work(self);
        self.namespace = outer;
        result
    }

    pub(crate) fn get_in(&self, resource: &str, namespace: &str, name: &str) -> Option<&Value> {
        self.objects.get(&(resource.into(), namespace.into(), name.into()))
    }

    pub fn get(&self, resource: &str, name: &str) -> Option<&Value> {
        self.get_in(resource, &self.namespace, name).or_else(|| self.get_in(resource, "", name))
    }

    /// The objects of a resource in every namespace.
    pub fn list_all<'a>(&'a self, resource: &'a str) -> impl Iterator<Item = &'a Value> {
        let from_first = self.objects.range((resource.to_owned(), String::new(), String::new())..);
        from_first.take_while(move |((other, ..), _)| other == resource).map(|(_, object)| object)
    }

    pub fn list<'a>(&'a self, resource: &'a str) -> impl Iterator<Item = &'a Value> {
        self.list_all(resource).filter(|object| ["", &self.namespace].contains(&namespace(object)))
    }

    pub fn create(&mut self, resource: &str, name: &str, mut object: Value) -> Option<Value> {
        if self.get_in(resource, namespace(&object), name).is_some() {
            return None;
        }
        let uid = format!("00000000-0000-4000-8000-{:012}", self.version);
        json_patch::merge(
            &mut object,
            &json!({"metadata": {"name": name, "uid": uid, "generation": 1, "creationTimestamp": self.now}}),
        );
        omit_empty_metadata(&mut object);
        Some(self.store(resource, object, false))
    }

    /// Stores a changed object. One that is terminating goes with its last finalizer.
    pub fn update(&mut self, resource: &str, name: &str, edit: impl FnOnce(&mut Value)) {
        let Some(old) = self.get(resource, name) else { return };
        let mut new = old.clone();
        edit(&mut new);
        omit_empty_metadata(&mut new);
        if new == *old {
            return;
        }
        if new["spec"] != old["spec"] || is_terminating(&new) != is_terminating(old) {
            new["metadata"]["generation"] = (old["metadata"]["generation"].as_i64().unwrap_or(0) + 1).into();
        }
        let waits_for_kubelet = new["metadata"]["deletionGracePeriodSeconds"].as_u64() > Some(0);
        let gone = is_terminating(&new) && items(&new, "/metadata/finalizers").is_empty() && !waits_for_kubelet;
        self.store(resource, new, gone);
    }

    pub fn merge(&mut self, resource: &str, name: &str, patch: Value) {
        self.update(resource, name, |object| json_patch::merge(object, &patch));
    }

    pub fn delete(&mut self, resource: &str, name: &str) {
        if !self.get(resource, name).is_some_and(is_terminating) {
            self.merge(resource, name, json!({"metadata": {"deletionTimestamp": self.now}}));
        }
    }

    /// Deletes an object whatever its finalizers.
    pub fn destroy(&mut self, resource: &str, name: &str) {
        self.merge(
            resource,
            name,
            json!({
                "metadata": {"deletionTimestamp": self.now, "finalizers": null, "deletionGracePeriodSeconds": null},
            }),
        );
    }

    fn store(&mut self, resource: &str, mut object: Value, gone: bool) -> Value {
        self.version += 1;
        object["metadata"]["resourceVersion"] = self.version.to_string().into();
        let address = (resource.to_owned(), namespace(&object).to_owned(), name(&object).to_owned());
        self.events.entry(address.0.clone()).or_default().push_back((object.clone(), gone));
        if gone {
            self.objects.remove(&address)
        } else {
            self.objects.insert(address, object.clone())
        };
        object
    }

    pub fn collect_garbage(&mut self) {
        let orphaned = |object: &Value| {
            items(object, "/metadata/ownerReferences")
                .iter()
                .any(|owner| self.objects.values().all(|other| owner["uid"] != uid(other)))
        };
        let orphans: Vec<_> =
            self.objects.iter().filter(|(_, object)| orphaned(object)).map(|(address, _)| address.clone()).collect();
        for (resource, namespace, name) in orphans {
            self.within(&namespace, |server| server.delete(&resource, &name));
        }
    }

    /// Whichever object has this one's name now.
    pub fn find(&self, object: &ObjectRef) -> Option<&Value> {
        self.get_in(&object.kind.to_string(), &object.namespace, &object.name)
    }

    fn same(&self, target: &ObjectRef, guarded: bool) -> Result<&Value, Outcome> {
        let object = self.find(target).ok_or(Outcome::Gone)?;
        if guarded && target.uid != *uid(object) { Err(Outcome::Replaced) } else { Ok(object) }
    }

    /// What the writer would make of an action.
    pub fn perform(&mut self, action: &Action) -> Outcome {
        let namespace = action.target().map_or("", |target| &target.namespace);
        self.within(namespace, |server| server.try_to(action)).err().unwrap_or_default()
    }

    fn try_to(&mut self, action: &Action) -> Result<(), Outcome> {
        match action {
            Action::Confirm(_) if !self.guarded => Ok(()),
            Action::Confirm(check) => self.confirm(check),
            Action::Create { kind, name, body, .. } => {
                let mut object = body.clone();
                object["metadata"]["managedFields"] = json!([{"manager": FIELD_MANAGER}]);
                self.create(&kind.to_string(), name, object).map(drop).ok_or(Outcome::Stale)
            }
            Action::Patch(patch) | Action::ApplyAs { patch, .. } => self.patch(patch),
            Action::Delete { target, version, is_forced } => match self.same(target, self.guarded) {
                Ok(object) if self.guarded && text(object, "/metadata/resourceVersion").parse() != Ok(*version) => {
                    Err(Outcome::Stale)
                }
                found if *is_forced => found.map(drop).map(|()| {
                    self.merge(
                        &target.kind.to_string(),
                        &target.name,
                        json!({"metadata": {"deletionGracePeriodSeconds": 0}}),
                    );
                }),
                found => found.map(drop).map(|()| self.delete(&target.kind.to_string(), &target.name)),
            },
            Action::Post { .. } | Action::Attempt(_) => unreachable!("it goes to a pod, not to the API server"),
        }
    }

    fn patch(&mut self, patch: &Patch) -> Result<(), Outcome> {
        let target = patch.target();
        let old = self.same(target, self.guarded)?;
        let mut new = if self.guarded {
            patch.applied_to(old).ok_or(Outcome::Stale)?
        } else {
            let (mut new, edits): (_, Vec<_>) = (
                old.clone(),
                patch.ops().iter().filter(|op| !matches!(op, PatchOperation::Test(_))).cloned().collect(),
            );
            json_patch::patch(&mut new, &edits).map(|()| new).map_err(|_| Outcome::Stale)?
        };
        if is_terminating(old)
            && items(&new, "/metadata/finalizers")
                .iter()
                .any(|finalizer| !items(old, "/metadata/finalizers").contains(finalizer))
        {
            return Err(Outcome::Refused("no new finalizers".into()));
        }
        self.update(&target.kind.to_string(), &target.name, |object| {
            // The status subresource changes only the status, and the object itself all but that.
            for field in
                ["metadata", "spec", "status"].into_iter().filter(|field| (*field == "status") == patch.is_on_status())
            {
                if !new[field].is_null() {
                    object[field] = new[field].take();
                }
            }
        });
        Ok(())
    }

    fn confirm(&self, check: &Check) -> Result<(), Outcome> {
        let holds = match check {
            Check::Absent { kind, namespace, name, uid: old } => self
                .get_in(&kind.to_string(), namespace, name)
                .is_none_or(|found| old.as_ref().is_some_and(|old| old != uid(found))),
            Check::Present { target, values } => {
                let object = self.same(target, true)?;
                values.iter().all(|(pointer, value)| object.pointer(pointer).unwrap_or(&Value::Null) == value)
            }
            Check::NoMatch { kind, namespace: scope, labels, fields, annotation } => !self
                .list_all(&kind.to_string())
                .filter(|object| scope.is_empty() || scope == namespace(object))
                .any(|object| {
                    let annotated = annotation.as_ref().is_none_or(|(key, value)| {
                        !is_terminating(object) && object["metadata"]["annotations"][key] == value.as_str()
                    });
                    let labelled =
                        selects(labels, |key| object["metadata"]["labels"][key].as_str().unwrap_or_default());
                    annotated
                        && labelled
                        && selects(fields, |path| text(object, &format!("/{}", path.replace('.', "/"))))
                }),
        };
        if holds { Ok(()) } else { Err(Outcome::Stale) }
    }
}

fn selects<'a>(selector: &str, value_of: impl Fn(&str) -> &'a str) -> bool {
    selector
        .split(',')
        .filter_map(|term| term.split_once('='))
        .all(|(key, value)| (value_of(key.trim_end_matches('!')) == value) != key.ends_with('!'))
}

fn omit_empty_metadata(object: &mut Value) {
    if let Some(metadata) = object["metadata"].as_object_mut() {
        metadata.retain(|_, value| !value.is_null() && *value != json!({}) && *value != json!([]));
    }
}
