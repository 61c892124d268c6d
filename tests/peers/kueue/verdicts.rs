//! Verdicts, what to free, and the order in a queue, against what Kueue does.

use super::*;
use crate::verdicts::{freeing, outcomes, scheduler::Scheduler};

#[test]
#[ignore = "needs upstream's programs: cargo xtask e2e --peers DIR"]
fn verdicts_match_what_it_does() -> Result<()> {
    block_on(async {
        let kueue = Kueue::start(&[]).await?;
        outcomes::compare(&kueue.cluster, Scheduler::Kueue).await
    })
}

#[test]
#[ignore = "needs upstream's programs: cargo xtask e2e --peers DIR"]
fn ending_the_named_work_starts_the_job() -> Result<()> {
    block_on(async {
        let kueue = Kueue::start(&[]).await?;
        freeing::trials(&kueue.cluster, Scheduler::Kueue).await
    })
}

#[test]
#[ignore = "needs upstream's programs: cargo xtask e2e --peers DIR"]
fn jobs_start_in_the_order_that_capacity_gives() -> Result<()> {
    block_on(async {
        let kueue = Kueue::start(&[]).await?;
        freeing::order(&kueue.cluster, Scheduler::Kueue).await
    })
}
