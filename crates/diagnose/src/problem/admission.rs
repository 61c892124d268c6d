//! Work that does not start however much other work ends.

use std::cmp::Reverse;

use batchguard_cluster::{Ask, Pod, Verdict, World, job_of};
use batchguard_core::{DAEMON_SET, Finding, Holding, Plan, Reason};

use super::{container, patience::Patience, reason};
use crate::{
    fit::taken_by,
    parts::Parts,
    verdict::{Judge, Obstacle, Place},
};

pub fn assess(parts: &Parts<'_>, asks: &[Ask], patience: Patience, judge: &Judge<'_>) -> Plan {
    let proofs: Vec<_> = asks.iter().map(|ask| (ask, judge.ever(ask))).collect();
    let obstacles = proofs.iter().filter_map(|(ask, proof)| Some((*ask, proof.obstacle.as_ref()?)));
    // One finding is enough for a job. Its oldest request says since when.
    let worst = obstacles.min_by_key(|(ask, obstacle)| (Reverse(obstacle.verdict), ask.since));
    worst.and_then(|(ask, obstacle)| report(parts, ask, obstacle, patience, judge.world)).into()
}

fn report(
    parts: &Parts<'_>,
    ask: &Ask,
    Obstacle { verdict, place, why, next, .. }: &Obstacle,
    patience: Patience,
    world: &World,
) -> Option<Plan> {
    let finding = |reason: Reason, more: &str| Finding {
        next: next.clone(),
        ..reason.warning(parts.meta, format!("{why}{more}"))
    };
    let finding = match (verdict, place) {
        (Verdict::Never, _) => {
            let running = taken_by(parts.placed());
            let unused = parts
                .reserved(world)
                .and_then(|it| Holding::new(it.queue_kind, &it.queue, it.resources.beyond(&running).iter()));
            let report = match &unused {
                Some(held) => finding(
                    reason::UnplaceableHoldsQuota,
                    &format!(
                        " So it can never run, and holds {} of the {} {}.",
                        held.amounts(),
                        held.queue_kind,
                        held.queue
                    ),
                ),
                None => finding(reason::NeverRuns, " So it can never run."),
            };
            let report = Finding { has_futile_pods: parts.pods.iter().any(|pod| pod.is_unscheduled()), ..report };
            let report = report.holds(unused).related([&ask.object]).cause(ask.object.to_string());
            return Some(patience.proved.once_passed(ask.since, || report));
        }
        (Verdict::Blocked, Place::Queue(Some(queue))) => {
            finding(reason::QueueUnusable, "").related([queue]).cause(queue.to_string())
        }
        (Verdict::Blocked, Place::Plugin(pod)) => match pod.as_ref().and_then(|pod| world.get::<Pod>(&pod.uid)) {
            Some(pod) => {
                let (plugin, fault) = (&job_of(&pod.meta, world).id, container::fault(&[pod], world));
                let says =
                    fault.as_ref().map_or(" Its pod there is not ready.".into(), |fault| format!(" {}", fault.message));
                let report =
                    finding(reason::ComponentDown, &format!(" That plugin is {}.{says}", plugin.label_from("")));
                Finding { next: fault.map(|fault| fault.next).or(next.clone()), ..report }
                    .related([plugin])
                    .cause(plugin.to_string())
            }
            None => finding(reason::ComponentDown, "").cause("a device plugin"),
        },
        // A DaemonSet has a pod for each node, whatever state that is in.
        (Verdict::Blocked, Place::Nodes) if *parts.meta.id.kind != DAEMON_SET => finding(reason::NoUsableNode, ""),
        _ => return None,
    };
    // The job may be much older than the fault.
    Some(patience.broken.if_it_lasts(ask.since, finding))
}
