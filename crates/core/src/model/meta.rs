//! The part of `metadata` that planners read.

use std::{collections::BTreeMap, sync::Arc};

use jiff::Timestamp;
use serde::Deserialize;

use super::{
    identity::{Kind, ObjectRef, OwnerRef},
    interner::{Interner, Str, intern},
    kinds::POD,
    string_map::StringMap,
    time::Second,
    uid::Uid,
};

/// Set to `"true"` as a label or an annotation, on an object or its namespace, this stops every write there.
pub const IGNORE: &str = "batchguard.io/ignore";

/// The name under which our writes appear in `managedFields`.
pub const FIELD_MANAGER: &str = "batchguard";

/// An object's `metadata`, as the cache keeps it.
#[derive(Clone, Debug)]
pub struct Meta {
    pub id: ObjectRef,
    /// The resourceVersion. Those of one kind are ordered.
    pub version: u64,
    pub generation: i64,
    created: Option<Second>,
    deleted: Option<Second>,
    pub owners: Arc<Vec<OwnerRef>>,
    pub finalizers: Arc<Vec<Str>>,
    pub labels: StringMap,
    /// Only those that something reads.
    pub annotations: StringMap,
    annotation_bytes: u32,
    /// A pod that is being deleted has one until its kubelet has stopped its containers.
    pub has_grace_period: bool,
}

impl Meta {
    pub fn created(&self) -> Timestamp {
        self.created.map(Timestamp::from).unwrap_or_default()
    }

    pub fn deleted(&self) -> Option<Timestamp> {
        self.deleted.map(Timestamp::from)
    }

    /// The size of all its annotations, kept or not, as the API server counts it against its limit.
    pub fn annotation_bytes(&self) -> usize {
        self.annotation_bytes as usize
    }

    pub fn controller(&self) -> Option<&OwnerRef> {
        self.owners.iter().find(|owner| owner.controller == Some(true))
    }

    pub fn is_controlled_by(&self, owner: &Uid) -> bool {
        self.controller().is_some_and(|controller| controller.uid == *owner)
    }

    /// False for a manifest that was not submitted.
    pub fn is_stored(&self) -> bool {
        self.version != 0
    }

    pub fn is_terminating(&self) -> bool {
        self.deleted.is_some()
    }

    pub fn has_finalizer(&self, name: &str) -> bool {
        self.finalizers.iter().any(|finalizer| finalizer == name)
    }

    /// Whether a switch such as [`IGNORE`] is on, as a label or as an annotation.
    pub fn is_marked(&self, key: &str) -> bool {
        self.annotations.is_true(key) || self.labels.is_true(key)
    }
}

/// `metadata` as the API server sends it.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct WireMeta {
    pub name: String,
    pub namespace: String,
    pub uid: String,
    pub resource_version: String,
    pub generation: i64,
    pub creation_timestamp: Option<Timestamp>,
    pub deletion_timestamp: Option<Timestamp>,
    pub deletion_grace_period_seconds: i64,
    pub owner_references: Vec<OwnerRef>,
    pub finalizers: Vec<String>,
    pub labels: BTreeMap<String, String>,
    pub annotations: BTreeMap<String, String>,
}

impl WireMeta {
    /// To save memory, it keeps only the annotations that are `wanted`.
    pub fn into_meta(mut self, kind: &'static Kind, wanted: impl Fn(&str) -> bool) -> Meta {
        static OWNERS: Interner<Vec<OwnerRef>> = Interner::new();
        static FINALIZERS: Interner<Vec<Str>> = Interner::new();

        let annotation_bytes = self.annotations.iter().map(|(key, value)| (key.len() + value.len()) as u32).sum();
        self.annotations.retain(|key, _| wanted(key));
        self.owner_references.shrink_to_fit();
        // Other objects repeat an owner's name. Few repeat a pod's, so sharing that would only cost memory.
        let name = if *kind == POD { Str::from(&self.name) } else { intern(&self.name) };
        let finalizers: Vec<_> = self.finalizers.iter().map(|name| intern(name)).collect();
        Meta {
            id: ObjectRef { kind, namespace: intern(&self.namespace), name, uid: Uid::new(&self.uid) },
            // No object has version 0, so a write guarded by an unreadable one is refused.
            version: self.resource_version.parse().unwrap_or(0),
            generation: self.generation,
            created: self.creation_timestamp.map(Second::from),
            deleted: self.deletion_timestamp.map(Second::from),
            owners: OWNERS.share(self.owner_references),
            finalizers: FINALIZERS.share(finalizers),
            labels: self.labels.into(),
            annotations: self.annotations.into(),
            annotation_bytes,
            has_grace_period: self.deletion_grace_period_seconds > 0,
        }
    }
}
