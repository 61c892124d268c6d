//! The warnings of `batchguard validate`, `--strict`, and `--config`.

use batchguard_testbed::process::Scratch;

use crate::scene::*;

async fn validate(flags: &[&str], content: &str) -> Result<Ran> {
    let folder = Scratch::new()?;
    run(batchguard(&[&["validate"], flags, &[&folder.write("file.yaml", content)?]].concat())).await
}

#[test]
fn a_warning_fails_only_a_strict_check() -> Result<()> {
    block_on(async {
        let typed = json!({"apiVersion": "sandbox.opensandbox.io/v1alpha1", "kind": "BatchSandbox"});
        let sandbox = typed.with(objects::sandbox("box", 1));
        let pool =
            typed.with(json!({"kind": "Pool", "spec": {"template": objects::executor_template()}})).with(named("a.b"));
        let pooled = sandbox.with(json!({"spec": {"template": null, "poolRef": "warm"}}));
        let generated = sandbox.with(json!({"metadata": {"name": null, "generateName": "box-"}}));
        for healthy in [&sandbox, &pool, &pooled, &generated] {
            let ran = validate(&["--strict", "-f"], &healthy.to_string()).await?;
            assert_eq!((ran.code, ran.out.lines().count()), (0, 1), "{ran:?}");
        }
        let no_containers = json!({"spec": {"template": {"spec": {"containers": []}}}});
        for (base, edit, expected) in [
            (&sandbox, json!({"metadata": {"name": null}}), "warning: metadata.name: it is absent"),
            (&sandbox, named("My_Box"), "warning: metadata.name: a name has"),
            (&sandbox, json!({"spec": {"poolRef": "warm"}}), "warning: spec.poolRef: template is set too"),
            (&sandbox, json!({"spec": {"template": null}}), "it is absent and so is poolRef"),
            (&sandbox, no_containers.clone(), "warning: spec.template.spec.containers"),
            (&sandbox, json!({"spec": {"taskTemplate": {"spec": {"process": {"command": []}}}}}), "process.command"),
            (&sandbox, json!({"spec": {"taskResourcePolicyWhenCompleted": "release"}}), "did you mean Release?"),
            (&pool, no_containers, "warning: spec.template.spec.containers"),
            (&pool, json!({"apiVersion": "v1", "kind": "ConfigMap"}), "there is no BatchSandbox or Pool to check"),
        ] {
            let text = base.with(edit).to_string();
            let (lenient, strict) = (validate(&["-f"], &text).await?, validate(&["--strict", "-f"], &text).await?);
            says(&strict.out, &[expected]);
            assert_eq!((lenient.code, strict.code), (0, 1), "{strict:?}");
        }
        let broken = pool.with(json!({"spec": {"template": {"spec": {"containers": "main"}}}}));
        let ran = validate(&["-f"], &broken.to_string()).await?;
        says(&ran.out, &["error: spec.template.spec.containers", "Pools: 1 checked, 1 invalid."]);
        assert_eq!(ran.code, 1);
        Ok(())
    })
}

#[test]
fn a_rule_is_named_by_its_own_line() -> Result<()> {
    block_on(async {
        let config = |rule: &str| {
            let first = "  - name: first\n    namespaces: [ci, dev]\n    retention: 1h\n";
            format!("apiVersion: batchguard.io/v1\nreaperRules:\n{first}  - {{name: second, retention: 1h, {rule}}}\n")
        };
        for (rule, code, expected) in [
            ("namespaces: [ci, prod], cronJobs: ['*']", 0, "is valid, with 0 warnings"),
            ("owners: [{group: batch.volcano.sh, kind: Job}, {group: '', kind: Node}]", 0, "with 0 warnings"),
            ("phases: [Running]", 1, ":6: reaperRules[1].phases[0]"),
            ("cronJobs: []", 1, ":6: reaperRules[1].cronJobs: expected the names of CronJobs"),
            ("selector: {matchExpressions: [{key: k, operator: NotIn}]}", 1, ":6: reaperRules[1].selector"),
            ("owners: [{group: batch, kind: CronJob}]", 0, "Use the key cronJobs"),
            ("owners: [{group: apps, kind: Deployment}]", 0, ":6: reaperRules[1]: the rule \"second\" can never match"),
            ("owners: [{group: batch/v1, kind: job}]", 0, "did you mean {group: \"batch\", kind: Job}?"),
            ("namespaces: ['team-*']", 0, "can never match the namespace"),
            ("namespaces: [ci], phases: [Failed]", 0, "\"first\" comes first"),
            ("selector: {matchLabels: {a: b}, matchExpressions: [{key: a, operator: DoesNotExist}]}", 0, "disagree"),
        ] {
            let ran = validate(&["--config"], &config(rule)).await?;
            says(&ran.out, &[expected]);
            let strict = validate(&["--strict", "--config"], &config(rule)).await?;
            assert_eq!((ran.code, strict.code), (code, i32::from(!expected.contains("0 warnings"))), "{ran:?}");
        }
        let conflict = "apiVersion: batchguard.io/v1\nnamespaces: [a]\nfeatureGates: {FailedNodeReplacement: true}";
        assert_eq!(validate(&["--config"], conflict).await?.code, 1);
        assert_eq!(run(batchguard(&["validate", "--config", "/nonexistent"])).await?.code, 2);
        Ok(())
    })
}
