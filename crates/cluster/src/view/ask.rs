//! Pods that wait for quota or for nodes.

use std::{collections::BTreeSet, sync::Arc};

use batchguard_core::{Kind, Meta, ObjectRef, Quantity, Resources, Str, StringMap, Timestamp, Uid};

use crate::shape::{Demand, Shape, Taint, Template, Toleration};

/// Pods that are alike.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PodSet {
    /// It is empty unless its job has several sets.
    pub name: Str,
    pub count: u32,
    /// How many of this very set must start.
    pub min: u32,
    pub shape: Arc<Shape>,
    /// What one pod asks for, with the defaults that it gets when it is created.
    pub demand: Demand,
    /// What a queue charges for one pod, where its status says so.
    pub charged: Option<Resources>,
    /// False for a template, to which admission may still add.
    pub exists: bool,
    pub node: Option<Str>,
    /// The indexes of its anti-affinity terms that its own pods match.
    pub repels_itself: Vec<usize>,
    /// What a queue adds to its node selector and its tolerations.
    pub added_labels: Vec<StringMap>,
    pub added_tolerations: Vec<Toleration>,
    /// Set if it is placed by topology: the node label of a domain that must hold all of it, or else empty.
    pub within_one: Option<Str>,
}

impl PodSet {
    /// `defaults` are those of its namespace's LimitRanges.
    pub fn new(name: &str, count: u32, template: &Template, defaults: &Demand) -> Self {
        let Template { shape, labels, node, .. } = template;
        let demand = shape.resources.as_ref().ok().and_then(|it| it.when_created(defaults).demand().ok());
        Self {
            name: name.into(),
            count,
            min: 0,
            shape: shape.clone(),
            demand: demand.unwrap_or_default(),
            charged: None,
            exists: false,
            node: node.clone(),
            repels_itself: shape
                .repels
                .iter()
                .enumerate()
                .filter(|(_, term)| term.covers(labels))
                .map(|(at, _)| at)
                .collect(),
            added_labels: Vec::new(),
            added_tolerations: Vec::new(),
            within_one: None,
        }
    }

    pub fn tolerates(&self, taint: &Taint) -> bool {
        self.shape.tolerations.iter().chain(&self.added_tolerations).any(|toleration| toleration.admits(taint))
    }
}

/// Pod sets, and how many of their pods must start at once.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pods {
    pub sets: Vec<PodSet>,
    /// `None` if each pod is placed by itself.
    pub together: Option<u32>,
}

impl Pods {
    /// A gang of `size`, or of all the pods if there are fewer.
    pub fn gang(mut sets: Vec<PodSet>, size: u32) -> Self {
        let total: u64 = sets.iter().map(|set| u64::from(set.count)).sum();
        let size = u64::from(size).min(total);
        for set in &mut sets {
            let others = total - u64::from(set.count);
            set.min = set.min.min(set.count).max(size.saturating_sub(others) as u32);
        }
        let minimums = sets.iter().fold(0, |all: u32, set| all.saturating_add(set.min));
        Self { sets, together: Some(minimums.max(size as u32)) }
    }

    /// The gangs that must each be placed: itself, or one pod of each set.
    pub fn gangs(&self) -> Vec<Self> {
        let alone = |set: &PodSet| Self::gang(vec![PodSet { count: 1, min: 1, within_one: None, ..set.clone() }], 1);
        if self.together.is_some() {
            vec![self.clone()]
        } else {
            self.sets.iter().filter(|set| set.count > 0).map(alone).collect()
        }
    }

    /// The least that any choice of the pods which must start can add up to, for each resource by itself.
    pub fn least(&self, of_one: impl Fn(&PodSet) -> Resources) -> Resources {
        let sizes: Vec<_> = self.sets.iter().map(|set| (set, of_one(set))).collect();
        let names: BTreeSet<_> = sizes.iter().flat_map(|(_, size)| size.iter()).map(|(name, _)| name).collect();
        let least_of = |name: &str| {
            let mut amounts: Vec<_> = sizes.iter().map(|(set, size)| (size.nanos(name), *set)).collect();
            let Some(together) = self.together else {
                return amounts.iter().map(|(amount, _)| *amount).max().unwrap_or(0);
            };
            amounts.sort_by_key(|(amount, _)| *amount);
            let mut left = amounts.iter().fold(together, |left, (_, set)| left.saturating_sub(set.min));
            amounts.iter().fold(0_i128, |total, (amount, set)| {
                let extra = left.min(set.count - set.min);
                left -= extra;
                total.saturating_add(amount.saturating_mul((set.min + extra).into()))
            })
        };
        names.into_iter().map(|name| (name, Quantity::from_nanos(least_of(name)))).collect()
    }
}

/// All that decides whether some pods can ever start. Many jobs have the same one, and share its answer.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Request {
    pub namespace: Str,
    pub pods: Pods,
    pub queue: Option<(&'static Kind, Str)>,
    /// The minimum that its group declares to its queue.
    pub declared: Option<Resources>,
    /// Whether its queue has let it in, so that it may make its pods.
    pub is_admitted: bool,
    /// Whether it has further pods, of which nothing is known.
    pub is_partial: bool,
    /// Why its own spec keeps it from starting, and what to change.
    pub flaw: Option<(String, String)>,
    /// A constraint of its group that is not computed.
    pub left_out: Option<&'static str>,
}

/// A request, and who makes it.
#[derive(Clone, Debug)]
pub struct Ask {
    pub request: Request,
    pub object: ObjectRef,
    pub since: Timestamp,
    pub priority: i32,
    /// Its own pods and its own reservation, which are not in its way.
    pub own: Vec<Uid>,
    /// What its scheduler last said of it.
    pub says: Str,
}

impl Ask {
    pub fn new(meta: &Meta, pods: Pods) -> Self {
        let (namespace, own) = (meta.id.namespace.clone(), vec![meta.id.uid.clone()]);
        let priority = pods.sets.iter().filter_map(|set| set.shape.priority).max().unwrap_or(0);
        let request = Request {
            namespace,
            pods,
            queue: None,
            declared: None,
            is_admitted: false,
            is_partial: false,
            flaw: None,
            left_out: None,
        };
        Self { request, object: meta.id.clone(), since: meta.created(), priority, own, says: Str::new() }
    }

    pub fn in_queue(mut self, kind: &'static Kind, name: &Str) -> Self {
        self.request.queue = Some((kind, name.clone()));
        self
    }
}
