//! `batchguard check`.

use batchguard_testbed::process::Scratch;

use super::*;
use crate::explain::dump::example;

#[test]
fn each_kind_gets_its_verdict_and_nothing_is_stored() -> Result<()> {
    block_on(async {
        let scene = with_two_nodes(&DEFAULT_GATES, json!({})).await?;
        let (pool, queue) = (&scene.namespace, json!({"spec": {"capability": {GPU: 12}}}));
        scene.create("queue", objects::queue(pool).with(queue)).await?;
        let [fits, too_large] = [8, 9].map(|gpus| gpu_template(pool, gpus));
        let gang = |name, pods| scheduler::Scheduler::Volcano.job(&scene, name, pool, &[(pods, fits.clone())]);
        let schedule = json!({"spec": {"schedule": "@daily", "jobTemplate": objects::job("", too_large.clone())}});
        let unknown = json!({"apiVersion": "example.com/v1", "kind": "Trainer", "spec": {"workers": 2}});
        let manifests = [
            (scene.typed("pod", fits.with(named("pod"))), "Starting"),
            (scene.typed("job", objects::job("job", too_large.clone())), "Never"),
            (scene.typed("cronjob", named("nightly").with(schedule)), "Never"),
            (scene.typed("deploy", objects::replicated("web", 2, fits.clone())), "Starting"),
            (scene.typed("sts", objects::replicated("db", 1, too_large.clone())), "Never"),
            (gang("one", 1), "Starting"),
            (gang("two", 2), "Never"),
            (unknown.with(named("custom")), "Unknown"),
        ];
        // As `helm template` prints them, with an empty document and an object that makes no pods.
        let all =
            manifests.iter().map(|(object, _)| object.clone()).chain([scene.typed("configmap", named("settings"))]);
        let text: String =
            all.map(|object| format!("---\n# Source: chart/a.yaml\n{object}\n---\n# Source: b\n")).collect();
        let file = scene.install.scratch.write("all.yaml", text)?;
        let proxy = Proxy::start(scene.client.clone()).await?;
        let kubeconfig = format!("--kubeconfig={}", scene.install.kubeconfig_via(&proxy)?);
        let ran = scene.cli("check", &["-f", &file, "-o=json", &kubeconfig]).await?;
        let answers: Value = serde_json::from_str(&ran.out)?;
        let verdicts = Vec::from_iter(answers.items("/items").iter().map(|answer| answer.text("/verdict")));
        assert_eq!((ran.code, verdicts), (1, manifests.iter().map(|(_, verdict)| *verdict).collect()), "{answers:#}");
        assert_eq!(proxy.calls("WRITE").len(), 0);

        let mut piped = scene.install.command("check");
        piped.stdin(std::fs::File::open(scene.install.scratch.write("pod.json", manifests[0].0.to_string())?)?);
        piped.args(["-f", "-", &kubeconfig]);
        let ran = run(piped).await?;
        assert_eq!((ran.code, ran.out.lines().next()), (0, Some("Starting: pod/pod would start at once. (HasRoom)")));
        Ok(())
    })
}

#[test]
fn a_namespaces_limits_bound_a_pod_and_a_whole_gang() -> Result<()> {
    block_on(async {
        let scene = with_two_nodes(&DEFAULT_GATES, json!({})).await?;
        scene.create("queue", objects::queue(&scene.namespace)).await?;
        scene.create("quota", named("budget").with(json!({"spec": {"hard": {"requests.nvidia.com/gpu": 6}}}))).await?;
        let range = json!({"spec": {"limits": [{"type": "Container", "max": {"cpu": 4}}]}});
        scene.create("limits", named("small").with(range)).await?;
        let pod = gpu_template(&scene.namespace, 4);
        let gang = |pods| scheduler::Scheduler::Volcano.job(&scene, "gang", &scene.namespace, &[(pods, pod.clone())]);
        let greedy = scene.typed("pod", pod.with(named("a")).with(objects::resources(json!({"limits": {"cpu": 5}}))));
        for (manifest, expected) in [
            (gang(1), "Starting: "),
            (gang(2), "needs 8 nvidia.com/gpu at once, and the ResourceQuota budget allows at most 6"),
            (greedy, "the LimitRange small allows at most 4 cpu"),
        ] {
            let file = scene.install.scratch.write("job.json", manifest.to_string())?;
            says(&scene.cli_as_admin("check", &["-f", &file]).await?.out, &[expected]);
        }
        Ok(())
    })
}

#[test]
fn a_manifest_that_cannot_be_read_is_exit_2_with_its_cause() -> Result<()> {
    block_on(async {
        let (folder, job) = (Scratch::new()?, "{apiVersion: batch/v1, kind: Job, metadata: {name: a}, spec: ");
        for (content, expected) in [
            (String::new(), "there is no object in"),
            (format!("{}{{}}}}", job.replace("Job", "job")), "did you mean Job?"),
            ("kind: Job".into(), "it needs apiVersion and kind"),
            (format!("{job}{{parallelism: many}}}}"), "this Job does not decode"),
            (
                format!("{job}{{template: {{spec: {{containers: [{{resources: {{limits: {{cpu: 4GB}}}}}}]}}}}}}}}"),
                "in the resources",
            ),
        ] {
            let ran =
                run(batchguard(&["check", "--dump", &example(), "-f", &folder.write("job.yaml", content)?])).await?;
            assert_eq!((ran.code, &*ran.out), (2, ""));
            says(&ran.err, &[expected]);
        }
        Ok(())
    })
}
