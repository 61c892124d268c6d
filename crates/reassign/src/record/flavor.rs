//! ResourceFlavors and Topologies.

use batchguard_core::{Body, Kind, Meta, Record, Str, StringMap, model::Scope};
use serde::Deserialize;

use super::{GROUP, Toleration};

const fn kind(version: &'static str, kind: &'static str, plural: &'static str, older: Option<&'static Kind>) -> Kind {
    Kind { scope: Scope::Cluster, older, ..Kind::new(GROUP, version, kind, plural) }
}

static FLAVOR: Kind = kind("v1beta2", "ResourceFlavor", "resourceflavors", Some(&FLAVOR_V1BETA1));
static FLAVOR_V1BETA1: Kind = kind("v1beta1", "ResourceFlavor", "resourceflavors", None);
static TOPOLOGY: Kind = kind("v1beta2", "Topology", "topologies", Some(&TOPOLOGY_V1BETA1));
static TOPOLOGY_V1BETA1: Kind = kind("v1beta1", "Topology", "topologies", Some(&TOPOLOGY_V1ALPHA1));
static TOPOLOGY_V1ALPHA1: Kind = kind("v1alpha1", "Topology", "topologies", None);

pub struct Flavor {
    meta: Meta,
    pub spec: FlavorSpec,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct FlavorSpec {
    pub topology_name: Option<Str>,
    pub node_labels: StringMap,
    pub tolerations: Vec<Toleration>,
}

impl Record for Flavor {
    const KIND: &'static Kind = &FLAVOR;
    type Wire = Body<FlavorSpec>;

    fn new(meta: Meta, Body { spec, .. }: Self::Wire) -> Self {
        Self { meta, spec }
    }

    fn meta(&self) -> &Meta {
        &self.meta
    }
}

pub struct Topology {
    meta: Meta,
    /// Node labels, from the widest domain to the narrowest.
    pub levels: Vec<Str>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct TopologySpec {
    levels: Vec<Level>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Level {
    node_label: Str,
}

impl Record for Topology {
    const KIND: &'static Kind = &TOPOLOGY;
    type Wire = Body<TopologySpec>;

    fn new(meta: Meta, Body { spec, .. }: Self::Wire) -> Self {
        Self { meta, levels: spec.levels.into_iter().map(|level| level.node_label).collect() }
    }

    fn meta(&self) -> &Meta {
        &self.meta
    }
}
