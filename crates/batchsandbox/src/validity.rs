//! Records the verdict on a living sandbox, and gives a valid one its finalizer.

use batchguard_core::{Finding, Meta, ObjectRef, Patch, Plan, Timestamp, World, text::some_of};

use crate::{
    sandbox::{Sandbox, TASK_CLEANUP},
    spec::{Problem, Verdict},
    status::Condition,
};

const CONDITION: &str = "InvalidShardPatch";
/// Holds the message where the CRD refuses the condition.
const INVALID_SPEC: &str = "batchguard.io/invalid-spec";
/// OpenSandbox uses the same finalizer. This says that we put it there, for the uninstall.
const ADDED_FINALIZER: &str = "batchguard.io/added-finalizer";

pub fn plan(sandbox: &Sandbox, verdict: &Verdict, now: Timestamp) -> Plan {
    let doubts = (!verdict.warnings.is_empty())
        .then(|| Finding::warning("SpecWarning", &sandbox.meta, some_of(&verdict.warnings)));
    match &verdict.error {
        Some(problem) => Plan::from(invalid(sandbox, problem, now)),
        None => Plan::idle("Valid", "its spec is valid").and(valid(sandbox)).and(doubts),
    }
}

fn invalid(sandbox: &Sandbox, problem: &Problem, now: Timestamp) -> Finding {
    let (meta, message) = (&sandbox.meta, problem.to_string());
    let finding = Finding::warning(CONDITION, meta, &message);
    let annotate = |message| Patch::on(meta).require_generation(meta).annotations(meta, [(INVALID_SPEC, message)]);
    let in_condition = sandbox.condition(CONDITION).is_some_and(|condition| condition.message == message);
    match meta.annotations.get(INVALID_SPEC) {
        Some(noted) if *noted == message => finding,
        Some(_) if in_condition => finding.then(annotate(None)),
        None if in_condition => finding,
        _ => {
            let condition = Condition::new(CONDITION, CONDITION, &message, now);
            finding
                .then(sandbox.status_patch(None, vec![(CONDITION, Some(condition))]))
                .if_refused(annotate(Some(&message)))
        }
    }
}

fn valid(sandbox: &Sandbox) -> impl Iterator<Item = Finding> {
    let meta = &sandbox.meta;
    let cleared = sandbox.condition(CONDITION).map(|_| {
        Finding::routine("SpecCorrected", meta, "Its spec is valid again.")
            .then(sandbox.status_patch(None, vec![(CONDITION, None)]))
            .recurring()
    });
    let patch = Patch::on(meta).require_generation(meta);
    let metadata = if sandbox.spec.has_tasks() && !meta.has_finalizer(TASK_CLEANUP) {
        let patch = patch
            .add_finalizer(meta, TASK_CLEANUP)
            .annotations(meta, [(INVALID_SPEC, None), (ADDED_FINALIZER, Some("true"))]);
        Some(
            Finding::routine("FinalizerNeeded", meta, "It has tasks, which must be stopped before it goes.")
                .then(patch),
        )
    } else {
        let patch = patch.annotations(meta, [(INVALID_SPEC, None)]);
        patch.has_edits().then(|| {
            Finding::routine("SpecCorrected", meta, "Its old error no longer applies.").then(patch).recurring()
        })
    };
    metadata.into_iter().chain(cleared)
}

/// Takes back each finalizer that we added, so that nothing waits for a controller that is gone.
/// Sandboxes under `batchguard.io/ignore` are left out.
pub fn hand_back(world: &World) -> Vec<Finding> {
    let hand_back = |meta: &Meta| {
        let patch = Patch::on(meta).remove_finalizer(meta, TASK_CLEANUP).annotations(meta, [(ADDED_FINALIZER, None)]);
        Finding::due("FinalizerHandedBack", meta, "batchguard added its task-cleanup finalizer.").then(patch)
    };
    with_our_finalizer(world).filter(|meta| !world.is_ignored(&meta.id)).map(hand_back).collect()
}

/// The sandboxes that [`hand_back`] leaves out.
pub fn held_by_brake(world: &World) -> Vec<ObjectRef> {
    with_our_finalizer(world).map(|meta| meta.id.clone()).filter(|id| world.is_ignored(id)).collect()
}

fn with_our_finalizer(world: &World) -> impl Iterator<Item = &Meta> {
    world.all::<Sandbox>().map(|sandbox| &sandbox.meta).filter(|meta| meta.annotations.is_true(ADDED_FINALIZER))
}
