//! `batchguard audit`.

use std::process::ExitCode;

use anyhow::{Result, ensure};
use batchguard_diagnose::one_for_each_cause;
use clap::Args;

use super::{
    exclusive::ManagerCheck,
    filter::Filter,
    fix,
    report::{AuditReport, Format, Output},
    source,
    view::ClusterView,
};
use crate::{TROUBLE, settings::Settings};

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    filter: Filter,
    #[command(flatten)]
    source: source::Arguments,
    /// Apply the fixes that two looks, a settle time apart, both find
    #[arg(long)]
    fix: bool,
    /// Do not ask before fixing
    #[arg(long, requires = "fix")]
    yes: bool,
    #[command(flatten)]
    pub settings: Settings,
}

pub async fn execute(arguments: Arguments) -> Result<ExitCode> {
    let Arguments { settings, filter, .. } = &arguments;
    ensure!(!(arguments.fix && arguments.source.is_dump()), "--fix needs a cluster, so it cannot be used with a dump");
    let mut controllers = settings.controllers()?;
    controllers.retain(|controller| filter.takes_controller(controller.name()));
    ensure!(!controllers.is_empty(), "the feature gates of each --controller are off, so there is nothing to check");
    let mut view = ClusterView::open(settings, &arguments.source, controllers).await?;
    let mut managers =
        view.api().filter(|_| arguments.fix).map(|api| ManagerCheck::new(api, "its rules may differ from these"));
    if let Some(managers) = &mut managers {
        fix::ensure_someone_answers(arguments.yes)?;
        managers.ensure_none_runs().await?;
    }
    if arguments.source.is_dump() || (!arguments.fix && !settings.namespaces.is_empty()) {
        view.survey.do_without_cluster_scoped_kinds();
    }
    view.load().await?;
    let select = |findings: &mut _, world: &_| filter.apply(findings, world);
    let first = if arguments.fix { view.first_look(select).await } else { Vec::new() };
    let findings = if first.iter().any(|found| fix::obstacle(settings, found).is_none()) {
        fix::second_look(&mut view, &first, filter).await
    } else {
        view.forget_second_look();
        view.findings(None, select).await
    };
    let findings = one_for_each_cause(findings);
    let mut report = AuditReport::new(&findings, &view);
    let mut open = findings.len();
    let fixable = findings.iter().filter(|found| fix::obstacle(settings, found).is_none()).count();
    let question = || format!("{}\n\nApply {fixable} of these?", report.rows(Format::Table, true).join("\n"));
    if let Some(managers) = managers.as_mut().filter(|_| fixable > 0)
        && (arguments.yes || fix::confirm(&question()).await?)
    {
        managers.ensure_none_runs().await?;
        for (entry, outcome) in report.findings.iter_mut().zip(fix::apply(view, &findings).await) {
            open -= usize::from(outcome.is_ok());
            entry.outcome = Some(outcome.unwrap_or_else(|why_not| why_not));
        }
    }
    report.print(&arguments.output)?;
    Ok(ExitCode::from(if report.is_incomplete() { TROUBLE } else { u8::from(open > 0) }))
}
