//! The verdict on each state that a real container can be in.

use super::*;

/// A Job with one container, which has these further fields.
fn job(name: &str, script: &str, fields: Value) -> Value {
    objects::job(name, running("").with(json!({"spec": {"containers": [container("main", script).with(fields)]}})))
}

pub(super) async fn each_gets_its_verdict(user: &User) -> Result<()> {
    let (kube, sleep) = (&user.kube, "exec sleep 600");
    let holds = json!({"resources": {"requests": {"cpu": "10m"}}});
    let secret = json!({"envFrom": [{"secretRef": {"name": "credentials"}}]});
    let sidecar =
        json!({"spec": {"containers": [container("main", "true"), container("proxy", sleep).with(holds.clone())]}});
    let native =
        json!({"spec": {"initContainers": [container("proxy", sleep).with(json!({"restartPolicy": "Always"}))]}});
    let jobs = [
        job("healthy", sleep, holds.clone()),
        job("exits", "echo no such data set; exit 3", json!({})),
        job("greedy", "a=a; while true; do a=$a$a; done", json!({"resources": {"limits": {"memory": "32Mi"}}})),
        job("no-image", "", holds.with(json!({"image": "example.invalid/train:1"}))),
        job("no-secret", sleep, holds.with(secret)),
        job("giant", sleep, json!({"resources": {"requests": {"cpu": 4000}}})),
        objects::job("outlived", running("").with(sidecar)),
        objects::job("native", running("true").with(native)),
    ];
    for job in jobs {
        kube.create("job", job).await?;
    }
    let crashing = running("exit 7").with(json!({"spec": {"restartPolicy": "Always"}}));
    kube.create("deploy", objects::replicated("crashes", 1, crashing)).await?;

    user.is_told("job/healthy", "Running", &[]).await?;
    user.is_told("job/native", "Finished", &[]).await?;
    user.is_told("job/giant", "Never", &["4000 cpu"]).await?;
    user.is_told("job/no-image", "Blocked", &["example.invalid/train:1"]).await?;
    user.is_told("job/no-secret", "Blocked", &["credentials", "not found"]).await?;
    user.is_told("job/outlived", "Blocked", &["SidecarOutlivesJob", "proxy"]).await?;
    user.is_told("deploy/crashes", "Blocked", &["code 7", "kubectl logs"]).await?;

    let failed = user.is_told("job/exits", "Failed", &["code 3", "kubectl logs"]).await?;
    let next = failed.text("/causes/0/next").split(" #").next().unwrap_or_default().trim_end_matches(';');
    says(&user.tool("kubectl", &Vec::from_iter(next.split_whitespace().skip(1))).await?, &["no such data set"]);

    // On some kernels containerd misses the notice of the kill, and only the signal is known.
    let is_killed = |pod: &Value| pod.name().starts_with("greedy-") && pod.phase() == "Failed";
    let killed = &kube.wait_count("pod", 1, is_killed).await?[0];
    match killed.text("/status/containerStatuses/0/state/terminated/reason") {
        "OOMKilled" => user.is_told("job/greedy", "Failed", &["OOMKilled", "32Mi"]).await?,
        _ => user.is_told("job/greedy", "Failed", &["code 137"]).await?,
    };

    // The manager in the chart's pod says the same.
    for (name, reason) in [("giant", "NeverRuns"), ("no-secret", "PodsCannotStart"), ("outlived", "SidecarOutlivesJob")]
    {
        kube.warning(name, reason).await?;
    }
    let findings = user.findings().await?;
    let is_listed = |job: &str| findings.iter().any(|finding| finding.ends_with(job));
    assert!(["giant", "no-image", "no-secret", "outlived"].into_iter().all(is_listed), "{findings:?}");
    assert!(!["healthy", "native", "exits", "greedy"].into_iter().any(is_listed), "{findings:?}");

    kube.create("secret", named("credentials")).await?;
    user.is_told("job/no-secret", "Running", &[]).await?;
    for job in ["giant", "no-image", "outlived"] {
        kube.delete("job", job).await?;
    }
    kube.delete("deploy", "crashes").await.map(drop)
}
