//! Puts the verdict on a job together.

use batchguard_cluster::Verdict;
use batchguard_core::{Finding, ObjectRef, POD};

use super::{
    cause::{Cause, summed_up},
    code, cron,
    examiner::{Assessment, Details, Examiner},
    pods, state, waits,
};
use crate::{
    findings::one_for_each_cause,
    parts::Parts,
    problem::{self, leftover, of_other_object, problems},
    report::volcano,
    verdict::reason,
};

impl Examiner<'_> {
    /// `nearby` are further objects whose findings are its own too.
    pub(crate) fn examine(&self, parts: &Parts<'_>, nearby: &[ObjectRef]) -> Assessment {
        let (world, meta, patience) = (self.world, parts.meta, self.patience());
        let state::Standing { verdict: base, words, is_well } = state::of(parts, self.stall.now(), world);
        let asks = if meta.is_terminating() || matches!(base, Verdict::Finished | Verdict::Failed) {
            Vec::new()
        } else {
            parts.asks(world)
        };
        let own =
            of_other_object(meta, patience, world).unwrap_or_else(|| problems(parts, &asks, patience, self.judge()));
        let mut causes = self.causes_of(
            own.and(world.get(&meta.id.uid).map(|group| leftover::group(group, patience.silent, world))),
            &meta.id,
        );
        if base == Verdict::Failed {
            causes.splice(0..0, pods::failure(parts, Verdict::Failed, world));
        } else if base != Verdict::Finished && causes.is_empty() {
            causes.extend(pods::not_made(parts, world));
            causes.extend(pods::placed(parts, self.stall, world));
            causes.extend(cron::missed_runs(meta, self.stall, world));
        }
        let (computed, mut details) = waits::of_asks(parts, &asks, &causes, self);
        causes.extend(computed);
        let is_working = base == Verdict::Running && causes.is_empty();
        let mut of_others = summed_up(&self.findings_on(parts, nearby), &meta.id, world);
        // That its group is not scheduled is then only the symptom.
        if causes.iter().any(|cause| cause.reason == reason::BehindLeftovers.name) {
            of_others.retain(|cause| cause.reason != volcano::reason::GroupUnschedulable.name);
        }
        if of_others.iter().any(|cause| cause.verdict.is_some()) {
            causes.retain(|cause| cause.reason != code::NotAdmissible.name);
            // A finding decides, and nothing that was computed.
            if causes.iter().all(|cause| cause.verdict < Some(Verdict::Blocked)) {
                details = Details { unseen: details.unseen, ..Details::default() };
            }
        }
        // What blocks a job can be a leftover of its own.
        causes.retain(|cause| {
            cause.verdict.is_some()
                || !of_others.iter().any(|it| (it.reason, &it.objects) == (cause.reason, &cause.objects))
        });
        causes.extend(
            of_others.into_iter().map(|cause| Cause { verdict: cause.verdict.filter(|_| !is_working), ..cause }),
        );
        causes.extend(
            waits::of_controllers(parts, world).filter(|_| base != Verdict::Finished && base != Verdict::Failed),
        );
        // These only say that nothing is known, so any other cause says more.
        if causes.iter().all(|cause| cause.verdict.is_none()) {
            causes.extend(waits::as_a_last_resort(parts, base, self.stall, world));
        }
        let base = if base == Verdict::Unknown
            && causes.iter().any(|it| it.verdict.is_some())
            && world.has_read_for(&POD, &meta.id.namespace)
        {
            Verdict::Starting
        } else {
            base
        };
        Assessment { is_well, ..Assessment::new(base, words, causes, details) }
    }

    /// Those of the controllers that write. What `diagnose` reports is worked out here, and sooner.
    fn findings_on(&self, parts: &Parts<'_>, nearby: &[ObjectRef]) -> Vec<Finding> {
        let (meta, mut found) = (parts.meta, self.findings.on(parts.all().chain(nearby)));
        // What is wrong with all pods of an owner is reported on that owner.
        if let Some(owner) =
            meta.controller().filter(|_| *meta.id.kind == POD).and_then(|it| self.world.object(&it.uid))
        {
            let on_owner = self.findings.on([&owner.id]).into_iter().filter(|it| it.1.object == owner.id);
            found.extend(Vec::from_iter(on_owner.filter(|it| !found.contains(it))));
        }
        found.retain(|(_, finding)| !problem::reason::ALL.contains(&finding.reason));
        one_for_each_cause(found.into_iter().cloned()).into_iter().map(|(_, finding)| finding).collect()
    }
}
