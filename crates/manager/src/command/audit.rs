//! `batchguard audit`.

use std::process::ExitCode;

use anyhow::Result;
use clap::Args;

use super::{
    exclusive::ManagerCheck,
    fix,
    report::{AuditReport, Format},
    view::ClusterView,
};
use crate::{TROUBLE, connect::connect, settings::Settings};

#[derive(Args)]
pub struct Arguments {
    /// The format of the findings
    #[arg(short, long, value_name = "FORMAT", default_value = "table")]
    output: Format,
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
    let settings = &arguments.settings;
    let controllers = settings.controllers()?;
    let connection = connect(settings).await?;
    let mut managers = ManagerCheck::new(&connection.api, "its rules may differ from these");
    if arguments.fix {
        fix::ensure_someone_answers(arguments.yes)?;
        managers.ensure_none_runs().await?;
    }
    let mut view = ClusterView::load(settings, &connection, controllers).await?;
    let mut findings = view.findings().await;
    if arguments.fix && findings.iter().any(|found| fix::obstacle(settings, found).is_none()) {
        findings = fix::second_look(&mut view, &findings).await;
    }
    let mut report = AuditReport::new(&findings, &view.survey);
    let mut open = findings.len();
    let fixable = findings.iter().filter(|found| fix::obstacle(settings, found).is_none()).count();
    if arguments.fix
        && fixable > 0
        && (arguments.yes || fix::confirm(&format!("{}\nApply {fixable} of these?", report.table())).await?)
    {
        managers.ensure_none_runs().await?;
        for (entry, outcome) in report.findings.iter_mut().zip(fix::apply(view, &findings).await) {
            open -= usize::from(outcome.is_ok());
            entry.outcome = Some(outcome.unwrap_or_else(|why_not| why_not));
        }
    }
    report.print(arguments.output)?;
    Ok(ExitCode::from(if report.is_incomplete() { TROUBLE } else { u8::from(open > 0) }))
}
