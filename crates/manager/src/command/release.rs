//! `batchguard release-finalizers`.

use std::{process::ExitCode, sync::Arc};

use anyhow::{Result, bail};
use batchguard_batchsandbox::{Sandboxes, hand_back};
use batchguard_core::{
    cache::State,
    write::{Job, Mode, Outcome},
};
use clap::Args;

use super::{fix, look::Look};
use crate::{connect::connect, leader::ensure_no_manager, settings::Settings, text::print};

#[derive(Args)]
pub struct Arguments {
    /// Do not ask first
    #[arg(long)]
    yes: bool,
    #[command(flatten)]
    pub settings: Settings,
}

pub async fn execute(Arguments { yes, settings }: Arguments) -> Result<ExitCode> {
    fix::ensure_someone_answers(yes)?;
    let connection = connect(&settings).await?;
    ensure_no_manager(&connection.api, "would add the finalizers again").await?;
    let look = Look::load(&settings, &connection, vec![Arc::new(Sandboxes::default())]).await?;
    if let Some(gap) = look.survey.gaps().into_iter().find(|gap| gap.state != State::Absent) {
        bail!("{gap}");
    }
    let findings = hand_back(&look.survey.world);
    if findings.is_empty() {
        print("No sandbox has a finalizer that batchguard added.\n")?;
        return Ok(ExitCode::SUCCESS);
    }
    if !yes && !fix::confirm(&format!("Remove the task-cleanup finalizer from {} sandboxes?", findings.len())).await? {
        return Ok(ExitCode::FAILURE);
    }
    let (writer, mut failed) = (look.reader.with_mode(Mode::Live), false);
    for finding in findings {
        let job = Job::new("batchsandbox", finding);
        let outcome = writer.carry_out(&job).await.outcome;
        failed |= !matches!(outcome, Outcome::Done | Outcome::Gone | Outcome::Replaced);
        print(&format!("{}: {outcome}\n", job.finding.object))?;
    }
    Ok(ExitCode::from(u8::from(failed)))
}
