//! What the manager in the chart's pod does to real pods, and what it leaves alone.

use super::*;

pub(super) async fn a_pod_is_bound(user: &User, name: &str) -> Result<()> {
    user.kube.ensure("queue", objects::queue("default")).await?;
    user.kube.create("pod", objects::pod(name, "volcano")).await?;
    let pod = is_bound(&user.kube, name).await?;
    assert!(user.kube.exists("pg", &objects::group_of(&pod)).await?);
    user.kube.delete("pod", name).await.map(drop)
}

pub(super) async fn a_finished_pod_is_reaped(user: &User) -> Result<()> {
    let kube = &user.kube;
    kube.create("job", objects::job("reaped", running("exit 1").labelled(json!({"batchguard.io/reap": "true"}))))
        .await?;
    let job = kube.wait("job", "reaped", |job| job.condition("Failed")["status"] == "True").await?;
    assert_eq!(job["status"]["failed"], 1);
    kube.wait_count("pod", 0, |pod| pod.owner_uid() == job.uid()).await.map(drop)
}

async fn start(user: &User, pod: Value) -> Result<Value> {
    user.kube.wait("pod", user.kube.create("pod", pod).await?.name(), |pod| pod.phase() == "Running").await
}

/// Its process ignores SIGTERM, so it stays for much longer than the stall time.
pub(super) async fn a_grace_period_is_respected(user: &User) -> Result<()> {
    let slow = running("exec sleep 600").with(json!({"spec": {"terminationGracePeriodSeconds": 12}}));
    let pod = start(user, slow.with(named("drains")).labelled(json!({"batchguard.io/force-delete": "true"}))).await?;
    user.kube.delete("pod", "drains").await?;
    let deleted = std::time::Instant::now();
    assert_eq!(user.node.running_containers(pod.uid())?, 1);
    while user.kube.exists("pod", "drains").await? {
        let findings = user.findings().await?;
        assert!(findings.iter().all(|finding| !finding.contains("drains") && !finding.contains(NAME)), "{findings:?}");
    }
    assert!(deleted.elapsed().as_secs() >= 11 && user.node.running_containers(pod.uid())? == 0);
    Ok(())
}

pub(super) async fn a_kubelet_stops_and_returns(user: &mut User) -> Result<()> {
    let sleeper = running("exec sleep 600");
    let held = start(user, sleeper.with(named("held"))).await?;
    let forced =
        start(user, sleeper.with(named("forced")).labelled(json!({"batchguard.io/force-delete": "true"}))).await?;
    user.node.stop_kubelet();
    for pod in ["held", "forced"] {
        user.kube.delete("pod", pod).await?;
    }
    user.is_told("job/healthy", "Blocked", &[NAME]).await?;
    user.is_told("pod/held", "Blocked", &["NodeHoldsDeletedPods", "out-of-service"]).await?;
    user.kube.wait_gone("pod", "forced").await?;
    // This is the risk that the manual names: the pod is gone from the API server, and still runs.
    assert_eq!(user.node.running_containers(forced.uid())?, 1);
    assert!(user.kube.exists("pod", "held").await?);

    user.node.start_kubelet().await?;
    user.kube.wait_gone("pod", "held").await?;
    user.is_told("job/healthy", "Running", &[]).await?;
    eventually("the containers to stop, and no finding to be left", async || {
        ensure!(user.node.running_containers(held.uid())? + user.node.running_containers(forced.uid())? == 0);
        let findings = user.findings().await?;
        ensure!(findings.is_empty(), "{findings:?}");
        Ok(())
    })
    .await
}
