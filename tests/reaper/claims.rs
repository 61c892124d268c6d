//! NodeClaims: each deletion ends a paid instance.

use std::time::{Duration, Instant};

use super::*;
use crate::scene::objects::TERMINATE_INSTANCE;

#[test]
fn a_claim_that_nebula_does_not_release_is_reported() -> Result<()> {
    block_on(async {
        let scene = Scene::new(REAPING).await?;
        let _manager = scene.start().await?;
        let bare = scene.finished_pod(objects::pod("bare", "none"), "Failed").await?;
        let claim = scene.create("claim", objects::claim(&bare)).await?;
        says(&scene.within("default").warning(claim.name(), "StuckOnNebulaFinalizer").await?, &[TERMINATE_INSTANCE]);
        let claim = scene.get("claim", claim.name()).await?;
        assert!(claim.phase() == "Terminated" && claim.is_terminating() && claim.has_finalizer(TERMINATE_INSTANCE));
        only_these_stay(&scene, &["bare"]).await
    })
}

#[test]
fn a_claim_with_no_finalizer_goes_after_the_settle_time() -> Result<()> {
    block_on(async {
        let scene = Scene::new(REAPING).await?;
        let _manager = scene.start().await?;
        let (start, marked) = (
            Instant::now(),
            scene.finished_pod(objects::pod("marked", "none").annotated(json!({KEEP: "true"})), "Succeeded").await?,
        );
        let unguarded =
            scene.create("claim", objects::claim(&marked).with(json!({"metadata": {"finalizers": null}}))).await?;
        scene.wait_gone("claim", unguarded.name()).await?;
        assert!(start.elapsed() >= SETTLE, "it had time to gain Nebula's finalizer");
        only_these_stay(&scene, &["marked"]).await
    })
}

#[test]
fn an_orphan_goes_after_the_grace_time_and_a_live_pods_claim_never() -> Result<()> {
    block_on(async {
        let scene = Scene::new(REAPING).await?;
        let outside = scene.new_namespace("outside").await?;
        let claim = async |kube: &Kube, name: &str, extra: Value| {
            scene
                .create("claim", objects::claim(&kube.create("pod", objects::pod(name, "none")).await?).with(extra))
                .await
        };
        let by_name = json!({"spec": {"podRef": {"uid": ""}}});
        let start = Instant::now();
        let orphans = [claim(&scene, "gone", json!({})).await?, claim(&scene, "replaced", json!({})).await?];
        let mut untouched = vec![
            claim(&scene, "live", json!({})).await?,
            claim(&scene, "by-name", by_name.clone()).await?,
            claim(&outside, "out-of-scope", json!({})).await?,
        ];
        scene.finished_pod(objects::pod("reborn", "none"), "Failed").await?;
        outside.destroy("pod", "out-of-scope").await?;
        scene.destroy("pod", "gone").await?;
        scene.destroy("pod", "replaced").await?;
        scene.create("pod", objects::pod("replaced", "none")).await?;
        let _manager = scene.start().await?;
        // The cache lacks one live pod, and shows another's finished predecessor.
        scene.proxy.pause_watch("pods");
        scene.destroy("pod", "reborn").await?;
        untouched.extend([claim(&scene, "unseen", json!({})).await?, claim(&scene, "reborn", by_name).await?]);
        for orphan in &orphans {
            scene.wait("claim", orphan.name(), Object::is_terminating).await?;
            assert!(start.elapsed() >= Duration::from_secs(15));
        }
        until("the unseen pod to be looked up", || !scene.proxy.calls("GET /pods/unseen").is_empty()).await?;
        scene.stays_quiet().await?;
        for claim in untouched {
            assert_eq!(scene.get("claim", claim.name()).await?, claim);
        }
        Ok(())
    })
}
