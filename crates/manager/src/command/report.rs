//! An audit's result, as a table, JSON or YAML.

use std::{collections::BTreeMap, time::Duration};

use anyhow::Result;
use batchguard_core::{
    Action, Finding, Kind, Str, Timestamp, Uid,
    cache::State,
    model::{
        kinds::VOLCANO_JOB,
        time::{between, whole_seconds},
    },
    plan::{Diagnosis, Holding, Related},
    run::{Gap, Survey},
    text::excerpt,
};
use clap::ValueEnum;
use serde::Serialize;

use super::view::Found;
use crate::text::{note, print, table};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Table,
    Json,
    Yaml,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct AuditReport {
    pub findings: Vec<Entry>,
    not_checked: Vec<Unchecked>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Entry {
    controller: &'static str,
    reason: &'static str,
    api_version: String,
    kind: &'static str,
    namespace: Str,
    name: Str,
    uid: Uid,
    since: Timestamp,
    message: String,
    actions: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    holds: Option<Holding>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    related: Vec<Related>,
    #[serde(skip_serializing_if = "Option::is_none")]
    next: Option<String>,
    /// Only after `--fix`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcome: Option<String>,
    #[serde(skip)]
    object: String,
    #[serde(skip)]
    fix: String,
    #[serde(skip)]
    message_and_next: String,
}

#[derive(Serialize)]
struct Unchecked {
    controller: &'static str,
    resource: String,
    state: &'static str,
    message: String,
    #[serde(skip)]
    may_hide_findings: bool,
}

/// The name that `explain` and kubectl take for a kind.
pub fn short_name(kind: &Kind) -> String {
    if *kind == VOLCANO_JOB { "vcjob".into() } else { kind.kind.to_lowercase() }
}

fn fix(finding: &Finding) -> String {
    let step = |action: &Action| match action {
        Action::Create { kind, .. } => format!("create {}", short_name(kind)),
        Action::Patch(patch) | Action::ApplyAs { patch, .. } if patch.is_on_status() => "patch status".into(),
        Action::Post { .. } | Action::Attempt(_) => "call executor".into(),
        other => other.verb().unwrap_or_default().into(),
    };
    let mut steps: Vec<String> = finding.writes().map(step).collect();
    steps.dedup();
    if steps.is_empty() { "by hand".into() } else { steps.join(", ") }
}

fn age(time: Duration) -> String {
    let units = [(86_400, "d"), (3600, "h"), (60, "m")];
    let (length, unit) = units.into_iter().find(|(length, _)| time.as_secs() >= 2 * length).unwrap_or((1, "s"));
    format!("{}{unit}", time.as_secs() / length)
}

impl AuditReport {
    pub fn new(findings: &[Found], survey: &Survey) -> Self {
        let entry = |(controller, Diagnosis { finding, details, .. }): &Found| {
            let object = &finding.object;
            Entry {
                controller,
                reason: finding.reason,
                api_version: object.kind.api_version(),
                kind: object.kind.kind,
                namespace: object.namespace.clone(),
                name: object.name.clone(),
                uid: object.uid.clone(),
                since: whole_seconds(finding.since),
                message: finding.message.clone(),
                actions: finding.writes().map(Action::to_string).collect(),
                holds: details.holds.clone(),
                related: details.related.clone(),
                next: details.next.clone(),
                message_and_next: Diagnosis::in_full(finding, details),
                outcome: None,
                object: format!("{}/{}", short_name(object.kind), object.name),
                fix: fix(finding),
            }
        };
        let unchecked = |gap: &Gap| Unchecked {
            controller: gap.controller,
            resource: gap.kind.to_string(),
            state: gap.state.label(),
            message: gap.with_cause(&survey.world),
            may_hide_findings: gap.state != State::Absent,
        };
        Self {
            findings: findings.iter().map(entry).collect(),
            not_checked: survey.gaps().iter().map(unchecked).collect(),
        }
    }

    /// Whether something that may exist could not be seen. A kind with no CRD has no objects.
    pub fn is_incomplete(&self) -> bool {
        self.not_checked.iter().any(|unchecked| unchecked.may_hide_findings)
    }

    pub fn table(&self) -> String {
        let namespace =
            |entry: &Entry| if entry.namespace.is_empty() { "-".into() } else { entry.namespace.to_string() };
        if self.findings.is_empty() {
            return if self.is_incomplete() { "No findings in what could be checked.\n" } else { "No findings.\n" }
                .into();
        }
        if self.findings.iter().any(|entry| entry.outcome.is_some()) {
            let row = |entry: &Entry| {
                [namespace(entry), entry.object.clone(), entry.reason.into(), entry.outcome.clone().unwrap_or_default()]
            };
            return table(["NAMESPACE", "OBJECT", "REASON", "OUTCOME"], self.findings.iter().map(row));
        }
        let row = |entry: &Entry| {
            [
                namespace(entry),
                entry.object.clone(),
                age(between(entry.since, Timestamp::now())),
                entry.reason.into(),
                entry.fix.clone(),
                entry.message_and_next.clone(),
            ]
        };
        table(["NAMESPACE", "OBJECT", "AGE", "REASON", "FIX", "CAUSE"], self.findings.iter().map(row))
    }

    /// One line for each queue in which open findings hold quota.
    fn held(&self) -> String {
        let mut by_queue = BTreeMap::<_, Vec<_>>::new();
        for entry in self.findings.iter().filter(|entry| entry.outcome.as_deref() != Some("fixed")) {
            let Some(holding) = &entry.holds else { continue };
            // A Volcano queue and a ClusterQueue can have one name.
            let kind = if entry.controller == "podgroup" { "queue" } else { "ClusterQueue" };
            by_queue.entry((kind, &holding.queue)).or_default().push((entry.since, holding));
        }
        let line = |((kind, queue), held): ((&str, &Str), Vec<(Timestamp, &Holding)>)| {
            let total = Holding::new(queue, held.iter().flat_map(|(_, holding)| holding.resources.iter()))?;
            let oldest = age(between(held.iter().map(|(since, _)| *since).min()?, Timestamp::now()));
            let place =
                if queue.is_empty() { format!("several {kind}s") } else { format!("{kind} {}", excerpt(queue, 253)) };
            Some(format!("Held with nothing running: {place}, {}, the oldest for {oldest}\n", total.amounts()))
        };
        by_queue.into_iter().filter_map(line).collect()
    }

    pub fn print(&self, format: Format) -> Result<()> {
        print(&match format {
            Format::Table => self.table(),
            Format::Json => serde_json::to_string_pretty(self)? + "\n",
            Format::Yaml => serde_saphyr::to_string(self)?,
        })?;
        if format == Format::Table {
            note(&self.held());
        }
        for Unchecked { controller, message, .. } in &self.not_checked {
            note(&format!("Not checked by {controller}: {message}\n"));
        }
        Ok(())
    }
}
