//! The thirteen wedged clusters that operators report most, on a real API server.

use std::path::PathBuf;

use batchguard_testbed::{crds::read_yaml, workspace};

use super::*;

/// Each case's controller and fixture, its topmost object that exists, and the finding that names its cause.
const CASES: [(&str, &str, &str, &str); 13] = [
    ("batchsandbox", "lost-allocation", "bsbx/hollow", "AllocationLost hollow"),
    ("podgroup", "broken-gang", "pg/half-gang", "GangBroken half-gang"),
    ("podgroup", "idle-group", "pg/finished-train", "GroupIdle finished-train"),
    (
        "podgroup",
        "ownerless-group",
        "pg/podgroup-22222222-2222-4222-8222-222222222222",
        "GroupIdle podgroup-22222222-2222-4222-8222-222222222222",
    ),
    ("podgroup", "stalled-vcjob", "vcjob/podless", "JobStalled podless"),
    ("reaper", "dead-node", "vcjob/restarting", "NodeHoldsDeletedPods dead"),
    ("reassign", "gated-pod", "workload/ray-gated", "PodGateNotLifted ray-gated"),
    ("reaper", "kueue-finalizer", "pod/held-member", "PodStuckOnFinalizer held-member"),
    ("batchsandbox", "missing-pool", "bsbx/unpooled", "PoolNotFound unpooled"),
    ("podgroup", "missing-queue", "vcjob/misqueued", "QueueNotFound misqueued"),
    ("reassign", "evicted-workload", "workload/jobset-evicted", "QuotaNotReleased jobset-evicted"),
    ("batchsandbox", "pool-deleted", "bsbx/left-behind", "StuckOnPoolFinalizer left-behind"),
    ("reassign", "orphaned-workload", "workload/pod-orphan", "WorkloadOrphaned pod-orphan"),
];

fn file(controller: &str, name: &str) -> PathBuf {
    workspace().join(format!("crates/{controller}/fixtures/case-{name}.yaml"))
}

/// Creates a dump's objects in order. The server gives each a new UID, which the later ones must name.
async fn stage(kube: &Kube, dump: Vec<Value>) -> Result<()> {
    let mut uids = Vec::<(String, String)>::new();
    for dumped in dump {
        let dumped: Value =
            serde_json::from_str(&uids.iter().fold(dumped.to_string(), |json, (old, new)| json.replace(old, new)))?;
        let by_server = json!({
            "uid": null,
            "resourceVersion": null,
            "deletionTimestamp": null,
            "deletionGracePeriodSeconds": null,
        });
        let created = kube.create_manifest(&dumped.with(json!({"metadata": by_server}))).await;
        // Several cases have the same queues and node.
        if batchguard_testbed::kube::code(&created) == 409 {
            continue;
        }
        uids.push((dumped.uid().into(), created?.uid().into()));
        let group = dumped.text("/apiVersion").split_once('/').map_or("", |(group, _)| group);
        let plural = match dumped.text("/kind") {
            "BatchSandbox" => "batchsandboxes".into(),
            kind => kind.to_lowercase() + "s",
        };
        let kind = Kube::short_name(group, &plural).context(plural)?;
        if kind != "pg" && !dumped["status"].is_null() {
            kube.set_status(kind, dumped.name(), dumped["status"].clone()).await?;
        }
        if dumped.is_terminating() {
            let grace = json!({"gracePeriodSeconds": dumped["metadata"]["deletionGracePeriodSeconds"]});
            kube.delete_with(kind, dumped.name(), grace).await?;
        }
    }
    Ok(())
}

/// A cluster with no garbage collector or scheduler, so that the cases stay as they are.
async fn with_every_case(cluster: &Cluster) -> Result<Scene<'_>> {
    let scene = Scene::on(cluster, &GATES, json!({"namespaces": []})).await?;
    let home = scene.within("default");
    home.ensure("sa", named("default")).await?;
    for (controller, name, ..) in CASES {
        stage(&home, read_yaml(&file(controller, name))?).await.context(name)?;
    }
    eventually("every case to have lasted", async || {
        let found = scene.audit(&["--stall-time=1s"]).await?;
        ensure!(found == CASES.map(|(.., finding)| finding), "{found:?}");
        Ok(())
    })
    .await?;
    Ok(scene)
}

#[test]
fn audit_says_what_each_case_holds_and_its_commands_end_those_findings() -> Result<()> {
    block_on(async {
        let cluster = Cluster::start_api_only(Edition::Stock).await?;
        let scene = with_every_case(&cluster).await?;
        let table = scene.cli("audit", &["--stall-time=1s"]).await?;
        says(&table.err, &["Held with nothing running: queue default, 16 nvidia.com/gpu and 13 cpu, the oldest for"]);
        says(&table.err, &["Held with nothing running: ClusterQueue cq, 3 cpu, the oldest for"]);
        assert_eq!((table.code, table.out.lines().count()), (1, 1 + CASES.len()));

        let report: Value = serde_json::from_str(&scene.cli("audit", &["-o=json", "--stall-time=1s"]).await?.out)?;
        let idle =
            report.items("/findings").iter().find(|found| found["name"] == "finished-train").context("it is gone")?;
        assert_eq!(idle["holds"], json!({"queue": "default", "resources": {"cpu": "8", "nvidia.com/gpu": "16"}}));
        assert_eq!(idle["related"], json!([{"kind": "TrainJob", "namespace": "default", "name": "finished-train"}]));
        let is_direct = |next: &str| next.starts_with("kubectl delete") || next.starts_with("kubectl patch");
        for finding in report.items("/findings").iter().filter(|found| is_direct(found.text_or_empty("/next"))) {
            scene.follow(finding).await?;
        }
        // The rest need a decision, or a controller that does not run here.
        let left = [
            "GangBroken half-gang",
            "JobStalled podless",
            "NodeHoldsDeletedPods dead",
            "PodGateNotLifted ray-gated",
            "PoolNotFound unpooled",
            "QueueNotFound misqueued",
            "StuckOnPoolFinalizer left-behind",
        ];
        assert_eq!(scene.audit(&["--stall-time=1s"]).await?, left);
        Ok(())
    })
}

#[test]
fn the_manager_reports_each_case_and_releases_only_the_sandbox_by_default() -> Result<()> {
    block_on(async {
        let cluster = Cluster::start_api_only(Edition::Stock).await?;
        let scene = with_every_case(&cluster).await?;
        let manager = scene.start_with(&["--stall-time=1s"]).await?;
        for (reason, name) in CASES.iter().filter_map(|(.., finding)| finding.split_once(' ')) {
            let ending = if name == "left-behind" { "batchguard patched" } else { "Next: " };
            says(&scene.within("default").warning(name, reason).await?, &[ending]);
        }
        manager.wait_metric("held_resources podgroup GroupIdle nvidia.com/gpu", 16).await?;
        manager.wait_metric("held_resources reassign cpu", 3).await?;
        scene.stays_quiet().await?;
        assert_eq!(scene.writes().len(), 1);
        scene.within("default").delete("pg", "finished-train").await?;
        manager.wait_metric("held_resources nvidia.com/gpu", 0).await
    })
}

#[test]
fn each_case_is_explained_from_its_file() -> Result<()> {
    block_on(async {
        let mut text = String::new();
        let others = [
            ("podgroup", "idle-group", "trainjob/finished-train"),
            ("podgroup", "idle-group", "queue/default"),
            ("reassign", "evicted-workload", "jobset/evicted"),
            ("reassign", "evicted-workload", "cq/cq"),
            ("reassign", "orphaned-workload", "localqueue/q"),
            ("reassign", "gated-pod", "raycluster/gated"),
            ("batchsandbox", "lost-allocation", "pool/warm"),
            ("reaper", "dead-node", "node/dead"),
            ("reaper", "dead-node", "ns/default"),
        ];
        for (controller, name, object) in CASES.iter().map(|case| (case.0, case.1, case.2)).chain(others) {
            let mut command = batchguard(&["explain", object, "--now=2026-01-01T01:00:00Z", "-f"]);
            command.arg(file(controller, name)).arg(crate::explain::dump::and_nothing_else());
            text += &format!("$ batchguard explain {object} -f {name}.yaml\n{}\n", run(command).await?.out);
        }
        insta::with_settings!({omit_expression => true, prepend_module_to_snapshot => false}, {
            insta::assert_snapshot!("explained", text);
        });
        Ok(())
    })
}

#[test]
fn each_case_is_explained_live_and_from_its_dump() -> Result<()> {
    block_on(async {
        let cluster = Cluster::start_api_only(Edition::Stock).await?;
        let scene = with_every_case(&cluster).await?;
        let path = scene.install.scratch.path().join("dump.json").display().to_string();
        assert_eq!(scene.cli_as_admin("dump", &[&path]).await?.code, 0);
        let dump = format!("--dump={path}");
        let now = format!("--now={}", objects::time(0));
        assert_eq!(scene.audit(&["--stall-time=1s", &dump, &now]).await?, CASES.map(|(.., finding)| finding));
        for (_, _, object, finding) in CASES {
            for [source, time] in [["--namespace=default"; 2], [&dump, &now]] {
                let flags = [object, source, time, "-o=json", "--stall-time=1s", "--settle-time=0s"];
                let answer: Value = serde_json::from_str(&scene.cli_as_admin("explain", &flags).await?.out)?;
                let named = |cause: &Value| format!("{} {}", cause.text("/reason"), cause.text("/objects/0/name"));
                assert_eq!(Vec::from_iter(answer.items("/causes").iter().map(named)), [finding], "{source}");
            }
        }
        Ok(())
    })
}
