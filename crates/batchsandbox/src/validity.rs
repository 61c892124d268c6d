//! Records the verdict on a living sandbox, and gives a valid one its finalizer.

use batchguard_cluster::{
    Condition,
    opensandbox::{Sandbox, TASK_CLEANUP},
};
use batchguard_core::{Finding, Patch, Plan, Timestamp, some_of};

use crate::{
    reason,
    spec::{Problem, Verdict},
};

const CONDITION: &str = reason::InvalidShardPatch.0.name;
/// Holds the message where the CRD refuses the condition.
const INVALID_SPEC: &str = "batchguard.io/invalid-spec";
/// OpenSandbox uses the same finalizer. This marks that we added it, so that an uninstall removes only ours.
pub const ADDED_FINALIZER: &str = "batchguard.io/added-finalizer";

pub fn plan(sandbox: &Sandbox, verdict: &Verdict, now: Timestamp) -> Plan {
    let warnings = (!verdict.warnings.is_empty())
        .then(|| reason::SpecWarning.warning(&sandbox.meta, some_of(&verdict.warnings)).remark());
    match &verdict.error {
        Some(problem) => Plan::from(invalid(sandbox, problem, now)),
        None => Plan::idle("Valid", "its spec is valid").and_all(valid(sandbox)).and(warnings),
    }
}

fn invalid(sandbox: &Sandbox, problem: &Problem, now: Timestamp) -> Finding {
    let (meta, message) = (&sandbox.meta, problem.to_string());
    let finding = reason::InvalidShardPatch.warning(meta, &message);
    let annotate = |message| Patch::on(meta).require_generation(meta).annotations(meta, [(INVALID_SPEC, message)]);
    let in_condition = sandbox.condition(CONDITION).is_some_and(|condition| condition.message == message);
    match meta.annotations.get(INVALID_SPEC) {
        Some(noted) if *noted == message => finding,
        Some(_) if in_condition => finding.then(annotate(None)),
        None if in_condition => finding,
        _ => {
            let condition = Condition::new(CONDITION, true, CONDITION, &message, now);
            finding
                .then(sandbox.status_patch(None, vec![(CONDITION, Some(condition))]))
                .if_refused(annotate(Some(&message)))
        }
    }
}

fn valid(sandbox: &Sandbox) -> impl Iterator<Item = Finding> {
    let meta = &sandbox.meta;
    let cleared = sandbox.condition(CONDITION).map(|_| {
        reason::SpecCorrected
            .routine(meta, "Its spec is valid again.")
            .then(sandbox.status_patch(None, vec![(CONDITION, None)]))
            .recurring()
    });
    let patch = Patch::on(meta).require_generation(meta);
    let metadata = if sandbox.spec.has_tasks() && !meta.has_finalizer(TASK_CLEANUP) {
        let patch = patch
            .add_finalizer(meta, TASK_CLEANUP)
            .annotations(meta, [(INVALID_SPEC, None), (ADDED_FINALIZER, Some("true"))]);
        Some(reason::FinalizerNeeded.routine(meta, "It has tasks, which must be stopped before it goes.").then(patch))
    } else {
        let patch = patch.annotations(meta, [(INVALID_SPEC, None)]);
        patch
            .has_edits()
            .then(|| reason::SpecCorrected.routine(meta, "Its old error no longer applies.").then(patch).recurring())
    };
    metadata.into_iter().chain(cleared)
}
