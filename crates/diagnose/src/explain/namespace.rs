//! A namespace: one line for each of its jobs.

use std::{cmp::Reverse, collections::BTreeMap};

use batchguard_cluster::{Owner, Verdict, ancestors, catalog};
use batchguard_core::{Meta, ObjectRef, POD, Related, Str, counted};
use serde::Serialize;

use crate::{
    job::{Assessment, Cause, Details, Examiner},
    parts::Parts,
    problem::{Patience, of_other_object},
};

#[derive(Serialize)]
pub struct JobLine {
    #[serde(flatten)]
    object: Related,
    pub verdict: Verdict,
    pub message: String,
    #[serde(skip)]
    pub label: String,
}

/// Its jobs, the worst first, and the deciding cause of each that is not well.
pub fn jobs_in(namespace: &Str, examiner: &Examiner<'_>) -> (Vec<JobLine>, Vec<Cause>) {
    let world = examiner.world;
    let is_a_job = |meta: &&Meta| {
        let is_work = *meta.id.kind == POD || catalog::work(&meta.id, world).is_some();
        let is_lone_reservation =
            catalog::holding(&meta.id, world).is_some() && catalog::outline(&meta.id, world).pods.is_empty();
        let is_known = catalog::project_of(meta.id.kind).is_some() || !Owner::pods_below(&meta.id, world).is_empty();
        (is_work || is_lone_reservation) && is_known && ancestors(meta, world).count() == 1
    };
    let jobs = world.objects().filter(|meta| meta.id.namespace == *namespace).filter(is_a_job);
    let mut jobs: Vec<_> = jobs.map(|job| (&job.id, examiner.examine(&Parts::of(job, world), &[]))).collect();
    jobs.sort_by_cached_key(|(job, assessment)| (Reverse(assessment.verdict), job.label()));
    let line = |(job, assessment): &(&ObjectRef, Assessment)| JobLine {
        object: (*job).into(),
        verdict: assessment.verdict,
        message: assessment.in_one_line(),
        label: job.label(),
    };
    let cause = |(job, assessment): &(&ObjectRef, Assessment)| {
        Some(Cause { subject: job.label(), verdict: None, ..assessment.causes.first()?.clone() })
    };
    (jobs.iter().map(line).collect(), jobs.iter().filter_map(cause).collect())
}

pub fn assess(meta: &Meta, examiner: &Examiner<'_>) -> (Assessment, Vec<JobLine>) {
    let (jobs, of_jobs) = jobs_in(&meta.id.name, examiner);
    let own = of_other_object(meta, Patience::of_an_answer(examiner.stall), examiner.world).unwrap_or_default();
    let mut counts = BTreeMap::<_, usize>::new();
    jobs.iter().for_each(|job| *counts.entry(Reverse(job.verdict)).or_default() += 1);
    let tally = Vec::from_iter(counts.iter().map(|(Reverse(verdict), count)| format!("{count} {verdict}"))).join(", ");
    // A job that has failed or is paused is over for now, and says nothing of the namespace.
    let worst =
        jobs.iter().map(|job| job.verdict).filter(|it| !matches!(it, Verdict::Failed | Verdict::Suspended)).max();
    let (base, state) = match worst {
        _ if !examiner.world.has_read_for(&POD, &meta.id.name) => {
            (Verdict::Unknown, "its pods could not be seen.".into())
        }
        _ if meta.is_terminating() => (
            worst.unwrap_or(Verdict::Waiting).clamp(Verdict::Waiting, Verdict::Blocked),
            format!("it is Terminating, with {} left.", counted(jobs.len(), "job")),
        ),
        _ if jobs.is_empty() => (Verdict::Running, "it has no job.".into()),
        _ => (worst.unwrap_or(Verdict::Finished), format!("it has {}: {tally}.", counted(jobs.len(), "job"))),
    };
    let mut assessment = Assessment::new(base, state, examiner.causes_of(own, &meta.id), Details::default());
    assessment.causes.extend(of_jobs);
    (Assessment { is_well: base <= Verdict::Running, ..assessment }, jobs)
}
