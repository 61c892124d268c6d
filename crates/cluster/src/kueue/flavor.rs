//! ResourceFlavors and Topologies.

use batchguard_core::{Meta, NODE, Str, StringMap};
use serde::Deserialize;

use super::names::TOPOLOGY;
use crate::{
    kubernetes::Node,
    shape::{Taint, Toleration},
    store::{Body, Presence, World, record},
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
    /// A level of its Topology, if each of its nodes lacks the label of some level. Kueue then places nothing on them.
    pub(super) fn missing_level<'w>(&self, world: &'w World) -> Option<&'w Str> {
        let (name, anywhere) = (self.spec.topology_name.as_ref()?, &Str::new());
        let Presence::Found(Topology { levels, .. }) = world.find(&TOPOLOGY, anywhere, name) else { return None };
        let nodes = world.sees(&NODE, anywhere).then(|| world.all::<Node>())?;
        let mut own = nodes.map(|node| &node.meta.labels).filter(|labels| labels.contains_all(&self.spec.node_labels));
        own.try_fold(None, |_, labels| levels.iter().find(|level| labels.get(level).is_none()).map(Some))?
    }

    /// Whether its Topology is known to have no such level.
    pub(super) fn lacks_level(&self, label: &Str, world: &World) -> bool {
        let topology = self.spec.topology_name.as_ref().map(|name| world.find(&TOPOLOGY, &Str::new(), name));
        matches!(topology, Some(Presence::Found(Topology { levels, .. })) if !levels.contains(label))
    }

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
