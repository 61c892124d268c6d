//! The quota of one flavor and one resource, through a tree of cohorts.

use batchguard_core::Str;

use super::queue::{ClusterQueue, Cohort, FlavorQuota, QueueSpec};
use crate::store::{Index, World};

/// A tree is never this deep, unless its cohorts form a circle. Kueue then admits nothing in it.
const MOST_LEVELS: usize = 16;

pub(super) static QUEUES_BY_COHORT: Index<ClusterQueue> = Index(|queue| vec![(Str::new(), queue.spec.parent.clone())]);
static COHORTS_BY_PARENT: Index<Cohort> = Index(|cohort| vec![(Str::new(), cohort.spec.parent.clone())]);

/// A ClusterQueue, or a cohort, which needs no object.
#[derive(Clone, Copy)]
pub(super) enum Member<'a> {
    Queue(&'a ClusterQueue),
    Cohort(&'a Str),
}

/// All amounts are in billionths.
pub(super) struct QuotaTree<'a> {
    pub world: &'a World,
    pub flavor: &'a str,
    pub resource: &'a str,
    /// What a ClusterQueue has reserved.
    pub usage: &'a dyn Fn(&Str) -> i128,
}

#[derive(Default)]
struct Totals {
    /// Its own quota, and what its members lend it.
    quota: i128,
    /// The part of that which it does not lend.
    kept: i128,
    usage: i128,
}

impl<'a> Member<'a> {
    fn spec(self, world: &'a World) -> Option<&'a QueueSpec> {
        match self {
            Self::Queue(queue) => Some(&queue.spec),
            Self::Cohort(name) => world.named::<Cohort>("", name).map(|cohort| &cohort.spec),
        }
    }

    /// Itself, and then each cohort above it.
    pub fn levels(self, world: &'a World) -> impl Iterator<Item = Self> {
        let parent = |member: &Self| Some(&member.spec(world)?.parent).filter(|it| !it.is_empty()).map(Self::Cohort);
        std::iter::successors(Some(self), parent).take(MOST_LEVELS)
    }

    fn members(self, world: &'a World) -> Vec<Self> {
        let Self::Cohort(name) = self else { return Vec::new() };
        let cohorts = world.lookup(&COHORTS_BY_PARENT, &Str::new(), name).map(|it| Self::Cohort(&it.meta.id.name));
        world.lookup(&QUEUES_BY_COHORT, &Str::new(), name).map(Self::Queue).chain(cohorts).collect()
    }

    pub fn is_in_a_circle(self, world: &'a World) -> bool {
        self.levels(world).count() == MOST_LEVELS
    }

    /// The name of the cohort at the top of its tree, or its own.
    pub fn top(self, world: &'a World) -> &'a Str {
        match self.levels(world).last().unwrap_or(self) {
            Self::Queue(queue) => &queue.meta.id.name,
            Self::Cohort(name) => name,
        }
    }
}

impl<'a> QuotaTree<'a> {
    fn own(&self, member: Member<'a>) -> Option<&'a FlavorQuota> {
        member.spec(self.world)?.quota(self.flavor, self.resource)
    }

    fn totals(&self, member: Member<'a>) -> Totals {
        let own = self.own(member);
        let usage = if let Member::Queue(queue) = member { (self.usage)(&queue.meta.id.name) } else { 0 };
        let mut totals = Totals { quota: own.map_or(0, |it| it.nominal_quota.0.nanos()), usage, kept: 0 };
        for below in member.members(self.world).into_iter().map(|it| self.totals(it)) {
            totals.quota += below.quota - below.kept;
            totals.usage += (below.usage - below.kept).max(0);
        }
        totals.kept = own.and_then(|it| it.lending_limit).map_or(0, |limit| (totals.quota - limit.0.nanos()).max(0));
        totals
    }

    /// What a queue can get, borrowing included. The tree must have no circle.
    pub fn available(&self, queue: &'a ClusterQueue) -> i128 {
        let levels: Vec<_> = Member::Queue(queue).levels(self.world).collect();
        let from_top = levels.into_iter().rev().fold(None, |above: Option<i128>, member| {
            let Totals { quota, kept, usage } = self.totals(member);
            let Some(above) = above else { return Some(quota - usage) };
            let may_borrow = self.own(member).and_then(|it| it.borrowing_limit);
            let most =
                may_borrow.map_or(above, |limit| above.min(quota - kept - (usage - kept).max(0) + limit.0.nanos()));
            Some((kept - usage).max(0) + most)
        });
        from_top.unwrap_or(0)
    }
}
