//! What Kueue's queues can give: its checks in their order, and each choice of flavors.

use std::{
    cell::OnceCell,
    cmp::Reverse,
    collections::{BTreeMap, HashMap, HashSet},
};

use batchguard_core::{Kind, NAMESPACE, ObjectRef, Quantity, Resources, Str, Uid, some_of};

use super::{
    config::{KUEUE_CONFIG, KueueConfig, KueueSettings},
    flavor::Flavor,
    names::{CLUSTER_QUEUE, COHORT, FLAVOR, LOCAL_QUEUE, WORKLOAD},
    queue::{ClusterQueue, LocalQueue},
    tree::{Member, QuotaTree},
    workload::Workload,
};
use crate::{
    autoscalers,
    kubernetes::{LimitRange, job_of},
    shape::{Container, Demand, Taint},
    store::{Presence, State, World},
    view::{Admission, Ask, Books, Bound, Load, PodSet, Pods, Refusal, Verdict, Wait, Way, reason_given},
};

/// With more choices of flavors than this, quota is left out of the answer.
const MOST_WAYS: usize = 256;

pub(super) struct KueueBooks<'w> {
    world: &'w World,
    with_usage: bool,
    /// By ClusterQueue, flavor and resource.
    usage: OnceCell<HashMap<(Str, Str, Str), i128>>,
    /// The first Workload in line for each ClusterQueue.
    heads: OnceCell<HashMap<&'w Str, &'w Workload>>,
    unready: OnceCell<Option<&'w Workload>>,
}

/// One pod set's need of one resource group, and the flavors that could meet it.
struct Choice<'w> {
    set: usize,
    needs: Resources,
    flavors: Vec<(&'w Str, Option<&'w Flavor>)>,
}

fn is_stopped(policy: &str) -> bool {
    matches!(policy, "Hold" | "HoldAndDrain")
}

/// A queue that has only flavors with a Topology places all work by it.
fn implies_topology(queue: &ClusterQueue, world: &World) -> bool {
    let mut flavors = queue.spec.resource_groups.iter().flat_map(|group| &group.flavors);
    flavors.all(|it| world.named::<Flavor>("", &it.name).is_some_and(|flavor| flavor.spec.topology_name.is_some()))
}

fn charges(workload: &Workload) -> impl Iterator<Item = ((Str, Str, Str), i128)> {
    let quota = workload.quota.iter().filter(|_| workload.holds_capacity());
    quota.flat_map(|it| {
        it.by_flavor
            .iter()
            .map(|(flavor, name, amount)| ((it.cluster_queue.clone(), flavor.clone(), name.clone()), amount.nanos()))
    })
}

impl<'w> KueueBooks<'w> {
    pub fn new(world: &'w World, with_usage: bool) -> Self {
        Self { world, with_usage, usage: OnceCell::new(), heads: OnceCell::new(), unready: OnceCell::new() }
    }

    fn usage(&self) -> &HashMap<(Str, Str, Str), i128> {
        self.usage.get_or_init(|| {
            let mut usage = HashMap::new();
            let all = self.world.all::<Workload>().filter(|_| self.with_usage);
            all.flat_map(charges).for_each(|(key, amount)| *usage.entry(key).or_default() += amount);
            usage
        })
    }

    /// The ClusterQueue of a request, if both of its queues take work from its namespace.
    fn queue(&self, namespace: &Str, name: &Str) -> Result<&'w ClusterQueue, Admission> {
        let (world, refuse) = (self.world, |refusal| Err(Admission::Refused(refusal)));
        let local: &LocalQueue = match world.find(&LOCAL_QUEUE, namespace, name) {
            Presence::Found(local) => local,
            Presence::Absent if *world.state(&LOCAL_QUEUE) == State::Absent => {
                return refuse(Refusal::blocked(
                    "It names a queue of Kueue, which is not installed.".into(),
                    "Install Kueue, or remove that label.",
                ));
            }
            Presence::Absent => {
                let nearby = world.all::<LocalQueue>().map(|it| &it.meta.id).filter(|id| id.namespace == *namespace);
                return refuse(Refusal::no_queue(&LOCAL_QUEUE, name, nearby.map(|id| &id.name)));
            }
            Presence::NotSeen => return Err(Admission::NotSeen(&LOCAL_QUEUE)),
        };
        let inactive = |id: &ObjectRef, policy: &str, because: &Option<Str>| {
            let (kind, name) = (id.kind.kind, &id.name);
            let why = match because {
                _ if is_stopped(policy) => {
                    format!("It waits for the {kind} {name}, which is stopped: its stopPolicy is {policy}.")
                }
                Some(says) => format!("It waits for the {kind} {name}, which is not active.{}", reason_given(says)),
                None => return Ok(()),
            };
            Err(Admission::Refused(
                Refusal::blocked(
                    why,
                    "Ask whoever runs that queue. The job keeps its place, and \
             is considered again once the queue is active.",
                )
                .by(id),
            ))
        };
        inactive(&local.meta.id, &local.stop_policy, &None)?;
        let queue: &ClusterQueue = match world.find(&CLUSTER_QUEUE, &Str::new(), &local.cluster_queue) {
            Presence::Found(queue) => queue,
            Presence::Absent => {
                return refuse(Refusal::no_queue(
                    &CLUSTER_QUEUE,
                    &local.cluster_queue,
                    world.all::<ClusterQueue>().map(|it| &it.meta.id.name),
                ));
            }
            Presence::NotSeen => {
                return inactive(&local.meta.id, "", &local.inactive_because)
                    .and(Err(Admission::NotSeen(&CLUSTER_QUEUE)));
            }
        };
        inactive(&queue.meta.id, &queue.spec.stop_policy, &queue.inactive_because)?;
        world.sees(&NAMESPACE, &Str::new());
        if queue.spec.namespace_selector.is_none() {
            let name = &queue.meta.id.name;
            let why =
                format!("It waits for the ClusterQueue {name}, which has no namespaceSelector, and so takes no work.");
            return refuse(
                Refusal::blocked(why, "Give that ClusterQueue a namespaceSelector. {} means all.").by(&queue.meta.id),
            );
        }
        let selector = queue.spec.namespace_selector.as_ref().zip(world.meta_named(&NAMESPACE, "", namespace));
        if let Some((selector, _)) = selector.filter(|(selector, home)| !selector.matches(&home.labels)) {
            let why = format!(
                "It is in the namespace {namespace}, and the ClusterQueue {} takes only those with {selector}.",
                queue.meta.id.name
            );
            return refuse(
                Refusal::blocked(why, "Label its namespace, or change the namespaceSelector of that ClusterQueue.")
                    .by(&queue.meta.id),
            );
        }
        Ok(queue)
    }

    fn choices(&self, ask: &Ask, queue: &'w ClusterQueue) -> Result<Vec<Choice<'w>>, Admission> {
        let (world, name, mut choices) = (self.world, &queue.meta.id.name, Vec::new());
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
                if let Some(((flavor, _), level)) =
                    flavors.first().and_then(|first| Some((first, missing_level(first)?)))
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

    /// `number` picks one flavor of each choice, with the first choice as its highest digit.
    fn way(
        &self,
        ask: &Ask,
        queue: &ClusterQueue,
        choices: &[Choice<'_>],
        mut number: usize,
        freed: &HashMap<(Str, Str, Str), i128>,
    ) -> Way {
        let (mut pods, mut needs) = (ask.request.pods.clone(), BTreeMap::<_, i128>::new());
        let (mut by_topology, is_implied) = (true, implies_topology(queue, self.world));
        for choice in choices.iter().rev() {
            let picked = choice.flavors.get(number % choice.flavors.len());
            number /= choice.flavors.len();
            let (Some((name, flavor)), Some(set)) = (picked, pods.sets.get_mut(choice.set)) else { continue };
            choice
                .needs
                .iter()
                .for_each(|(resource, amount)| *needs.entry((*name, resource)).or_default() += amount.nanos());
            by_topology &=
                flavor.is_some_and(|it| it.spec.topology_name.is_some()) && (set.within_one.is_some() || is_implied);
            set.added_labels.extend(flavor.map(|it| it.spec.node_labels.clone()));
            set.added_tolerations.extend(flavor.iter().flat_map(|it| it.spec.tolerations.clone()));
        }
        // Without topology, Kueue admits a job whatever the nodes hold, and each pod is then placed by itself.
        if by_topology && !choices.is_empty() {
            pods = Pods::gang(pods.sets, 1);
        }
        let bound = |((flavor, resource), needs): ((&Str, &Str), i128)| {
            let used = |queue: &Str| {
                let key = (queue.clone(), flavor.clone(), resource.clone());
                self.usage().get(&key).unwrap_or(&0) - freed.get(&key).unwrap_or(&0)
            };
            let available = |usage| QuotaTree { world: self.world, flavor, resource, usage }.available(queue);
            let most = available(&|_| 0);
            let own = queue.spec.quota(flavor, resource).map_or(0, |quota| quota.nominal_quota.0.nanos());
            let borrowing = if most > own { ", with borrowing" } else { "" };
            let limit = format!("the ClusterQueue {} (flavor {flavor}{borrowing})", queue.meta.id.name);
            Bound::new(limit, resource, needs, most, if self.with_usage { most - available(&used) } else { 0 })
        };
        let check = queue.spec.check_for(&Vec::from_iter(needs.keys().map(|(flavor, _)| *flavor)));
        let awaited =
            |check| format!("It has the quota that it needs, and must then pass the admission check {check}.");
        Way {
            wait: check.filter(|_| *ask.object.kind != WORKLOAD).map(|it| Wait::new(Verdict::Waiting, awaited(it))),
            doubt_of_nodes: check
                .map(|it| format!("The admission check {it} may add nodes, or send it to another cluster.")),
            ..Way::new(pods, needs.into_iter().map(bound).collect())
        }
    }

    /// With `blockAdmission`, one admitted Workload that is not ready holds all others.
    fn blocked_admission(&self, ask: &Ask) -> Option<Wait> {
        let is_unready = |it: &&Workload| it.holds_capacity() && it.is("Admitted") && !it.is("PodsReady");
        let first = self.unready.get_or_init(|| {
            let blocks = self.with_usage && KueueConfig::of(self.world).is_some_and(KueueSettings::blocks_admission);
            blocks.then(|| self.world.all().filter(is_unready).min_by_key(|it| it.order()))?
        });
        let label = job_of(&(*first)?.meta, self.world).id.label_from(&ask.request.namespace);
        let what = format!("It has the quota that it needs, but with blockAdmission it waits until {label} is ready.");
        Some(Wait::new(Verdict::Waiting, what))
    }

    /// The Workload that keeps a request from being looked at, in a StrictFIFO queue.
    fn ahead(&self, ask: &Ask, queue: &ClusterQueue, ended: &HashSet<Uid>) -> Option<ObjectRef> {
        let heads = (self.with_usage && queue.spec.queueing_strategy == "StrictFIFO").then(|| {
            self.heads.get_or_init(|| {
                let mut waiting: Vec<_> = self
                    .world
                    .all::<Workload>()
                    .filter(|it| it.waits_in().is_some() && it.parent().is_none())
                    .collect();
                waiting.sort_by_key(|it| Reverse(it.order()));
                waiting.into_iter().filter_map(|it| Some((it.cluster_queue(self.world)?, it))).collect()
            })
        })?;
        let head = heads.get(&queue.meta.id.name).filter(|head| !ended.contains(&head.meta.id.uid))?;
        let is_new = *ask.object.kind != WORKLOAD;
        (!is_new || head.priority >= ask.priority).then(|| head.meta.id.clone())
    }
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

impl Books for KueueBooks<'_> {
    fn admission(&self, ask: &Ask, load: &Load<'_>) -> Option<Admission> {
        let (world, (_, name)) = (self.world, ask.request.queue.as_ref().filter(|(kind, _)| **kind == LOCAL_QUEUE)?);
        let ways = self.queue(&ask.request.namespace, name).and_then(|queue| {
            let choices = self.choices(ask, queue)?;
            let sees_cohorts = queue.spec.parent.is_empty() || world.sees(&COHORT, &Str::new());
            if !sees_cohorts && *world.state(&COHORT) != State::NotInDump {
                return Err(Admission::NotSeen(&COHORT));
            }
            let count = choices.iter().fold(1, |count: usize, choice| count.saturating_mul(choice.flavors.len()));
            if count > MOST_WAYS || Member::Queue(queue).is_in_a_circle(world) {
                return Ok(vec![Way {
                    caveats: vec!["Kueue's quota"],
                    ..Way::new(ask.request.pods.clone(), Vec::new())
                }]);
            }
            let mut freed = HashMap::new();
            let gone = load.ended.iter().filter_map(|uid| world.get(uid)).filter(|_| self.with_usage);
            gone.flat_map(charges).for_each(|(key, amount)| *freed.entry(key).or_default() += amount);
            let behind = self.ahead(ask, queue, load.ended);
            let caveats =
                Vec::from_iter((!sees_cohorts).then_some("the quota of Cohort objects, of which the dump has none"));
            Ok((0..count)
                .map(|it| self.way(ask, queue, &choices, it, &freed))
                .map(|way| Way {
                    behind: behind.clone(),
                    caveats: caveats.clone(),
                    wait: self.blocked_admission(ask).or(way.wait),
                    ..way
                })
                .collect())
        });
        Some(ways.map_or_else(|refusal| refusal, Admission::Ways))
    }

    fn unseen_usage(&self, ask: &Ask) -> Option<&'static Kind> {
        let is_its_own = ask.request.queue.as_ref().is_some_and(|(kind, _)| **kind == LOCAL_QUEUE);
        // kubectl leaves out a kind that has no objects.
        (is_its_own && !self.world.sees_everywhere(&WORKLOAD) && *self.world.state(&WORKLOAD) != State::NotInDump)
            .then_some(&WORKLOAD)
    }

    fn line_of(&self, Ask { request, .. }: &Ask) -> Option<ObjectRef> {
        let (_, name) = request.queue.as_ref().filter(|(kind, _)| **kind == LOCAL_QUEUE)?;
        let local = self.world.named::<LocalQueue>(&request.namespace, name)?;
        Some(self.world.reference(&CLUSTER_QUEUE, &Str::new(), &local.cluster_queue))
    }

    fn holders(&self, ask: &Ask, resource: &str) -> Vec<(ObjectRef, bool)> {
        let (world, name) = (self.world, ask.request.queue.as_ref().filter(|(kind, _)| **kind == LOCAL_QUEUE));
        let Some(own) = name.and_then(|(_, name)| self.queue(&ask.request.namespace, name).ok()) else {
            return Vec::new();
        };
        let top = Member::Queue(own).top(world);
        let holder = |workload: &Workload| {
            let (key @ (name, flavor, _), _) =
                &charges(workload).find(|((.., name), amount)| name == resource && *amount > 0)?;
            let queue = world.named::<ClusterQueue>("", name).filter(|it| Member::Queue(it).top(world) == top)?;
            let borrows = *self.usage().get(key)? > queue.spec.quota(flavor, resource)?.nominal_quota.0.nanos();
            let is_elsewhere = *name != own.meta.id.name;
            Some((
                (!(borrows && is_elsewhere), is_elsewhere, workload.priority, workload.meta.id.name.clone()),
                (workload.meta.id.clone(), borrows && is_elsewhere),
            ))
        };
        let mut holders: Vec<_> = world.all().filter_map(holder).collect();
        holders.sort_by(|a, b| a.0.cmp(&b.0));
        holders.into_iter().map(|(_, holder)| holder).collect()
    }
}
