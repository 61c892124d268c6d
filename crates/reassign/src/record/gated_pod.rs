//! The names of a pod's scheduling gates. Only a pod that has any gets this record.

use batchguard_core::{Body, Kind, Meta, Record, Str, model::kinds::POD};
use serde::Deserialize;

pub struct GatedPod {
    pub meta: Meta,
    /// The first of its gates that is Kueue's.
    pub kueue_gate: Option<Str>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Spec {
    scheduling_gates: Vec<Gate>,
}

#[derive(Deserialize)]
struct Gate {
    name: Str,
}

impl Record for GatedPod {
    const KIND: &'static Kind = &POD;
    const ONLY_WITH_FIELD: Option<&'static str> = Some("schedulingGates");
    type Wire = Body<Spec>;

    fn new(meta: Meta, Body { spec, .. }: Self::Wire) -> Self {
        let mut names = spec.scheduling_gates.into_iter().map(|gate| gate.name);
        Self { meta, kueue_gate: names.find(|name| name.starts_with("kueue.x-k8s.io/")) }
    }

    fn meta(&self) -> &Meta {
        &self.meta
    }
}
