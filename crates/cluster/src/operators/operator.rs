//! What is known of one operator's kind.

use batchguard_core::{Kind, Meta, Str, StringMap};

use crate::{
    kubernetes::{Condition, ConditionsOnly, Detail, Owner, Replicas, Suspension, work_from},
    shape::Template,
    store::Body,
    view::{Work, WorkState},
};

pub struct Operator {
    pub kind: Kind,
    /// Adds what its own fields say to what the usual ones do.
    pub(super) read: fn(&str, &mut JobFields) -> serde_json::Result<()>,
    /// What a dump keeps of it: those fields, and the usual ones. `allow_list` says how to write them.
    pub(super) fields: &'static str,
    /// A part of the name of the operator's Deployment.
    pub deployment: &'static str,
    /// Whether it ends at all.
    pub can_end: bool,
    /// Whether it, or a job above it, makes a finished pod again or counts its pods until its end.
    pub needs_finished_pods: bool,
    /// The label by which it finds its pods, if no owner reference need lead to it.
    pub label: Option<&'static str>,
    pub(super) cohesion: Cohesion,
    /// Whether it makes other jobs and services that are meant to outlive it.
    pub launches_others: bool,
    /// The Deployment for the older version of its kind, if that is another.
    pub(super) older_deployment: Option<&'static str>,
    /// How to keep its pods from running on after its end.
    pub cleanup: &'static str,
}

/// Which of its pods need each other to do any work.
#[derive(Clone, Copy, PartialEq)]
pub enum Cohesion {
    None,
    All,
    /// Those with the same value of this label.
    ByLabel(&'static str),
    /// All need the one that has this label with this value.
    Head(&'static str, &'static str),
    /// The first needs any one of the others.
    AnyWorker,
}

pub(super) struct JobFields {
    pub labels: StringMap,
    pub work: Work,
    pub replicas: Vec<Replicas>,
    pub detail: Detail,
}

impl JobFields {
    pub fn add(&mut self, name: &str, count: u32, template: Template) {
        self.replicas.push(Replicas { name: name.into(), count, template });
    }

    /// Takes its state from a phase, where it has no conditions for that.
    pub fn phase(&mut self, phase: &str, message: Str) {
        self.work.state = match phase.to_lowercase().as_str() {
            "complete" | "completed" | "succeeded" => WorkState::Succeeded,
            "failed" | "validationfailed" | "error" => WorkState::Failed,
            "suspended" => WorkState::Suspended,
            _ if self.work.state == WorkState::Suspended => WorkState::Suspended,
            _ => WorkState::Active,
        };
        self.work.trouble = Some(message).filter(|it| !it.is_empty() && self.work.state == WorkState::Failed);
    }
}

impl Operator {
    pub(super) const fn job(
        kind: Kind,
        deployment: &'static str,
        read: fn(&str, &mut JobFields) -> serde_json::Result<()>,
        fields: &'static str,
    ) -> Self {
        Self {
            kind,
            read,
            fields,
            deployment,
            can_end: true,
            needs_finished_pods: true,
            label: None,
            cohesion: Cohesion::All,
            launches_others: false,
            older_deployment: None,
            cleanup: "",
        }
    }

    pub(super) fn decode(&self, meta: Meta, json: &str) -> serde_json::Result<Owner> {
        let Body::<Suspension, Option<ConditionsOnly>> { spec, status } = serde_json::from_str(json)?;
        let conditions = status.as_ref().map(|it| it.conditions.clone()).unwrap_or_default();
        let ended = conditions.holding(&["Failed", "Complete", "Completed", "Succeeded"]).map(Condition::since);
        let detail = Detail { is_untouched: status.is_none(), ended, ..Detail::default() };
        let mut reading = JobFields {
            labels: meta.labels.clone(),
            work: work_from(spec.suspend, &conditions),
            replicas: Vec::new(),
            detail,
        };
        (self.read)(json, &mut reading)?;
        Ok(Owner::with_work(meta, &conditions, reading.work, reading.replicas, reading.detail))
    }
}
