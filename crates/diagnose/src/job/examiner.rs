//! What all jobs of one answer share, and what is concluded of each.

use std::{
    cell::RefCell,
    cmp::Reverse,
    collections::{BTreeSet, HashMap},
};

use batchguard_cluster::{Verdict, World};
use batchguard_core::{Kind, ObjectRef, Plan, Stall, Timing, Uid};
use serde::Serialize;

use super::cause::{Cause, summed_up};
use crate::{
    findings::Findings,
    fit::Row,
    problem::Patience,
    verdict::{Forecast, Judge, Relief},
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
}
