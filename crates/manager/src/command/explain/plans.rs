//! What each controller would do about the objects of a tree, and when.

use std::collections::{BTreeMap, HashSet};

use batchguard_cluster::State;
use batchguard_core::{Finding, Note, ObjectRef, POD, Subject, Timing, Uid, span};
use batchguard_diagnose::{Cause, DESCRIPTOR, PlannedStep};
use batchguard_engine::Gap;

use crate::{command::view::ClusterView, settings::Settings};

/// Of a healthy object's notes, only those that keep or hold back the object itself are worth a line.
pub async fn of(root: &ObjectRef, objects: &[ObjectRef], causes: &[Cause], view: &mut ClusterView) -> Vec<PlannedStep> {
    let ClusterView { survey, settings, .. } = view;
    // A gang's subject has the UID of its pods' owner.
    let owner = survey.world.meta(root.kind, &root.uid).and_then(|meta| meta.controller()).map(|it| it.uid.clone());
    let uids: HashSet<Uid> = objects.iter().map(|id| id.uid.clone()).chain(owner).collect();
    let mut steps = BTreeMap::<_, PlannedStep>::new();
    for controller in
        survey.controllers.clone().into_iter().filter(|it| settings.is_on(it.name()) && it.name() != DESCRIPTOR.name)
    {
        let name = controller.name();
        let mut add = |reason, text| {
            steps.entry((name, reason)).or_insert(PlannedStep { controller: name, reason, count: 0, text }).count += 1;
        };
        let gap = Gap::blocking(&*controller, &survey.world).filter(|_| !survey.can_plan(&*controller));
        if let Some(gap) = gap.filter(|gap| gap.state != State::Absent && !causes.is_empty()) {
            add("NotChecked", format!("not checked: {}", gap.with_cause(&survey.world)));
        }
        let mut subjects = survey.subjects(&*controller, Some(objects));
        // A pod at rest wakes no controller, but each can still say why.
        let pod = survey.world.meta(&POD, &root.uid).filter(|_| survey.can_plan(&*controller));
        subjects.extend(pod.map(Subject::from));
        subjects.retain(|subject| uids.contains(&subject.uid));
        let mut plans = survey.plans(&*controller, subjects).await;
        let id_of = |subject: &Subject| survey.world.meta(subject.kind, &subject.uid).map(|meta| &meta.id);
        plans.sort_by_key(|(subject, _)| id_of(subject).map(|id| id.name.clone()));
        for (subject, plan) in plans {
            let place = |id: &ObjectRef| {
                if id.uid == root.uid { String::new() } else { format!("{}: ", id.label_from(&root.namespace)) }
            };
            let applies = |note: &Note| {
                let keeps = note.counted || note.is_about_ignore();
                match causes {
                    [] => (keeps || plan.look_again.is_some()) && subject.uid == root.uid || note.is_about_ignore(),
                    _ => keeps || plan.findings.is_empty(),
                }
            };
            let note = plan.note.as_ref().filter(|note| !controller.routine_notes().contains(&note.reason));
            if let Some(Note { reason, message, .. }) = note.filter(|note| applies(note)) {
                add(
                    reason,
                    format!("{}nothing now ({reason}): {message}", id_of(&subject).map(place).unwrap_or_default()),
                );
            }
            for finding in plan.findings.iter().filter(|finding| finding.writes().next().is_some()) {
                add(
                    finding.reason.name,
                    format!("{}{}, {}", place(&finding.object), finding.reason, outlook(finding, name, settings)),
                );
            }
        }
    }
    steps.into_values().collect()
}

fn outlook(finding: &Finding, controller: &str, settings: &Settings) -> String {
    let when = match finding.timing {
        Timing::Now => "at once".into(),
        Timing::Settled => format!("once it has lasted {}", span(settings.settle_time)),
        Timing::After(wait) => format!("once it has lasted {}", span(wait)),
        Timing::Blocked => "once the step before it is done".into(),
    };
    let steps: Vec<_> = finding.actions.iter().map(ToString::to_string).collect();
    match settings.only_reports(controller) {
        true => format!("{when}: report it, and change nothing"),
        false => format!("{when}: {}", steps.join(", then ")),
    }
}
