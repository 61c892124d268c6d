//! What an object is, and which one it is. A name is not an identity: only the UID is.

use std::{
    fmt,
    hash::{Hash, Hasher},
};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::{Deserialize, Serialize};

use super::{
    interner::{Str, interned},
    uid::Uid,
};
use crate::text::{LONGEST_NAME, excerpt};

/// False for text that no object can have as its name, and that the API server may not even parse in a URL.
pub fn could_be_name(text: &str) -> bool {
    text.len() <= LONGEST_NAME && !matches!(text, "" | "." | "..") && !text.contains(['/', '%'])
}

/// Where the objects of a kind are watched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Cluster,
    Namespaced,
    /// Only the objects with this name, in any namespace, whatever `--namespace` says.
    Named(&'static str),
    /// Only the objects in this namespace, whatever `--namespace` says.
    InNamespace(&'static str),
}

impl Scope {
    /// The one name that is watched, if there is only one.
    pub fn name(self) -> Option<&'static str> {
        if let Self::Named(name) = self { Some(name) } else { None }
    }

    /// The one namespace that is watched, if there is only one.
    pub fn namespace(self) -> Option<&'static str> {
        if let Self::InNamespace(namespace) = self { Some(namespace) } else { None }
    }
}

/// A resource type at one version. Versions of the same resource compare equal, unless they are
/// limited to different names.
#[derive(Debug)]
pub struct Kind {
    pub group: &'static str,
    pub version: &'static str,
    pub kind: &'static str,
    pub plural: &'static str,
    pub short_names: &'static [&'static str],
    pub scope: Scope,
    /// A field selector, if only some of its objects are watched.
    pub fields: &'static str,
    /// The version to use where this one is not served.
    pub older: Option<&'static Kind>,
}

const SEGMENT: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.');

impl Kind {
    /// A namespaced kind.
    pub const fn new(group: &'static str, version: &'static str, kind: &'static str, plural: &'static str) -> Self {
        Self { group, version, kind, plural, short_names: &[], scope: Scope::Namespaced, fields: "", older: None }
    }

    pub const fn also(self, short_names: &'static [&'static str]) -> Self {
        Self { short_names, ..self }
    }

    pub const fn cluster_scoped(self) -> Self {
        Self { scope: Scope::Cluster, ..self }
    }

    /// What `explain` and kubectl call it. A project's kind that is named like one of Kubernetes' own goes by its
    /// short name.
    pub fn label(&self) -> String {
        let short = self.short_names.first().filter(|_| self.kind == "Job");
        short.map_or_else(|| self.kind.to_lowercase(), |name| (*name).into())
    }

    /// False if it stands for only some objects of its resource.
    pub fn is_whole(&self) -> bool {
        matches!(self.scope, Scope::Cluster | Scope::Namespaced) && self.fields.is_empty()
    }

    /// This version, and then each older one.
    pub fn versions(&'static self) -> impl Iterator<Item = &'static Self> {
        std::iter::successors(Some(self), |kind| kind.older)
    }

    pub fn api_version(&self) -> String {
        match self.group {
            "" => self.version.to_owned(),
            group => format!("{group}/{}", self.version),
        }
    }

    /// The URL path of the collection. An empty namespace means all, or a cluster-scoped kind.
    pub fn collection(&self, namespace: &str) -> String {
        let root = if self.group.is_empty() { "api" } else { "apis" };
        let (version, plural) = (self.api_version(), self.plural);
        match namespace {
            "" => format!("/{root}/{version}/{plural}"),
            _ => format!("/{root}/{version}/namespaces/{}/{plural}", utf8_percent_encode(namespace, SEGMENT)),
        }
    }

    /// The URL path of one object. Names can come from users' specs, so they are escaped.
    pub fn path(&self, namespace: &str, name: &str) -> String {
        format!("{}/{}", self.collection(namespace), utf8_percent_encode(name, SEGMENT))
    }

    /// `Pod team/web-0`, for messages.
    pub fn describe(&self, namespace: &str, name: &str) -> String {
        let (namespace, name) = (excerpt(namespace, LONGEST_NAME), excerpt(name, LONGEST_NAME));
        match namespace.as_str() {
            "" => format!("{} {name}", self.kind),
            _ => format!("{} {namespace}/{name}", self.kind),
        }
    }
}

impl PartialEq for Kind {
    fn eq(&self, other: &Self) -> bool {
        let limits = |kind: &Self| (kind.scope.name(), kind.scope.namespace(), kind.fields);
        self.plural == other.plural && self.group == other.group && limits(self) == limits(other)
    }
}

impl Eq for Kind {}

impl Hash for Kind {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.plural.hash(state);
    }
}

/// `jobs.batch`, as RBAC and kubectl spell it.
impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.group {
            "" => f.write_str(self.plural),
            group => write!(f, "{}.{group}", self.plural),
        }
    }
}

/// One object that exists or once did.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ObjectRef {
    pub kind: &'static Kind,
    /// Empty for a cluster-scoped object.
    pub namespace: Str,
    pub name: Str,
    pub uid: Uid,
}

impl ObjectRef {
    pub fn path(&self) -> String {
        self.kind.path(&self.namespace, &self.name)
    }

    /// `pod/web-0`.
    pub fn label(&self) -> String {
        format!("{}/{}", self.kind.label(), excerpt(&self.name, LONGEST_NAME))
    }

    /// Its label, with its namespace unless that is `home`.
    pub fn label_from(&self, home: &str) -> String {
        if self.namespace.is_empty() || self.namespace == home {
            self.label()
        } else {
            format!("{} in {}", self.label(), self.namespace)
        }
    }
}

impl fmt::Display for ObjectRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.kind.describe(&self.namespace, &self.name))
    }
}

/// An entry of `metadata.ownerReferences`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct OwnerRef {
    #[serde(deserialize_with = "interned")]
    pub api_version: Str,
    #[serde(deserialize_with = "interned")]
    pub kind: Str,
    #[serde(deserialize_with = "interned")]
    pub name: Str,
    pub uid: Uid,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub controller: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub block_owner_deletion: Option<bool>,
}

impl OwnerRef {
    /// The reference that makes `owner` an object's controller.
    pub fn controller(owner: &ObjectRef) -> Self {
        Self {
            api_version: owner.kind.api_version().into(),
            kind: owner.kind.kind.into(),
            name: owner.name.clone(),
            uid: owner.uid.clone(),
            controller: Some(true),
            block_owner_deletion: Some(true),
        }
    }

    pub fn group(&self) -> &str {
        self.api_version.split_once('/').map_or("", |(group, _)| group)
    }

    /// Compares the API group too: several projects have a kind called `Job`.
    pub fn is(&self, kind: &Kind) -> bool {
        self.kind == kind.kind && self.group() == kind.group
    }

    /// The owner itself, if it is of this kind.
    pub fn resolve(&self, kind: &'static Kind, namespace: &Str) -> Option<ObjectRef> {
        self.is(kind).then(|| ObjectRef {
            kind,
            namespace: namespace.clone(),
            name: self.name.clone(),
            uid: self.uid.clone(),
        })
    }
}

#[cfg(test)]
mod tests {
    use crate::model::POD;

    #[test]
    fn a_name_cannot_leave_its_path_segment() {
        assert_eq!(POD.path("a", "b/log?x"), "/api/v1/namespaces/a/pods/b%2Flog%3Fx");
    }
}
