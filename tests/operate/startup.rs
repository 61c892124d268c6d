//! What the manager says when it cannot work, and that one trouble does not stop the rest.

use batchguard_testbed::{
    cluster::kubeconfig,
    http,
    process::{Process, Scratch},
};

use super::*;

#[test]
fn no_cluster_a_bad_kubeconfig_and_bad_credentials_are_told_apart() -> Result<()> {
    block_on(async {
        let scratch = Scratch::new()?;
        // Bound but not listening, so the port is ours and refuses.
        let socket = tokio::net::TcpSocket::new_v4()?;
        socket.bind("127.0.0.1:0".parse()?)?;
        let unreachable = scratch.write(
            "unreachable",
            kubeconfig(&json!({"server": format!("http://{}", socket.local_addr()?)}), "x").to_string(),
        )?;
        let rejected = scratch.write("rejected", cluster(Edition::Stock).await?.kubeconfig_for("wrong").to_string())?;
        let garbled = scratch.write("garbled", "users: [{token: hunter2\n")?;
        for (arguments, expected) in [
            (&[][..], "no cluster is configured"),
            (&["--kubeconfig", "/nonexistent/config"], "kubeconfig /nonexistent/config cannot be used"),
            (&["--kubeconfig", &garbled], "garbled cannot be used"),
            (&["--kubeconfig", &rejected, "--context", "other"], "other"),
            (&["--kubeconfig", &unreachable], "cannot reach the API server at http://127.0.0.1"),
            (&["--kubeconfig", &rejected], "rejected the credentials"),
        ] {
            let ran = run(batchguard(&[&["run"], arguments].concat())).await?;
            says(&ran.err, &[expected]);
            assert!(ran.code == 2 && !ran.err.contains("hunter2"), "{ran:?}");
        }
        Ok(())
    })
}

#[test]
fn a_missing_permission_is_named_and_stops_only_its_controller() -> Result<()> {
    block_on(async {
        let scene = Scene::new(&["BatchSandboxFinalizer"]).await?;
        let mut list = scene.proxy.hold("GET /pods");
        let mut manager = scene.install.spawn(Some(&scene.proxy), &["--feature-gates=PodGroupBinding=true"]).await?;
        list.arrived().await?;
        assert_eq!(
            (http::get(manager.probes, "/readyz").await?.0, http::get(manager.probes, "/healthz").await?.0),
            (503, 200)
        );
        drop(list);
        manager.ready().await?;
        manager.wait_log("cannot run: missing permission: podgroups.scheduling.volcano.sh is forbidden").await?;
        manager.wait_metric("controller_state podgroup forbidden", 1).await?;
        scene.create("bsbx", objects::sandbox("box", 1)).await?;
        scene.wait("bsbx", "box", |sandbox| sandbox.has_finalizer(objects::TASK_CLEANUP)).await?;
        manager.stop().await
    })
}

#[test]
fn a_controller_comes_and_goes_with_its_crd_and_survives_an_unreadable_object() -> Result<()> {
    block_on(async {
        let cluster = Cluster::start_api_only(Edition::Stock).await?;
        let crd = cluster.remove_crd("podgroups.scheduling.volcano.sh").await?;
        let scene = Scene::on(&cluster, &["PodGroupBinding"], json!({})).await?;
        scene.create("pod", objects::pod("pod", "volcano")).await?;
        let manager = scene.start().await?;
        manager.wait_metric("controller_state podgroup absent", 1).await?;
        let audit = scene.cli("audit", &[]).await?;
        assert_eq!((audit.code, &*audit.err), (0, "Not installed, so not checked: Volcano.\n"));
        let mut loose = crd.clone();
        loose["spec"]["versions"][0]["schema"] =
            json!({"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": true}});
        cluster.install_crd(loose).await?;
        scene.create("pg", named("odd").with(json!({"spec": {"minMember": "many"}}))).await?;
        is_bound(&scene, "pod").await?;
        says(&scene.warning("odd", "Unreadable").await?, &["many"]);
        cluster.remove_crd(crd.name()).await?;
        manager.wait_metric("controller_state podgroup absent", 1).await?;
        manager.wait_metric("unreadable_objects", 0).await
    })
}

#[test]
fn a_watch_that_keeps_failing_makes_it_unready_until_it_recovers() -> Result<()> {
    block_on(async {
        let scene = Scene::new(&["PodGroupBinding"]).await?;
        let manager = scene.start().await?;
        scene.proxy.keep_failing(Some(("* /pods", 500)));
        scene.proxy.break_watches(batchguard_testbed::proxy::Break::Cut);
        manager.wait_metric("watch_state pods syncing", 1).await?;
        assert_eq!(http::get(manager.probes, "/readyz").await?.0, 503);
        scene.proxy.keep_failing(None);
        is_bound(&scene, scene.create("pod", objects::pod("pod", "volcano")).await?.name()).await.map(drop)
    })
}

#[test]
fn text_logs_name_the_repair() -> Result<()> {
    block_on(async {
        let scene = Scene::new(&["PodGroupBinding"]).await?;
        let log = scene.install.scratch.path().join("text.log");
        let _manager = Process::spawn(
            scene.install.command("run").args([
                "--log-format=text",
                "--leader-elect=false",
                "--metrics-bind-address=0",
                "--health-probe-bind-address=0",
            ]),
            &log,
        )?;
        scene.create("pod", objects::pod("pod", "volcano")).await?;
        until("the log line", || {
            std::fs::read_to_string(&log)
                .is_ok_and(|text| text.contains("INFO It names no PodGroup") && text.contains("reason=\"PodUnbound\""))
        })
        .await
    })
}
