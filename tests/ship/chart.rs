//! The chart's options, its schema, its values files, and the upgrade from the released chart.

use batchguard_testbed::crds::{parse_yaml, read_yaml};

use super::*;
use crate::operate::chart::{granted_writes, tool};

#[test]
fn each_option_reaches_the_pod() -> Result<()> {
    let (digest, spread) = (format!("sha256:{}", "a".repeat(64)), json!([{"topologyKey": "zone"}]));
    let values = json!({
        "image": {"digest": digest},
        "podLabels": {"team": "ml", "app.kubernetes.io/name": "other"},
        "affinity": {"nodeAffinity": {}},
        "topologySpreadConstraints": spread,
        "serviceAccount": {"create": false, "name": "mine"},
        "extraEnv": [{"name": "A", "value": "b"}],
        "excludeNamespaces": ["kube-system"],
        "networkPolicy": {"enabled": true},
    });
    let objects = render("batchguard", "home", &values)?;
    let template = &of_kind(&objects, "Deployment")?["spec"]["template"];
    let (labels, pod) = (&template["metadata"]["labels"], &template["spec"]);
    assert_eq!([&labels["team"], &labels["app.kubernetes.io/name"]], ["ml", "batchguard"]);
    assert_eq!(pod["containers"][0]["image"], format!("batchguard@{digest}"));
    assert_eq!((&pod["affinity"], &pod["topologySpreadConstraints"]), (&values["affinity"], &spread));
    assert_eq!(pod["containers"][0]["env"], values["extraEnv"]);
    assert_eq!(
        [&pod["serviceAccountName"], &of_kind(&objects, "ClusterRoleBinding")?["subjects"][0]["name"]],
        ["mine"; 2]
    );
    assert!(of_kind(&objects, "ServiceAccount").is_err());
    says(&of_kind(&objects, "ConfigMap")?.to_string(), &["excludeNamespaces:\\n- kube-system"]);
    says(&of_kind(&objects, "NetworkPolicy")?["spec"]["egress"].to_string(), &["6443", "5758"]);
    Ok(())
}

#[test]
fn the_schema_takes_a_config_only_if_the_manager_would() -> Result<()> {
    block_on(async {
        let rule = |extra: Value| json!({"reaperRules": [json!({"name": "a", "retention": "1h"}).with(extra)]});
        let scratch = Scratch::new()?;
        for (config, is_valid) in [
            (json!({"settleTime": "1h 30min", "stallTime": "1.5days", "workers": "8", "reapRate": 0.5}), true),
            (json!({"logLevel": "DEBUG", "schedulerNames": "volcano", "metricsBindAddress": 0, "settleTime": 0}), true),
            (rule(json!({"cronJobs": ["*"], "retention": "forever", "selector": {"matchLabels": {"a": "b"}}})), true),
            (json!({"setleTime": "3s"}), false),
            (json!({"settleTime": "abc"}), false),
            (json!({"settleTime": 3}), false),
            (json!({"workers": 0}), false),
            (json!({"maxUnhealthyNodes": 20}), false),
            (json!({"logFormat": "jsn"}), false),
            (json!({"inheritOwnerQueue": "yes"}), false),
            (rule(json!({"retension": "1h"})), false),
            (rule(json!({"retention": "soon"})), false),
        ] {
            let file =
                scratch.write("config.yaml", config.with(json!({"apiVersion": "batchguard.io/v1"})).to_string())?;
            let manager = run(batchguard(&["validate", "--config", &file])).await?;
            let chart = render("batchguard", "home", &json!({"config": config})).map(drop);
            assert_eq!((manager.code == 0, chart.is_ok()), (is_valid, is_valid), "{config}: {chart:?} {manager:?}");
        }
        let released = &parse_yaml(include_str!("../interface/released.yaml"))?[0]["config"];
        let own = ["apiVersion", "leaderElect", "leaderElectionId", "leaderElectionNamespace", "featureGates"];
        let own = own.into_iter().chain(["namespaces", "dryRun", "reportOnly"]).map(|key| (key, Value::Null));
        render("batchguard", "home", &json!({"config": released.with(own.collect())})).map(drop)
    })
}

#[test]
fn each_values_file_grants_only_its_projects_writes() -> Result<()> {
    for (name, expected) in [
        ("observe", &[][..]),
        ("volcano", &["create podgroups", "delete podgroups", "patch jobs", "patch podgroups", "patch pods"]),
        ("kueue", &["patch workloads/status"]),
        ("opensandbox", &["patch batchsandboxes", "patch batchsandboxes/status"]),
        ("nebula", &["delete nodeclaims", "delete pods", "patch nodeclaims/status"]),
    ] {
        let mut writes = granted_writes(&read_yaml(&workspace().join(format!("deploy/values/{name}.yaml")))?[0])?;
        writes.retain(|write| name == "observe" || !(write.ends_with("events") || write.ends_with("leases")));
        assert_eq!(writes, expected, "{name}");
    }
    Ok(())
}

#[test]
fn the_released_chart_upgrades_with_its_values_reused() -> Result<()> {
    block_on(async {
        let cluster = cluster(Edition::Stock).await?;
        let home = cluster.kube.new_namespace("upgrade").await?;
        let helm = async |arguments: &[&str]| {
            let ran = run(tool(cluster, "helm", &[arguments, &["--namespace", &home.namespace]].concat())?).await?;
            ensure!(ran.code == 0, "{ran:?}");
            Ok(ran.out)
        };
        let (pool, mine) = (json!({objects::POOL: "shared"}), "--set=config.settleTime=30s,reportOnly={podgroup}");
        let released = "tests/interface/released-chart.tgz";
        helm(&["install", "batchguard", released, mine, "--set-json", &format!("nodeSelector={pool}")]).await?;
        let notes = helm(&["upgrade", "batchguard", "deploy/chart", "--reuse-values"]).await?;
        says(&notes, &["podgroup      only reports", "reaper        writes        NodeClaimRelease, PodReaping"]);
        let is_new = |it: &Value| it["status"]["observedGeneration"] == 2 && it["status"]["updatedReplicas"] == 2;
        home.wait("deploy", "batchguard", |it| is_new(it) && it["status"]["readyReplicas"] == 2).await?;
        // The kept values lack the gate NodeClaimRelease, whose writes the released chart granted.
        let role = home.get("clusterrole", &format!("batchguard:{}", home.namespace)).await?;
        says(&role["rules"].to_string(), &["nodeclaims/status", "pools", "clusterqueues"]);
        helm(&["upgrade", "batchguard", "deploy/chart", "--reuse-values", "--set=networkPolicy.enabled=true"]).await?;
        says(&helm(&["get", "manifest", "batchguard"]).await?, &["settleTime: 30s", "kind: NetworkPolicy", "6443"]);
        helm(&["uninstall", "batchguard"]).await.map(drop)
    })
}
