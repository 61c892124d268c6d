//! An audit's result, as a table, JSON or YAML.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use batchguard_cluster::{State, World, catalog};
use batchguard_core::{
    Action, Finding, Holding, Kind, LONGEST_NAME, ObjectRef, Related, Shown, Str, Timestamp, Uid, age, excerpt,
    whole_seconds,
};
use batchguard_diagnose::Found;
use batchguard_engine::Gap;
use clap::{Args, ValueEnum};
use serde::Serialize;

use super::view::ClusterView;
use crate::{
    page::{PLAIN, PROBLEM, Page},
    text::{align, note, print},
};

#[derive(Args)]
pub struct Output {
    /// The format of the findings. wide adds what each holds, and name prints only their objects
    #[arg(short = 'o', long = "output", value_name = "FORMAT", default_value = "table")]
    format: Format,
    /// Print no header, and nothing if there are no findings
    #[arg(long)]
    no_headers: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Table,
    Wide,
    Name,
    Json,
    Yaml,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct AuditReport {
    pub findings: Vec<Entry>,
    not_checked: Vec<Unchecked>,
    #[serde(skip)]
    not_installed: BTreeSet<String>,
    #[serde(skip)]
    now: Timestamp,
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
    next: Option<Shown>,
    /// Only after `--fix`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcome: Option<String>,
    #[serde(skip)]
    object: ObjectRef,
    #[serde(skip)]
    fix: String,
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

fn fix(finding: &Finding) -> String {
    let step = |action: &Action| match action {
        Action::Create { kind, .. } => format!("create {}", kind.label()),
        Action::Patch(patch) | Action::ApplyAs { patch, .. } if patch.is_on_status() => "patch status".into(),
        Action::Post { .. } | Action::Attempt(_) => "call executor".into(),
        other => other.verb().unwrap_or_default().into(),
    };
    let mut steps: Vec<String> = finding.writes().map(step).collect();
    steps.dedup();
    match steps.is_empty() {
        true if finding.needs_a_person() => "by hand".into(),
        true => "waiting".into(),
        false => steps.join(", "),
    }
}

/// A project's name if none of its CRDs is installed, and otherwise the name of the missing CRD.
fn not_installed(kind: &Kind, world: &World) -> String {
    let is_absent = |project: &&str| {
        catalog::kinds().all(|it| {
            catalog::project_of(it) != Some(project) || it.scope.name().is_some() || *world.state(it) != State::Synced
        })
    };
    catalog::project_of(kind).filter(is_absent).map_or_else(|| format!("the CRD {kind}"), Into::into)
}

impl AuditReport {
    pub fn new(findings: &[Found], ClusterView { survey, left_out, settings, unconfirmed, .. }: &ClusterView) -> Self {
        let entry = |(controller, finding): &Found| {
            let object = &finding.object;
            Entry {
                controller,
                reason: finding.reason.name,
                api_version: object.kind.api_version(),
                kind: object.kind.kind,
                namespace: object.namespace.clone(),
                name: object.name.clone(),
                uid: object.uid.clone(),
                since: whole_seconds(finding.since),
                message: finding.message.clone(),
                actions: finding.writes().map(Action::to_string).collect(),
                holds: finding.holds.clone(),
                related: finding.related.clone(),
                next: finding.next.as_ref().map(|advice| advice.shown(&settings.invocation)),
                outcome: None,
                object: object.clone(),
                fix: fix(finding),
            }
        };
        let unchecked = |gap: &Gap| Unchecked {
            controller: gap.controller,
            resource: gap.kind.to_string(),
            state: gap.state.label(),
            message: gap.with_cause(&survey.world),
            may_hide_findings: gap.may_hide_findings,
        };
        let namespace = |(state, why): &(State, String)| Unchecked {
            controller: "core",
            resource: "namespaces".into(),
            state: state.label(),
            message: why.clone(),
            may_hide_findings: true,
        };
        let unconfirmed = unconfirmed.iter().map(|((controller, reason), why)| Unchecked {
            controller,
            resource: String::new(),
            state: "unconfirmed",
            message: format!("the API server could not confirm {reason}: {why}"),
            may_hide_findings: true,
        });
        let gaps = survey.gaps();
        let absent = gaps.iter().filter(|gap| gap.state == State::Absent);
        Self {
            findings: findings.iter().map(entry).collect(),
            not_checked: gaps.iter().map(unchecked).chain(left_out.iter().map(namespace)).chain(unconfirmed).collect(),
            not_installed: absent.map(|gap| not_installed(gap.kind, &survey.world)).collect(),
            now: survey.now(),
        }
    }

    /// Whether something that may exist could not be seen. A kind with no CRD has no objects.
    pub fn is_incomplete(&self) -> bool {
        self.not_checked.iter().any(|unchecked| unchecked.may_hide_findings)
    }

    fn has_outcomes(&self) -> bool {
        self.findings.iter().any(|entry| entry.outcome.is_some())
    }

    /// The header, and then one line for each finding.
    pub fn rows(&self, format: Format, with_cause: bool) -> Vec<String> {
        type Column<'a> = (&'a str, bool, &'a dyn Fn(&Entry) -> String);
        let (fixed, or_dash) =
            (self.has_outcomes(), |text: &str| if text.is_empty() { "-".into() } else { text.into() });
        let columns: [Column<'_>; 8] = [
            ("NAMESPACE", true, &|entry| or_dash(&entry.namespace)),
            ("OBJECT", true, &|entry| format!("{}/{}", entry.object.kind.label(), entry.name)),
            ("AGE", !fixed, &|entry| age(entry.since, self.now)),
            ("REASON", true, &|entry| entry.reason.into()),
            ("FIX", !fixed, &|entry| entry.fix.clone()),
            ("HOLDS", format == Format::Wide, &|entry| {
                or_dash(&entry.holds.as_ref().map(Holding::amounts).unwrap_or_default())
            }),
            ("OUTCOME", fixed, &|entry| entry.outcome.clone().unwrap_or_default()),
            ("CAUSE", with_cause && !fixed, &|entry| {
                entry.next.as_ref().map_or_else(|| entry.message.clone(), |next| next.after(&entry.message))
            }),
        ];
        let shown = || columns.iter().filter(|(_, is_shown, _)| *is_shown);
        let rows = self.findings.iter().map(|entry| shown().map(|(.., cell)| cell(entry)).collect());
        align([shown().map(|(name, ..)| (*name).into()).collect()].into_iter().chain(rows))
    }

    /// On a terminal, a finding's cause goes below its row.
    fn table(&self, output: &Output) -> Page {
        let mut page = Page::for_stdout();
        let mut rows = self.rows(output.format, !page.wraps()).into_iter();
        match rows.next() {
            _ if output.no_headers => {}
            Some(header) if !self.findings.is_empty() => page.heading(&header),
            _ if self.is_incomplete() => page.line("No findings in what could be checked."),
            _ => page.line("No findings."),
        }
        for (row, entry) in rows.zip(&self.findings) {
            page.line_with(&row, entry.reason, PROBLEM);
            if page.wraps() && !self.has_outcomes() {
                page.labelled("    ", PLAIN, &entry.message);
                entry.next.iter().for_each(|next| page.next("    Next: ", next));
            }
        }
        page
    }

    /// As `kubectl get -o name` prints them.
    fn names(&self) -> String {
        let name = |Entry { object: ObjectRef { kind, name, .. }, .. }: &Entry| {
            let group = if kind.group.is_empty() { String::new() } else { format!(".{}", kind.group) };
            format!("{}{group}/{}\n", kind.kind.to_lowercase(), excerpt(name, LONGEST_NAME))
        };
        let mut seen = BTreeSet::new();
        self.findings.iter().filter(|entry| seen.insert(&entry.uid)).map(name).collect()
    }

    /// One line for each queue in which open findings hold quota.
    fn held(&self) -> String {
        let mut by_queue = BTreeMap::<_, Vec<_>>::new();
        for entry in self.findings.iter().filter(|entry| entry.outcome.as_deref() != Some("fixed")) {
            let Some(holding) = &entry.holds else { continue };
            by_queue.entry((holding.queue_kind, &holding.queue)).or_default().push((entry.since, holding));
        }
        let line = |((kind, queue), held): ((&'static str, &Str), Vec<(Timestamp, &Holding)>)| {
            let total = Holding::new(kind, queue, held.iter().flat_map(|(_, holding)| holding.resources.iter()))?;
            let oldest = age(held.iter().map(|(since, _)| *since).min()?, self.now);
            let place = if kind == Holding::ON_NODES {
                "in no queue".into()
            } else if queue.is_empty() {
                format!("several {kind}s")
            } else {
                format!("{kind} {}", excerpt(queue, LONGEST_NAME))
            };
            Some(format!("Held with nothing running: {place}, {}, the oldest for {oldest}\n", total.amounts()))
        };
        by_queue.into_iter().filter_map(line).collect()
    }

    pub fn print(&self, output: &Output) -> Result<()> {
        match output.format {
            Format::Table | Format::Wide => self.table(output).print().map(|()| note(&self.held()))?,
            Format::Name => print(&self.names())?,
            Format::Json => print(&(serde_json::to_string_pretty(self)? + "\n"))?,
            Format::Yaml => print(&serde_saphyr::to_string(self)?)?,
        }
        let mut by_message = BTreeMap::<_, Vec<_>>::new();
        for Unchecked { controller, message, .. } in self.not_checked.iter().filter(|it| it.may_hide_findings) {
            by_message.entry(message).or_default().push(*controller);
        }
        for (message, controllers) in by_message {
            note(&format!("Not checked by {}: {message}\n", controllers.join(", ")));
        }
        if !self.not_installed.is_empty() {
            let names = Vec::from_iter(self.not_installed.iter().map(String::as_str));
            note(&format!("Not installed, so not checked: {}.\n", names.join(", ")));
        }
        Ok(())
    }
}
