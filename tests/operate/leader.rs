//! Two real processes and one Lease.

use std::time::{Duration, Instant};

use batchguard_testbed::process::Signal;

use super::*;

const LEASE: Duration = Duration::from_secs(4);
const ELECT: &[&str] = &["--leader-elect", "--leader-election-lease-duration=4s"];

/// How long after `start` the Lease has a holder other than `old`'s.
async fn handover(scene: &Scene<'_>, old: &Value, start: Instant) -> Result<(Value, Duration)> {
    let changed = |lease: &Value| !["", old.text("/spec/holderIdentity")].contains(&lease.text("/spec/holderIdentity"));
    Ok((scene.wait("lease", &scene.install.release, changed).await?, start.elapsed()))
}

scenarios! {
    async fn a_warm_standby_takes_over_after_a_stop_and_after_a_kill() {
        let scene = Scene::of(Edition::Alternate, &["PodGroupBinding"]).await?;
        let mut first = scene.install.start(None, ELECT).await?;
        first.wait_metric("leader", 1).await?;
        let mut second = scene.start_with(ELECT).await?;
        is_bound(&scene, scene.create("pod", objects::pod("one", "volcano")).await?.name()).await?;
        second.wait_metric("cache_objects pods", 1).await?;
        assert_eq!((second.metric("leader").await?, mutations(&scene.proxy)), (0.0, Vec::new()));
        for (subcommand, arguments) in [("audit", &["--fix", "--yes"][..]), ("release-finalizers", &["--yes"])] {
            let refused = as_admin(&scene, subcommand, arguments).await?;
            assert_eq!(refused.code, 2);
            says(&refused.err, &["holds the Lease"]);
        }

        let (lease, start) = (scene.get("lease", &scene.install.release).await?, Instant::now());
        first.stop().await?;
        let (lease, after_stop) = handover(&scene, &lease, start).await?;
        is_bound(&scene, scene.create("pod", objects::pod("two", "volcano")).await?.name()).await?;
        assert_eq!((scene.writes().len(), scene.proxy.calls("GET /pods").len()), (2, 1), "it acted from the cache that it had");

        let _third = scene.install.start(None, ELECT).await?;
        second.process.signal(Signal::KILL)?;
        let (_, after_kill) = handover(&scene, &lease, Instant::now()).await?;
        is_bound(&scene, scene.create("pod", objects::pod("three", "volcano")).await?.name()).await?;
        println!("handover after SIGTERM: {after_stop:?}; after SIGKILL, with a Lease of {LEASE:?}: {after_kill:?}");
        assert!(after_stop < Duration::from_secs(2) && (LEASE / 2..LEASE + Duration::from_secs(2)).contains(&after_kill));
        Ok(())
    }

    async fn a_leader_that_cannot_renew_stops_writing_before_its_lease_ends() {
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
    }
}
