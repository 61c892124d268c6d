//! What a queue or a Pool has reserved, what really runs, who holds the difference, and who waits.

use std::collections::{BTreeSet, HashSet};

use batchguard_cluster::{Limit, Reservation, State, Verdict, World, job_of};
use batchguard_core::{Kind, Meta, ObjectRef, POD, Related, Resources, some_of};
use serde::Serialize;

use super::tree::outline;
use crate::{
    capacity::{QueueUse, WaitingJob, all_queues, waiting_jobs, working},
    findings::one_for_each_cause,
    job::{Assessment, Cause, Details, Examiner, summed_up},
};

/// The holders and their pods. Any finding that holds quota is near one of these.
fn suspects(account: &Limit, world: &World) -> Vec<ObjectRef> {
    let holders = account.reservations.iter().map(|it| &it.holder);
    holders.flat_map(|holder| outline(holder, world).pods.into_iter().chain([holder.clone()])).collect()
}

/// Whether a holder that does not run all of its share is hidden from findings.
fn has_unchecked(account: &Limit, world: &World) -> bool {
    account.reservations.iter().any(|it| world.is_ignored(&it.holder) && it.running.as_ref() != Some(&it.reserved))
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Usage {
    pub reserved: Resources,
    pub running: Resources,
    pub held_by: Vec<Holder>,
    pub waiting: Vec<Related>,
    /// The jobs that have some of it.
    pub used_by: Vec<User>,
    /// The same figures as `capacity` has, with the queues below it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub queues: Vec<QueueUse>,
    pub waiting_jobs: Vec<WaitingJob>,
    #[serde(skip)]
    pub waiting_labels: Vec<String>,
}

#[derive(Serialize)]
pub struct User {
    #[serde(flatten)]
    object: Related,
    pub reserved: Resources,
    #[serde(skip)]
    pub label: String,
}

#[derive(Serialize)]
pub struct Holder {
    #[serde(flatten)]
    object: Related,
    /// What it has reserved and does not run.
    pub resources: Resources,
    /// The reason of a finding on it, or else a few words.
    pub why: String,
    #[serde(skip)]
    pub label: String,
}

impl Usage {
    fn summary(&self) -> String {
        let [reserved, running] = [&self.reserved, &self.running].map(|it| it.in_words().unwrap_or("nothing".into()));
        format!("{reserved} reserved, {running} running, {} waiting.", self.waiting.len())
    }

    fn new(Limit { mut reservations, waiting, .. }: Limit, queue: &ObjectRef, examiner: &Examiner<'_>) -> Self {
        let (world, stall) = (examiner.world, examiner.stall);
        let job =
            |id: &ObjectRef| world.meta(id.kind, &id.uid).map_or(id.clone(), |meta| job_of(meta, world).id.clone());
        let label = |id: &ObjectRef| job(id).label_from(&queue.namespace);
        reservations.sort_by_cached_key(|it| {
            (world.meta(it.holder.kind, &it.holder.uid).map(Meta::created), Related::from(&it.holder))
        });
        let running: Vec<_> = reservations.iter().map(|it| working(it, stall, world)).collect();
        let holder = |(Reservation { holder, reserved, .. }, running): (&Reservation, &Option<Resources>)| {
            let resources = running.as_ref().map_or_else(|| reserved.clone(), |running| reserved.beyond(running));
            let why = match (examiner.findings.on([holder, &job(holder)]).first(), running) {
                (Some((_, finding)), _) => finding.reason.name,
                _ if world.is_ignored(holder) => "not checked: it is ignored or excluded",
                (None, Some(_)) => "no finding: its pods may be starting or ending",
                (None, None) => "its pods cannot be seen, and may be running",
            };
            (!resources.is_zero()).then(|| Holder {
                object: holder.into(),
                resources,
                why: why.into(),
                label: label(holder),
            })
        };
        let user = |it: &Reservation| User {
            object: (&job(&it.holder)).into(),
            reserved: it.reserved.clone(),
            label: label(&it.holder),
        };
        let (all, places) = all_queues(stall, world, &mut BTreeSet::new());
        let mut from_here = all.into_iter().skip_while(|it| it.id != *queue);
        let top = from_here.next();
        let depth = top.as_ref().map_or(0, |top| top.depth);
        let jobs: HashSet<_> = waiting.iter().map(|it| job(it).uid).collect();
        Self {
            reserved: Resources::sum(reservations.iter().flat_map(|it| it.reserved.iter())),
            running: Resources::sum(running.iter().flatten().flat_map(Resources::iter)),
            held_by: reservations.iter().zip(&running).filter_map(holder).collect(),
            used_by: reservations.iter().map(user).collect(),
            queues: top.into_iter().chain(from_here.take_while(|it| it.depth > depth)).collect(),
            waiting_jobs: waiting_jobs(examiner, &places, |job| jobs.contains(&job.id.uid)),
            waiting_labels: waiting.iter().map(label).collect(),
            waiting: waiting.iter().map(Related::from).collect(),
        }
    }
}

/// The verdict on a queue or a Pool, its usage where that could be seen, and the objects that it is about.
pub fn assess(queue: &ObjectRef, limit: Limit, examiner: &Examiner<'_>) -> (Assessment, Option<Usage>, Vec<ObjectRef>) {
    let world = examiner.world;
    let objects = [vec![queue.clone()], suspects(&limit, world), limit.waiting.clone()].concat();
    let found = one_for_each_cause(examiner.findings.on(&objects).into_iter().cloned());
    let mut causes: Vec<_> = Cause::of_own_status(queue, world).collect();
    // What is wrong with a job in it does not stop the queue.
    causes.extend(
        summed_up(found.iter().map(|(_, it)| it), queue, world)
            .into_iter()
            .map(|cause| Cause { verdict: None, ..cause }),
    );
    let is_hidden = |kind: &&'static Kind| {
        !world.sees(kind, &queue.namespace)
            && !world.sees_everywhere(kind)
            && (**kind == POD || *world.state(kind) != State::NotInDump)
    };
    let (unread, is_checked) = (
        limit.rests_on.iter().copied().filter(is_hidden).min_by_key(|kind| world.has_read(kind)),
        !has_unchecked(&limit, world),
    );
    let usage = unread.is_none_or(|kind| world.has_read(kind)).then(|| Usage::new(limit, queue, examiner));
    let (base, state) = match (&usage, unread) {
        (Some(usage), None) => (Verdict::Running, usage.summary()),
        (Some(usage), Some(_)) => {
            (Verdict::Unknown, format!("{} That is only of the namespaces that were seen.", usage.summary()))
        }
        (None, _) => {
            (Verdict::Unknown, format!("{} could not be seen, so it is unknown what uses it.", some_of(unread)))
        }
    };
    let assessment =
        Assessment::new(base, state, causes, Details { unseen: Vec::from_iter(unread), ..Details::default() });
    (Assessment { is_well: base == Verdict::Running && is_checked, ..assessment }, usage, objects)
}
