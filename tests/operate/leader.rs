//! Two real processes and one Lease.

use std::time::{Duration, Instant};

use batchguard_testbed::process::Signal;

use super::*;

const LEASE: Duration = Duration::from_secs(4);
const ELECT: &[&str] = &["--leader-elect", "--leader-election-lease-duration=4s"];

/// How long after `start` the Lease has a holder other than `old`'s.
async fn handover(scene: &Scene<'_>, old: &Value, start: Instant) -> Result<(Value, Duration)> {
    let changed = |lease: &Value| {
        !["", old.text_or_empty("/spec/holderIdentity")].contains(&lease.text_or_empty("/spec/holderIdentity"))
    };
    Ok((scene.wait("lease", &scene.install.release, changed).await?, start.elapsed()))
}

#[test]
fn a_warm_standby_takes_over_after_a_stop_and_after_a_kill() -> Result<()> {
    block_on(async {
        let scene = Scene::of(Edition::Alternate, &["PodGroupBinding"]).await?;
        let mut first = scene.install.start(None, ELECT).await?;
        first.wait_metric("leader", 1).await?;
        let mut second = scene.start_with(ELECT).await?;
        is_bound(&scene, scene.create("pod", objects::pod("one", "volcano")).await?.name()).await?;
        second.wait_metric("cache_objects pods", 1).await?;
        assert_eq!((second.metric("leader").await?, mutations(&scene.proxy)), (0.0, Vec::new()));
        for (subcommand, arguments) in [("audit", &["--fix", "--yes"][..]), ("release-finalizers", &["--yes"])] {
            let refused = scene.cli_as_admin(subcommand, arguments).await?;
            assert_eq!(refused.code, 2);
            says(&refused.err, &["holds the Lease"]);
        }

        let (lease, start) = (scene.get("lease", &scene.install.release).await?, Instant::now());
        first.stop().await?;
        let (lease, after_stop) = handover(&scene, &lease, start).await?;
        is_bound(&scene, scene.create("pod", objects::pod("two", "volcano")).await?.name()).await?;
        assert_eq!(
            (scene.writes().len(), scene.proxy.calls("GET /pods").len()),
            (2, 1),
            "it acted from the cache that it had"
        );

        let _third = scene.install.start(None, ELECT).await?;
        second.process.signal(Signal::KILL)?;
        let (_, after_kill) = handover(&scene, &lease, Instant::now()).await?;
        is_bound(&scene, scene.create("pod", objects::pod("three", "volcano")).await?.name()).await?;
        println!("handover after SIGTERM: {after_stop:?}; after SIGKILL, with a Lease of {LEASE:?}: {after_kill:?}");
        assert!(
            after_stop < Duration::from_secs(2) && (LEASE / 2..LEASE + Duration::from_secs(2)).contains(&after_kill)
        );
        Ok(())
    })
}

#[test]
fn a_leader_that_cannot_renew_stops_writing_before_its_lease_ends() -> Result<()> {
    block_on(async {
        let scene = Scene::of(Edition::Alternate, &["PodGroupBinding"]).await?;
        let manager = scene.start_with(ELECT).await?;
        manager.wait_metric("leader", 1).await?;
        scene.proxy.keep_failing(Some(("* /leases", 500)));
        // This is work that it retries for as long as it thinks that it leads.
        (0..100).for_each(|_| scene.proxy.fail("POST /podgroups", 500));
        let start = Instant::now();
        scene.create("pod", objects::pod("pod", "volcano")).await?;
        manager.wait_log("no longer the leader").await?;
        assert!(start.elapsed() < LEASE);
        scene.stays_quiet().await?;
        scene.proxy.keep_failing(None);
        let before = scene.writes().len();
        until("it to lead and write again", || scene.writes().len() > before).await
    })
}

#[test]
fn one_shot_commands_judge_a_lease_by_its_changes_and_not_by_its_clock() -> Result<()> {
    block_on(async {
        // A Lease that changes would stop other scenarios' commands too.
        let cluster = Cluster::start_api_only(Edition::Stock).await?;
        let scene = Scene::on(&cluster, &["BatchSandboxFinalizer"], json!({})).await?;
        let held = |renewed: &str| {
            json!({
                "spec": {"holderIdentity": "other", "leaseDurationSeconds": 2, "renewTime": renewed},
            })
        };
        scene
            .create(
                "lease",
                named("other")
                    .labelled(json!({"app.kubernetes.io/name": "batchguard"}))
                    .with(held("2099-01-01T00:00:00.000000Z")),
            )
            .await?;
        let commands = [("audit", &["--fix", "--yes"][..]), ("release-finalizers", &["--yes"])];
        for (subcommand, arguments) in commands {
            let ran = scene.cli_as_admin(subcommand, arguments).await?;
            assert_eq!(ran.code, 0, "{ran:?}");
        }
        for (subcommand, arguments) in commands {
            let renew_with_a_slow_clock = eventually("the command to end", async || -> Result<Ran> {
                scene
                    .patch("lease", "other", held(&format!("2001-01-01T00:00:00.{:06}Z", fastrand::u32(..1_000_000))))
                    .await?;
                anyhow::bail!("it still runs")
            });
            let ran = tokio::select! {
                ran = scene.cli_as_admin(subcommand, arguments) => ran?,
                timeout = renew_with_a_slow_clock => timeout?,
            };
            assert_eq!(ran.code, 2);
            says(&ran.err, &["holds the Lease"]);
        }
        Ok(())
    })
}
