//! Verdicts, what to free, and the order in a queue, against what Volcano does.

use super::*;
use crate::verdicts::{freeing, outcomes, scheduler::Scheduler};

#[test]
#[ignore = "needs upstream's programs: cargo xtask e2e --peers DIR"]
fn verdicts_match_what_it_does() -> Result<()> {
    block_on(async {
        let volcano = Volcano::start(true).await?;
        outcomes::compare(&volcano.cluster, Scheduler::Volcano).await
    })
}

#[test]
#[ignore = "needs upstream's programs: cargo xtask e2e --peers DIR"]
fn ending_the_named_work_starts_the_job() -> Result<()> {
    block_on(async {
        let volcano = Volcano::start(true).await?;
        freeing::trials(&volcano.cluster, Scheduler::Volcano).await
    })
}

#[test]
#[ignore = "needs upstream's programs: cargo xtask e2e --peers DIR"]
fn jobs_start_in_the_order_that_capacity_gives() -> Result<()> {
    block_on(async {
        let volcano = Volcano::start(true).await?;
        freeing::order(&volcano.cluster, Scheduler::Volcano).await
    })
}
