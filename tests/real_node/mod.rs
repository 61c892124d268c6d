//! The image and the chart under a real kubelet and containerd: `cargo xtask node`.

mod containers;
mod repairs;

use batchguard_testbed::{
    artifacts::{VERSION, image},
    node::{NAME, Node, SHELL},
};

use crate::{operate::chart::tool, scene::*};

const HOME: &str = "batchguard-system";

/// A pod template that runs a script.
fn running(script: &str) -> Value {
    let containers = [container("main", script)];
    json!({"spec": {"restartPolicy": "Never", "terminationGracePeriodSeconds": 1, "containers": containers}})
}

fn container(name: &str, script: &str) -> Value {
    json!({"name": name, "image": SHELL, "args": [script]})
}

/// What a user with kubectl, helm and batchguard has.
struct User {
    node: Node,
    kube: Kube,
}

impl User {
    async fn tool(&self, program: &str, arguments: &[&str]) -> Result<String> {
        let ran = run(tool(&self.node.cluster, program, arguments)?).await?;
        ensure!(ran.code == 0, "{program} {arguments:?}: {ran:?}");
        Ok(ran.out)
    }

    async fn helm(&self, arguments: &[&str]) -> Result<()> {
        let done = self.tool("helm", &[arguments, &["--namespace", HOME, "--wait", "--timeout=90s"]].concat()).await;
        let Err(error) = done else { return Ok(()) };
        Err(error.context(self.tool("kubectl", &["describe", "pods", "--namespace", HOME]).await?))
    }

    async fn batchguard(&self, arguments: &[&str]) -> Result<Value> {
        let mut command = batchguard(arguments);
        command.env("KUBECONFIG", &self.node.cluster.kubeconfig);
        command.args(["--namespace", &self.kube.namespace, "--stall-time=3s", "--settle-time=1s", "-o=json"]);
        let ran = run(command).await?;
        ensure!(ran.code < 2, "{ran:?}");
        Ok(serde_json::from_str(&ran.out)?)
    }

    /// Waits until `explain` gives this verdict, and says each of some parts.
    async fn is_told(&self, object: &str, verdict: &str, parts: &[&str]) -> Result<Value> {
        let wanted = format!("{object} to be {verdict} with {parts:?}");
        let answer = eventually(&wanted, async || {
            let answer = self.batchguard(&["explain", object]).await?;
            let says_all = parts.iter().all(|part| answer.to_string().contains(part));
            ensure!(answer["verdict"] == verdict && says_all, "{answer:#}");
            Ok(answer)
        });
        answer.await.inspect(|answer| println!("{verdict}: {}", answer.text("/headline")))
    }

    /// Each finding as its reason and the name of its object.
    async fn findings(&self) -> Result<Vec<String>> {
        let report = self.batchguard(&["audit"]).await?;
        let describe = |finding: &Value| format!("{} {}", finding.text("/reason"), finding.text("/name"));
        let mut findings = Vec::from_iter(report.items("/findings").iter().map(describe));
        findings.sort();
        Ok(findings)
    }
}

#[test]
#[ignore = "needs root and containerd: cargo xtask node"]
fn the_chart_installs_upgrades_and_judges_and_repairs_real_containers() -> Result<()> {
    block_on(async {
        let node = Node::start().await?;
        let archive = node.cluster.scratch.path().join("batchguard.tar");
        image::write(BINARY.as_ref(), &format!("batchguard:{VERSION}"), &archive)?;
        node.import(&archive).await?;
        let mut user = User { kube: node.cluster.kube.new_namespace("team").await?, node };

        // The released chart and its values, with this image: a user who keeps the old rights loses no repair.
        let settings = "--set=config.settleTime=1s,config.stallTime=3s,config.forceDeleteAfter=1s,replicas=1";
        let (released, tag) = ("tests/interface/released-chart.tgz", format!("--set=image.tag={VERSION}"));
        user.helm(&["install", "batchguard", released, "--create-namespace", settings, &tag]).await?;
        repairs::a_pod_is_bound(&user, "before").await?;
        let gate = "--set=featureGates.StuckPodRelease=true";
        user.helm(&["upgrade", "batchguard", "deploy/chart", "--reuse-values", gate]).await?;

        tokio::try_join!(
            repairs::a_pod_is_bound(&user, "after"),
            repairs::a_finished_pod_is_reaped(&user),
            containers::each_gets_its_verdict(&user),
        )?;
        repairs::a_grace_period_is_respected(&user).await?;
        repairs::a_kubelet_stops_and_returns(&mut user).await?;

        let home = user.kube.within(HOME);
        for pod in home.list("pod").await? {
            assert_eq!(pod["status"]["containerStatuses"][0]["restartCount"], 0);
            let log = user.tool("kubectl", &["logs", "--namespace", HOME, pod.name()]).await?;
            assert!(!log.contains("forbidden") && !log.contains("ERROR"), "{log}");
        }
        user.helm(&["uninstall", "batchguard"]).await?;
        home.wait_count("pod", 0, |_| true).await.map(drop)
    })
}
