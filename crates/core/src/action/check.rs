//! Checks: what the API server must confirm before a write.

use serde::Serialize;
use serde_json::Value;

use crate::{
    model::{Kind, Meta, ObjectRef, POD, Str, Uid},
    patch::{Path, json, pointer},
};

/// Something that the cache suggests, to be confirmed with the API server just before a write.
#[derive(Clone, Debug, PartialEq)]
pub enum Check {
    /// No object has this name or, if `uid` is given, another object has it.
    Absent { kind: &'static Kind, namespace: Str, name: Str, uid: Option<Uid> },
    /// The object exists and has these values at these JSON pointers; `null` means absent.
    Present { target: ObjectRef, values: Vec<(String, Value)> },
    /// No object matches both selectors. With `annotation`, only those count that have it and are
    /// not terminating.
    NoMatch {
        kind: &'static Kind,
        namespace: Str,
        labels: String,
        fields: String,
        annotation: Option<(&'static str, Str)>,
    },
}

impl Check {
    /// This very object no longer exists. A successor may have its name.
    pub fn gone(object: &ObjectRef) -> Self {
        Self::Absent {
            kind: object.kind,
            namespace: object.namespace.clone(),
            name: object.name.clone(),
            uid: Some(object.uid.clone()),
        }
    }

    /// No object has this name.
    pub fn vacant(kind: &'static Kind, namespace: &Str, name: &Str) -> Self {
        Self::Absent { kind, namespace: namespace.clone(), name: name.clone(), uid: None }
    }

    /// No active pod has this annotation, among those that the selectors match.
    pub fn no_pod_annotated(namespace: &Str, labels: &str, node: Option<&Str>, key: &'static str, value: &Str) -> Self {
        let on_node = node.map(|node| format!(",spec.nodeName={node}")).unwrap_or_default();
        let fields = format!("status.phase!=Succeeded,status.phase!=Failed{on_node}");
        Self::NoMatch {
            kind: &POD,
            namespace: namespace.clone(),
            labels: labels.into(),
            fields,
            annotation: Some((key, value.clone())),
        }
    }

    /// No pod with this label is live or terminating.
    pub fn no_pod_labelled(namespace: &Str, key: &str, value: &str) -> Self {
        Self::none(&POD, namespace, &format!("{key}={value}"), "status.phase!=Succeeded,status.phase!=Failed")
    }

    /// No object matches these selectors, of which either may be empty.
    pub fn none(kind: &'static Kind, namespace: &Str, labels: &str, fields: &str) -> Self {
        Self::NoMatch {
            kind,
            namespace: namespace.clone(),
            labels: labels.into(),
            fields: fields.into(),
            annotation: None,
        }
    }

    /// This very object exists. Add the values that it must have with [`PresentCheck::with`].
    pub fn present(object: &ObjectRef) -> PresentCheck {
        PresentCheck { target: object.clone(), values: Vec::new() }
    }

    pub fn exists(object: &ObjectRef) -> Self {
        Self::present(object).into()
    }

    /// The object exists and is not terminating.
    pub fn alive(object: &ObjectRef) -> Self {
        Self::present(object).not_terminating().into()
    }

    /// The object still has the resourceVersion that the cache showed.
    pub fn unchanged(meta: &Meta) -> Self {
        Self::present(&meta.id).with(&["metadata", "resourceVersion"], meta.version.to_string()).into()
    }
}

/// A [`Check`] that an object exists, while the values that it must have are being added.
#[must_use]
pub struct PresentCheck {
    target: ObjectRef,
    values: Vec<(String, Value)>,
}

impl PresentCheck {
    /// `None` or `()` asks that the field is absent.
    pub fn with(mut self, path: Path<'_>, value: impl Serialize) -> Self {
        self.values.push((pointer(path).to_string(), json(value)));
        self
    }

    pub fn not_terminating(self) -> Self {
        self.with(&["metadata", "deletionTimestamp"], ())
    }
}

impl From<PresentCheck> for Check {
    fn from(PresentCheck { target, values }: PresentCheck) -> Self {
        Self::Present { target, values }
    }
}
