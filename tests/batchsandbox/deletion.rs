//! Deletion always ends, and stops only the sandbox's own tasks.

use std::time::{Duration, Instant};

use batchguard_testbed::{executor::Behaviour, process::Scratch};

use test_case::test_case;

use super::*;

const POOL_FINALIZER: &str = "pool.sandbox.opensandbox.io/pool-allocation";

fn pooled(name: &str, pods: &[&str]) -> Value {
    let allocation = json!({
        "sandbox.opensandbox.io/alloc-status": json!({"pods": pods}).to_string(),
        "sandbox.opensandbox.io/alloc-release": r#"{"pods":["released"]}"#,
    });
    with_finalizer(objects::sandbox(name, 3))
        .with(json!({"spec": {"template": null, "poolRef": "pool"}}))
        .annotated(allocation)
}

#[test_case(Edition::Stock; "stock")]
#[test_case(Edition::Alternate; "alternate")]
fn a_valid_sandboxs_tasks_end_before_only_our_finalizer_goes(edition: Edition) -> Result<()> {
    block_on(async {
        let scene = Scene::of(edition, FINALIZER).await?;
        let _manager = scene.start().await?;
        let sandbox = scene
            .create(
                "bsbx",
                objects::sandbox("box", 1).with(json!({"metadata": {"finalizers": ["example.com/theirs"]}})),
            )
            .await?;
        scene.wait("bsbx", "box", |sandbox| sandbox.has_finalizer(TASK_CLEANUP)).await?;
        let executor = pod_with_task(&scene, &sandbox, "box-0", "box-0").await?;
        executor.behave(Behaviour::SlowToStop);
        // Upstream never releases a sandbox whose taskTemplate was taken away.
        scene.patch("bsbx", "box", json!({"spec": {"taskTemplate": null}})).await?;
        let start = Instant::now();
        scene.delete("bsbx", "box").await?;
        until("the stop", || executor.requests("POST") > 0).await?;
        assert!(start.elapsed() >= SETTLE, "upstream gets the first turn");
        scene.stays_quiet().await?;
        assert!(scene.get("bsbx", "box").await?.has_finalizer(TASK_CLEANUP), "its task has not ended");
        let start = Instant::now();
        executor.behave(Behaviour::Normal);
        let released = scene.wait("bsbx", "box", |sandbox| !sandbox.has_finalizer(TASK_CLEANUP)).await?;
        assert!(start.elapsed() >= SETTLE, "upstream gets the first turn again");
        assert_eq!(
            (
                &released["metadata"]["finalizers"],
                executor.tasks().len(),
                scene.events("box", "Contested").await?.len()
            ),
            (&json!(["example.com/theirs"]), 0, 0)
        );
        Ok(())
    })
}

#[test_case(Edition::Stock; "stock")]
#[test_case(Edition::Alternate; "alternate")]
fn an_invalid_sandbox_gets_one_bounded_attempt(edition: Edition) -> Result<()> {
    block_on(async {
        let scene = Scene::of(edition, FINALIZER).await?;
        let _manager = scene.start_with(&["--settle-time=1h"]).await?;
        let sandbox = scene.create("bsbx", with_finalizer(objects::invalid_sandbox("box"))).await?;
        let (willing, hung) = (
            pod_with_task(&scene, &sandbox, "box-0", "box-1").await?,
            pod_with_task(&scene, &sandbox, "box-1", "box-0").await?,
        );
        hung.behave(Behaviour::Hang);
        delete_keeping_pods(&scene, "box").await?;
        scene.wait_gone("bsbx", "box").await?;
        assert_eq!((willing.tasks().len(), hung.requests("POST")), (0, 0));
        says(&scene.warning("box", "InvalidSandboxDeleted").await?, &["Do not reuse"]);
        Ok(())
    })
}

#[test_case(Edition::Stock; "stock")]
#[test_case(Edition::Alternate; "alternate")]
fn a_broken_executor_holds_deletion_only_until_the_timeout(edition: Edition) -> Result<()> {
    block_on(async {
        let scene = Scene::of(edition, FINALIZER).await?;
        let _manager = scene.start_with(&["--sandbox-cleanup-timeout=6s", "--executor-max-reply-bytes=100000"]).await?;
        let logs = Scratch::new()?;
        let elsewhere =
            Executor::start([127, 0, fastrand::u8(1..), fastrand::u8(2..255)].into(), &logs.path().join("log")).await?;
        let cases = [
            ("hang", Behaviour::Hang, "no reply"),
            ("nonsense", Behaviour::Nonsense, "not the expected JSON"),
            ("huge", Behaviour::Endless, "exceeds 100000 bytes"),
            ("redirect", Behaviour::RedirectTo(elsewhere.ip), "HTTP 307"),
            ("gone", Behaviour::Normal, "refused"),
            ("fine", Behaviour::Normal, ""),
        ];
        for (name, behaviour, _) in &cases {
            let sandbox = scene.create("bsbx", with_finalizer(objects::sandbox(name, 1))).await?;
            pod_with_task(&scene, &sandbox, &format!("{name}-0"), &format!("{name}-0"))
                .await?
                .behave(behaviour.clone());
        }
        executor(&scene, "gone-0").await?.shut_down();
        let start = Instant::now();
        for (name, ..) in &cases {
            scene.delete("bsbx", name).await?;
        }
        for (name, _, cause) in &cases[..5] {
            says(&scene.warning(name, "CleanupSkipped").await?, &[&format!("{name}-0"), cause, "Do not reuse"]);
        }
        assert!((Duration::from_secs(5)..Duration::from_secs(20)).contains(&start.elapsed()));
        assert_eq!(
            (
                scene.list("bsbx").await?.len(),
                scene.events("fine", "CleanupSkipped").await?.len(),
                elsewhere.requests("")
            ),
            (0, 0, 0)
        );
        Ok(())
    })
}

#[test_case(Edition::Stock; "stock")]
#[test_case(Edition::Alternate; "alternate")]
fn a_pooled_sandbox_stops_only_its_own_tasks_and_keeps_the_pools_finalizer(edition: Edition) -> Result<()> {
    block_on(async {
        let scene = Scene::of(edition, FINALIZER).await?;
        let _manager = scene.start().await?;
        let (pool, other_pool) =
            (scene.create("pool", objects::pool("pool")).await?, scene.create("pool", objects::pool("other")).await?);
        let ours = pod_with_task(&scene, &pool, "ours", "box-2").await?;
        let reused = pod_with_task(&scene, &pool, "reused", "box-2-0").await?;
        let undialled = [
            pod_with_task(&scene, &pool, "released", "box-1").await?,
            pod_with_task(&scene, &other_pool, "stranger", "box-0").await?,
        ];
        let sandbox = pooled("box", &["ours", "reused", "released", "stranger"])
            .with(json!({"metadata": {"finalizers": [POOL_FINALIZER, TASK_CLEANUP]}}));
        scene.create("bsbx", sandbox).await?;
        scene.delete("bsbx", "box").await?;
        says(&scene.warning("box", "StuckOnPoolFinalizer").await?, &[POOL_FINALIZER]);
        assert_eq!(scene.get("bsbx", "box").await?["metadata"]["finalizers"], json!([POOL_FINALIZER]));
        assert_eq!(
            (ours.tasks().len(), reused.requests("POST"), undialled.map(|executor| executor.requests(""))),
            (0, 0, [0, 0])
        );
        Ok(())
    })
}

#[test_case(Edition::Stock; "stock")]
#[test_case(Edition::Alternate; "alternate")]
fn a_same_name_successor_keeps_its_task_and_its_finalizer(edition: Edition) -> Result<()> {
    block_on(async {
        for request in ["GET /batchsandboxes/box", "PATCH /batchsandboxes/box"] {
            let scene = Scene::of(edition, FINALIZER).await?;
            let _manager = scene.start_with(&["--settle-time=0s"]).await?;
            let executor =
                pod_with_task(&scene, &scene.create("pool", objects::pool("pool")).await?, "shared", "box-0").await?;
            scene.create("bsbx", pooled("box", &["shared"])).await?;
            let mut held = scene.proxy.hold(request);
            scene.delete("bsbx", "box").await?;
            held.arrived().await?;
            scene.destroy("bsbx", "box").await?;
            let successor = scene.create("bsbx", pooled("box", &["shared"])).await?;
            executor.set_tasks(&[task("box-0", "exec sleep 600")])?;
            drop(held);
            scene.stays_quiet().await?;
            assert_eq!((scene.get("bsbx", "box").await?, executor.tasks().len()), (successor, 1));
        }
        Ok(())
    })
}

#[test_case(Edition::Stock; "stock")]
#[test_case(Edition::Alternate; "alternate")]
fn a_namespace_that_is_deleted_goes_away(edition: Edition) -> Result<()> {
    block_on(async {
        // With Roles, the manager's own rights would be deleted together with the namespace.
        let cluster = cluster(edition).await?;
        let (scene, doomed) = (
            Scene::on(cluster, FINALIZER, json!({"namespaces": []})).await?,
            cluster.kube.new_namespace("doomed").await?,
        );
        let _manager = scene.start_with(&["-n", &doomed.namespace]).await?;
        for sandbox in [objects::sandbox("valid", 1), objects::invalid_sandbox("invalid")] {
            doomed.create("bsbx", with_finalizer(sandbox)).await?;
        }
        doomed.delete("ns", &doomed.namespace).await?;
        doomed.wait_gone("ns", &doomed.namespace).await
    })
}

#[test]
#[ignore = "needs IPv6: cargo xtask test runs it where that is there"]
fn an_executor_on_ipv6_is_reached() -> Result<()> {
    block_on(async {
        let (scene, logs) = (Scene::new(FINALIZER).await?, Scratch::new()?);
        let ip = "::1";
        let executor = Executor::start(ip.parse()?, &logs.path().join("log")).await?;
        executor.set_tasks(&[task("box-0", "exec sleep 600")])?;
        let sandbox = scene.create("bsbx", with_finalizer(objects::sandbox("box", 1))).await?;
        scene.create("pod", objects::pod("box-0", "none").owned_by(&sandbox)).await?;
        scene.set_status("pod", "box-0", json!({"phase": "Running", "podIP": ip, "podIPs": [{"ip": ip}]})).await?;
        let _manager = scene.start_with(&["--settle-time=0s"]).await?;
        scene.delete("bsbx", "box").await?;
        scene.wait_gone("bsbx", "box").await?;
        assert!(executor.tasks().is_empty());
        Ok(())
    })
}

#[test]
fn audit_fix_stops_every_task_of_a_deleted_sandbox() -> Result<()> {
    block_on(async {
        let scene = Scene::new(FINALIZER).await?;
        let sandbox = scene.create("bsbx", with_finalizer(objects::sandbox("box", 10))).await?;
        let mut executors = Vec::new();
        for name in (0..10).map(|index| format!("box-{index}")) {
            executors.push(pod_with_task(&scene, &sandbox, &name, &name).await?);
        }
        delete_keeping_pods(&scene, "box").await?;
        let task_is_overdue = async || {
            scene.cli("audit", &[]).await?.out.contains("TaskRunning").then_some(()).context("it is not listed")
        };
        eventually("OpenSandbox's turn to end", task_is_overdue).await?;
        scene.cli_as_admin("audit", &["--fix", "--yes"]).await?;
        assert_eq!(executors.iter().map(|executor| executor.tasks().len()).collect::<Vec<_>>(), [0; 10]);
        Ok(())
    })
}
