//! What Kueue charges for each pod set, and which flavors could meet that.

use batchguard_core::{Quantity, Resources, Str, some_of};

use super::{
    config::{KUEUE_CONFIG, KueueConfig, KueueSettings},
    flavor::Flavor,
    names::FLAVOR,
    queue::ClusterQueue,
};
use crate::{
    autoscalers,
    kubernetes::LimitRange,
    shape::{Container, Demand, Taint},
    store::{State, World},
    view::{Admission, Ask, PodSet, Refusal},
};

/// One pod set's need of one resource group, and the flavors that could meet it.
pub(super) struct Choice<'w> {
    pub set: usize,
    pub needs: Resources,
    pub flavors: Vec<(&'w Str, Option<&'w Flavor>)>,
}

/// A queue that has only flavors with a Topology places all work by it.
pub(super) fn implies_topology(queue: &ClusterQueue, world: &World) -> bool {
    let mut flavors = queue.spec.resource_groups.iter().flat_map(|group| &group.flavors);
    flavors.all(|it| world.named::<Flavor>("", &it.name).is_some_and(|flavor| flavor.spec.topology_name.is_some()))
}

pub(super) fn choices<'w>(ask: &Ask, queue: &'w ClusterQueue, world: &'w World) -> Result<Vec<Choice<'w>>, Admission> {
    let (name, mut choices) = (&queue.meta.id.name, Vec::new());
    let (settings, groups) = (KueueConfig::of(world), &queue.spec.resource_groups);
    let is_covered =
        |resource: &str| groups.iter().any(|group| group.covered_resources.iter().any(|it| it == resource));
    let defaults = LimitRange::defaults(&ask.request.namespace, world);
    world.sees(&FLAVOR, &Str::new());
    for (index, set) in ask.request.pods.sets.iter().enumerate() {
        let mut each = set.charged.clone().unwrap_or_else(|| {
            let requests = charge(set, &defaults);
            settings.map(|settings| settings.transformed(&requests)).unwrap_or(requests)
        });
        if let Some((resource, _)) =
            each.iter().find(|(it, _)| !is_covered(it) && !settings.is_some_and(KueueSettings::ignores_undeclared))
        {
            // A configuration that may not be read could leave that resource out.
            if matches!(world.state(&KUEUE_CONFIG), State::Forbidden(_)) && set.charged.is_none() {
                return Err(Admission::NotSeen(&KUEUE_CONFIG));
            }
            let from = if defaults.requests.get(resource).is_some() {
                ", which a LimitRange adds to its containers"
            } else {
                ""
            };
            let why =
                format!("It asks for {resource}{from}, and the ClusterQueue {name} does not cover that resource.");
            let next = format!("Add {resource} to the coveredResources of that queue, or do without it.");
            let is_assumed = settings.is_none() && set.charged.is_none();
            let caveat = is_assumed.then_some("Kueue's configuration, for which the default is assumed");
            return Err(Admission::Refused(Refusal { caveat, ..Refusal::never(why, next) }));
        }
        each.set("pods", Quantity::ONE);
        for group in groups {
            let needs = each
                .only(|it| group.covered_resources.iter().any(|covered| covered == it))
                .times(set.min)
                .unwrap_or_default();
            let all = group.flavors.iter().map(|it| (&it.name, world.named::<Flavor>("", &it.name)));
            let (flavors, misfits): (Vec<_>, Vec<_>) =
                all.partition(|(_, it)| it.and_then(|it| misfit(set, it, world)).is_none());
            if flavors.is_empty() && !needs.is_zero() {
                let reasons =
                    misfits.iter().filter_map(|(name, it)| Some(format!("{name} {}", misfit(set, (*it)?, world)?)));
                let why = format!("It suits no flavor of the ClusterQueue {name}: {}.", some_of(reasons));
                return Err(Admission::Refused(Refusal::never(
                    why,
                    "Change its tolerations or its node selector to suit a flavor, or use another queue.",
                )));
            }
            let missing_level = |(_, flavor): &(_, Option<&Flavor>)| flavor.and_then(|it| it.missing_level(world));
            if let Some(((flavor, _), level)) = flavors.first().and_then(|first| Some((first, missing_level(first)?)))
                && !needs.is_zero()
                && (set.within_one.is_some() || implies_topology(queue, world))
                && flavors.iter().all(|it| missing_level(it).is_some())
                && autoscalers::autoscaler(&ask.request.namespace, world).is_none()
            {
                let why = format!(
                    "It is placed by the Topology of the flavor {flavor}, and no node of that flavor \
                     has the labels of all its levels, such as {level}."
                );
                let refusal = Refusal::blocked(why, "Label those nodes, or correct the levels of that Topology.");
                return Err(Admission::Refused(refusal.by(&queue.meta.id)));
            }
            choices.extend((!needs.is_zero()).then_some(Choice { set: index, needs, flavors }));
        }
    }
    Ok(choices)
}

/// Kueue applies a LimitRange's defaults before it takes a lone limit for a request.
fn charge(set: &PodSet, defaults: &Demand) -> Resources {
    let Ok(mut pod) = set.shape.resources.clone() else { return Resources::default() };
    for Container { demand, .. } in &mut pod.containers {
        demand.requests = defaults.requests.iter().chain(demand.requests.iter()).collect();
    }
    pod.when_created(defaults).demand().unwrap_or_default().requests
}

/// Why a pod set cannot have a flavor. Selectors count only for the labels that the flavor sets.
fn misfit(set: &PodSet, flavor @ Flavor { spec, .. }: &Flavor, world: &World) -> Option<String> {
    let is_tolerated = |taint: &&Taint| {
        set.shape.is_incomplete || set.tolerates(taint) || spec.tolerations.iter().any(|it| it.admits(taint))
    };
    if let Some(taint) = spec.node_taints.iter().filter(|it| it.keeps_pods_away()).find(|it| !is_tolerated(it)) {
        return Some(format!("has the taint {taint}, which it does not tolerate"));
    }
    let differs = |(key, value): &(&Str, &Str)| set.shape.node_selector.get(key).is_some_and(|wanted| wanted != *value);
    if let Some((key, value)) = spec.node_labels.iter().find(differs) {
        return Some(format!("has {key}={value}, and it selects {}", set.shape.node_selector.get(key)?));
    }
    if let Some(level) = set.within_one.as_ref().filter(|level| !level.is_empty() && flavor.lacks_level(level, world)) {
        return Some(format!("has a Topology without the level {level}, which it requires"));
    }
    let terms = set.shape.node_terms.as_ref().filter(|terms| !terms.iter().any(|term| term.allows(&spec.node_labels)));
    let lacks_topology = set.within_one.is_some() && spec.topology_name.is_none();
    terms
        .map(|_| "has labels that its node affinity rules out".into())
        .or(lacks_topology.then(|| "has no Topology, which it asks for".into()))
}
