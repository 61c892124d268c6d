//! One reason why something does not run.

use std::collections::BTreeMap;

use batchguard_cluster::{Outline, Owner, Verdict, Wait, World, catalog, job_of};
use batchguard_core::{
    Advice, Command, Finding, Holding, LONGEST_MESSAGE, NAMESPACE, ObjectRef, POD, Program, Reason, Related, Shown,
    excerpt,
};
use serde::Serialize;

use super::code;
use crate::problem::reason::verdict_of;

const MOST_FINDINGS: usize = 10;

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Cause {
    pub reason: &'static str,
    pub objects: Vec<Related>,
    pub message: String,
    /// Whether it ends by itself, where that can be told.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ordinary: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub holds: Option<Holding>,
    /// The caller fills it in from `advice`, since it knows the flags and the user's rights.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next: Option<Shown>,
    #[serde(skip)]
    pub advice: Option<Advice>,
    /// `None` for a remark, and for what is wrong with other work.
    #[serde(skip)]
    pub verdict: Option<Verdict>,
    /// What the text calls its objects. It is empty where that is the job itself.
    #[serde(skip)]
    pub subject: String,
}

impl Cause {
    pub(crate) fn new<'a>(
        verdict: Verdict,
        reason: Reason,
        objects: impl IntoIterator<Item = &'a ObjectRef>,
        message: String,
    ) -> Self {
        let (objects, message) =
            (objects.into_iter().map(Related::from).collect(), excerpt(&message, 2 * LONGEST_MESSAGE));
        let (ordinary, holds, next, advice, subject) = Default::default();
        Self { reason: reason.name, objects, message, ordinary, holds, next, advice, verdict: Some(verdict), subject }
    }

    pub(crate) fn advice(self, advice: impl Into<Advice>) -> Self {
        Self { advice: Some(advice.into()), ..self }
    }

    pub(crate) fn of_finding(
        finding @ Finding { object, reason, .. }: &Finding,
        root: &ObjectRef,
        world: &World,
    ) -> Self {
        let mend = Command::new(Program::Writer, "audit --fix --reason").word(reason.name).within(&object.namespace);
        let otherwise = match finding.writes().next() {
            Some(_) => Some(
                mend.needing("patch", object.kind, &object.namespace)
                    .at_risk("Not needed where the manager runs, which mends this by itself."),
            ),
            None => (!finding.needs_a_person()).then(|| "Wait for it.".into()),
        };
        Self {
            holds: finding.holds.clone(),
            advice: finding.next.clone().or(otherwise),
            verdict: (!finding.is_remark).then(|| verdict_of(*reason)),
            subject: subject(object, root, world),
            ..Self::new(Verdict::Blocked, *reason, [object], finding.message.clone())
        }
    }

    /// What the status of a node or a queue says is wrong with it.
    pub(crate) fn of_own_status(object: &ObjectRef, world: &World) -> impl Iterator<Item = Self> {
        let Outline { faults, wait, .. } = catalog::outline(object, world);
        let all = faults.into_iter().map(|fault| Wait::new(Verdict::Blocked, fault)).chain(wait);
        all.map(move |Wait { verdict, what, next }| Self {
            advice: next.map(Advice::from),
            ..Self::new(verdict, code::OwnStatus, [object], what)
        })
    }

    /// Its message, as a sentence on `name`.
    pub fn about(&self, name: &str) -> String {
        match self.message.strip_prefix("It ").filter(|_| self.subject.is_empty()) {
            Some(rest) => format!("{name} {rest}"),
            None => format!("{name}: {}", self.with_subject()),
        }
    }

    pub fn with_subject(&self) -> String {
        match (self.subject.as_str(), self.message.strip_prefix("It ")) {
            ("", _) => self.message.clone(),
            (subject, Some(rest)) => format!("{subject} {rest}"),
            // What belongs to its reservation, such as its queue, is the job's too.
            (subject, None) if subject.starts_with("its ") => self.message.clone(),
            (subject, None) => format!("{subject}: {}", self.message),
        }
    }
}

/// A reservation goes by the name that a person gave its job.
fn subject(object: &ObjectRef, root: &ObjectRef, world: &World) -> String {
    let home = if *root.kind == NAMESPACE { &root.name } else { &root.namespace };
    let is_reservation = *object.kind != POD && world.get::<Owner>(&object.uid).is_none();
    match world.meta(object.kind, &object.uid).filter(|_| is_reservation).map(|meta| &job_of(meta, world).id) {
        _ if object.uid == root.uid => String::new(),
        Some(job) if job == root => format!("its {}", object.kind.kind),
        Some(job) if job != object => format!("the {} of {}", object.kind.kind, job.label_from(home)),
        _ => object.label_from(home),
    }
}

/// Keeps the first few of a long list, and counts the rest by their reasons.
pub(crate) fn summed_up<'a>(
    findings: impl IntoIterator<Item = &'a Finding>,
    root: &ObjectRef,
    world: &World,
) -> Vec<Cause> {
    let mut findings = findings.into_iter();
    let mut causes: Vec<_> =
        findings.by_ref().take(MOST_FINDINGS).map(|it| Cause::of_finding(it, root, world)).collect();
    let mut rest = BTreeMap::new();
    findings.for_each(|finding| rest.entry(finding.reason.name).or_insert((finding.reason, 0)).1 += 1);
    causes.extend(rest.into_values().map(|(reason, count)| {
        let list = Command::new(Program::Reader, "audit --reason").word(reason.name).at_risk("This lists them all.");
        Cause {
            verdict: None,
            ..Cause::new(Verdict::Blocked, reason, [], format!("And {count} more of this kind.")).advice(list)
        }
    }));
    causes
}
