//! The queues of every project, as their trees.

use std::collections::{BTreeSet, HashMap, HashSet};

use batchguard_cluster::{Change, Limit, Pod, Reservation, State, World, catalog};
use batchguard_core::{Kind, Meta, ObjectRef, POD, Quantity, Related, Resources, Stall, Str, Uid};
use serde::Serialize;

use super::resources::is_held;
use crate::fit::taken_by;

/// Bounds the walk through a tree, whose parents can form a circle.
const MOST_LEVELS: usize = 16;

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct QueueUse {
    #[serde(skip)]
    pub id: ObjectRef,
    #[serde(flatten)]
    object: Related,
    #[serde(skip_serializing_if = "Option::is_none")]
    parent: Option<Str>,
    pub depth: usize,
    /// A cohort has that of its members too. A resource that is not named has none.
    pub quota: Resources,
    /// `None` unless all that can be charged to it was seen. It includes the queues below.
    #[serde(flatten)]
    pub usage: Option<QueueUsage>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub approximate_order: Option<&'static str>,
    #[serde(skip)]
    above: Option<ObjectRef>,
    /// The namespaces that have work in it, or below it.
    #[serde(skip)]
    pub(super) users: HashSet<Str>,
}

#[derive(Clone, Default, Serialize)]
pub struct QueueUsage {
    pub reserved: Resources,
    pub running: Resources,
    pub held: Resources,
    pub borrowed: Resources,
    pub lent: Resources,
    pub waiting: usize,
}

impl QueueUsage {
    fn unused(&self, quota: &Resources) -> Resources {
        quota.beyond(&self.reserved.beyond(&self.borrowed))
    }
}

fn plus(a: &Resources, b: &Resources) -> Resources {
    Resources::sum(a.iter().chain(b.iter()))
}

impl QueueUse {
    fn new(id: ObjectRef, limit: &Limit, usage: Option<QueueUsage>) -> Self {
        let users = limit
            .reservations
            .iter()
            .map(|it| &it.holder)
            .chain(&limit.waiting)
            .map(|it| it.namespace.clone())
            .collect();
        let (parent, approximate_order) =
            (limit.parent.as_ref().map(|it| it.name.clone()), limit.order_caveat.filter(|_| limit.waiting.len() > 1));
        Self {
            object: (&id).into(),
            id,
            parent,
            depth: 0,
            quota: limit.quota.clone(),
            usage,
            approximate_order,
            above: limit.parent.clone(),
            users,
        }
    }

    pub(super) fn keep_only(&mut self, is_wanted: impl Fn(&str) -> bool) {
        let of_usage = self
            .usage
            .iter_mut()
            .flat_map(|it| [&mut it.reserved, &mut it.running, &mut it.held, &mut it.borrowed, &mut it.lent]);
        for amounts in of_usage.chain([&mut self.quota]) {
            *amounts = amounts.iter().filter(|(name, _)| is_wanted(name)).collect();
        }
    }
}

/// What a reservation's pods use for work. `None` if it is unknown which pods are its own.
pub(crate) fn working(
    Reservation { holder, running, .. }: &Reservation,
    stall: Stall,
    world: &World,
) -> Option<Resources> {
    let pods = catalog::outline(holder, world).pods;
    let idle = pods
        .iter()
        .filter_map(|pod| world.get::<Pod>(&pod.uid))
        .filter(|pod| pod.is_running() && is_held(pod, stall, world));
    Some(running.as_ref()?.beyond(&taken_by(idle)))
}

fn usage_of(limit: &Limit, stall: Stall, world: &World) -> QueueUsage {
    let reserved = Resources::sum(limit.reservations.iter().flat_map(|it| it.reserved.iter()));
    // What cannot be told apart is not called held.
    let running: Vec<_> =
        limit.reservations.iter().map(|it| working(it, stall, world).unwrap_or_else(|| it.reserved.clone())).collect();
    let running = Resources::sum(running.iter().flat_map(Resources::iter));
    QueueUsage {
        held: reserved.beyond(&running),
        reserved,
        running,
        waiting: limit.waiting.len(),
        borrowed: limit.borrowed.clone().unwrap_or_default(),
        ..QueueUsage::default()
    }
}

/// Each queue after its parent, and the place of each waiting reservation in its line.
pub(crate) fn all_queues(
    stall: Stall,
    world: &World,
    not_seen: &mut BTreeSet<String>,
) -> (Vec<QueueUse>, HashMap<Uid, usize>) {
    let (mut queues, mut places) = (HashMap::new(), HashMap::new());
    let is_hidden = |kind: &&'static Kind| !world.sees_everywhere(kind) && *world.state(kind) != State::NotInDump;
    not_seen.extend(catalog::queue_kinds().filter(is_hidden).map(Kind::to_string));
    for Meta { id, .. } in catalog::queue_kinds().flat_map(|kind| world.replay(kind)).flat_map(Change::metas) {
        let limit = catalog::limit(id, world).unwrap_or_default();
        let sees_all = limit.rests_on.iter().copied().filter(is_hidden).count() == 0 && world.sees_everywhere(&POD);
        places.extend(limit.waiting.iter().map(|it| it.uid.clone()).zip(1..).filter(|_| sees_all));
        // A cohort needs no object.
        if let Some(parent) = limit.parent.clone().filter(|parent| parent.uid.is_empty()) {
            queues.insert(parent.clone(), QueueUse::new(parent, &Limit::default(), sees_all.then(QueueUsage::default)));
        }
        queues.insert(id.clone(), QueueUse::new(id.clone(), &limit, sees_all.then(|| usage_of(&limit, stall, world))));
    }
    let mut by_parent = HashMap::<_, Vec<QueueUse>>::new();
    queues.into_values().for_each(|queue| by_parent.entry(queue.above.clone()).or_default().push(queue));
    let mut sorted = subtree(&None, 0, &mut by_parent);
    // Those in a circle have no top.
    let mut rest: Vec<_> = by_parent.into_values().flatten().collect();
    rest.sort_by(|a, b| a.object.cmp(&b.object));
    sorted.extend(rest);
    (sorted, places)
}

fn subtree(
    parent: &Option<ObjectRef>,
    depth: usize,
    by_parent: &mut HashMap<Option<ObjectRef>, Vec<QueueUse>>,
) -> Vec<QueueUse> {
    let mut level = (depth < MOST_LEVELS).then(|| by_parent.remove(parent)).flatten().unwrap_or_default();
    level.sort_by(|a, b| a.object.cmp(&b.object));
    let mut rows = Vec::new();
    for mut queue in level {
        let mut below = subtree(&Some(queue.id.clone()), depth + 1, by_parent);
        let mut members: Vec<_> = below.iter_mut().filter(|it| it.depth == depth + 1).collect();
        // A parent of the same kind only limits its members. A cohort adds quota of its own.
        let is_cohort = members.iter().all(|it| it.id.kind != queue.id.kind);
        share_out(&queue.quota.only(|_| is_cohort), &mut members);
        for member in members {
            queue.users.extend(member.users.iter().cloned());
            if is_cohort {
                queue.quota = plus(&queue.quota, &member.quota);
            }
            queue.usage = queue.usage.zip(member.usage.as_ref()).map(|(own, other)| QueueUsage {
                reserved: plus(&own.reserved, &other.reserved),
                running: plus(&own.running, &other.running),
                held: plus(&own.held, &other.held),
                waiting: own.waiting + other.waiting,
                ..own
            });
        }
        rows.extend([QueueUse { depth, ..queue }].into_iter().chain(below));
    }
    rows
}

/// No scheduler records who lends to whom, so what is borrowed counts against the unused quotas in proportion.
fn share_out(of_parent: &Resources, members: &mut [&mut QueueUse]) {
    let (mut borrowed, mut unused) = (Resources::default(), Resources::default());
    for QueueUse { quota, usage, .. } in members.iter_mut().map(|it| &mut **it) {
        let Some(usage) = usage else { return };
        let of_totals = usage.reserved.beyond(quota).only(|name| quota.get(name).is_some());
        usage.borrowed = plus(&usage.borrowed, &of_totals.beyond(&usage.borrowed));
        (borrowed, unused) = (plus(&borrowed, &usage.borrowed), plus(&unused, &usage.unused(quota)));
    }
    let from_members = borrowed.beyond(of_parent);
    for QueueUse { quota, usage, .. } in members.iter_mut().map(|it| &mut **it) {
        let Some(usage) = usage else { return };
        let share = |(name, own): (&Str, Quantity)| {
            let part = (from_members.nanos(name) as f64 / unused.nanos(name) as f64).min(1.0);
            (name.clone(), Quantity::from_nanos((own.nanos() as f64 * part / 1e6).round() as i128 * 1_000_000))
        };
        usage.lent = usage.unused(quota).iter().map(share).collect::<Resources>().only(|_| true);
    }
}

/// The queues that are chosen, with all below them.
pub(super) fn below(queues: &[QueueUse], is_chosen: impl Fn(&QueueUse) -> bool) -> HashSet<ObjectRef> {
    let mut chosen = HashSet::new();
    for queue in queues {
        if is_chosen(queue) || queue.above.as_ref().is_some_and(|parent| chosen.contains(parent)) {
            chosen.insert(queue.id.clone());
        }
    }
    chosen
}
