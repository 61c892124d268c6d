//! Volume claims, their volumes and their classes.

use batchguard_core::{Meta, Str, intern};
use serde::Deserialize;

use crate::{
    shape::{NodeSelector, NodeTerm},
    store::{Body, record},
};

pub struct VolumeClaim {
    pub meta: Meta,
    pub phase: Str,
    pub class: Option<Str>,
    pub volume: Option<Str>,
    pub access_modes: Vec<Str>,
}

record!(VolumeClaim);

impl VolumeClaim {
    fn new(meta: Meta, Body { spec, status }: Body<VolumeClaimSpec, VolumeClaimStatus>) -> Self {
        let [class, volume] =
            [spec.storage_class_name, spec.volume_name].map(|name| (!name.is_empty()).then(|| intern(&name)));
        Self { meta, phase: intern(&status.phase), class, volume, access_modes: spec.access_modes }
    }
}

pub struct PersistentVolume {
    pub meta: Meta,
    /// One must hold for a node that uses it. It is empty if any node may.
    pub node_terms: Vec<NodeTerm>,
}

record!(PersistentVolume);

impl PersistentVolume {
    fn new(meta: Meta, Body { spec, .. }: Body<VolumeSpec>) -> Self {
        Self { meta, node_terms: spec.node_affinity.required.node_selector_terms }
    }
}

pub struct StorageClass {
    pub meta: Meta,
    pub provisioner: Str,
    /// Whether its volumes are made only once a pod has been given a node.
    pub waits_for_a_pod: bool,
}

record!(StorageClass);

impl StorageClass {
    fn new(meta: Meta, wire: WireClass) -> Self {
        Self {
            meta,
            provisioner: wire.provisioner,
            waits_for_a_pod: wire.volume_binding_mode == "WaitForFirstConsumer",
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct VolumeClaimSpec {
    storage_class_name: String,
    volume_name: String,
    access_modes: Vec<Str>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct VolumeClaimStatus {
    phase: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct VolumeSpec {
    node_affinity: VolumeAffinity,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct VolumeAffinity {
    required: NodeSelector,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct WireClass {
    provisioner: Str,
    volume_binding_mode: Str,
}
