//! A pod never ends in a predecessor's group.

use futures::{Stream, StreamExt};

use super::*;
use crate::scene::objects::{GROUP_NAME, group_of};

/// Replaces the StatefulSet `web` and its pod with namesakes.
async fn recreate(scene: &Kube) -> Result<Value> {
    scene.delete("sts", "web").await?;
    let new = scene.create("sts", objects::replicated("web", 1, volcano())).await?;
    scene.pods_of(&new, 1, "Pending").await?;
    Ok(new)
}

/// Follows every version of the new owner's pod: the first group that it names must be its own.
async fn first_binding(
    scene: &Kube,
    history: impl Stream<Item = Result<(&'static str, Value)>>,
    new: &Value,
) -> Result<()> {
    bound(scene, "web-0", new).await?;
    let mut history = std::pin::pin!(history);
    loop {
        let (_, pod) = history.next().await.context("the watch ended")??;
        if pod.owner_uid() == new.uid() && !pod.annotation(GROUP_NAME).is_empty() {
            assert_eq!(pod.annotation(GROUP_NAME), group_of(new));
            return Ok(());
        }
    }
}

/// Holds a request of the old pod's, replaces the pod, and lets go while `stale` is not yet seen.
async fn race(request: &str, stale: Option<&str>) -> Result<()> {
    let scene = scene().await?;
    let (manager, history, mut held) = (scene.start().await?, scene.watch("pod").await?, scene.proxy.hold(request));
    scene.create("sts", objects::replicated("web", 1, volcano())).await?;
    held.arrived().await?;
    stale.into_iter().for_each(|resource| scene.proxy.pause_watch(resource));
    let new = recreate(&scene).await?;
    if stale.is_none() {
        bound(&scene, "web-0", &new).await?;
    }
    drop(held);
    until("the held request to be answered", || scene.proxy.calls(request)[0].status != 0).await?;
    if request.starts_with("PATCH") {
        manager.wait_metric("writes_total patch replaced", 1).await?;
    }
    scene.proxy.resume_watches();
    first_binding(&scene, history, &new).await
}

#[test]
fn stale_binding_while_the_group_is_being_created() -> Result<()> {
    block_on(async { race("POST /podgroups", None).await })
}

#[test]
fn stale_binding_when_the_statefulsets_event_comes_first() -> Result<()> {
    block_on(async { race("POST /podgroups", Some("pods")).await })
}

#[test]
fn stale_binding_request_with_a_fresh_cache() -> Result<()> {
    block_on(async { race("PATCH /pods/web-0", None).await })
}

#[test]
fn stale_binding_request_with_a_stale_cache() -> Result<()> {
    block_on(async { race("PATCH /pods/web-0", Some("")).await })
}

#[test]
fn a_failed_patch_is_retried() -> Result<()> {
    block_on(async {
        let scene = scene().await?;
        let _manager = scene.start().await?;
        [500, 429].into_iter().for_each(|status| scene.proxy.fail("PATCH /pods/", status));
        let web = scene.create("sts", objects::replicated("web", 1, volcano())).await?;
        bound(&scene, "web-0", &web).await?;
        scene.stays_quiet().await?;
        assert_eq!(scene.proxy.calls("PATCH").iter().map(|call| call.status).collect::<Vec<_>>(), [500, 429, 200]);
        Ok(())
    })
}

#[test]
fn a_gang_costs_one_create_and_one_patch_a_pod_and_no_read() -> Result<()> {
    block_on(async {
        let scene = scene().await?;
        let _manager = scene.start().await?;
        let gang = scene.create("rs", objects::replicated("gang", 40, volcano())).await?;
        scene.wait_count("pod", 40, |pod| pod.annotation(GROUP_NAME) == group_of(&gang)).await?;
        scene.stays_quiet().await?;
        assert_eq!(
            ["POST", "PATCH", "GET /pods/", "GET /replicasets/", "GET /podgroups/"]
                .map(|pattern| scene.proxy.calls(pattern).len()),
            [1, 40, 0, 0, 0]
        );
        Ok(())
    })
}

#[test]
fn in_a_backlog_a_pod_is_bound_before_the_other_gangs_get_their_groups() -> Result<()> {
    block_on(async {
        let scene = scene().await?;
        for index in 0..6 {
            scene.create("pod", objects::pod(&format!("pod-{index}"), "volcano")).await?;
        }
        scene.proxy.pass("POST /podgroups", 1);
        let mut second_group = scene.proxy.hold("POST /podgroups");
        // The first pod is then planned before its group is cached, as it is with many workers.
        scene.proxy.pause_watch("podgroups");
        let manager = scene.start_with(&["--workers=1"]).await?;
        second_group.arrived().await?;
        scene.proxy.resume_watches();
        manager.wait_metric("cache_objects podgroups.scheduling.volcano.sh", 1).await?;
        drop(second_group);
        scene.wait_count("pod", 6, |pod| !pod.annotation(GROUP_NAME).is_empty()).await?;
        let (bound, groups) = (&scene.proxy.calls("PATCH /pods/pod-0")[0], scene.proxy.calls("POST /podgroups"));
        assert_eq!(groups.iter().filter(|group| group.time < bound.time).count(), 2);
        Ok(())
    })
}

#[test]
fn an_owner_that_is_not_cached_yet_is_waited_for() -> Result<()> {
    block_on(async {
        let scene = scene().await?;
        let manager = scene.start().await?;
        scene.proxy.pause_watch("statefulsets");
        let spec = json!({"spec": {"podManagementPolicy": "Parallel"}});
        let web = scene
            .create("sts", objects::replicated("web", 2, volcano()).with(spec).annotated(json!({MIN_MEMBER: "2"})))
            .await?;
        manager.wait_metric("cache_objects pods", 2).await?;
        assert!(scene.writes().is_empty());
        scene.proxy.resume_watches();
        assert_eq!(bound(&scene, "web-0", &web).await?["spec"]["minMember"], 2);
        Ok(())
    })
}

#[test]
fn a_stale_generated_name_is_replaced_after_the_settle_time_and_no_other() -> Result<()> {
    block_on(async {
        const STALE: &str = "podgroup-00000000-0000-4000-8000-000000000000";
        let scene = scene().await?;
        let naming = |name, group: &str| objects::pod(name, "volcano").annotated(json!({GROUP_NAME: group}));
        scene.create("pod", naming("scheduled", STALE).with(json!({"spec": {"nodeName": "shared"}}))).await?;
        scene.create("pod", naming("foreign", "podgroup-training")).await?;
        let _manager = scene.start().await?;
        let start = std::time::Instant::now();
        bound(&scene, "stale", &scene.create("pod", naming("stale", STALE)).await?).await?;
        assert!(start.elapsed() >= SETTLE);
        says(&scene.warning("foreign", "GroupNotFound").await?, &["podgroup-training"]);
        scene.stays_quiet().await?;
        assert_eq!(scene.get("pod", "scheduled").await?.annotation(GROUP_NAME), STALE);
        assert_eq!(scene.get("pod", "foreign").await?.annotation(GROUP_NAME), "podgroup-training");
        Ok(())
    })
}

#[test]
fn a_users_group_set_a_moment_late_is_kept_and_ours_is_removed() -> Result<()> {
    block_on(async {
        let scene = scene().await?;
        let _manager = scene.start().await?;
        scene.create("pg", named("mine").with(json!({"spec": {"minMember": 1}}))).await?;
        let mut held = scene.proxy.hold("PATCH /pods/late");
        let pod = scene.create("pod", objects::pod("late", "volcano")).await?;
        held.arrived().await?;
        scene.annotate("pod", "late", json!({GROUP_NAME: "mine"})).await?;
        drop(held);
        scene.wait_gone("pg", &group_of(&pod)).await?;
        assert_eq!(scene.get("pod", "late").await?.annotation(GROUP_NAME), "mine");
        assert!(scene.exists("pg", "mine").await?);
        Ok(())
    })
}
