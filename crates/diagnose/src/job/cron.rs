//! Why a CronJob starts no run.

use batchguard_cluster::{Event, Owner, Verdict, WireEvent, WorkState, World, reason_given};
use batchguard_core::{Meta, Stall, Timestamp, after, clip};

use super::{cause::Cause, code};
use crate::problem::schedule::longest_pause;

pub fn missed_runs(meta @ Meta { id, .. }: &Meta, stall: Stall, world: &World) -> Option<Cause> {
    let detail = world.get::<Owner>(&id.uid).filter(|it| it.work.state == WorkState::Active)?.detail();
    let schedule = detail.schedule.as_ref()?;
    let runs = || Owner::below(id, world);
    let active = runs().find(|job| !job.work.state.has_ended()).filter(|_| detail.forbids_overlap);
    let is_about_a_run =
        |it: &&WireEvent| it.r#type == "Warning" || matches!(&*it.reason, "JobAlreadyActive" | "SuccessfulCreate");
    let event = Event::of(id, world).find(is_about_a_run);
    // Events expire, so the time of the last run counts too.
    let last = runs().map(|job| job.meta.created()).chain(detail.last_schedule).fold(meta.created(), Timestamp::max);
    let overdue = longest_pause(schedule).is_some_and(|pause| stall.has_passed(after(last, pause))).then_some(last);
    match (event.map(|event| (&*event.reason, &event.message)), active) {
        (Some(("InvalidSchedule" | "UnparseableSchedule" | "UnknownTimeZone" | "FailedCreate", says)), _) => {
            Some(Cause::new(
                Verdict::Blocked,
                code::ScheduleRefused,
                [id],
                format!("It starts no job.{}", reason_given(says)),
            ))
        }
        (event, Some(job)) if overdue.is_some() || matches!(event, Some(("JobAlreadyActive", _))) => {
            let label = job.meta.id.label();
            let message =
                format!("It skips its runs, since {label} is still active and its concurrencyPolicy is Forbid.");
            let advice = "If a run should never take that long, set activeDeadlineSeconds in its job template.";
            Some(Cause::new(Verdict::Waiting, code::HeldByLastRun, [&job.meta.id], message).advice(advice))
        }
        (event, _) => {
            let says = event.filter(|(reason, _)| *reason != "SuccessfulCreate").map(|(_, says)| reason_given(says));
            let (since, schedule) = (overdue?, clip(schedule, 100));
            let message = format!(
                "It has started no run since {since}, though its schedule is {schedule:?}.{}",
                says.unwrap_or_default()
            );
            let advice = "Unless it was changed or resumed just now, check its startingDeadlineSeconds and \
                kube-controller-manager.";
            Some(Cause::new(Verdict::Unknown, code::RunsMissed, [id], message).advice(advice))
        }
    }
}
