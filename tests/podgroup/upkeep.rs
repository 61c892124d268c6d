//! A generated group comes back, follows its pods, and goes when nothing can use it.

use super::*;
use crate::scene::objects::group_of;

async fn scale(scene: &Kube, replicas: u32) -> Result<Value> {
    scene.patch("sts", "web", json!({"spec": {"replicas": replicas}})).await
}

#[test]
fn a_live_pods_group_comes_back() -> Result<()> {
    block_on(async {
        let scene = scene().await?;
        let _manager = scene.start().await?;
        let web = scene.create("sts", objects::replicated("web", 1, volcano())).await?;
        let first = bound(&scene, "web-0", &web).await?;
        scene.delete("pg", first.name()).await?;
        assert_ne!(group(&scene, &web).await?.uid(), first.uid());
        // Our delete is on its way when the StatefulSet grows again.
        let mut held = scene.proxy.hold("DELETE /podgroups/");
        scale(&scene, 0).await?;
        held.arrived().await?;
        scale(&scene, 1).await?;
        let doomed = bound(&scene, "web-0", &web).await?;
        drop(held);
        scene.wait("pg", doomed.name(), |group| group.uid() != doomed.uid()).await?;
        scene.stays_quiet().await
    })
}

#[test]
fn scaling_to_zero_again_and_again_is_no_conflict() -> Result<()> {
    block_on(async {
        let scene = scene().await?;
        let _manager = scene.start_with(&["--settle-time=0s"]).await?;
        let web = scene.create("sts", objects::replicated("web", 0, volcano())).await?;
        for _ in 0..5 {
            scale(&scene, 1).await?;
            scene.delete("pg", bound(&scene, "web-0", &web).await?.name()).await?;
            group(&scene, &web).await?;
            scale(&scene, 0).await?;
            scene.wait_gone("pg", &group_of(&web)).await?;
        }
        Ok(())
    })
}

#[test]
fn edits_by_hand_stand_while_the_template_is_the_same() -> Result<()> {
    block_on(async {
        let scene = scene().await?;
        let _manager = scene.start().await?;
        let edit = json!({"spec": {"minMember": 2, "priorityClassName": "high"}})
            .annotated(json!({"volcano.sh/preemptable": "false"}));
        let mut edited = Vec::new();
        // The second is as Volcano would have made it.
        for (name, extra) in
            [("ours", json!({})), ("theirs", json!({"metadata": {"annotations": {"batchguard.io/follows": null}}}))]
        {
            let set = scene.create("sts", objects::replicated(name, 1, gpus(1))).await?;
            let group = bound(&scene, &format!("{name}-0"), &set).await?;
            scene.patch("pg", group.name(), extra).await?;
            edited.push(scene.patch("pg", group.name(), edit.clone()).await?);
        }
        scene.stays_quiet().await?;
        for group in &edited {
            assert_eq!(scene.get("pg", group.name()).await?, *group);
        }
        scene.annotate("sts", "theirs", json!({MIN_MEMBER: "3"})).await?;
        scene.wait("pg", edited[1].name(), |group| group["spec"]["minMember"] == 3).await.map(drop)
    })
}

#[test]
fn a_suspended_job_holds_no_group() -> Result<()> {
    block_on(async {
        let scene = scene().await?;
        let _manager = scene.start().await?;
        let job = scene.create("job", objects::job("job", volcano())).await?;
        group(&scene, &job).await?;
        scene.patch("job", "job", json!({"spec": {"suspend": true}})).await?;
        scene.wait_gone("pg", &group_of(&job)).await?;
        scene.patch("job", "job", json!({"spec": {"suspend": false}})).await?;
        group(&scene, &job).await.map(drop)
    })
}

#[test]
fn a_stale_cache_deletes_no_group_under_a_live_pod() -> Result<()> {
    block_on(async {
        let scene = scene().await?;
        let _manager = scene.start().await?;
        let web = scene.create("sts", objects::replicated("web", 1, volcano())).await?;
        let first = bound(&scene, "web-0", &web).await?;
        let mut confirmation = scene.proxy.hold("GET /statefulsets/web");
        scale(&scene, 0).await?;
        confirmation.arrived().await?;
        scene.proxy.pause_watch("");
        scale(&scene, 1).await?;
        drop(confirmation);
        scene.stays_quiet().await?;
        scene.proxy.resume_watches();
        assert_eq!(bound(&scene, "web-0", &web).await?.uid(), first.uid());
        Ok(())
    })
}

#[test]
fn rollouts_leave_only_the_groups_of_live_pods() -> Result<()> {
    block_on(async {
        let scene = scene().await?;
        let manager = scene.start().await?;
        scene
            .create(
                "deploy",
                objects::replicated("app", 1, gpus(1)).with(json!({"spec": {"strategy": {"type": "Recreate"}}})),
            )
            .await?;
        for count in 1..=3 {
            scene.patch("deploy", "app", json!({"spec": {"template": gpus(count)}})).await?;
            scene
                .wait_count("pg", 1, |group| {
                    group.text_or_empty("/spec/minResources/example.com~1gpu").parse() == Ok(count)
                })
                .await?;
        }
        let left = scene.wait_count("pg", 1, |_| true).await?.remove(0);
        assert_eq!(scene.list("pod").await?[0].annotation(objects::GROUP_NAME), left.name());
        manager.wait_metric("cache_objects podgroups.scheduling.volcano.sh", 1).await?;
        scene.stays_quiet().await?;
        assert_eq!(scene.proxy.calls("DELETE").len(), 2);
        Ok(())
    })
}

#[test]
fn a_group_that_only_has_our_name_is_not_ours() -> Result<()> {
    block_on(async {
        let scene = scene().await?;
        let idle = scene.create("rs", objects::replicated("idle", 0, volcano())).await?;
        scene.create("pg", named(&group_of(&idle)).with(json!({"spec": {"minMember": 1}}))).await?;
        scene.create("pg", named("custom").owned_by(&idle).with(json!({"spec": {"minMember": 1}}))).await?;
        let _manager = scene.start().await?;
        scene.stays_quiet().await?;
        assert_eq!(scene.list("pg").await?.len(), 2);
        Ok(())
    })
}

#[test]
fn a_serial_job_keeps_its_group_until_it_has_finished() -> Result<()> {
    block_on(async {
        let scene = scene().await?;
        let _manager = scene.start().await?;
        let job =
            scene.create("job", objects::job("serial", volcano()).with(json!({"spec": {"completions": 2}}))).await?;
        let pod = scene.pods_of(&job, 1, "Pending").await?.remove(0);
        let first = bound(&scene, pod.name(), &job).await?;
        // A quota holds the Job between its two pods.
        scene.create("quota", named("gap").with(json!({"spec": {"hard": {"pods": "0"}}}))).await?;
        scene.wait("quota", "gap", |quota| quota["status"]["hard"]["pods"] == "0").await?;
        scene.finish(pod.name(), "Succeeded").await?;
        scene.stays_quiet().await?;
        scene.delete("quota", "gap").await?;
        scene.annotate("job", "serial", json!({"nudge": "1"})).await?;
        let pod = scene.pods_of(&job, 1, "Pending").await?.remove(0);
        assert_eq!(bound(&scene, pod.name(), &job).await?.uid(), first.uid());
        scene.finish(pod.name(), "Succeeded").await?;
        scene.wait_gone("pg", first.name()).await
    })
}

#[test]
fn a_repair_that_is_undone_three_times_is_paused() -> Result<()> {
    block_on(async {
        let scene = scene().await?;
        let _manager = scene.start().await?;
        let pod = scene.create("pod", objects::pod("tug", "volcano")).await?;
        bound(&scene, "tug", &pod).await?;
        for _ in 0..4 {
            scene.delete("pg", group(&scene, &pod).await?.name()).await?;
        }
        says(&scene.warning("tug", "Contested").await?, &["GroupLost", "three times"]);
        scene.stays_quiet().await?;
        assert!(scene.list("pg").await?.is_empty());
        Ok(())
    })
}

#[test]
fn the_lost_group_of_a_gang_that_cannot_start_is_not_restored() -> Result<()> {
    block_on(async {
        let scene = scene().await?;
        let _manager = scene.start().await?;
        let web =
            scene.create("sts", objects::replicated("web", 1, volcano()).annotated(json!({MIN_MEMBER: "3"}))).await?;
        scene.delete("pg", bound(&scene, "web-0", &web).await?.name()).await?;
        scene.stays_quiet().await?;
        assert!(scene.list("pg").await?.is_empty());
        scene.annotate("sts", "web", json!({MIN_MEMBER: "1"})).await?;
        group(&scene, &web).await.map(drop)
    })
}
