//! The group that a pod and its owner call for.

use std::collections::BTreeMap;

use batchguard_cluster::{
    Owner, Pod, quota_usage,
    volcano::{Group, GroupSpec, MIN_MEMBER, NetworkTopology, queue_named_in},
};
use batchguard_core::{Action, OwnerRef, Patch, QuantityError, Resources, Str, StringMap, digest, some_of};

use crate::{
    create::{NewMeta, create_group},
    settings::Settings,
    usage::least_usage,
};

/// A digest of the template that a group was last brought in line with. While that stays the same,
/// edits that others make to the group stand.
const FOLLOWS: &str = "batchguard.io/follows";
const MIN_AVAILABLE: &str = "volcano.sh/jdb-min-available";
const MAX_UNAVAILABLE: &str = "volcano.sh/jdb-max-unavailable";
const POD_LABELS: [&str; 2] = ["volcano.sh/preemptable", "volcano.sh/cooldown-time"];
const POD_ANNOTATIONS: [&str; 5] =
    ["volcano.sh/preemptable", "volcano.sh/cooldown-time", "volcano.sh/revocable-zone", MIN_AVAILABLE, MAX_UNAVAILABLE];

/// The gang's size. An error holds the annotation's text, which is not a whole number of 0 or more.
pub fn min_member<'a>(settings: &Settings, owner: Option<&'a Owner>) -> Result<u32, &'a Str> {
    match owner.filter(|_| settings.inherit_owner_annotations).and_then(|owner| owner.meta.annotations.get(MIN_MEMBER))
    {
        Some(text) => text.parse::<i32>().ok().and_then(|size| size.try_into().ok()).ok_or(text),
        None => Ok(1),
    }
}

pub struct GroupTemplate {
    metadata: NewMeta,
    spec: GroupSpec,
    one_pod: Resources,
    /// Whether the owner states the gang's size.
    sized: bool,
    /// Whether the gang's pods are of several revisions.
    mixed: bool,
}

impl GroupTemplate {
    /// `mixed` is the usage of each live pod if they are of several revisions, and otherwise empty.
    pub fn new(
        settings: &Settings,
        pod: &Pod,
        owner: Option<&Owner>,
        min_member: u32,
        mixed: &[Resources],
    ) -> Result<Self, QuantityError> {
        let own = &pod.meta.annotations;
        let inherits_from = owner.filter(|_| settings.inherit_owner_annotations);
        let inherited = inherits_from.into_iter().flat_map(|owner| owner.meta.annotations.iter());
        let inherited = inherited.filter(|(key, _)| key.starts_with("volcano.sh/"));
        let mut annotations: BTreeMap<_, _> = inherited.map(|(key, value)| (key.clone(), value.clone())).collect();
        // Of the two disruption budgets, Volcano copies only the minimum where a pod has both.
        let has_minimum = own.get(MIN_AVAILABLE).is_some();
        annotations.extend(pick(own, &POD_ANNOTATIONS).filter(|(key, _)| !has_minimum || key != MAX_UNAVAILABLE));
        let owner_references = match pod.meta.controller() {
            Some(_) => pod.meta.owners.to_vec(),
            None => vec![OwnerRef::controller(&pod.meta.id)],
        };
        let one_pod = quota_usage(pod.shape.demand.as_ref().map_err(|error| *error)?);
        let labels = pick(&pod.meta.labels, &POD_LABELS).collect();
        let mut spec = GroupSpec {
            min_member,
            min_resources: Some(least_usage(mixed, &one_pod, min_member)?),
            queue: None,
            priority_class_name: pod.shape.priority_class.clone(),
            network_topology: network_topology(own),
        };
        if owner.is_some() {
            annotations.insert(FOLLOWS.into(), digest(&(&spec, &labels, &annotations)).into());
        }
        spec.queue = queue_of(settings, pod, owner).cloned();
        let sized = inherits_from.is_some_and(|owner| owner.meta.annotations.get(MIN_MEMBER).is_some());
        Ok(Self {
            metadata: NewMeta { owner_references, labels, annotations },
            spec,
            one_pod,
            sized,
            mixed: !mixed.is_empty(),
        })
    }

    /// `cpu 6, memory 3Gi`.
    pub fn describe_requests(&self) -> String {
        let amounts = self.spec.min_resources.iter().flat_map(Resources::iter);
        let requests = amounts.filter_map(|(name, amount)| Some((name.strip_prefix("requests.")?, amount)));
        let list = some_of(requests.map(|(name, amount)| format!("{name} {}", amount.spelled_for(name))));
        if list.is_empty() { "no requests".into() } else { list }
    }

    pub fn create(self, namespace: &Str, name: &Str) -> Action {
        create_group(namespace, name, self.metadata, self.spec)
    }

    pub fn is_followed_by(&self, group: &Group) -> bool {
        if let Some(followed) = group.meta.annotations.get(FOLLOWS) {
            return self.metadata.annotations.get(FOLLOWS) == Some(followed);
        }
        // Without our digest it is Volcano's group, and only another size or other requests show it out of date.
        let GroupSpec { min_member, min_resources, .. } = &*group.spec;
        let same_pods = *min_resources == self.spec.min_resources
            || (!self.mixed && *min_resources == self.one_pod.times(*min_member).ok());
        same_pods && (!self.sized || *min_member == self.spec.min_member)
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

/// The queue that a new group names, if any.
pub fn queue_of<'a>(settings: &Settings, pod: &'a Pod, owner: Option<&'a Owner>) -> Option<&'a Str> {
    queue_named_in(&pod.meta.annotations)
        .or_else(|| queue_named_in(&owner.filter(|_| settings.inherit_owner_queue)?.meta.annotations))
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
