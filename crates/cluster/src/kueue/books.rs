//! What Kueue's queues can give: the quota for each choice of flavors, and whose turn it is.

use std::{
    cell::OnceCell,
    cmp::Reverse,
    collections::{BTreeMap, HashMap, HashSet},
};

use batchguard_core::{Kind, ObjectRef, Str, Uid};

use super::{
    choices::{Choice, choices, implies_topology},
    config::{KueueConfig, KueueSettings},
    entry::cluster_queue_for,
    names::{CLUSTER_QUEUE, COHORT, LOCAL_QUEUE, WORKLOAD},
    queue::{ClusterQueue, LocalQueue},
    tree::{Member, QuotaTree},
    workload::Workload,
};
use crate::{
    kubernetes::job_of,
    store::{State, World},
    view::{Admission, Ask, Books, Bound, Load, Pods, Verdict, Wait, Way},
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

impl Books for KueueBooks<'_> {
    fn admission(&self, ask: &Ask, load: &Load<'_>) -> Option<Admission> {
        let (world, (_, name)) = (self.world, ask.request.queue.as_ref().filter(|(kind, _)| **kind == LOCAL_QUEUE)?);
        let ways = cluster_queue_for(&ask.request.namespace, name, world).and_then(|queue| {
            let choices = choices(ask, queue, world)?;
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
        let Some(own) = name.and_then(|(_, name)| cluster_queue_for(&ask.request.namespace, name, world).ok()) else {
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
