//! A write that the API server refuses holds up nothing else of its sandbox.

use test_case::test_case;

use super::*;

const LIFECYCLE: &[&str] = &["BatchSandboxFinalizer", "BatchSandboxLifecycle"];

#[test_case(1; "one")]
#[test_case(17; "more than one batch")]
fn refused_pods_hold_up_only_themselves(refused: usize) -> Result<()> {
    block_on(async {
        let scene = Scene::new(LIFECYCLE).await?;
        let _manager = scene.start().await?;
        let patches = vec![json!({"metadata": {"labels": {"team": "not a label"}}}); refused];
        let spec = json!({"shardPatches": patches, "taskTemplate": null});
        scene.create("bsbx", objects::sandbox("box", refused as u32 + 3).with(json!({"spec": spec}))).await?;
        scene.wait("bsbx", "box", |sandbox| sandbox["status"]["ready"] == 3).await?;
        let refusal = scene.warning("box", "WriteRefused").await?;
        says(&refusal, &["Could not create Pod", "not a label"]);
        assert!(!refusal.contains(&format!("/box-{refused}")), "{refusal}");
        let tries = || scene.proxy.calls("POST /pods").len();
        let before = tries();
        tokio::time::sleep(SETTLE).await;
        assert!(tries() - before <= 32, "the refused pods are tried again with no back-off");
        Ok(())
    })
}

#[test]
fn results_are_stored_when_the_endpoints_no_longer_fit() -> Result<()> {
    block_on(async {
        let scene = Scene::new(LIFECYCLE).await?;
        let _manager = scene.start().await?;
        // This leaves room for the results, but not for twelve addresses too.
        let filler = json!({"example.com/notes": "x".repeat((256 << 10) - 200)});
        let task = json!({"spec": {"process": {"command": ["true"], "args": []}}});
        let sandbox = objects::sandbox("box", 12).annotated(filler).with(json!({"spec": {"taskTemplate": task}}));
        scene.create("bsbx", sandbox).await?;
        let done = scene.wait("bsbx", "box", |sandbox| sandbox["status"]["taskSucceed"] == 12).await?;
        says(done.annotation("batchguard.io/tasks"), &[r#""succeeded":"0-11""#]);
        says(&scene.warning("box", "EndpointsTooLarge").await?, &["256 KiB"]);
        Ok(())
    })
}
