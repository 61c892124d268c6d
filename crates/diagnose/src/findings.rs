//! The findings of all controllers, as an answer reads them.

use std::{
    cell::{Cell, RefCell},
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet, HashMap, HashSet},
};

use batchguard_cluster::{Pod, World};
use batchguard_core::{Finding, ObjectRef, Related, counted};

/// A finding, and the controller that made it.
pub type Found = (&'static str, Finding);

/// Findings by the objects that they concern. It notes which objects were asked about, so that a command can plan
/// only those, and then ask again.
#[derive(Default)]
pub struct Findings {
    all: Vec<Found>,
    by_object: HashMap<Related, Vec<usize>>,
    asked: RefCell<HashSet<ObjectRef>>,
    was_asked_for_leftovers: Cell<bool>,
}

impl Findings {
    pub fn new(all: Vec<Found>) -> Self {
        let mut by_object = HashMap::<_, Vec<_>>::new();
        for (at, (_, finding)) in all.iter().enumerate() {
            for object in finding.related.iter().cloned().chain([Related::from(&finding.object)]) {
                by_object.entry(object).or_default().push(at);
            }
        }
        Self { all, by_object, ..Self::default() }
    }

    /// Those that are on one of these objects, or related to one.
    pub fn on<'a>(&self, objects: impl IntoIterator<Item = &'a ObjectRef>) -> Vec<&Found> {
        let mut positions = BTreeSet::<usize>::new();
        for object in objects {
            positions.extend(self.by_object.get(&object.into()).into_iter().flatten());
            self.asked.borrow_mut().insert(object.clone());
        }
        positions.into_iter().filter_map(|at| self.all.get(at)).collect()
    }

    /// Those on whatever holds quota or room and does no work, anywhere in the cluster.
    pub fn holding<'a>(&'a self, world: &'a World) -> impl Iterator<Item = &'a Found> {
        self.was_asked_for_leftovers.set(true);
        self.all.iter().filter(|(_, finding)| is_on_a_leftover(finding, world))
    }

    /// The objects that were asked about, and whether [`Self::holding`] was called.
    pub fn into_asked(self) -> (Vec<ObjectRef>, bool) {
        (Vec::from_iter(self.asked.take()), self.was_asked_for_leftovers.get())
    }
}

pub fn is_on_a_leftover(finding: &Finding, world: &World) -> bool {
    let is_stuck_on_a_node = |pod: &Pod| pod.is_placed() && pod.meta.is_terminating();
    finding.holds.is_some() || finding.has_futile_pods || world.get(&finding.object.uid).is_some_and(is_stuck_on_a_node)
}

/// Whether a finding is on one of these objects, or related to one.
pub fn concerns(finding: &Finding, objects: &HashSet<Related>) -> bool {
    objects.contains(&Related::from(&finding.object)) || finding.related.iter().any(|other| objects.contains(other))
}

/// Joins the reports that share a reason and a cause. The oldest stays, and the others become its related objects.
pub fn one_for_each_cause(findings: impl IntoIterator<Item = Found>) -> Vec<Found> {
    let (mut rows, mut by_cause) = (Vec::new(), BTreeMap::<_, Vec<Finding>>::new());
    for (controller, finding) in findings {
        match finding.cause.clone() {
            Some(cause) => by_cause.entry((controller, finding.reason.name, cause)).or_default().push(finding),
            None => rows.push((controller, finding)),
        }
    }
    for ((controller, ..), mut same) in by_cause {
        same.sort_by_cached_key(|finding| Reverse((finding.since, finding.object.to_string())));
        let Some(mut oldest) = same.pop() else { continue };
        if !same.is_empty() {
            oldest.message += &format!(" The same holds for {}.", counted(same.len(), "other object"));
        }
        let objects = same.iter().map(|other| Related::from(&other.object));
        rows.push((controller, oldest.related(objects.chain(same.iter().flat_map(|other| other.related.clone())))));
    }
    rows.sort_by_cached_key(|(controller, Finding { object, reason, .. })| {
        (*controller, object.namespace.clone(), object.name.clone(), reason.name)
    });
    rows
}
