//! What Volcano's queues can give: the tests of its actions `enqueue` and `allocate`.

use std::{
    cell::OnceCell,
    collections::{HashMap, HashSet},
};

use batchguard_core::{Kind, NODE, ObjectRef, Quantity, Resources, Str, Uid};

use super::{
    config::Policy,
    fields::OVERSUBSCRIPTION,
    group::{Group, GroupPhase, POD_GROUP},
    queue::{QUEUE, Queue},
};
use crate::{
    kubernetes::{Node, Pod},
    store::{Presence, State, World},
    view::{Admission, Ask, Books, Bound, Load, Pods, Refusal, Request, Verdict, Wait, Way},
};

pub(super) struct VolcanoBooks<'w> {
    world: &'w World,
    with_usage: bool,
    /// What all nodes offer, cordoned and broken ones too.
    total: OnceCell<Resources>,
    is_oversubscribed: OnceCell<bool>,
    /// By queue.
    usage: OnceCell<HashMap<Str, Charge>>,
}

pub(super) fn is_oversubscribed(node: &Node) -> bool {
    OVERSUBSCRIPTION.iter().any(|key| node.meta.annotations.get(key).is_some_and(|amount| amount != "0"))
}

/// What one group, or all of one queue, counts for in each of the scheduler's tests.
#[derive(Clone, Default)]
struct Charge {
    allocated: Resources,
    /// Against its queue, when another group is enqueued.
    reserved: Resources,
    /// Against the whole cluster, besides its pods on nodes.
    promised: Resources,
    /// Its pending pods too.
    demand: Resources,
    groups: usize,
}

impl Charge {
    fn of(group: &Group, world: &World) -> Self {
        let (allocated, needs) = (group.allocated(world), group.needs());
        let unmet = needs.beyond(&allocated);
        let (reserved, promised) = match group.phase {
            GroupPhase::Inqueue => (needs.clone(), needs),
            GroupPhase::Running => (needs, unmet),
            _ => (needs.beyond(&unmet), Resources::default()),
        };
        let demand =
            Resources::sum(group.pods(world).filter(|pod| pod.is_active() && !pod.is_gated()).flat_map(Pod::requests));
        Self { allocated, reserved, promised, demand, groups: 1 }
    }

    fn combine(&mut self, other: &Self, how: fn(&Resources, &Resources) -> Resources) {
        self.allocated = how(&self.allocated, &other.allocated);
        self.reserved = how(&self.reserved, &other.reserved);
        self.promised = how(&self.promised, &other.promised);
        self.demand = how(&self.demand, &other.demand);
    }
}

impl<'w> VolcanoBooks<'w> {
    pub fn new(world: &'w World, with_usage: bool) -> Self {
        Self { world, with_usage, total: OnceCell::new(), is_oversubscribed: OnceCell::new(), usage: OnceCell::new() }
    }

    fn total(&self, resource: &str) -> i128 {
        self.total
            .get_or_init(|| Resources::sum(self.world.all::<Node>().flat_map(|it| it.state.allocatable.iter())))
            .nanos(resource)
    }

    fn usage(&self) -> &HashMap<Str, Charge> {
        self.usage.get_or_init(|| {
            let mut usage = HashMap::<Str, Charge>::new();
            for group in self.with_usage.then(|| self.world.all::<Group>()).into_iter().flatten() {
                let all = usage.entry(group.queue()).or_default();
                all.combine(&Charge::of(group, self.world), |a, b| Resources::sum(a.iter().chain(b.iter())));
                all.groups += 1;
            }
            usage
        })
    }

    fn usage_without(&self, ended: &HashSet<Uid>) -> HashMap<Str, Charge> {
        let (mut by_queue, world) = (self.usage().clone(), self.world);
        for uid in ended {
            // A pod whose group goes on gives back only its own requests.
            let of_pod = || {
                let pod = world.get::<Pod>(uid).filter(|pod| pod.is_placed() && pod.is_active())?;
                let group = world
                    .named::<Group>(&pod.meta.id.namespace, pod.group_name()?)
                    .filter(|it| !ended.contains(&it.meta.id.uid))?;
                let allocated = Resources::sum(pod.requests());
                Some((group.queue(), Charge { demand: allocated.clone(), allocated, ..Charge::default() }))
            };
            let of_group = world.get::<Group>(uid).map(|group| (group.queue(), Charge::of(group, world)));
            if let Some((all, charge)) =
                of_group.or_else(of_pod).and_then(|(queue, it)| Some((by_queue.get_mut(&queue)?, it)))
            {
                all.combine(&charge, Resources::beyond);
                all.groups -= charge.groups;
            }
        }
        by_queue
    }

    /// What the cluster has, less what is guaranteed to other queues. In a hierarchy the root has no such limit.
    fn left_for(&self, queue: &Queue, resource: &str, policy: Policy) -> i128 {
        let competes = |other: &&Queue| !policy.has_hierarchy && other.meta.id != queue.meta.id;
        let guaranteed: i128 = self.world.all().filter(competes).map(|it| it.limits.guarantee.nanos(resource)).sum();
        (self.total(resource) - guaranteed).max(queue.limits.guarantee.nanos(resource))
    }

    /// What the capabilities above a queue leave for it, if the queues beside it are guaranteed some of that.
    fn left_by_parent(&self, queue: &Queue, resource: &str) -> Option<i128> {
        let levels = Vec::from_iter(queue.levels(self.world));
        let (mut most, mut left) = (None::<i128>, None);
        for level in levels.into_iter().rev() {
            let siblings = self.world.all::<Queue>().filter(|it| it.limits.parent == level.limits.parent);
            let guaranteed: i128 = siblings.map(|it| it.limits.guarantee.nanos(resource)).sum();
            let inherited = most.map(|most| (most - guaranteed).max(0) + level.limits.guarantee.nanos(resource));
            left = inherited.filter(|_| inherited < most);
            most = inherited.into_iter().chain(level.limits.capability.get(resource).map(Quantity::nanos)).min();
        }
        left
    }

    /// With a hierarchy, one group in a queue that has queues below it makes the scheduler skip all queues.
    fn stoppage(&self, usage: &HashMap<Str, Charge>) -> Option<Wait> {
        let parents = self.world.all::<Queue>().filter_map(|queue| queue.limits.parent.as_ref());
        let queue = parents.filter(|name| usage.get(*name).is_some_and(|charge| charge.groups > 0)).min()?;
        let group =
            self.world.all::<Group>().filter(|it| it.queue() == *queue).map(|it| it.meta.id.label_from("")).min()?;
        let what = format!("Volcano starts nothing while {group} is in the queue {queue}, which has queues below it.");
        Some(Wait::new(Verdict::Blocked, what).advice("Have that group's job submitted again to a leaf queue."))
    }

    /// Shares the cluster by weight among the queues that have groups. None gets more than it asks for or may have.
    fn fair_share(&self, own: &Queue, resource: &str, needs: i128, usage: &HashMap<Str, Charge>) -> i128 {
        let claim = |queue: &'w Queue| {
            let (charge, is_own) =
                (usage.get(&queue.meta.id.name).filter(|it| it.groups > 0), queue.meta.id == own.meta.id);
            let demand =
                charge.map(|it| it.demand.nanos(resource)).or(is_own.then_some(0))? + if is_own { needs } else { 0 };
            let most = queue.limits.capability.get(resource).map_or(demand, |most| most.nanos().min(demand));
            Some((most.max(queue.limits.guarantee.nanos(resource)), i128::from(queue.limits.weight), is_own))
        };
        let mut claims: Vec<_> = self.world.all().filter_map(claim).collect();
        claims.sort_by_key(|(most, weight, _)| most / weight);
        let (mut left, mut weights) = (self.total(resource), claims.iter().map(|(_, weight, _)| weight).sum::<i128>());
        for (most, weight, is_own) in claims {
            let share = most.min(left.saturating_mul(weight) / weights);
            if is_own {
                return share.max(own.limits.guarantee.nanos(resource));
            }
            (left, weights) = (left - share, weights - weight);
        }
        0
    }

    fn bounds(&self, request: &Request, queue: &Queue, policy: Policy, load: &Load<'_>) -> Vec<Bound> {
        let (world, usage) = (self.world, self.usage_without(load.ended));
        let to_place = request.pods.least(|set| set.demand.requests.clone());
        let to_enqueue =
            request.declared.as_ref().or(Some(&to_place)).filter(|_| policy.enqueues && !request.is_admitted);
        type Part = fn(&Charge) -> &Resources;
        let tests: [(_, Part); 2] = [(to_enqueue, |it| &it.reserved), (Some(&to_place), |it| &it.allocated)];
        let used_below = |level: &Queue, part: Part, resource: &str| -> i128 {
            let is_below = |name: &Str| match policy.has_hierarchy {
                true => world
                    .named::<Queue>("", name)
                    .is_some_and(|it| it.levels(world).any(|above| above.meta.id == level.meta.id)),
                false => *name == level.meta.id.name,
            };
            usage.iter().filter(|(name, _)| is_below(name)).map(|(_, charge)| part(charge).nanos(resource)).sum()
        };
        // Device sharing counts these by rules of its own.
        let counted = |needs: Option<&Resources>| {
            needs.map(|it| it.only(|name| !name.starts_with("volcano.sh/"))).unwrap_or_default()
        };
        let (name, sees_nodes, mut bounds) =
            (&queue.meta.id.name, world.sees(&NODE, &Str::new()) && world.count(&NODE) > 0, Vec::new());
        let of_nodes = |bound| sees_nodes.then_some(Bound { rests_on_nodes: true, ..bound });
        for (needs, part) in tests.into_iter().filter(|_| policy.limits_queues) {
            for (resource, needs) in counted(needs).iter().map(|(resource, needs)| (resource, needs.nanos())) {
                for level in queue.levels(world).take(if policy.has_hierarchy { usize::MAX } else { 1 }) {
                    let limit = format!("the capability of the queue {}", level.meta.id.name);
                    let used = used_below(level, part, resource);
                    if let Some(most) = policy.has_hierarchy.then(|| self.left_by_parent(level, resource)).flatten() {
                        let name = &level.meta.id.name;
                        let limit = format!("the parent of the queue {name}, less other queues' guarantees,");
                        bounds.push(Bound::new(limit, resource, needs, most, used));
                    }
                    bounds.extend(
                        level
                            .limits
                            .capability
                            .get(resource)
                            .map(|most| Bound::new(limit, resource, needs, most.nanos(), used)),
                    );
                }
                let most = self.left_for(queue, resource, policy);
                let limit = if most < self.total(resource) {
                    "the cluster, less other queues' guarantees,"
                } else {
                    "the cluster"
                };
                bounds.extend(of_nodes(Bound::new(
                    limit.into(),
                    resource,
                    needs,
                    most,
                    used_below(queue, part, resource),
                )));
            }
        }
        for (factor, (resource, needs)) in policy.overcommit.iter().cycle().zip(counted(to_enqueue).iter()) {
            let promised: i128 = usage.values().map(|charge| charge.promised.nanos(resource)).sum();
            let (most, limit) =
                ((self.total(resource) as f64 * factor) as i128, format!("the cluster, overcommitted {factor} times,"));
            bounds.extend(of_nodes(Bound::new(
                limit,
                resource,
                needs.nanos(),
                most,
                load.on_nodes.nanos(resource) + promised,
            )));
        }
        for (resource, needs) in counted(Some(&to_place)).iter().filter(|_| policy.shares_by_weight && self.with_usage)
        {
            let free = self.fair_share(queue, resource, needs.nanos(), &usage)
                - used_below(queue, |it| &it.allocated, resource);
            let bound = Bound::new(
                format!("the fair share of the queue {name}"),
                resource,
                needs.nanos(),
                self.total(resource),
                0,
            );
            bounds.extend(of_nodes(Bound { free, ..bound }));
        }
        bounds
    }
}

impl Books for VolcanoBooks<'_> {
    fn admission(&self, Ask { request, .. }: &Ask, load: &Load<'_>) -> Option<Admission> {
        let (world, (_, name)) = (self.world, request.queue.as_ref().filter(|(kind, _)| **kind == QUEUE)?);
        let queue: &Queue = match world.find(&QUEUE, &Str::new(), name) {
            Presence::Found(queue) => queue,
            Presence::Absent if *world.state(&QUEUE) == State::Absent => {
                let why = "It is for Volcano, which is not installed.".into();
                return Some(Admission::Refused(Refusal::blocked(why, "Install Volcano, or use another scheduler.")));
            }
            Presence::Absent => {
                return Some(Admission::Refused(Refusal::no_queue(
                    &QUEUE,
                    name,
                    world.all::<Queue>().map(|it| &it.meta.id.name),
                )));
            }
            Presence::NotSeen => return Some(Admission::NotSeen(&QUEUE)),
        };
        if let Some((why, advice)) = queue.closure(world) {
            return Some(Admission::Refused(Refusal::blocked(why, advice)));
        }
        let (policy, was_read) = Policy::of(world);
        if let Some(child) =
            world.all::<Queue>().find(|it| policy.has_hierarchy && it.limits.parent.as_ref() == Some(name))
        {
            let why = format!(
                "It names the queue {name}, which has queues below it, and Volcano schedules only from leaf queues."
            );
            return Some(Admission::Refused(Refusal::never(
                why,
                format!("Use a queue below it, such as {}.", child.meta.id.name),
            )));
        }
        let request = &Request {
            pods: Pods { together: request.pods.together.filter(|_| policy.has_gangs), ..request.pods.clone() },
            ..request.clone()
        };
        let caveats =
            Vec::from_iter((!was_read).then_some("Volcano's configuration, for which the chart's is assumed"));
        let is_oversubscribed = *self.is_oversubscribed.get_or_init(|| world.all().any(is_oversubscribed));
        Some(Admission::Ways(vec![Way {
            caveats,
            wait: policy.has_hierarchy.then(|| self.stoppage(self.usage())).flatten(),
            doubt_of_nodes: is_oversubscribed
                .then(|| "Volcano may place more on the nodes that it oversubscribes.".into()),
            ..Way::new(request.pods.clone(), self.bounds(request, queue, policy, load))
        }]))
    }

    fn unseen_usage(&self, ask: &Ask) -> Option<&'static Kind> {
        let is_its_own = ask.request.queue.as_ref().is_some_and(|(kind, _)| **kind == QUEUE);
        // kubectl leaves out a kind that has no objects.
        (is_its_own && !self.world.sees_everywhere(&POD_GROUP) && *self.world.state(&POD_GROUP) != State::NotInDump)
            .then_some(&POD_GROUP)
    }

    fn holders(&self, ask: &Ask, resource: &str) -> Vec<(ObjectRef, bool)> {
        let Some((_, own)) = ask.request.queue.as_ref().filter(|(kind, _)| **kind == QUEUE) else { return Vec::new() };
        let holds = |charge: &Charge| charge.reserved.nanos(resource) + charge.allocated.nanos(resource) > 0;
        let holding = self.world.all::<Group>().filter(|group| holds(&Charge::of(group, self.world)));
        let mut groups: Vec<_> =
            holding.map(|group| ((group.queue() != *own, group.priority(self.world)), &group.meta.id)).collect();
        groups.sort_by_key(|(rank, id)| (*rank, &id.namespace, &id.name));
        groups.into_iter().map(|(_, id)| (id.clone(), false)).collect()
    }
}
