//! Puts the verdict on a job together.

use std::{
    cell::RefCell,
    cmp::Reverse,
    collections::{BTreeSet, HashMap},
};

use batchguard_cluster::{Verdict, World};
use batchguard_core::{Finding, Kind, ObjectRef, POD, Plan, Stall, Timing, Uid};
use serde::Serialize;

use super::{
    cause::{Cause, summed_up},
    code, pods, state, waits,
};
use crate::{
    findings::{Findings, one_for_each_cause},
    fit::Row,
    parts::Parts,
    problem::{self, Patience, leftover, of_other_object, problems},
    report::volcano,
    verdict::{Forecast, Judge, Relief, reason},
};

pub struct Assessment {
    pub verdict: Verdict,
    /// The one that decides comes first.
    pub causes: Vec<Cause>,
    /// How it is doing, as in `2 of 3 pods are running.`
    pub state: String,
    /// Whether that is as it should be.
    pub is_well: bool,
    pub details: Details,
}

/// What an answer adds for work that waits.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Details {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub constraints: Vec<Row>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to_free: Option<Relief>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place_in_line: Option<PlaceInLine>,
    /// What was left out of the computation, or assumed.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub left_out: BTreeSet<&'static str>,
    #[serde(skip)]
    pub unseen: Vec<&'static Kind>,
}

#[derive(Serialize)]
pub struct PlaceInLine {
    pub queue: String,
    pub place: usize,
    pub of: usize,
    /// Why the order is only approximate, if it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub approximate: Option<&'static str>,
}

/// Each waiting object's place, and why the order is only approximate.
pub(super) type Line = (HashMap<Uid, usize>, Option<&'static str>);

/// Judges any number of jobs, and works out only once what they share.
pub struct Examiner<'w> {
    pub(crate) world: &'w World,
    pub(crate) findings: &'w Findings,
    pub(crate) stall: Stall,
    pub(super) forecast: Forecast<'w>,
    pub(super) lines: RefCell<HashMap<ObjectRef, Line>>,
}

impl Assessment {
    /// `base` is the verdict if no cause has a worse one.
    pub(crate) fn new(base: Verdict, state: String, mut causes: Vec<Cause>, details: Details) -> Self {
        let worst = causes.iter().filter_map(|cause| cause.verdict).max();
        let verdict = worst.filter(|_| base != Verdict::Finished).map_or(base, |worst| worst.max(base));
        // An ordinary wait is beside the point for a job that something else stops.
        causes
            .retain(|cause| worst < Some(Verdict::Blocked) || cause.verdict.is_none_or(|own| own >= Verdict::Blocked));
        causes.sort_by_key(|cause| Reverse(cause.verdict));
        causes
            .iter_mut()
            .filter(|cause| cause.verdict.is_some())
            .for_each(|cause| cause.ordinary = verdict.is_ordinary());
        Self { verdict, causes, state, is_well: false, details }
    }

    /// The deciding fact, as a sentence on `name`.
    pub fn headline(&self, name: &str) -> String {
        self.deciding().map_or_else(|| format!("{name}: {}", self.state), |cause| cause.about(name))
    }

    /// The deciding fact, for a line that has the job's name already.
    pub fn in_one_line(&self) -> String {
        self.deciding().map_or_else(|| self.state.clone(), Cause::with_subject)
    }

    pub fn deciding(&self) -> Option<&Cause> {
        self.causes.first().filter(|cause| cause.verdict == Some(self.verdict))
    }
}

impl<'w> Examiner<'w> {
    pub fn new(world: &'w World, findings: &'w Findings, stall: Stall) -> Self {
        Self { world, findings, stall, forecast: Forecast::new(world, findings), lines: RefCell::default() }
    }

    /// For a list of jobs, which has no room for [`Details`].
    pub fn briefly(mut self) -> Self {
        self.forecast.is_detailed = false;
        self
    }

    pub(crate) fn judge(&self) -> &Judge<'w> {
        &self.forecast.judge
    }

    pub(super) fn patience(&self) -> Patience {
        Patience::of_an_answer(self.stall)
    }

    /// Leaves out a finding that waits to last, and cannot have lasted yet.
    pub(crate) fn causes_of(&self, mut plan: Plan, root: &ObjectRef) -> Vec<Cause> {
        plan.findings.retain(|finding| match finding.timing {
            Timing::After(wait) => Stall::new(wait, self.stall.now()).has_passed(finding.since),
            _ => true,
        });
        summed_up(&plan.findings, root, self.world)
    }

    /// `nearby` are further objects whose findings are its own too.
    pub(crate) fn examine(&self, parts: &Parts<'_>, nearby: &[ObjectRef]) -> Assessment {
        let (world, meta, patience) = (self.world, parts.meta, self.patience());
        let state::Standing { verdict: base, words, is_well } = state::of(parts, world);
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
            causes.extend(waits::of_schedule(parts, self));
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
