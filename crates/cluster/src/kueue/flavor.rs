//! ResourceFlavors and Topologies.

use batchguard_core::{Meta, Str, StringMap};
use serde::Deserialize;

use crate::{
    shape::{Taint, Toleration},
    store::{Body, record},
};

pub struct Flavor {
    pub meta: Meta,
    pub spec: FlavorSpec,
}

#[derive(Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct FlavorSpec {
    pub topology_name: Option<Str>,
    pub node_labels: StringMap,
    pub tolerations: Vec<Toleration>,
    pub node_taints: Vec<Taint>,
}

record!(Flavor);

impl Flavor {
    fn new(meta: Meta, Body { spec, .. }: Body<FlavorSpec>) -> Self {
        Self { meta, spec }
    }
}

pub struct Topology {
    pub meta: Meta,
    /// Node labels, from the widest domain to the narrowest.
    pub levels: Vec<Str>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct TopologySpec {
    levels: Vec<Level>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Level {
    node_label: Str,
}

record!(Topology);

impl Topology {
    fn new(meta: Meta, Body { spec, .. }: Body<TopologySpec>) -> Self {
        Self { meta, levels: spec.levels.into_iter().map(|level| level.node_label).collect() }
    }
}
