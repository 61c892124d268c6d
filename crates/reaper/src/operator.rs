//! Operators that make a finished pod again, or count their pods, until the whole job has ended.

use batchguard_cluster::{
    Change, Need, Owner, Pod, Role, State, Summary, World,
    operators::{OPERATORS, Operator},
};
use batchguard_core::{Check, JOB, Kind, OwnerRef, POD};

use crate::objection::Objection;

/// Bounds the walk up from a pod, since owner references can form a circle.
const MOST_LEVELS: usize = 8;

fn operators() -> impl Iterator<Item = &'static Operator> {
    OPERATORS.into_iter().filter(|operator| operator.needs_finished_pods)
}

pub fn needs() -> impl Iterator<Item = Need> {
    operators().map(|operator| Role::Occasional.of(&operator.kind))
}

/// The checks which confirm that every such job above a pod has ended or is gone.
pub fn ask(pod: &Pod, world: &World) -> Result<Vec<Check>, Objection> {
    let (namespace, mut checks) = (&pod.meta.id.namespace, Vec::new());
    let mut lowest = vec![&pod.meta];
    for (kind, name) in operators().filter_map(|it| Some((&it.kind, pod.meta.labels.get(it.label?)?))) {
        match (world.meta_named(kind, namespace, name), world.state(kind)) {
            (_, State::Absent) => {}
            (Some(work), _) => lowest.push(work),
            (None, State::Synced) => checks.push(Check::vacant(world.served(kind), namespace, name)),
            (None, _) => return Err(Objection::NotSeen(kind)),
        }
    }
    for mut meta in lowest {
        for _ in 0..MOST_LEVELS {
            match world.get(&meta.id.uid).and_then(has_ended) {
                Some(false) => return Err(Objection::Unfinished(meta.id.clone())),
                Some(true) => checks.push(Check::unchanged(meta)),
                None => {}
            }
            let Some(owner) = meta.controller().and_then(|owner| owner.resolve(kind_of(owner, world)?, namespace))
            else {
                break;
            };
            match (world.meta(owner.kind, &owner.uid), world.state(owner.kind)) {
                (Some(above), _) => meta = above,
                (None, State::Synced) => {
                    checks.push(Check::gone(&owner));
                    break;
                }
                // That includes a version which we do not know, where a check would find nothing.
                (None, _) => return Err(Objection::NotSeen(owner.kind)),
            }
        }
    }
    Ok(checks)
}

/// `None` unless it is such a job.
fn has_ended(owner: &Owner) -> Option<bool> {
    Operator::of(owner.meta.id.kind)
        .filter(|operator| operator.can_end && operator.needs_finished_pods)
        .map(|_| owner.work.state.has_ended())
}

/// The kind of an owner that is such a job, or can belong to one.
fn kind_of(owner: &OwnerRef, world: &World) -> Option<&'static Kind> {
    let mut known = operators().map(|operator| &operator.kind).chain([&JOB, &POD]);
    known.find(|kind| owner.is(kind)).map(|kind| world.served(kind))
}

/// Grows whenever such a job comes, ends, goes or changes its owner. No index leads from one to all pods below it.
#[derive(Default)]
pub struct Changes(pub u64);

impl Summary for Changes {
    fn update(&mut self, change: Change<'_>, _: &World) {
        let changed = change.differing(|owner: &Owner| (owner.work.state.has_ended(), &owner.meta.owners));
        self.0 += changed.filter(|owner| Operator::of(owner.meta.id.kind).is_some()).count() as u64;
    }
}
