//! The commands on a dump that the user supplies, such as a production trace.

use std::{
    path::Path,
    process::Command,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use batchguard_testbed::process::{Process, Scratch};

use super::{
    contest::{Spread, alternate},
    gauge,
};

pub async fn read(binary: &Path, dump: &Path, rounds: usize) -> Result<()> {
    let (scratch, commands) = (Scratch::new()?, ["audit", "capacity", "explain jobs -A"]);
    let measure = async |command: &&str| {
        let (log, start) = (scratch.path().join("output"), Instant::now());
        let mut process = Process::spawn(Command::new(binary).args(command.split(' ')).arg("--dump").arg(dump), &log)?;
        let mut peak = 0.0;
        while process.exit_status().is_none() {
            peak = gauge::mebibytes(&process, "VmHWM").unwrap_or(peak);
            tokio::time::sleep(Duration::from_millis(2)).await;
        }
        let seconds = start.elapsed().as_secs_f64();
        let has_answered = matches!(process.ended().await?.code(), Some(0 | 1));
        ensure!(has_answered, "{command} failed: {}", std::fs::read_to_string(&log)?);
        std::fs::remove_file(log)?;
        Ok((seconds, peak))
    };
    let results = alternate(3 * rounds, &commands, measure).await?;
    println!("\nOn {}, of {} MiB", dump.display(), std::fs::metadata(dump)?.len() >> 20);
    for (command, rounds) in commands.iter().zip(&results) {
        println!(
            "  {command}: {} s, with a peak of {:.0} MiB",
            Spread::of(rounds, |it| it.0),
            Spread::of(rounds, |it| it.1)
        );
    }
    Ok(())
}
