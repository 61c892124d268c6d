//! A new PodGroup.

use std::collections::BTreeMap;

use batchguard_cluster::volcano::POD_GROUP;
use batchguard_core::{Action, OwnerRef, Str};
use serde::Serialize;

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct NewMeta {
    pub owner_references: Vec<OwnerRef>,
    pub labels: BTreeMap<Str, Str>,
    pub annotations: BTreeMap<Str, Str>,
}

pub fn create_group(namespace: &Str, name: &Str, mut metadata: NewMeta, spec: impl Serialize) -> Action {
    #[derive(Serialize)]
    struct NewGroup<S> {
        metadata: NewMeta,
        spec: S,
        status: Status,
    }
    #[derive(Serialize)]
    struct Status {
        phase: &'static str,
    }
    // Under OwnerReferencesPermissionEnforcement, blocking an owner's deletion needs a permission on
    // that owner's kind, and a pod's owner can be of any kind. The group is collected all the same.
    metadata.owner_references.iter_mut().for_each(|owner| owner.block_owner_deletion = None);
    Action::create(&POD_GROUP, namespace, name, NewGroup { metadata, spec, status: Status { phase: "Pending" } })
}
