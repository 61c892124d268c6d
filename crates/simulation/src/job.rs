//! The writer with its I/O replaced: a job's actions land one at a time, and each write is checked.

use batchguard_core::{Action, Finding, Str};
use batchguard_engine::{Job, Outcome, Report, Ticket, Version};
use serde_json::Value;

use crate::{
    executors::Executors,
    invariants, lifecycle, releases,
    server::{Server, text},
};

pub struct JobInFlight {
    pub lane: usize,
    pub ticket: Ticket,
    job: Job,
    next: usize,
    pub report: Report,
    /// What has spoken against its write at every one of its actions so far.
    objections: Vec<&'static str>,
}

impl JobInFlight {
    pub fn new(lane: usize, ticket: Ticket, job: Job) -> Self {
        Self { lane, ticket, job, next: 0, report: Report::default(), objections: Vec::new() }
    }

    pub fn namespace(&self) -> Str {
        self.job.finding.object.namespace.clone()
    }

    pub fn has_ended(&self) -> bool {
        self.report.outcome != Outcome::Done || self.next >= self.job.finding.actions.len()
    }

    /// Runs its next action, and checks the invariants if that wrote.
    pub fn step(&mut self, server: &mut Server, executors: &mut Executors, lose_reply: bool) -> Result<(), String> {
        let Self { job: Job { finding, .. }, next, report, objections, .. } = self;
        let Finding { reason, object, actions, .. } = &*finding;
        let mut now = releases::objections(server, reason.name, server.find(object).unwrap_or(&Value::Null));
        now.extend(lifecycle::objections(server, executors, finding));
        *objections = now.into_iter().filter(|objection| *next == 0 || objections.contains(objection)).collect();
        let Some(action) = actions.get(*next) else { return Ok(()) };
        let target = action.target().filter(|_| !matches!(action, Action::Post { .. }));
        let before = target.and_then(|target| server.find(target)).cloned();
        (report.outcome, *next) = (perform(action, server, executors, report), *next + 1);
        let after = target.and_then(|target| server.find(target));
        if action.verb().is_some() && report.outcome == Outcome::Done {
            objections.first().map_or(Ok(()), |objection| Err(*objection))?;
            invariants::write(server, action, before.as_ref(), releases::finalizer_of(finding))?;
            before.as_ref().zip(after).map_or(Ok(()), |(before, after)| lifecycle::write(executors, before, after))?;
            report.wrote |= !lose_reply;
        }
        let version = after.and_then(|after| text(after, "/metadata/resourceVersion").parse().ok());
        report.versions.extend(target.zip(version).map(|(target, version)| Version {
            kind: target.kind,
            namespace: target.namespace.clone(),
            version,
            object: None,
        }));
        server.managers_writes += usize::from(action.verb().is_some() && report.outcome == Outcome::Done);
        if lose_reply {
            report.outcome = Outcome::Retry("the reply was lost".into());
        }
        Ok(())
    }
}

fn perform(action: &Action, server: &mut Server, executors: &mut Executors, report: &mut Report) -> Outcome {
    match action {
        Action::Post { probe, guard, body, .. } => {
            executors.set_tasks(server, (probe, guard), body, &mut report.answers)
        }
        Action::Attempt(sequences) => {
            for sequence in sequences {
                let _ = sequence.iter().all(|action| perform(action, server, executors, report) == Outcome::Done);
            }
            Outcome::Done
        }
        _ => server.perform(action),
    }
}
