//! `batchguard release-finalizers`.

use std::{collections::HashMap, process::ExitCode, sync::Arc};

use anyhow::{Context as _, Result, bail, ensure};
use batchguard_batchsandbox::{DESCRIPTOR, HandBack, hand_back, ignored_by_hand_back};
use batchguard_engine::Outcome;
use clap::Args;

use super::{exclusive::ManagerCheck, fix, view::ClusterView};
use crate::{settings::Settings, text::print};

#[derive(Args)]
pub struct Arguments {
    /// Do not ask first
    #[arg(long)]
    yes: bool,
    #[command(flatten)]
    pub settings: Settings,
}

const SKIPPED: &str = "skipped, because batchguard.io/ignore is set on it or on its namespace";

pub async fn execute(Arguments { yes, settings }: Arguments) -> Result<ExitCode> {
    ensure!(
        !settings.only_reports(DESCRIPTOR.name),
        "batchsandbox is set to report only, which forbids these writes. Run this without that setting"
    );
    fix::ensure_someone_answers(yes)?;
    let mut view = ClusterView::open(&settings, &Default::default(), vec![Arc::new(HandBack)]).await?;
    let mut managers = ManagerCheck::new(view.api().context("there is no cluster")?, "would add the finalizers again");
    managers.ensure_none_runs().await?;
    view.load().await?;
    if let Some((_, why)) = view.left_out.first() {
        bail!("{why}");
    }
    if let Some(gap) = view.survey.gaps().into_iter().find(|gap| gap.may_hide_findings) {
        bail!("{}", gap.with_cause(&view.survey.world));
    }
    let (findings, skipped) = (hand_back(&view.survey.world), ignored_by_hand_back(&view.survey.world));
    for sandbox in &skipped {
        print(&format!("{sandbox}: {SKIPPED}\n"))?;
    }
    if findings.is_empty() {
        if skipped.is_empty() {
            print("No sandbox has a finalizer that batchguard added.\n")?;
        }
        return Ok(ExitCode::SUCCESS);
    }
    if !yes && !fix::confirm(&format!("Remove the task-cleanup finalizer from {} sandboxes?", findings.len())).await? {
        return Ok(ExitCode::FAILURE);
    }
    managers.ensure_none_runs().await?;
    let mut outcomes = HashMap::new();
    let view = view
        .repair(vec![Arc::new(HandBack)], |job, outcome| drop(outcomes.insert(job.finding.object.clone(), outcome)))
        .await;
    let mut failed = false;
    for sandbox in findings.into_iter().map(|finding| finding.object) {
        // With no job, a sandbox was either ignored or gone by the time that its turn came.
        let outcome = outcomes.remove(&sandbox).or((!view.survey.world.is_ignored(&sandbox)).then_some(Outcome::Gone));
        failed |= !matches!(outcome, None | Some(Outcome::Done | Outcome::Gone | Outcome::Replaced));
        print(&format!("{sandbox}: {}\n", outcome.map_or(SKIPPED.into(), |outcome| outcome.to_string())))?;
    }
    Ok(ExitCode::from(u8::from(failed)))
}
