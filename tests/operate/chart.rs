//! The Helm chart, the manifests, the alerts and the dashboard.

use std::fs;

use batchguard_testbed::{crds::parse_yaml, http, manager::render, process::output, tools, workspace};

use super::*;

pub fn tool(cluster: &Cluster, program: &str, arguments: &[&str]) -> Result<Command> {
    let mut command = tools::command(program)?;
    command.current_dir(workspace()).env("KUBECONFIG", &cluster.kubeconfig).args(arguments);
    Ok(command)
}

/// conda-forge has no promtool, so only `.ci/run` installs it.
pub fn promtool(command: &mut Command) -> Result<()> {
    output(command).map(drop)
}

/// Each verb and resource that a release grants, other than reads.
pub fn granted_writes(values: &Value) -> Result<Vec<String>> {
    let mut granted = std::collections::BTreeSet::new();
    for rule in render("batchguard", "home", values)?.iter().flat_map(|object| object.items_or_empty("/rules")) {
        for verb in rule
            .items("/verbs")
            .iter()
            .map(|verb| verb.text(""))
            .filter(|verb| !["get", "list", "watch"].contains(verb))
        {
            granted.extend(
                rule.items_or_empty("/resources").iter().map(|resource| format!("{verb} {}", resource.text(""))),
            );
        }
    }
    Ok(granted.into_iter().collect())
}

#[test]
fn the_chart_lints_and_installs_under_the_restricted_profile() -> Result<()> {
    block_on(async {
        let cluster = cluster(Edition::Stock).await?;
        let home = cluster.kube.new_namespace("chart").await?;
        home.patch(
            "ns",
            &home.namespace,
            json!({"metadata": {"labels": {"pod-security.kubernetes.io/enforce": "restricted"}}}),
        )
        .await?;
        let helm = async |arguments: &[&str]| {
            let ran = run(tool(cluster, "helm", &[arguments, &["--namespace", &home.namespace]].concat())?).await?;
            ensure!(ran.code == 0, "{ran:?}");
            Ok(())
        };
        helm(&["lint", "--strict", "deploy/chart"]).await?;
        helm(&[
            "install",
            "batchguard",
            "deploy/chart",
            "--set=monitoring.dashboard=true",
            "--set-json",
            &format!("nodeSelector={}", json!({objects::POOL: "shared"})),
        ])
        .await?;
        home.wait("deploy", "batchguard", |deployment| deployment["status"]["readyReplicas"] == 2).await?;
        helm(&["uninstall", "batchguard"]).await?;
        home.wait_count("pod", 0, |_| true).await?;
        let plain = parse_yaml(&run(tool(cluster, "kubectl", &["kustomize", "deploy/manifests"])?).await?.out)?;
        assert_eq!(plain.len(), 1 + render("batchguard", "batchguard-system", &json!({}))?.len());
        Ok(())
    })
}

#[test]
fn rbac_grants_only_what_the_gates_need() -> Result<()> {
    block_on(async {
        assert_eq!(
            granted_writes(&values(&["PodReaping"], ""))?,
            [
                "create events",
                "create leases",
                "delete nodeclaims",
                "delete pods",
                "patch events",
                "patch nodeclaims/status",
                "update leases"
            ]
        );
        assert_eq!(
            granted_writes(&values(&["PodReaping"], "").with(json!({"reportOnly": ["reaper"]})))?,
            ["create events", "create leases", "patch events", "update leases"]
        );
        assert_eq!(granted_writes(&json!({"dryRun": true}))?, [""; 0]);
        let reaping =
            granted_writes(&values(&["PodReaping"], "").with(json!({"featureGates": {"NodeClaimRelease": false}})))?;
        assert!(
            !reaping.concat().contains("nodeclaims")
                && !granted_writes(&values(&[], ""))?.concat().contains("nodeclaims")
        );
        for (gate, parent, wanted) in [
            ("StuckPodRelease", "PodReaping", ["patch pods", "patch pods/status"]),
            ("OrphanedWorkloadRelease", "WorkloadReassignment", ["patch pods", "patch workloads"]),
        ] {
            let (without, mut added) =
                (granted_writes(&values(&[parent], ""))?, granted_writes(&values(&[parent, gate], ""))?);
            added.retain(|write| !without.contains(write));
            assert_eq!(added, wanted);
        }
        Ok(())
    })
}

#[test]
fn the_chart_refuses_wrong_values() -> Result<()> {
    block_on(async {
        for (values, expected) in [
            (json!({"featureGates": {"PodReeping": true}}), "PodReeping"),
            (json!({"config": {"namespaces": ["a"]}}), "set by the chart"),
            (values(&["FailedNodeReplacement"], "a"), "whole cluster"),
        ] {
            says(&granted_writes(&values).unwrap_err().to_string(), &[expected]);
        }
        Ok(())
    })
}

#[test]
#[ignore = "needs promtool: cargo xtask test runs it where that is there"]
fn promtool_accepts_the_metrics_and_rules_and_each_metric_in_use_exists() -> Result<()> {
    block_on(async {
        let cluster = Cluster::start(Edition::Stock).await?;
        let scene =
            Scene::on(&cluster, &["PodGroupBinding", "PodReaping", "Diagnosis"], json!({"namespaces": []})).await?;
        let manager = scene.start_with(&["--stall-time=1s"]).await?;
        scene.create("queue", objects::queue("default")).await?;
        let giant =
            objects::pod("giant", "default-scheduler").with(objects::resources(json!({"requests": {"cpu": 2000}})));
        scene.create("pod", giant).await?;
        manager.wait_metric("waiting_jobs Never", 1).await?;
        scene.create("pg", objects::idle_group("idle", "default", json!({"cpu": 1}))).await?;
        scene.create("pod", objects::pod("secret-name", "volcano")).await?;
        scene.create("pod", objects::pod("lost", "volcano").annotated(json!({objects::GROUP_NAME: "missing"}))).await?;
        scene.finished_pod(objects::pod("kept", "none"), "Failed").await?;
        for series in
            ["repairs_total PodUnbound", "findings GroupNotFound", "kept NoRule", "held_resources GroupIdle cpu"]
        {
            manager.wait_metric(series, 1).await?;
        }
        let (_, metrics) = http::get(manager.metrics, "/metrics").await?;
        assert!(!metrics.contains("secret-name") && !metrics.contains(&scene.namespace));
        promtool(
            Command::new("promtool")
                .args(["check", "metrics"])
                .stdin(fs::File::open(scene.install.scratch.write("metrics", &metrics)?)?),
        )?;

        let objects = render(
            "batchguard",
            "home",
            &json!({"monitoring": {"serviceMonitor": true, "alerts": true, "dashboard": true}}),
        )?;
        let dashboard: Value = serde_json::from_str(
            objects.iter().find_map(|object| object["data"]["batchguard.json"].as_str()).context("no dashboard")?,
        )?;
        let mut rules =
            objects.iter().find(|object| object["kind"] == "PrometheusRule").context("no alerts")?["spec"].clone();
        let panels: Value = dashboard
            .items("/panels")
            .iter()
            .map(|panel| json!({"record": format!("panel{}", panel["id"]), "expr": panel["targets"][0]["expr"]}))
            .collect();
        rules["groups"].as_array_mut().unwrap().push(json!({"name": "dashboard", "rules": panels}));
        promtool(Command::new("promtool").args([
            "check",
            "rules",
            &scene.install.scratch.write("rules.json", rules.to_string())?,
        ]))?;
        let text = rules.to_string();
        let ours =
            |word: &&str| word.starts_with("batchguard_") || cfg!(target_os = "linux") && word.starts_with("process_");
        let used: Vec<_> = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(ours).collect();
        assert!(used.len() > 10);
        for name in used {
            assert!(metrics.lines().any(|line| line.split(['{', ' ']).next() == Some(name)), "{name} is not a metric");
        }
        Ok(())
    })
}
