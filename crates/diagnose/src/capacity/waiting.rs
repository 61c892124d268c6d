//! The jobs that wait, in the order in which their schedulers consider them.

use std::{
    cmp::Reverse,
    collections::{HashMap, HashSet},
};

use batchguard_cluster::{Owner, Pod, Verdict, catalog, job_of};
use batchguard_core::{DAEMON_SET, Meta, ObjectRef, Related, Resources, Str, Timestamp, Uid, age};
use serde::Serialize;

use crate::{job::Examiner, parts::Parts};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct WaitingJob {
    #[serde(skip)]
    pub id: ObjectRef,
    #[serde(flatten)]
    object: Related,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub queue: Option<Str>,
    /// Among those of its queue, where all of them were seen.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<usize>,
    pub pods: u64,
    pub requests: Resources,
    pub priority: i32,
    pub since: Timestamp,
    #[serde(skip)]
    pub age: String,
    pub verdict: Verdict,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'static str>,
    pub message: String,
    #[serde(skip)]
    pub(crate) line: Option<ObjectRef>,
}

/// `places` has the place of each reservation in its queue's line.
pub(crate) fn waiting_jobs(
    examiner: &Examiner<'_>,
    places: &HashMap<Uid, usize>,
    is_wanted: impl Fn(&Meta) -> bool,
) -> Vec<WaitingJob> {
    let world = examiner.world;
    let reservations = catalog::waiting(world).into_iter().filter_map(|it| world.meta(it.kind, &it.uid));
    // A reservation that has pods and no owner is shown with the jobs of those.
    let reservations =
        reservations.filter(|it| it.controller().is_some() || catalog::outline(&it.id, world).pods.is_empty());
    let pods = world.all::<Pod>().filter(|pod| pod.node.is_none() && pod.is_active()).map(|pod| &pod.meta);
    // A job that runs on another cluster asks for nothing here.
    let lacks_pods = |it: &Owner| it.missing_pods(world) > 0 && !catalog::asks(&it.meta.id, world).is_empty();
    let owners = world
        .all::<Owner>()
        .filter(|it| *it.meta.id.kind != DAEMON_SET && (lacks_pods(it) || it.awaits_workload(world)));
    let mut seen = HashSet::new();
    let jobs = reservations.chain(pods).chain(owners.map(|it| &it.meta)).map(|meta| job_of(meta, world));
    let mut waiting: Vec<_> = jobs
        .filter(|job| seen.insert(&job.id.uid) && is_wanted(job))
        .filter_map(|job| describe(job, places, examiner))
        .collect();
    // Work in no queue waits for kube-scheduler, which goes by priority and then by age.
    let lines: HashSet<_> = waiting.iter().filter_map(|it| it.line.clone()).collect();
    let priorities: HashMap<_, _> =
        lines.iter().filter_map(|it| Some((it, catalog::limit(it, world)?.priority))).collect();
    waiting.sort_by_cached_key(|it| {
        let of_queue = it.line.as_ref().and_then(|line| priorities.get(line)).copied().unwrap_or(0);
        (
            it.queue.is_none(),
            Reverse(of_queue),
            it.queue.clone(),
            it.place,
            Reverse(it.priority),
            it.since,
            it.object.clone(),
        )
    });
    waiting
}

fn describe(job: &Meta, places: &HashMap<Uid, usize>, examiner: &Examiner<'_>) -> Option<WaitingJob> {
    let (world, parts) = (examiner.world, Parts::of(job, examiner.world));
    let assessment = examiner.examine(&parts, &[]);
    if job.is_terminating() || matches!(assessment.verdict, Verdict::Finished | Verdict::Failed | Verdict::Running) {
        return None;
    }
    let asks = parts.asks(world);
    let unmade = asks.iter().flat_map(|ask| &ask.request.pods.sets).filter(|set| !set.exists).cloned();
    let mut sets: Vec<_> = unmade.collect();
    if sets.is_empty() {
        sets = Pod::as_sets(parts.pods.iter().copied().filter(|pod| pod.node.is_none() && pod.is_active()), |_| None);
    }
    if sets.is_empty() && asks.is_empty() && parts.pods.is_empty() {
        sets = catalog::ask_as_written(&job.id, world).map(|ask| ask.request.pods.sets).unwrap_or_default();
    }
    let amounts: Vec<_> = sets.iter().filter_map(|set| set.demand.requests.times(set.count).ok()).collect();
    let declared = asks
        .iter()
        .find_map(|ask| ask.request.declared.clone())
        .or(parts.reserved(world).map(|it| it.resources))
        .filter(|_| sets.is_empty());
    let line = asks.iter().find_map(|ask| examiner.judge().line_of(ask));
    let since = asks.iter().map(|ask| ask.since).min().unwrap_or(job.created());
    Some(WaitingJob {
        id: job.id.clone(),
        object: (&job.id).into(),
        queue: line.as_ref().map(|it| it.name.clone()).or(parts.reserved(world).map(|it| it.queue)),
        place: parts.objects.iter().filter_map(|it| places.get(&it.uid)).min().copied(),
        pods: sets.iter().map(|set| u64::from(set.count)).sum(),
        requests: declared.unwrap_or_else(|| Resources::sum(amounts.iter().flat_map(Resources::iter))),
        priority: asks.iter().map(|ask| ask.priority).max().unwrap_or(0),
        since,
        age: age(since, examiner.stall.now()),
        verdict: assessment.verdict,
        reason: assessment.deciding().map(|cause| cause.reason),
        message: assessment.deciding().map_or(assessment.state.clone(), |cause| cause.message.clone()),
        line,
    })
}
