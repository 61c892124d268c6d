//! `batchguard release-finalizers`.

use std::{process::ExitCode, sync::Arc};

use anyhow::{Result, bail, ensure};
use batchguard_batchsandbox::{Sandboxes, hand_back, held_by_brake};
use batchguard_core::{
    cache::State,
    write::{Job, Outcome},
};
use clap::Args;

use super::{exclusive::ManagerCheck, fix, look::Look};
use crate::{connect::connect, settings::Settings, text::print};

#[derive(Args)]
pub struct Arguments {
    /// Do not ask first
    #[arg(long)]
    yes: bool,
    #[command(flatten)]
    pub settings: Settings,
}

const CONTROLLER: &str = "batchsandbox";
const SKIPPED: &str = "skipped, because batchguard.io/ignore is set on it or on its namespace";

pub async fn execute(Arguments { yes, settings }: Arguments) -> Result<ExitCode> {
    ensure!(
        !settings.only_reports(CONTROLLER),
        "{CONTROLLER} is set to report only, which forbids these writes. Run this without that setting"
    );
    fix::ensure_someone_answers(yes)?;
    let connection = connect(&settings).await?;
    let mut managers = ManagerCheck::new(&connection.api, "would add the finalizers again");
    managers.ensure_none_runs().await?;
    let mut look = Look::load(&settings, &connection, vec![Arc::new(Sandboxes::default())]).await?;
    if let Some(gap) = look.survey.gaps().into_iter().find(|gap| gap.state != State::Absent) {
        bail!("{gap}");
    }
    let (findings, skipped) = (hand_back(&look.survey.world), held_by_brake(&look.survey.world));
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
    let mut failed = false;
    for finding in findings {
        let job = Job::new(CONTROLLER, finding);
        let outcome = look.write(&job).await;
        failed |= !matches!(outcome, None | Some(Outcome::Done | Outcome::Gone | Outcome::Replaced));
        print(&format!("{}: {}\n", job.finding.object, outcome.map_or(SKIPPED.into(), |outcome| outcome.to_string())))?;
    }
    Ok(ExitCode::from(u8::from(failed)))
}
