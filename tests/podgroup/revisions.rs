//! A group whose pods are of several revisions.

use super::*;
use crate::scene::objects::{GROUP_NAME, group_of};

fn cpus(count: u32) -> Value {
    volcano().with(objects::resources(json!({"requests": {"cpu": count}})))
}

#[test]
fn the_group_follows_the_current_revision_without_flapping() -> Result<()> {
    block_on(async {
        let scene = scene().await?;
        let _manager = scene.start().await?;
        let by_hand = json!({"spec": {"podManagementPolicy": "Parallel", "updateStrategy": {"type": "OnDelete"}}});
        let web = scene.create("sts", objects::replicated("web", 2, gpus(10)).with(by_hand)).await?;
        bound(&scene, "web-1", &web).await?;
        scene.annotate("pg", &group_of(&web), json!({"volcano.sh/theirs": "kept"})).await?;
        scene.patch("sts", "web", json!({"spec": {"template": gpus(1)}})).await?;
        scene.wait("sts", "web", |set| set["status"]["observedGeneration"] == 2).await?;
        let follows = async |gpus: &str, members: u32| {
            scene
                .wait("pg", &group_of(&web), |group| {
                    group["spec"]["minResources"]["example.com/gpu"] == gpus && group["spec"]["minMember"] == members
                })
                .await
        };
        // The second time, only a pod of the old revision is left for a moment.
        for _ in 0..2 {
            scene.delete("pod", "web-1").await?;
            bound(&scene, "web-1", &web).await?;
            follows("1", 1).await?;
        }
        scene.annotate("sts", "web", json!({MIN_MEMBER: "2"})).await?;
        assert_eq!(follows("11", 2).await?.annotation("volcano.sh/theirs"), "kept");
        scene.stays_quiet().await?;
        assert_eq!(scene.proxy.calls("PATCH /podgroups/").len(), 2);
        Ok(())
    })
}

#[test]
fn a_canary_reserves_only_what_the_pods_ask() -> Result<()> {
    block_on(async {
        let scene = scene().await?;
        let _manager = scene.start().await?;
        let by_hand = json!({"spec": {"podManagementPolicy": "Parallel", "updateStrategy": {"type": "OnDelete"}}});
        let web = scene
            .create("sts", objects::replicated("web", 3, cpus(1)).annotated(json!({MIN_MEMBER: "3"})).with(by_hand))
            .await?;
        let reserves = async |cpu: &str| {
            scene.wait("pg", &group_of(&web), |group| group["spec"]["minResources"]["cpu"] == cpu).await
        };
        scene.pods_of(&web, 3, "Pending").await?;
        reserves("3").await?;
        scene.patch("sts", "web", json!({"spec": {"template": cpus(4)}})).await?;
        scene.wait("sts", "web", |set| set["status"]["observedGeneration"] == 2).await?;
        scene.delete("pod", "web-2").await?;
        reserves("6").await?;
        // A lost group comes back with the same sum, and a pod that is still missing counts as a new one.
        scene.delete("pg", &group_of(&web)).await?;
        assert_eq!(group(&scene, &web).await?["spec"]["minResources"]["cpu"], "6");
        scene.annotate("sts", "web", json!({MIN_MEMBER: "4"})).await?;
        reserves("10").await?;
        scene.annotate("sts", "web", json!({MIN_MEMBER: "3"})).await?;
        for (pod, sum) in [("web-1", "9"), ("web-0", "12")] {
            let old = scene.get("pod", pod).await?;
            scene.delete("pod", pod).await?;
            let is_bound_successor = |new: &Value| new.uid() != old.uid() && !new.annotation(GROUP_NAME).is_empty();
            scene.wait("pod", pod, is_bound_successor).await?;
            reserves(sum).await?;
        }
        scene.stays_quiet().await
    })
}
