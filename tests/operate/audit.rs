//! `audit`, `explain` and `run --dry-run`.

use batchguard_testbed::{crds::parse_yaml, manager::token};

use super::*;

const REASONS: [&str; 6] =
    ["InvalidSandboxDeleted", "JobGroupLost", "GroupNeeded", "StaleBinding", "ClaimHeld", "PodFailed"];

fn reasons(report: &Value) -> Vec<&str> {
    report.items("/findings").iter().map(|finding| finding.text("/reason")).collect()
}

#[test]
fn audit_lists_the_faults_with_only_the_read_only_role() -> Result<()> {
    block_on(async {
        let scene = Scene::new(&GATES).await?;
        let clean = scene.cli("audit", &[]).await?;
        assert_eq!((clean.code, &*clean.out), (0, "No findings.\n"));
        Faults::stage(&scene).await?;
        scene.create("pod", objects::pod("new", "volcano")).await?;
        scene.create("sa", named("auditor")).await?;
        let role =
            json!({"kind": "ClusterRole", "name": format!("{}-audit:{}", scene.install.release, scene.namespace)});
        let subjects = json!([{"kind": "ServiceAccount", "name": "auditor", "namespace": scene.namespace}]);
        let kubeconfig = scene
            .install
            .scratch
            .write("auditor", scene.cluster.kubeconfig_for(&token(&scene, "auditor").await?).to_string())?;
        // With so short a stall time, the Workload with no pod would become a finding at some point.
        let only = format!("--reason={}", REASONS.join(","));
        let audit = async |format: &str| {
            scene
                .cli(
                    "audit",
                    &["--kubeconfig", &kubeconfig, "--settle-time=1h", "--stall-time=2s", &only, "-o", format],
                )
                .await
        };
        let blind = audit("table").await?;
        assert_eq!(blind.code, 2, "a missing permission never reads as clean");
        says(&blind.err, &["Not checked by reaper: missing permission", "cannot list resource \"pods\""]);

        scene
            .create("clusterrolebinding", named(&scene.namespace).with(json!({"roleRef": role, "subjects": subjects})))
            .await?;
        let json = eventually("the role to apply", async || {
            Some(audit("json").await?).filter(|ran| ran.code == 1).context("no findings yet")
        })
        .await?;
        let report: Value = serde_json::from_str(&json.out)?;
        assert_eq!(reasons(&report), REASONS[..4], "binding and reaping are work in progress");
        let lost = report["findings"][1].with(json!({"message": null, "since": null}));
        let uid = scene.get("vcjob", "train").await?.uid().to_owned();
        let action = format!("create PodGroup {}/train-{uid}", scene.namespace);
        assert_eq!(
            lost,
            json!({
                "controller": "podgroup",
                "reason": "JobGroupLost",
                "apiVersion": "batch.volcano.sh/v1alpha1",
                "kind": "Job",
                "namespace": scene.namespace,
                "name": "train",
                "uid": uid,
                "actions": [action],
            })
        );
        assert_eq!(parse_yaml(&audit("yaml").await?.out)?, [report]);
        says(&audit("table").await?.out, &["NAMESPACE", "AGE", "vcjob/train", "create podgroup", "It has no PodGroup"]);
        says(
            &scene.cli("audit", &["--settle-time=0s"]).await?.out,
            &["pod/new", "PodUnbound", "ClaimHeld", "PodFailed"],
        );
        let typo = scene.cli("audit", &["--kubeconfig", &kubeconfig, "-n=no-such-namespace"]).await?;
        assert_eq!((typo.code, &*typo.err), (2, "error: the namespace no-such-namespace does not exist\n"));
        assert_eq!(mutations(&scene.proxy), [""; 0]);
        Ok(())
    })
}

#[test]
fn fix_applies_what_two_looks_find_and_only_when_told() -> Result<()> {
    block_on(async {
        let scene = Scene::new(&GATES).await?;
        let faults = Faults::stage(&scene).await?;
        let unasked = scene.cli_as_admin("audit", &["--fix"]).await?;
        assert_eq!(unasked.code, 2);
        says(&unasked.err, &["--yes"]);
        assert!(faults.state().await?.iter().all(|fault| !fault.mended));

        eventually("the reaping to be overdue", async || {
            scene.cli("audit", &["--settle-time=3s"]).await?.out.contains("PodFailed").then_some(()).context("not yet")
        })
        .await?;
        scene.pending_vcjob(objects::vcjob("mends-itself")).await?;
        let mut command = tokio::process::Command::from(scene.install.command("audit"));
        command.env("KUBECONFIG", &scene.cluster.kubeconfig).args(["--fix", "--yes", "-o=json", "--settle-time=3s"]);
        let mut fixing = command
            .stdout(std::process::Stdio::piped())
            .stderr(std::process::Stdio::piped())
            .kill_on_drop(true)
            .spawn()?;
        tokio::io::AsyncReadExt::read_u8(fixing.stderr.as_mut().context("no pipe")?)
            .await
            .context("it never announced a second look")?;
        scene.set_status("vcjob", "mends-itself", json!({"state": {"phase": "Aborted"}})).await?;
        scene.pending_vcjob(objects::vcjob("too-late")).await?;
        let output = fixing.wait_with_output().await?;
        let report: Value = serde_json::from_slice(&output.stdout)?;
        assert_eq!((output.status.code(), reasons(&report)), (Some(0), REASONS.into()));
        assert!(report.items("/findings").iter().all(|finding| finding["outcome"] == "fixed"), "{report}");
        assert_eq!(faults.state().await?.map(|fault| fault.mended), [true, true, true, true, false]);
        assert_eq!(scene.list("pg").await?.len(), 2);
        Ok(())
    })
}

#[test]
fn fix_stops_when_the_brake_is_put_on() -> Result<()> {
    block_on(async {
        let scene = Scene::new(&["PodGroupBinding"]).await?;
        for name in ["a", "b"] {
            scene.pending_vcjob(objects::vcjob(name)).await?;
        }
        let proxy = Proxy::start(scene.client.clone()).await?;
        let (mut held, kubeconfig) = (proxy.hold("POST /podgroups"), scene.install.kubeconfig_via(&proxy)?);
        let brake = async {
            held.arrived().await?;
            scene.annotate("ns", &scene.namespace, json!({IGNORE: "true"})).await?;
            // Nothing shows from outside when that event has reached its cache.
            tokio::time::sleep(SETTLE).await;
            drop(held);
            Ok(())
        };
        let arguments = ["--fix", "--yes", "--kubeconfig", &kubeconfig];
        tokio::try_join!(scene.cli("audit", &arguments), brake)?;
        assert_eq!(scene.list("pg").await?.len(), 1);
        Ok(())
    })
}

#[test]
fn explain_says_what_and_when_or_which_rule_says_no() -> Result<()> {
    block_on(async {
        let scene = Scene::new(&GATES).await?;
        Faults::stage(&scene).await?;
        let success = scene.wait_count("pod", 1, |pod| pod.phase() == "Succeeded").await?.remove(0);
        for (object, expected) in [
            ("po/web-0".into(), &["StaleBinding", "once the step before it is done"][..]),
            ("vcjob/train".into(), &["once it has lasted 1s", "then create PodGroup"]),
            ("bsbx/typo".into(), &["at once: patch BatchSandbox", "metadata.finalizers"]),
            ("job/report".into(), &["ClaimHeld", "SucceededJobPod"]),
            ("workloads/batch".into(), &["FailedNodeReplacement is off"]),
            (format!("pod/{}", success.name()), &["SucceededJobPod", "does not include SucceededJobPods"]),
            (format!("nc/{}-{}", scene.namespace, success.name()), &["ClaimHeld"]),
        ] {
            says(&scene.cli("explain", &[&object]).await?.out, expected);
        }
        assert_eq!(mutations(&scene.proxy), [""; 0]);
        Ok(())
    })
}

#[test]
fn explain_names_a_mistake_in_its_argument() -> Result<()> {
    block_on(async {
        let scene = Scene::new(&["PodGroupBinding"]).await?;
        for (object, expected) in
            [("pod/none", "was not found"), ("podgrup/x", "did you mean podgroup"), ("web-0", "KIND/NAME")]
        {
            let ran = scene.cli("explain", &[object]).await?;
            assert_eq!(ran.code, 2);
            says(&ran.err, &[expected]);
        }
        Ok(())
    })
}

#[test]
fn a_dry_run_logs_each_decision_once_and_writes_nothing() -> Result<()> {
    block_on(async {
        let scene = Scene::new(&GATES).await?;
        Faults::stage(&scene).await?;
        let sandbox = scene
            .create(
                "bsbx",
                objects::sandbox("busy", 1).with(json!({"metadata": {"finalizers": [objects::TASK_CLEANUP]}})),
            )
            .await?;
        scene.create("pod", objects::executor_template().with(named("busy-0")).owned_by(&sandbox)).await?;
        let executor = scene.cluster.executor(&scene.pods_of(&sandbox, 1, "Running").await?[0])?;
        executor.set_tasks(&[json!({"name": "busy-0", "process": {"command": ["sleep", "600"]}})])?;
        scene.delete("bsbx", "busy").await?;
        let manager = scene.start_with(&["--dry-run", "--leader-elect"]).await?;
        let counts =
            || REASONS.iter().chain(&["TaskRunning"]).map(|reason| manager.logged(reason).len()).collect::<Vec<_>>();
        until("each decision", || !counts().contains(&0)).await?;
        scene.annotate("vcjob", "train", json!({"touched": "again"})).await?;
        scene.stays_quiet().await?;
        assert_eq!(counts(), [1; 7]);
        says(manager.logged("PodFailed")[0].text("/would"), &["delete Pod"]);
        assert_eq!((mutations(&scene.proxy), executor.requests("POST")), (Vec::new(), 0));
        Ok(())
    })
}
