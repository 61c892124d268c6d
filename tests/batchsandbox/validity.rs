//! The verdict on a living sandbox, under both CRDs.

use batchguard_testbed::{crds::read_yaml, kube::code, workspace};

use test_case::test_case;

use super::*;

const MESSAGE: &str = "spec.shardTaskPatches[1].spec.process.args: expected a list of strings, got the number 3600";

fn verdict(sandbox: &Value, edition: Edition) -> &str {
    match edition {
        Edition::Stock => sandbox.annotation(INVALID_SPEC),
        Edition::Alternate => sandbox.condition("InvalidShardPatch").text_or_empty("/message"),
    }
}

fn process_patch(process: Value) -> Value {
    json!({"spec": {"shardTaskPatches": [{}, {"spec": {"process": process}}]}})
}

#[test_case(Edition::Stock; "stock")]
#[test_case(Edition::Alternate; "alternate")]
fn stuck_sandbox_is_marked_corrected_and_released(edition: Edition) -> Result<()> {
    block_on(async {
        let scene = Scene::of(edition, FINALIZER).await?;
        let _manager = scene.start_with(&["--settle-time=1h"]).await?;
        scene.create("bsbx", objects::invalid_sandbox("box")).await?;
        scene.wait("bsbx", "box", |sandbox| verdict(sandbox, edition) == MESSAGE).await?;
        says(&scene.warning("box", "InvalidShardPatch").await?, &[&format!("{MESSAGE}. batchguard patched")]);
        scene.stays_quiet().await?;
        assert_eq!(scene.writes().len(), if edition == Edition::Stock { 2 } else { 1 });
        assert_eq!(scene.events("box", "InvalidShardPatch").await?.len(), 1);
        assert!(!scene.get("bsbx", "box").await?.has_finalizer(TASK_CLEANUP));

        let corrected = scene.patch("bsbx", "box", process_patch(json!({"args": ["é".repeat(5000)]}))).await?;
        let valid = scene
            .wait("bsbx", "box", |sandbox| sandbox.has_finalizer(TASK_CLEANUP) && verdict(sandbox, edition).is_empty())
            .await?;
        assert_eq!(valid["spec"], corrected["spec"]);

        scene.patch("bsbx", "box", process_patch(json!({"args": "é".repeat(5000)}))).await?;
        let invalid = scene.wait("bsbx", "box", |sandbox| !verdict(sandbox, edition).is_empty()).await?;
        assert_eq!(verdict(&invalid, edition).matches('é').count(), 199);
        assert!(invalid.has_finalizer(TASK_CLEANUP), "it is not stripped while the sandbox lives");
        scene.delete("bsbx", "box").await?;
        scene.wait_gone("bsbx", "box").await
    })
}

#[test_case(Edition::Stock; "stock")]
#[test_case(Edition::Alternate; "alternate")]
fn an_error_that_quotes_a_shell_line_is_cleared(edition: Edition) -> Result<()> {
    block_on(async {
        let scene = Scene::of(edition, FINALIZER).await?;
        let _manager = scene.start().await?;
        let line = "make && run < in > out";
        scene.create("bsbx", objects::sandbox("box", 2).with(process_patch(json!({"args": line})))).await?;
        scene.wait("bsbx", "box", |sandbox| verdict(sandbox, edition).contains(line)).await?;
        scene.patch("bsbx", "box", process_patch(json!({"args": [line]}))).await?;
        scene
            .wait("bsbx", "box", |sandbox| sandbox.has_finalizer(TASK_CLEANUP) && verdict(sandbox, edition).is_empty())
            .await
            .map(drop)
    })
}

#[test]
fn a_condition_that_upstream_drops_comes_back_and_at_last_goes_in_the_annotation() -> Result<()> {
    block_on(async {
        let scene = Scene::of(Edition::Alternate, FINALIZER).await?;
        let manager = scene.start().await?;
        scene.create("bsbx", objects::invalid_sandbox("box")).await?;
        for _ in 0..3 {
            scene.wait("bsbx", "box", |sandbox| verdict(sandbox, Edition::Alternate) == MESSAGE).await?;
            manager.wait_metric("findings InvalidShardPatch", 1).await?;
            scene.set_status("bsbx", "box", json!({"conditions": null})).await?;
        }
        scene.wait("bsbx", "box", |sandbox| sandbox.annotation(INVALID_SPEC) == MESSAGE).await?;
        scene.stays_quiet().await
    })
}

#[test]
fn a_release_is_sent_once_even_if_its_event_is_late() -> Result<()> {
    block_on(async {
        let scene = Scene::new(FINALIZER).await?;
        scene.create("bsbx", with_finalizer(objects::invalid_sandbox("box"))).await?;
        scene.delete("bsbx", "box").await?;
        let (mut held, _manager) = (scene.proxy.hold("PATCH"), scene.start().await?);
        held.arrived().await?;
        scene.proxy.pause_watch("batchsandboxes");
        drop(held);
        scene.wait_gone("bsbx", "box").await?;
        scene.stays_quiet().await?;
        assert_eq!(scene.writes().len(), 1);
        Ok(())
    })
}

#[test_case(Edition::Stock; "stock")]
#[test_case(Edition::Alternate; "alternate")]
fn a_failing_status_write_is_retried_and_does_not_block_deletion(edition: Edition) -> Result<()> {
    block_on(async {
        let scene = Scene::of(edition, FINALIZER).await?;
        let _manager = scene.start_with(&["--settle-time=1h"]).await?;
        scene.proxy.keep_failing(Some(("PATCH /status", 500)));
        scene.create("bsbx", with_finalizer(objects::invalid_sandbox("box"))).await?;
        until("retries", || scene.proxy.calls("PATCH /status").len() >= 3).await?;
        scene.delete("bsbx", "box").await?;
        scene.wait_gone("bsbx", "box").await
    })
}

#[test_case(Edition::Stock; "stock")]
#[test_case(Edition::Alternate; "alternate")]
fn any_json_gets_a_verdict_and_harms_no_other_sandbox(edition: Edition) -> Result<()> {
    block_on(async {
        let scene = Scene::of(edition, FINALIZER).await?;
        let deep = (0..100).fold(json!(1), |inner, _| json!({"a": inner}));
        let specs = [
            json!({"taskTemplate": "oops"}),
            json!({"shardTaskPatches": {"a": 1}}),
            json!({"shardTaskPatches": [null, 3]}),
            json!({"template": {"spec": {"containers": 5}}}),
            json!({"replicas": 2147483647}),
            json!({"shardPatches": [deep]}),
            process_patch(json!({"env": [{"name": "TOKEN", "value": 8675309}]}))["spec"].clone(),
        ];
        for (index, spec) in specs.iter().enumerate() {
            scene.create("bsbx", objects::sandbox(&format!("bad-{index}"), 2).with(json!({"spec": spec}))).await?;
        }
        scene
            .create(
                "bsbx",
                objects::invalid_sandbox("small")
                    .with(json!({"spec": {"replicas": 1, "taskTemplate": {"spec": {"retries": 3}}}})),
            )
            .await?;
        let manager = scene.start().await?;
        scene.wait_count("bsbx", specs.len(), |sandbox| !verdict(sandbox, edition).is_empty()).await?;
        scene.wait("bsbx", "small", |sandbox| sandbox.has_finalizer(TASK_CLEANUP)).await?;
        says(&scene.warning("small", "SpecWarning").await?, &["spec.taskTemplate.spec.retries: unknown field"]);
        scene.patch("bsbx", "small", json!({"spec": {"replicas": 2}})).await?;
        scene.wait("bsbx", "small", |sandbox| verdict(sandbox, edition) == MESSAGE).await?;
        assert!(!format!("{}{:?}", manager.log_text(), scene.list("event").await?).contains("8675309"));
        Ok(())
    })
}

#[test]
fn the_admission_policy_refuses_only_what_the_validator_does() -> Result<()> {
    block_on(async {
        let scene = Scene::new(FINALIZER).await?;
        scene.create("bsbx", with_finalizer(objects::invalid_sandbox("older"))).await?;
        let only_here = json!({
            "spec": {
                "matchResources": {
                    "namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": scene.namespace}},
                },
            },
        });
        let [policy, binding] = &read_yaml(&workspace().join("deploy/opensandbox/admission-policy.yaml"))?[..] else {
            anyhow::bail!("expected two objects")
        };
        scene.create_manifest(policy).await?;
        scene.create_manifest(&binding.with(only_here)).await?;
        let admits = async |sandbox: &Value| {
            code(
                &scene
                    .request(
                        "POST",
                        &format!("{}?dryRun=All", scene.path("bsbx", "")),
                        "json",
                        &scene.typed("bsbx", sandbox.clone()),
                    )
                    .await,
            ) == 200
        };
        eventually("the policy to apply", async || {
            (!admits(&objects::invalid_sandbox("new")).await).then_some(()).context("it admits")
        })
        .await?;

        let junk = json!([
            null,
            3,
            1.5,
            true,
            "x",
            [],
            ["x", null],
            [3],
            {},
            {"a": 1},
            {"$patch": "delete"},
            [{"$patch": "replace"}],
            [{"name": "A", "value": "1"}],
            [{"name": "A", "value": 1}],
            [{"name": "A", "value": 1}, {"name": "A", "value": "1"}],
        ]);
        let mut refused = 0;
        for value in junk.items("") {
            let in_process = ["args", "env", "workingDir"].map(|field| json!({"spec": {"process": {field: value}}}));
            for patch in in_process.into_iter().chain([
                value.clone(),
                json!({"spec": {"process": value}}),
                json!({"spec": {"timeoutSeconds": value}}),
            ]) {
                let mut sandbox = objects::sandbox("new", 1)
                    .with(json!({"spec": {"taskTemplate": {"spec": {"process": {"env": [{"name": "B"}]}}}}}));
                sandbox["spec"]["shardTaskPatches"] = json!([patch]);
                let valid = batchguard_batchsandbox::spec::LimitSettings::default()
                    .validate_manifest(&sandbox["spec"])
                    .error
                    .is_none();
                let admitted = admits(&sandbox).await;
                assert!(admitted || !valid, "{patch} is valid, but was refused");
                refused += usize::from(!admitted);
            }
        }
        assert!(refused >= 40, "only {refused} were refused");
        assert!(
            admits(&objects::invalid_sandbox("new").with(json!({"spec": {"replicas": 1}}))).await,
            "that patch is unused"
        );

        let counts: Value = [
            "replicas",
            "allocated",
            "ready",
            "taskRunning",
            "taskSucceed",
            "taskFailed",
            "taskPending",
            "taskUnknown",
        ]
        .map(|count| (count, 0))
        .into_iter()
        .collect();
        scene.set_status("bsbx", "older", counts).await?;
        let _manager = scene.start().await?;
        scene.wait("bsbx", "older", |sandbox| sandbox.annotation(INVALID_SPEC) == MESSAGE).await?;
        scene.delete("bsbx", "older").await?;
        scene.wait_gone("bsbx", "older").await
    })
}
