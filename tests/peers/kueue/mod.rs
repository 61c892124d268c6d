//! Beside Kueue and its webhooks.

mod verdicts;
mod wedges;

use batchguard_testbed::{
    peers::kueue::Kueue,
    topology::{HOSTNAME, assigned},
};

use super::*;

const QUEUE_NAME: &str = "kueue.x-k8s.io/queue-name";
const ALL_GATES: &[&str] = &["PodReaping", "WorkloadReassignment", "FailedNodeReplacement"];

/// A queue with a quota of so many CPUs over one rack of nodes `n0`, `n1` and so on, each of 1 CPU.
pub async fn rack(kube: &Kube, nodes: usize, quota: usize, queue_spec: Value) -> Result<()> {
    for index in 0..nodes {
        kube.create(
            "node",
            objects::node(&format!("n{index}"), "1").labelled(json!({objects::POOL: "rack", "rack": "a"})),
        )
        .await?;
    }
    kube.create(
        "topology",
        named("racks").with(json!({"spec": {"levels": [{"nodeLabel": "rack"}, {"nodeLabel": HOSTNAME}]}})),
    )
    .await?;
    kube.create(
        "flavor",
        named("rack").with(json!({"spec": {"topologyName": "racks", "nodeLabels": {objects::POOL: "rack"}}})),
    )
    .await?;
    let group = json!({
        "coveredResources": ["cpu"],
        "flavors": [{"name": "rack", "resources": [{"name": "cpu", "nominalQuota": quota}]}],
    });
    let spec = json!({
        "namespaceSelector": {},
        "preemption": {"withinClusterQueue": "LowerPriority"},
        "resourceGroups": [group],
    });
    kube.create("clusterqueue", named("team").with(json!({"spec": spec.with(queue_spec)}))).await?;
    kube.create("localqueue", named("team").with(json!({"spec": {"clusterQueue": "team"}}))).await?;
    kube.wait("localqueue", "team", |queue| queue.condition("Active")["status"] == "True").await.map(drop)
}

fn template(work: &str) -> Value {
    let template =
        objects::template("default-scheduler").with(json!({"spec": {"nodeSelector": {objects::POOL: "rack"}}}));
    of_work(work, asking(1, template)).annotated(json!({"kueue.x-k8s.io/podset-required-topology": "rack"}))
}

fn queued(object: Value) -> Value {
    object.labelled(json!({QUEUE_NAME: "team"}))
}

pub fn job(name: &str, pods: u32) -> Value {
    let spec = json!({"parallelism": pods, "completions": pods, "completionMode": "Indexed", "backoffLimit": 6});
    queued(objects::job(name, template(name)).with(json!({"spec": spec})))
}

/// A Job whose deleted pods are past their grace period after a second.
pub fn job_with_short_grace(name: &str, pods: u32) -> Value {
    job(name, pods).with(json!({"spec": {"template": {"spec": {"terminationGracePeriodSeconds": 1}}}}))
}

pub async fn set_not_ready(kube: &Kube, node: &str) -> Result<Value> {
    kube.set_status("node", node, json!({"conditions": [objects::condition("Ready", "Unknown", "NodeStatusUnknown")]}))
        .await
}

pub async fn quota_returns(kube: &Kube) -> Result<Value> {
    kube.wait("clusterqueue", "team", |queue| queue["status"]["reservingWorkloads"] == 0).await
}

async fn working_day(gates: &[&str]) -> Result<day::Results> {
    let kueue = Kueue::start(&[]).await?;
    let mut day = Day::begin(&kueue.cluster, gates).await?;
    rack(&day, 8, 7, json!({})).await?;

    day.create("job", job("batch", 2)).await?;
    succeed(&day, "batch", 2).await?;
    day.note(
        "job",
        day.wait("job", "batch", |job| job.condition("Complete")["status"] == "True").await?["status"]["succeeded"]
            .take(),
    );

    let newer = json!({"metadata": {"annotations": {"revision": "2"}}});
    day.create("deploy", queued(objects::replicated("web", 2, template("web")))).await?;
    running(&day, "web", 2).await?;
    roll_out(&day, "deploy", "web", newer.clone(), 2).await?;

    let strategy = json!({"podManagementPolicy": "Parallel", "updateStrategy": {"rollingUpdate": {"partition": 2}}});
    day.create("sts", queued(objects::replicated("db", 3, template("db"))).with(json!({"spec": strategy}))).await?;
    running(&day, "db", 3).await?;
    roll_out(&day, "sts", "db", newer, 1).await?;

    // Two CPUs of quota are left, and `low` has the lowest priority of all.
    for (name, priority) in [("low", -1), ("high", 9)] {
        priority_class(&day, name, priority).await?;
        day.create("job", job(name, 2).with(json!({"spec": {"template": {"spec": {"priorityClassName": name}}}})))
            .await?;
        running(&day, name, 2).await?;
    }
    running(&day, "low", 0).await?;
    succeed(&day, "high", 2).await?;
    running(&day, "low", 2).await?;
    day.rest().await?;
    let workloads = day.list("workload").await?;
    let evictions = workloads.iter().flat_map(|workload| workload.items_or_empty("/status/schedulingStats/evictions"));
    day.note("evictions", evictions.map(|eviction| json!([eviction["reason"], eviction["count"]])).collect());

    for (kind, name) in [("job", "batch"), ("deploy", "web"), ("sts", "db"), ("job", "low"), ("job", "high")] {
        day.delete(kind, name).await?;
    }
    quota_returns(&day).await?;
    day.end().await
}

#[test]
#[ignore = "needs upstream's programs: cargo xtask e2e --peers DIR"]
fn a_working_day_is_the_same_with_and_without_batchguard() -> Result<()> {
    block_on(async {
        let alone = working_day(&[]).await.context("without batchguard")?;
        assert_eq!(working_day(&DEFAULT_GATES).await.context("with the default gates")?, alone);
        assert_eq!(working_day(ALL_GATES).await.context("with FailedNodeReplacement")?, alone);
        Ok(())
    })
}

#[test]
#[ignore = "needs upstream's programs: cargo xtask e2e --peers DIR"]
fn after_a_replacement_the_job_runs_and_kueue_can_release_its_quota() -> Result<()> {
    block_on(async {
        let kueue = Kueue::start(&[]).await?;
        let scene = Scene::on(&kueue.cluster, ALL_GATES, json!({})).await?;
        rack(&scene, 3, 3, json!({})).await?;
        scene.create("job", job("train", 2)).await?;
        let lost = running(&scene, "train", 2).await?.remove(0);
        let (node, workload) = (lost.text("/spec/nodeName"), scene.list("workload").await?.remove(0));
        let manager = scene.start_with(&["--node-failure-delay=0s"]).await?;
        set_not_ready(&scene, node).await?;
        scene.wait("workload", workload.name(), |workload| !assigned(workload).contains(&node.into())).await?;
        manager.wait_metric("repairs_total NodeFailed", 1).await?;
        scene.finish(lost.name(), "Failed").await?;
        running(&scene, "train", 2).await?;
        scene.patch("workload", workload.name(), json!({"spec": {"active": false}})).await?;
        quota_returns(&scene).await.map(drop)
    })
}

#[test]
#[ignore = "needs upstream's programs: cargo xtask e2e --peers DIR"]
fn a_third_of_the_nodes_going_silent_evicts_nothing() -> Result<()> {
    block_on(async {
        let kueue = Kueue::start(&[]).await?;
        let scene = Scene::on(&kueue.cluster, ALL_GATES, json!({"config": {"maxUnhealthyNodes": null}})).await?;
        rack(&scene, 18, 18, json!({})).await?;
        for name in ["one", "two", "three"] {
            scene.create("job", job(name, 6)).await?;
            running(&scene, name, 6).await?;
        }
        let _manager = scene.start_with(&["--node-failure-delay=2s"]).await?;
        for index in (0..18).step_by(3) {
            set_not_ready(&scene, &format!("n{index}")).await?;
        }
        scene.within("default").warning("racks", "TooManyUnhealthyNodes").await?;
        let delay_ends = objects::time(3);
        until("the delay to pass", || objects::time(0) > delay_ends).await?;
        scene.stays_quiet().await?;
        let is_evicted = |workload: &Value| workload.condition("Evicted")["status"] == "True";
        assert_eq!((scene.writes().len(), scene.list("workload").await?.iter().any(is_evicted)), (0, false));
        Ok(())
    })
}

#[test]
#[ignore = "needs upstream's programs: cargo xtask e2e --peers DIR"]
fn concurrent_admission_raises_nothing() -> Result<()> {
    block_on(async {
        if !Kueue::has_field("concurrentAdmissionPolicy")? {
            println!("skipped: this release of Kueue has no concurrent admission");
            return Ok(());
        }
        let kueue = Kueue::start(&["ConcurrentAdmission=true"]).await?;
        let day = Day::begin(&kueue.cluster, ALL_GATES).await?;
        rack(&day, 4, 4, json!({"concurrentAdmissionPolicy": {"migration": {"mode": "TryPreferredFlavors"}}})).await?;
        day.create("job", job("train", 2)).await?;
        running(&day, "train", 2).await?;
        day.wait_count("workload", 2, |workload| assigned(workload).len() == 2).await?;
        day.rest().await?;
        assert_eq!(day.writes(), [""; 0]);
        Ok(())
    })
}

#[test]
#[ignore = "needs upstream's programs: cargo xtask e2e --peers DIR"]
fn explain_tells_a_full_queue_from_a_leak_and_from_an_impossible_selector() -> Result<()> {
    block_on(async {
        let kueue = Kueue::start(&[]).await?;
        let scene = Scene::on(&kueue.cluster, &DEFAULT_GATES, json!({})).await?;
        rack(&scene, 3, 2, json!({})).await?;
        let with_pod = |spec: Value| json!({"spec": {"template": {"spec": spec}}});
        scene.create("job", job("nowhere", 2).with(with_pod(json!({"nodeSelector": {"zone": "moon"}})))).await?;
        println!("{}", scene.explained("job/nowhere", &["Never: ", "zone=moon"]).await?);
        scene.delete("job", "nowhere").await?;
        scene.create("job", job("first", 2)).await?;
        println!("{}", scene.explained("job/first", &["is healthy: 2 of 2"]).await?);
        scene.create("job", job("refused", 2).with(with_pod(json!({"serviceAccountName": "missing"})))).await?;
        println!("{}", scene.explained("job/refused", &["Waiting: ", "has 0 of 2 free"]).await?);
        println!("{}", scene.explained("cq/team", &["2 cpu reserved, 2 cpu running, 1 waiting"]).await?);
        succeed(&scene, "first", 2).await?;
        println!("{}", scene.explained("job/refused", &["(WorkloadIdle)", "serviceaccount"]).await?);
        scene.create("job", job("behind", 2)).await?;
        println!("{}", scene.explained("job/behind", &["Blocked: ", "(BehindLeftovers)", "job/refused"]).await?);
        Ok(())
    })
}
