//! The group that a pod and its owner call for.

use std::collections::BTreeMap;

use batchguard_core::{
    OwnerRef, Patch, Str, StringMap,
    model::{Pod, QuantityError, Resources},
};

use crate::{
    PodGroups,
    group::{Group, NetworkTopology, NewMeta, Spec},
    owner::Owner,
    usage::quota_usage,
};

pub const MIN_MEMBER: &str = "scheduling.volcano.sh/group-min-member";
pub const QUEUE: &str = "scheduling.volcano.sh/queue-name";
const MIN_AVAILABLE: &str = "volcano.sh/jdb-min-available";
const MAX_UNAVAILABLE: &str = "volcano.sh/jdb-max-unavailable";
const POD_LABELS: [&str; 2] = ["volcano.sh/preemptable", "volcano.sh/cooldown-time"];
const POD_ANNOTATIONS: [&str; 5] =
    ["volcano.sh/preemptable", "volcano.sh/cooldown-time", "volcano.sh/revocable-zone", MIN_AVAILABLE, MAX_UNAVAILABLE];

/// The gang's size, or the annotation's text if that is no size.
pub fn min_member<'a>(settings: &PodGroups, owner: Option<&'a Owner>) -> Result<u32, &'a Str> {
    match owner.filter(|_| settings.inherit_owner_annotations).and_then(|owner| owner.meta.annotations.get(MIN_MEMBER))
    {
        Some(text) => text.parse::<i32>().ok().and_then(|size| size.try_into().ok()).ok_or(text),
        None => Ok(1),
    }
}

pub struct Template {
    pub metadata: NewMeta,
    pub spec: Spec,
}

impl Template {
    pub fn new(settings: &PodGroups, pod: &Pod, owner: Option<&Owner>, min_member: u32) -> Result<Self, QuantityError> {
        let own = &pod.meta.annotations;
        let inherited = owner
            .filter(|_| settings.inherit_owner_annotations)
            .into_iter()
            .flat_map(|owner| owner.meta.annotations.iter());
        let mut annotations: BTreeMap<_, _> = inherited
            .filter(|(key, _)| key.starts_with("volcano.sh/"))
            .map(|(key, value)| (key.clone(), value.clone()))
            .collect();
        annotations.extend(
            pick(own, &POD_ANNOTATIONS).filter(|(key, _)| key != MAX_UNAVAILABLE || own.get(MIN_AVAILABLE).is_none()),
        );
        let owner_references = match pod.meta.controller() {
            Some(_) => pod.meta.owners.to_vec(),
            None => vec![OwnerRef::controller(&pod.meta.id)],
        };
        let mut min_resources = Resources::default();
        min_resources.add(&quota_usage(pod.demand.as_ref().map_err(|error| *error)?), min_member)?;
        let owners_queue =
            owner.filter(|_| settings.inherit_owner_queue).and_then(|owner| queue(&owner.meta.annotations));
        Ok(Self {
            metadata: NewMeta { owner_references, labels: pick(&pod.meta.labels, &POD_LABELS).collect(), annotations },
            spec: Spec {
                min_member,
                min_resources: Some(min_resources),
                queue: queue(own).or(owners_queue).cloned(),
                priority_class_name: pod.priority_class.clone(),
                network_topology: network_topology(own),
            },
        })
    }

    /// The patch that brings `group` in line. It leaves the queue and others' metadata alone.
    pub fn patch(&self, group: &Group) -> Patch {
        let (meta, now, wanted) = (&group.meta, &*group.spec, &self.spec);
        Patch::on(meta)
            .require_generation(meta)
            .update(&["spec", "minMember"], Some(now.min_member), Some(wanted.min_member))
            .update(&["spec", "minResources"], now.min_resources.as_ref(), wanted.min_resources.as_ref())
            .update(
                &["spec", "priorityClassName"],
                now.priority_class_name.as_ref(),
                wanted.priority_class_name.as_ref(),
            )
            .update(&["spec", "networkTopology"], now.network_topology.as_ref(), wanted.network_topology.as_ref())
            .annotations(meta, entries(&self.metadata.annotations, &POD_ANNOTATIONS))
            .labels(meta, entries(&self.metadata.labels, &POD_LABELS))
    }
}

pub fn queue(annotations: &StringMap) -> Option<&Str> {
    annotations.get(QUEUE).filter(|name| !name.is_empty())
}

fn pick<'a>(from: &'a StringMap, keys: &'a [&str]) -> impl Iterator<Item = (Str, Str)> {
    from.iter().filter(|(key, _)| keys.contains(&key.as_str())).map(|(key, value)| (key.clone(), value.clone()))
}

/// The wanted entries, and a removal for each key in `derived` that is not among them.
fn entries<'a>(
    wanted: &'a BTreeMap<Str, Str>,
    derived: &'a [&str],
) -> impl Iterator<Item = (&'a str, Option<&'a str>)> {
    let unwanted = derived.iter().filter(|key| !wanted.contains_key(**key)).map(|key| (*key, None));
    wanted.iter().map(|(key, value)| (key.as_str(), Some(value.as_str()))).chain(unwanted)
}

fn network_topology(annotations: &StringMap) -> Option<NetworkTopology> {
    let mode = annotations.get("volcano.sh/network-topology-mode");
    let tier = annotations.get("volcano.sh/network-topology-highest-tier");
    mode.or(tier)?;
    let soft = mode.is_some_and(|mode| mode.eq_ignore_ascii_case("soft"));
    Some(NetworkTopology {
        mode: Some(if soft { "soft" } else { "hard" }.into()),
        highest_tier_allowed: tier.and_then(|tier| tier.parse().ok()),
        highest_tier_name: None,
    })
}
