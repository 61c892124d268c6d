//! How a job is doing, by its own state and the count of its pods.

use batchguard_cluster::{Node, Phase, Pod, Verdict, VolumeClaim, WorkState, World, catalog, reason_given};
use batchguard_core::{CRON_JOB, JOB, POD, Timestamp, counted};

use crate::{parts::Parts, problem::idle::idle_since};

pub struct Standing {
    /// The verdict if no cause has a worse one.
    pub verdict: Verdict,
    pub words: String,
    pub is_well: bool,
}

/// Its pods that run. One on a node that does not answer may well not.
fn running(parts: &Parts<'_>, now: Timestamp, world: &World) -> usize {
    let is_unreachable = |pod: &Pod| {
        pod.node.as_ref().and_then(|name| Node::named(name, world)).is_some_and(|it| it.state.is_unreachable)
    };
    parts
        .pods
        .iter()
        .filter(|pod| pod.is_running() && !is_unreachable(pod) && idle_since(pod, now, world).is_none())
        .count()
}

pub fn of(parts: &Parts<'_>, now: Timestamp, world: &World) -> Standing {
    let (id, kind) = (&parts.meta.id, parts.meta.id.kind);
    let (work, own_words) =
        (catalog::work(id, world).unwrap_or_default(), catalog::outline(id, world).state.unwrap_or_default());
    let (running, live) = (running(parts, now, world), parts.pods.iter().filter(|pod| !pod.is_terminal()).count());
    // An indirect owner, such as a CronJob, wants what its Jobs and ReplicaSets want.
    let wanted = work
        .wanted_pods
        .map_or_else(|| live + parts.owners(world).map(|it| it.missing_pods(world)).sum::<usize>(), |it| it as usize);
    let is_queued = parts.objects.iter().any(|it| !catalog::reservations(it, world).is_empty())
        || parts.owners(world).any(|it| it.awaits_workload(world));
    let last_run = parts
        .owners(world)
        .filter(|it| *kind == CRON_JOB && *it.meta.id.kind == JOB)
        .max_by_key(|it| it.meta.created());
    let progress = if running >= wanted { Verdict::Running } else { Verdict::Starting };
    let (verdict, words) = match (work.state, world.get::<Pod>(&id.uid).map(|pod| pod.phase)) {
        _ if parts.meta.is_terminating() => {
            (Verdict::Waiting, format!("it is Terminating, with {} left.", counted(parts.pods.len(), "pod")))
        }
        _ if let Some(VolumeClaim { phase, .. }) = world.get(&id.uid) => {
            (if phase == "Bound" { Verdict::Running } else { Verdict::Waiting }, format!("it is {phase}."))
        }
        (_, Some(Phase::Succeeded)) => (Verdict::Finished, format!("it is {own_words}.")),
        (_, Some(Phase::Failed)) => (Verdict::Failed, format!("it is {own_words}.")),
        (_, Some(_)) => (progress, format!("it is {own_words}.")),
        (WorkState::Failed, _) => {
            (Verdict::Failed, format!("it has failed.{}", reason_given(work.trouble.as_deref().unwrap_or_default())))
        }
        (WorkState::Succeeded, _) if matches!(&*own_words, "" | "Complete") => {
            (Verdict::Finished, "it has completed.".into())
        }
        (WorkState::Succeeded, _) => (Verdict::Finished, format!("it has ended ({own_words}).")),
        _ if !world.has_read_for(&POD, &id.namespace) => (Verdict::Unknown, "its pods could not be seen.".into()),
        (WorkState::Suspended, _) if !is_queued || *kind == CRON_JOB => (Verdict::Suspended, "it is suspended.".into()),
        _ if live == 0 && last_run.is_some_and(|it| it.work.state == WorkState::Failed) => {
            (Verdict::Failed, "its last run has failed.".into())
        }
        _ if wanted > 0 || live > 0 => (
            progress,
            format!(
                "{running} of {} running.",
                if wanted == 1 { "1 pod is".into() } else { format!("{wanted} pods are") }
            ),
        ),
        _ if *kind == CRON_JOB && last_run.is_none_or(|it| it.work.state.has_ended()) => {
            (Verdict::Waiting, "it waits for its next run.".into())
        }
        _ if work.wanted_pods.is_some() => (Verdict::Suspended, "it wants no pod.".into()),
        // Of any other kind, it is unknown whether it should have pods.
        _ => (Verdict::Unknown, "it has no live pod.".into()),
    };
    let is_idle_on_purpose = (verdict == Verdict::Waiting && *kind == CRON_JOB)
        || (verdict == Verdict::Suspended && work.state == WorkState::Active);
    Standing { verdict, words, is_well: matches!(verdict, Verdict::Running | Verdict::Finished) || is_idle_on_purpose }
}
