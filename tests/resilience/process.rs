//! The Lease, the probes and the signals outlive a stuck loop, and nothing waits for the log.

use std::{io::Write, process::Stdio};

use batchguard_testbed::process::{Process, Signal};
use test_case::test_case;

use super::*;

#[test]
fn a_stuck_loop_gives_up_the_lease_and_then_fails_its_probe() -> Result<()> {
    block_on(async {
        let scene = Scene::of(Edition::Alternate, BINDING).await?;
        let flags = ["--leader-elect", "--leader-election-lease-duration=6s"];
        let stuck = scene.start_with(&flags).await?;
        stuck.wait_metric("leader", 1).await?;
        let standby = scene.start_with(&flags).await?;
        stuck.process.freeze_main_thread()?;
        standby.wait_metric("leader", 1).await?;
        binds_a_new_pod(&scene).await?;
        stuck.wait_log("the reconcile loop is stuck, so the Lease is given up").await?;
        says(&probe_says(&stuck, "/healthz", 503).await?, &["stuck"]);
        assert_eq!(standby.metric("leader").await?, 1.0);
        Ok(())
    })
}

#[test]
fn sigterm_ends_a_process_whose_loop_is_stuck() -> Result<()> {
    block_on(async {
        let scene = Scene::new(BINDING).await?;
        let mut manager = scene.start().await?;
        manager.process.freeze_main_thread()?;
        manager.stop().await
    })
}

#[test_case(true; "closed")]
#[test_case(false; "never read")]
fn it_carries_on_when_standard_error_is(closed: bool) -> Result<()> {
    block_on(async {
        let scene = Scene::new(BINDING).await?;
        let (reader, writer) = std::io::pipe()?;
        let _reader = (!closed).then_some(reader);
        // This fills the pipe, and ends when the reader is dropped.
        let mut filler = writer.try_clone()?;
        std::thread::spawn(move || filler.write_all(&vec![0; 4 << 20]));
        let mut command = scene.install.command("run");
        command.args(["--leader-elect=false", "--metrics-bind-address=0", "--health-probe-bind-address=0"]);
        let mut manager = Process::start(command.stdout(Stdio::null()).stderr(writer))?;
        binds_a_new_pod(&scene).await?;
        manager.signal(Signal::TERM)?;
        assert_eq!(manager.ended().await?.code(), Some(0));
        Ok(())
    })
}
