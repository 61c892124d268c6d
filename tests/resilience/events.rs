//! Events that repeat are counted in one.

use super::*;

/// Waits until the Events with a reason count this many occurrences, and returns them with the largest last.
async fn counted(scene: &Kube, reason: &str, occurrences: u64) -> Result<Vec<Value>> {
    let count = |event: &Value| event["count"].as_u64().unwrap_or_default();
    eventually("every occurrence to be counted", async || {
        let mut events = scene.get("event", &format!("?fieldSelector=reason={reason}")).await?.items("/items").to_vec();
        events.sort_by_key(count);
        ensure!(events.iter().map(count).sum::<u64>() == occurrences, "{:?}", Vec::from_iter(events.iter().map(count)));
        Ok(events)
    })
    .await
}

#[test]
fn a_hundred_edits_of_one_sandbox_make_four_events() -> Result<()> {
    block_on(async {
        let scene = Scene::new(SANDBOXES).await?;
        let _manager = scene.start().await?;
        scene.create("bsbx", objects::sandbox("box", 1)).await?;
        for edit in 0..100 {
            scene
                .patch("bsbx", "box", json!({"spec": {"taskTemplate": {"spec": {"process": {"args": edit}}}}}))
                .await?;
            let error = format!("got the number {edit}");
            scene.wait("bsbx", "box", |sandbox| sandbox.to_string().contains(&error)).await?;
        }
        let events = counted(&scene, "InvalidShardPatch", 100).await?;
        assert_eq!((events.len(), events[3].text("/involvedObject/name")), (4, "box"));
        says(events[3].text("/message"), &["got the number 99"]);
        assert!(scene.proxy.calls("* /events").len() < 15);
        Ok(())
    })
}

#[test]
fn the_pods_of_one_owner_share_an_event_on_that_owner() -> Result<()> {
    block_on(async {
        let scene = Scene::new(BINDING).await?;
        let (_manager, owner) = (scene.start().await?, scene.create("pool", objects::pool("owner")).await?);
        let count = sized(40, 400);
        for index in 0..count {
            let pod = objects::pod(&format!("pod-{index}"), "volcano").owned_by(&owner);
            scene.create("pod", pod.annotated(json!({objects::GROUP_NAME: "missing"}))).await?;
        }
        let events = counted(&scene, "GroupNotFound", count as u64).await?;
        assert_eq!((events.len(), events[3].text("/involvedObject/uid")), (4, owner.uid()));
        says(events[3].text("/message"), &["Latest on Pod", "does not exist"]);
        Ok(())
    })
}

#[test]
fn audit_fix_writes_its_counts_before_it_ends() -> Result<()> {
    block_on(async {
        let scene = Scene::new(BINDING).await?;
        let owner = scene.create("pool", objects::pool("owner")).await?;
        let stale = json!({objects::GROUP_NAME: "podgroup-00000000-0000-0000-0000-000000000000"});
        for name in ["a", "b", "c", "d", "e"] {
            scene.create("pod", objects::pod(name, "volcano").owned_by(&owner).annotated(stale.clone())).await?;
        }
        assert_eq!(scene.cli_as_admin("audit", &["--fix", "--yes"]).await?.code, 0);
        assert_eq!(counted(&scene, "StaleBinding", 5).await?.len(), 4);
        Ok(())
    })
}
