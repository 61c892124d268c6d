//! Pods that need each other, and that have started only in part. Such parts can hold all the room between them.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use batchguard_cluster::{
    Ask, Index, Owner, Pod, Pods, WorkState, World, autoscalers, catalog, job_of,
    operators::{Cohesion, OPERATORS},
};
use batchguard_core::{Finding, Holding, Meta, NODE, POD, Plan, Str, some_of};

use super::{patience::Patience, reason};
use crate::{parts::Parts, verdict::Judge};

/// With more partly started units than this, nothing is concluded.
const MOST_UNITS: usize = 64;

static UNSCHEDULED: Index<Pod> =
    Index(|pod| Vec::from_iter((pod.is_unscheduled() && pod.meta.controller().is_some()).then(Default::default)));

/// Pods that do no work until all of them, or the first and one more, run.
struct Unit<'w> {
    job: &'w Meta,
    placed: Vec<&'w Pod>,
    /// For the pods that it lacks.
    ask: Ask,
}

/// The units of a job that have started in part. Those of a gang scheduler have findings of their own.
fn units<'w>(parts: &Parts<'w>, world: &'w World) -> Vec<Unit<'w>> {
    let Some((owner, cohesion)) =
        parts.owners(world).find_map(|it| Some((it, Cohesion::of(it))).filter(|it| it.1 != Cohesion::None))
    else {
        return Vec::new();
    };
    let mut by_key = BTreeMap::<_, Vec<&Pod>>::new();
    for pod in parts.pods.iter().filter(|pod| pod.is_active() && owner.work.state == WorkState::Active) {
        let key = if let Cohesion::ByLabel(label) = cohesion { pod.meta.labels.get(label) } else { None };
        by_key.entry(key).or_default().push(pod);
    }
    let unit = |pods: Vec<&'w Pod>| {
        let (placed, waiting): (Vec<_>, Vec<_>) = pods.into_iter().partition(|pod| pod.is_placed());
        let is_needed = |pod: &&Pod| match cohesion {
            Cohesion::Head(label, value) => pod.meta.labels.get(label).is_some_and(|it| it == value),
            _ => true,
        };
        let mut sets =
            Pod::as_sets(waiting.iter().copied().filter(|pod| pod.is_unscheduled()).filter(is_needed), |_| None);
        let size = match cohesion {
            Cohesion::AnyWorker if placed.len() > 1 => return None,
            Cohesion::AnyWorker => {
                // A ResourceQuota keeps its workers from being made at all.
                let needs_one = sets.is_empty() && !owner.detail().may_have_no_worker;
                sets.extend(owner.pod_sets(world).into_iter().nth(1).filter(|_| needs_one));
                1
            }
            _ => u32::MAX,
        };
        let is_partial = !placed.is_empty()
            && !sets.is_empty()
            && owner.detail().min_available.is_none()
            && !owner.detail().is_elastic;
        let mut ask = Ask::new(&owner.meta, Pods::gang(sets, size));
        ask.since = placed.iter().chain(&waiting).map(|pod| pod.meta.created()).max()?;
        if let Some(queued) = waiting.first().and_then(|pod| catalog::asks(&pod.meta.id, world).pop()) {
            (ask.request.queue, ask.request.is_admitted) = (queued.request.queue, queued.request.is_admitted);
        }
        is_partial.then_some(Unit { job: parts.meta, placed, ask })
    };
    by_key.into_values().filter_map(unit).collect()
}

pub fn assess(parts: &Parts<'_>, patience: Patience, judge: &Judge<'_>) -> Plan {
    let world = judge.world;
    let Some(since) = units(parts, world).iter().map(|unit| unit.ask.since).min() else { return Plan::default() };
    if !patience.silent.has_passed(since) {
        return patience.silent.wait_for(since);
    }
    let can_tell = world.sees_everywhere(&POD)
        && world.sees(&NODE, &Str::new())
        && autoscalers::autoscaler(&parts.meta.id.namespace, world).is_none();
    let report = can_tell.then(|| report(parts, &deadlocked(judge), judge)).flatten();
    // Other jobs decide this too, and no wake rule leads from them.
    Plan::from(report.map(|finding| finding.since(since))).and(patience.silent.look_again())
}

/// The units that still lack room once all other work has ended, that of any unit which can be completed too.
fn deadlocked<'w>(judge: &Judge<'w>) -> Vec<Unit<'w>> {
    let world = judge.world;
    let waiting = world.lookup(&UNSCHEDULED, &Str::new(), &Str::new()).map(|pod| &pod.meta);
    let of_operators = OPERATORS.iter().flat_map(|it| world.all_of::<Owner>(&it.kind));
    let drivers = of_operators.filter(|it| Cohesion::of(it) == Cohesion::AnyWorker);
    let jobs = waiting
        .chain(drivers.filter(|it| it.work.state == WorkState::Active).map(|it| &it.meta))
        .map(|meta| job_of(meta, world));
    let jobs: BTreeMap<_, _> =
        jobs.filter(|job| job.id.kind.group.contains('.')).map(|job| (&job.id.uid, job)).collect();
    let mut left: Vec<_> =
        jobs.into_values().flat_map(|job| units(&Parts::of(job, world), world)).take(MOST_UNITS + 1).collect();
    while left.len() <= MOST_UNITS {
        let pods = left.iter().flat_map(|unit| &unit.placed).map(|pod| &pod.meta.id);
        let kept: HashSet<_> = pods
            .flat_map(|pod| catalog::reservations(pod, world).into_iter().chain([pod.clone()]))
            .map(|id| id.uid)
            .collect();
        let work = world.all::<Pod>().filter(|pod| !pod.is_terminal() && !pod.is_daemon()).map(|pod| &pod.meta.id);
        let ended: HashSet<_> = work.map(|id| id.uid.clone()).filter(|uid| !kept.contains(uid)).collect();
        let before = left.len();
        left.retain(|unit| judge.ever(&unit.ask).obstacle.is_none() && judge.lack(&unit.ask, &ended).is_some());
        if left.len() == before {
            return left;
        }
    }
    Vec::new()
}

fn report(parts: &Parts<'_>, deadlocked: &[Unit<'_>], judge: &Judge<'_>) -> Option<Finding> {
    let (own, others): (Vec<_>, Vec<_>) = deadlocked.iter().partition(|unit| unit.job.id == parts.meta.id);
    let needs = own.first()?.ask.request.pods.least(|set| set.demand.requests.clone()).in_words().unwrap_or_default();
    let pods: Vec<_> = own.iter().flat_map(|unit| unit.placed.iter().copied()).collect();
    let others: BTreeSet<_> = others.iter().map(|unit| unit.job.id.label_from(&parts.meta.id.namespace)).collect();
    let rivals = if others.is_empty() {
        "its own pods hold".into()
    } else {
        format!("its own pods and those of {} hold", some_of(others))
    };
    let holds = parts.held_by(&pods, judge.world);
    let message = format!(
        "It has started only in part, with {}, and the rest needs {needs} more. That does not fit even \
         when all other work has ended, since {rivals} the room. Meanwhile it holds {}.",
        some_of(pods.iter().map(|pod| pod.meta.id.label())),
        holds.as_ref().map_or("its places on the nodes".into(), Holding::amounts),
    );
    let advice = "Run fewer of them at once, or make them smaller. A gang scheduler or Kueue starts such pods \
        together or not at all.";
    Some(
        reason::PartlyStarted
            .warning(parts.meta, message)
            .holds(holds)
            .related(pods.iter().map(|pod| &pod.meta.id))
            .advice(advice),
    )
}
