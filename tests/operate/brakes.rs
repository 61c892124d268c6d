//! Ways to hold batchguard back, and to take it out again.

use super::*;
use crate::scene::objects::TASK_CLEANUP;

#[test]
fn ignore_holds_an_object_or_a_namespace_until_it_is_lifted() -> Result<()> {
    block_on(async {
        let scene = Scene::new(&["PodGroupBinding", "PodReaping"]).await?;
        scene.annotate("ns", &scene.namespace, json!({IGNORE: "true"})).await?;
        scene.create("pod", objects::pod("plain", "volcano")).await?;
        scene.create("pod", objects::pod("marked", "volcano").labelled(json!({IGNORE: "true"}))).await?;
        let claim = scene
            .create("claim", objects::claim(&scene.finished_pod(objects::pod("done", "none"), "Failed").await?))
            .await?;
        let _manager = scene.start().await?;
        scene.stays_quiet().await?;
        assert_eq!(mutations(&scene.proxy), [""; 0]);
        scene.annotate("ns", &scene.namespace, json!({IGNORE: null})).await?;
        is_bound(&scene, "plain").await?;
        scene.wait("claim", claim.name(), Object::is_terminating).await?;
        assert_eq!(scene.list("pg").await?.len(), 1);
        scene.patch("pod", "marked", json!({"metadata": {"labels": null}})).await?;
        is_bound(&scene, "marked").await.map(drop)
    })
}

#[test]
fn a_report_only_controller_raises_events_while_the_others_act() -> Result<()> {
    block_on(async {
        let scene = Scene::on(
            cluster(Edition::Stock).await?,
            &["PodGroupBinding", "BatchSandboxFinalizer"],
            json!({"reportOnly": ["podgroup"]}),
        )
        .await?;
        let _manager = scene.start().await?;
        scene.pending_vcjob(objects::vcjob("train")).await?;
        scene.create("bsbx", objects::sandbox("box", 1)).await?;
        says(&scene.warning("train", "JobGroupLost").await?, &["Report only"]);
        scene.wait("bsbx", "box", |sandbox| sandbox.has_finalizer(TASK_CLEANUP)).await?;
        assert_eq!(scene.writes().len(), 1);
        Ok(())
    })
}

#[test]
fn an_uninstall_leaves_nothing_stuck_on_a_finalizer_that_we_added() -> Result<()> {
    block_on(async {
        let scene = Scene::new(&["BatchSandboxFinalizer"]).await?;
        let mut manager = scene.start().await?;
        scene
            .create("bsbx", objects::sandbox("upstreams", 1).with(json!({"metadata": {"finalizers": [TASK_CLEANUP]}})))
            .await?;
        for name in ["living", "deleted"] {
            scene.create("bsbx", objects::sandbox(name, 1)).await?;
            scene.wait("bsbx", name, |sandbox| sandbox.has_finalizer(TASK_CLEANUP)).await?;
        }
        manager.stop().await?;
        scene.delete("bsbx", "deleted").await?;
        let released = scene.cli_as_admin("release-finalizers", &["--yes"]).await?;
        assert_eq!((released.code, released.out.lines().count()), (0, 2), "{released:?}");
        scene.delete("bsbx", "living").await?;
        let left = scene.list("bsbx").await?;
        assert_eq!(
            left.iter().map(|sandbox| (sandbox.name(), sandbox.has_finalizer(TASK_CLEANUP))).collect::<Vec<_>>(),
            [("upstreams", true)]
        );
        Ok(())
    })
}

#[test]
fn the_client_rate_limit_spaces_requests() -> Result<()> {
    block_on(async {
        let scene = Scene::new(&["PodGroupBinding"]).await?;
        let _manager = scene.start_with(&["--kube-api-qps=10"]).await?;
        let start = std::time::Instant::now();
        scene.create("rs", objects::replicated("gang", 20, objects::template("volcano"))).await?;
        scene.wait_count("pod", 20, |pod| !pod.annotation(objects::GROUP_NAME).is_empty()).await?;
        assert!(start.elapsed().as_millis() >= 1950);
        Ok(())
    })
}

#[test]
fn release_finalizers_obeys_the_brakes() -> Result<()> {
    block_on(async {
        let scene = Scene::new(&["BatchSandboxFinalizer"]).await?;
        let mut manager = scene.start().await?;
        for name in ["marked", "plain"] {
            scene.create("bsbx", objects::sandbox(name, 1)).await?;
            scene.wait("bsbx", name, |sandbox| sandbox.has_finalizer(TASK_CLEANUP)).await?;
        }
        manager.stop().await?;
        let held = async || {
            anyhow::Ok(
                scene.list("bsbx").await?.iter().map(|sandbox| sandbox.has_finalizer(TASK_CLEANUP)).collect::<Vec<_>>(),
            )
        };
        scene.annotate("ns", &scene.namespace, json!({IGNORE: "true"})).await?;
        says(
            &scene.cli_as_admin("release-finalizers", &["--yes"]).await?.out,
            &["/marked: skipped", "/plain: skipped", IGNORE],
        );
        scene.annotate("ns", &scene.namespace, json!({IGNORE: null})).await?;
        says(
            &scene.cli_as_admin("release-finalizers", &["--yes", "--report-only=batchsandbox"]).await?.err,
            &["report only"],
        );
        assert_eq!(held().await?, [true, true]);
        scene.annotate("bsbx", "marked", json!({IGNORE: "true"})).await?;
        assert_eq!(
            (scene.cli_as_admin("release-finalizers", &["--yes"]).await?.code, held().await?),
            (0, vec![true, false])
        );
        Ok(())
    })
}
