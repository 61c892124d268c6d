//! ResourceQuotas and LimitRanges, which refuse a pod as it is created.

use std::collections::HashSet;

use batchguard_core::{Kind, LIMIT_RANGE, Meta, Quantity, RESOURCE_QUOTA, Resources, Str, Uid, WireResources};
use serde::Deserialize;

use super::pod::Pod;
use crate::{
    shape::{Container, Demand, PodResources, Shape, quota_usage},
    store::{Body, Index, World, record},
    view::{Bound, PodSet, Pods, Refusal},
};

static QUOTAS: Index<ResourceQuota> = Index(|quota| vec![(quota.meta.id.namespace.clone(), Str::new())]);
static RANGES: Index<LimitRange> = Index(|range| vec![(range.meta.id.namespace.clone(), Str::new())]);

pub struct ResourceQuota {
    pub meta: Meta,
    pub hard: Resources,
    used: Resources,
    scopes: Vec<QuotaScope>,
}

record!(ResourceQuota);

impl ResourceQuota {
    pub fn of<'a>(namespace: &Str, world: &'a World) -> impl Iterator<Item = &'a Self> + use<'a> {
        world.sees(&RESOURCE_QUOTA, namespace);
        world.lookup(&QUOTAS, namespace, &Str::new())
    }

    /// Whether it surely counts such a pod.
    fn counts(&self, shape: &Shape, demand: &Demand) -> bool {
        let is_best_effort =
            ["cpu", "memory"].iter().all(|it| demand.requests.nanos(it) + demand.limits.nanos(it) == 0);
        self.scopes.iter().all(|QuotaScope { scope_name, operator, values }| match (&**scope_name, &**operator) {
            ("Terminating", _) => shape.has_deadline,
            ("NotTerminating", _) => !shape.has_deadline,
            ("BestEffort", _) => is_best_effort,
            ("NotBestEffort", _) => !is_best_effort,
            ("PriorityClass", "Exists") => shape.priority_class.is_some(),
            ("PriorityClass", "In") => shape.priority_class.as_ref().is_some_and(|class| values.contains(class)),
            ("PriorityClass", "NotIn") => shape.priority_class.as_ref().is_some_and(|class| !values.contains(class)),
            _ => false,
        })
    }

    fn charge(&self, shape: &Shape, demand: &Demand) -> Resources {
        // A quota may name an extended resource without `requests.`, and then charges nothing for it.
        let is_charged = |name: &str| !name.contains('/') || name.starts_with("requests.") || name == "count/pods";
        quota_usage(demand).only(|name| is_charged(name) && self.hard.get(name).is_some() && self.counts(shape, demand))
    }

    /// Whether it allows no further object of a kind.
    pub fn is_full_of(&self, kind: &Kind) -> bool {
        let key = format!("count/{kind}");
        self.scopes.is_empty() && self.hard.get(&key).is_some_and(|most| self.used.nanos(&key) >= most.nanos())
    }

    fn new(meta: Meta, Body { spec, status }: Body<QuotaSpec, QuotaStatus>) -> Self {
        let plain = spec.scopes.into_iter().map(|scope_name| QuotaScope { scope_name, ..QuotaScope::default() });
        let scopes = plain.chain(spec.scope_selector.match_expressions).collect();
        Self { meta, hard: spec.hard.or_empty(), used: status.used.or_empty(), scopes }
    }
}

pub struct LimitRange {
    pub meta: Meta,
    items: Vec<RangeItem>,
}

record!(LimitRange);

impl LimitRange {
    fn of<'a>(namespace: &Str, world: &'a World) -> impl Iterator<Item = (&'a Meta, &'a RangeItem)> + use<'a> {
        world.sees(&LIMIT_RANGE, namespace);
        world
            .lookup(&RANGES, namespace, &Str::new())
            .flat_map(|range| range.items.iter().map(|item| (&range.meta, item)))
    }

    /// What a container gets in a namespace, for each resource that it does not name.
    pub fn defaults(namespace: &Str, world: &World) -> Demand {
        let items: Vec<_> =
            Self::of(namespace, world).map(|(_, item)| item).filter(|it| it.r#type == "Container").collect();
        let merged = |part: fn(&RangeItem) -> &WireResources| {
            Vec::from_iter(items.iter().map(|item| part(item).or_empty())).iter().flat_map(Resources::iter).collect()
        };
        Demand { requests: merged(|item| &item.default_request), limits: merged(|item| &item.default) }
    }

    fn new(meta: Meta, Body { spec, .. }: Body<RangeSpec>) -> Self {
        Self { meta, items: spec.limits }
    }
}

/// The bounds of a namespace on the pods that have yet to be made, or why it refuses each of them.
pub fn namespace_bounds(
    namespace: &Str,
    pods: &Pods,
    ended: &HashSet<Uid>,
    world: &World,
) -> Result<Vec<Bound>, Refusal> {
    let mut bounds = Vec::new();
    if pods.sets.iter().all(|set| set.exists) {
        return Ok(bounds);
    }
    let defaults = LimitRange::defaults(namespace, world);
    for set in pods.sets.iter().filter(|set| !set.exists && (set.min > 0 || pods.together.is_none())) {
        set.shape.resources.iter().try_for_each(|it| check_pod(set, &it.when_created(&defaults), namespace, world))?;
    }
    for quota in ResourceQuota::of(namespace, world) {
        let gone = ended
            .iter()
            .filter_map(|uid| world.get::<Pod>(uid))
            .filter(|it| it.meta.id.namespace == *namespace && !it.is_terminal());
        let freed: Vec<_> =
            gone.filter_map(|pod| Some(quota.charge(&pod.shape, pod.shape.demand.as_ref().ok()?))).collect();
        let used = quota.used.beyond(&Resources::sum(freed.iter().flat_map(Resources::iter)));
        for (name, needs) in pods.least(|set| quota.charge(&set.shape, &set.demand)).iter() {
            let limit = format!("the ResourceQuota {}", quota.meta.id.name);
            let resource = name.strip_prefix("requests.").map_or_else(|| name.clone(), Str::from);
            bounds.push(Bound::new(limit, &resource, needs.nanos(), quota.hard.nanos(name), used.nanos(name)));
        }
    }
    Ok(bounds)
}

fn check_pod(set: &PodSet, pod: &PodResources, namespace: &Str, world: &World) -> Result<(), Refusal> {
    // What such a template lacks may yet be added, in place of the defaults.
    let as_written = set.shape.resources.as_ref().ok().filter(|_| set.shape.is_incomplete);
    let (pod, is_whole) = (as_written.unwrap_or(pod), as_written.is_none());
    let never = |why| Err(Refusal::never(why, "Correct the requests and limits of its containers."));
    for Container { name, demand: Demand { requests, limits }, .. } in &pod.containers {
        if let Some((resource, amount)) =
            requests.iter().find(|(it, asked)| limits.get(it).is_some_and(|it| it < *asked))
        {
            let limit = limits.get(resource).unwrap_or_default().of(resource);
            let range = LimitRange::of(namespace, world).find(|(_, it)| it.default.or_empty().get(resource).is_some());
            let under = range.map(|(range, _)| format!(" under the LimitRange {}", range.id.name)).unwrap_or_default();
            let asked = amount.of(resource);
            return never(format!("Its container {name} asks for {asked}, above its limit of {limit}{under}."));
        }
    }
    for (range, item) in LimitRange::of(namespace, world) {
        let parts: Vec<_> = match &*item.r#type {
            "Container" => pod.containers.iter().map(|it| (format!("Its container {}", it.name), &it.demand)).collect(),
            "Pod" if is_whole => vec![("Its pod".into(), &set.demand)],
            _ => continue,
        };
        let (most, least, range) = (item.max.or_empty(), item.min.or_empty(), &range.id.name);
        for (what, Demand { requests, limits }) in parts {
            if let Some((name, amount)) = requests
                .iter()
                .chain(limits.iter())
                .find(|(it, amount)| most.get(it).is_some_and(|most| *amount > most))
            {
                let most = most.get(name).unwrap_or_default().of(name);
                return never(format!(
                    "{what} asks for {}, and the LimitRange {range} allows at most {most}.",
                    amount.of(name)
                ));
            }
            if let Some((name, amount)) =
                least.iter().find(|(name, least)| requests.get(name).is_some_and(|it| it < *least))
            {
                return never(format!(
                    "{what} asks for less than the {} that the LimitRange {range} demands.",
                    amount.of(name)
                ));
            }
            // A container gets the maximum as its limit by default, and a pod does not.
            if let Some((name, _)) = most.iter().find(|(name, _)| item.r#type == "Pod" && limits.get(name).is_none()) {
                return never(format!("{what} has no limit on {name}, which the LimitRange {range} demands."));
            }
            let is_above = |(name, ratio): &(&Str, Quantity)| {
                let allowed = requests.nanos(name) as f64 * ratio.nanos() as f64 / Quantity::ONE.nanos() as f64;
                requests.get(name).is_some() && limits.nanos(name) as f64 > allowed * (1.0 + 1e-9)
            };
            if let Some((name, ratio)) = item.max_limit_request_ratio.or_empty().iter().find(is_above) {
                return never(format!(
                    "{what} has a limit on {name} above {ratio} times its request, against the LimitRange {range}."
                ));
            }
        }
    }
    // Only a LimitRange that was not read could still supply what a quota demands.
    let is_final = is_whole && world.sees(&LIMIT_RANGE, namespace) && pod.whole_pod == Demand::default();
    for quota in ResourceQuota::of(namespace, world).filter(|quota| is_final && quota.counts(&set.shape, &set.demand)) {
        for (key, _) in quota.hard.iter() {
            let (side, name) = key.split_once('.').unwrap_or(("requests", key));
            let lacks = |it: &&Container| {
                if side == "limits" { &it.demand.limits } else { &it.demand.requests }.get(name).is_none()
            };
            if let Some(container) = pod.containers.iter().find(lacks).filter(|_| matches!(name, "cpu" | "memory")) {
                let (container, quota) = (&container.name, &quota.meta.id.name);
                return never(format!(
                    "Its container {container} sets no {side}.{name}, which the ResourceQuota {quota} demands."
                ));
            }
        }
    }
    Ok(())
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct QuotaSpec {
    hard: WireResources,
    scopes: Vec<Str>,
    scope_selector: ScopeSelector,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ScopeSelector {
    match_expressions: Vec<QuotaScope>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct QuotaScope {
    scope_name: Str,
    operator: Str,
    values: Vec<Str>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct QuotaStatus {
    used: WireResources,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct RangeSpec {
    limits: Vec<RangeItem>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct RangeItem {
    r#type: Str,
    default: WireResources,
    default_request: WireResources,
    max: WireResources,
    min: WireResources,
    max_limit_request_ratio: WireResources,
}
