//! Beside JobSet, LeaderWorkerSet and KubeRay: each state of a job's life gets its verdict, and no false finding.

use batchguard_testbed::peers::operators::Operator;

use super::*;
use crate::verdicts::{gpu_node, gpu_template};

/// A manager that reports after a few seconds, and two nodes of 8 GPUs.
struct Life<'a> {
    scene: Scene<'a>,
    manager: Manager,
    kind: &'static str,
}

impl<'a> Life<'a> {
    async fn begin(operator: &'a Operator, project: &str, kind: &'static str, spec: Value) -> Result<Self> {
        let scene = Scene::on(&operator.cluster, &DEFAULT_GATES, json!({"namespaces": []})).await?;
        for name in ["a", "b"] {
            scene.create("node", gpu_node(name, "gpus", 8)).await?;
        }
        let job = scene.typed(kind, named("train").with(json!({"spec": spec})));
        let file = scene.install.scratch.write("job.json", job.to_string())?;
        assert_eq!(scene.answer("check", &["-f", &file]).await?["items"][0]["verdict"], "Starting");
        let created = eventually("its webhook", async || scene.create(kind, job.clone()).await).await;
        created.map_err(|error| operator.cluster.blame(project, error))?;
        Ok(Self { manager: scene.start_with(&[REAL_SETTLE, "--stall-time=8s"]).await?, scene, kind })
    }

    /// Waits for a verdict, and shows that it lasts for longer than the stall time with no finding.
    async fn reaches(&self, parts: &[&str]) -> Result<()> {
        let object = format!("{}/train", self.kind);
        self.scene.explained(&object, parts).await?;
        let end = objects::time(10);
        while objects::time(0) < end {
            assert_eq!(self.scene.audit(&["--stall-time=8s"]).await?, [""; 0]);
            ensure!(self.manager.metric("findings").await? == 0.0, "{}", self.manager.log_text());
        }
        println!("{}", self.scene.explained(&object, parts).await?);
        Ok(())
    }

    async fn edit(&self, pointer: &str, value: Value) -> Result<Value> {
        let patch = json!([{"op": "add", "path": pointer, "value": value}]);
        self.scene.request("PATCH", &self.scene.path(self.kind, "train"), "json-patch+json", &patch).await
    }

    async fn fail_one(&self, count: usize) -> Result<Value> {
        self.scene.finish(running(&self.scene, "train", count).await?[count - 1].name(), "Failed").await
    }

    async fn end(self) -> Result<()> {
        self.scene.delete(self.kind, "train").await?;
        self.scene.wait_count("pod", 0, |_| true).await?;
        let is_ours = |event: &&Value| event.text_or_empty("/source/component").starts_with("batchguard");
        let events = self.scene.list("event").await?;
        let warnings: Vec<_> = events.iter().filter(is_ours).filter(|event| event["type"] == "Warning").collect();
        ensure!(warnings.is_empty(), "{}", json!(warnings));
        assert_eq!(self.scene.audit(&["--stall-time=8s"]).await?, [""; 0]);
        Ok(())
    }
}

fn pod() -> Value {
    gpu_template("gpus", 4).labelled(json!({WORK: "train"}))
}

mod jobset {
    use super::*;

    #[test]
    #[ignore = "needs upstream's programs: cargo xtask e2e --peers DIR"]
    fn it_starts_is_suspended_and_fails() -> Result<()> {
        block_on(async {
            let job =
                json!({"spec": objects::job("", pod())["spec"].with(json!({"parallelism": 1, "completions": 1}))});
            let spec =
                |replicas| json!({"replicatedJobs": [{"name": "workers", "replicas": replicas, "template": job}]});
            let operator = Operator::start("jobset").await?;
            let life = Life::begin(&operator, "jobset", "jobset", spec(2)).await?;
            life.reaches(&["Running: ", "2 of 2 pods"]).await?;
            life.edit("/spec/suspend", json!(true)).await?;
            life.reaches(&["Suspended: "]).await?;
            life.edit("/spec/suspend", json!(false)).await?;
            life.fail_one(2).await?;
            life.reaches(&["Failed: "]).await?;

            // A JobSet cannot grow, so a larger one takes its place. Its fifth Job waits for the others.
            life.scene.delete("jobset", "train").await?;
            life.scene.wait_count("job", 0, |_| true).await?;
            life.scene.create("jobset", named("train").with(json!({"spec": spec(5)}))).await?;
            life.reaches(&["Waiting: ", "4 of 5 pods"]).await?;
            life.end().await
        })
    }
}

mod lws {
    use super::*;

    #[test]
    #[ignore = "needs upstream's programs: cargo xtask e2e --peers DIR"]
    fn it_starts_grows_restarts_a_group_and_is_scaled_to_zero() -> Result<()> {
        block_on(async {
            let spec = json!({"replicas": 1, "leaderWorkerTemplate": {"size": 2, "workerTemplate": pod()}});
            let operator = Operator::start("lws").await?;
            let life = Life::begin(&operator, "lws", "lws", spec).await?;
            life.reaches(&["Running: ", "2 of 2 pods"]).await?;
            life.edit("/spec/replicas", json!(2)).await?;
            life.reaches(&["Running: ", "4 of 4 pods"]).await?;
            life.fail_one(4).await?;
            life.reaches(&["Running: ", "4 of 4 pods"]).await?;
            life.edit("/spec/replicas", json!(3)).await?;
            life.reaches(&["Waiting: ", "4 of 6 pods"]).await?;
            life.edit("/spec/replicas", json!(0)).await?;
            life.reaches(&["Suspended: "]).await?;
            life.end().await
        })
    }
}

mod kuberay {
    use super::*;

    fn cluster_spec() -> Value {
        let workers = json!({"groupName": "gpu", "replicas": 1, "minReplicas": 0, "maxReplicas": 9, "template": pod()});
        json!({"headGroupSpec": {"template": pod()}, "workerGroupSpecs": [workers]})
    }

    #[test]
    #[ignore = "needs upstream's programs: cargo xtask e2e --peers DIR"]
    fn a_cluster_starts_grows_replaces_a_pod_and_is_suspended() -> Result<()> {
        block_on(async {
            let operator = Operator::start("kuberay").await?;
            let life = Life::begin(&operator, "kuberay", "raycluster", cluster_spec()).await?;
            life.reaches(&["Running: ", "2 of 2 pods"]).await?;
            life.fail_one(2).await?;
            life.reaches(&["Running: ", "2 of 2 pods"]).await?;
            life.edit("/spec/workerGroupSpecs/0/replicas", json!(4)).await?;
            life.reaches(&["Waiting: ", "4 of 5 pods"]).await?;
            life.edit("/spec/suspend", json!(true)).await?;
            life.reaches(&["Suspended: "]).await?;
            life.end().await
        })
    }

    #[test]
    #[ignore = "needs upstream's programs: cargo xtask e2e --peers DIR"]
    fn a_job_that_has_failed_and_keeps_its_cluster_is_reported() -> Result<()> {
        block_on(async {
            let spec = json!({"entrypoint": "true", "activeDeadlineSeconds": 25, "rayClusterSpec": cluster_spec()});
            let operator = Operator::start("kuberay").await?;
            let life = Life::begin(&operator, "kuberay", "rayjob", spec).await?;
            running(&life.scene, "train", 2).await?;
            assert_eq!(life.scene.audit(&["--stall-time=8s"]).await?, [""; 0]);
            says(&life.scene.warning("train", "EndedWorkHolds").await?, &["has failed", "8 nvidia.com/gpu"]);
            println!("{}", life.scene.explained("rayjob/train", &["Failed: ", "activeDeadlineSeconds"]).await?);
            life.scene.follow(&life.scene.stalled("EndedWorkHolds").await?).await?;
            running(&life.scene, "train", 0).await.map(drop)
        })
    }
}
