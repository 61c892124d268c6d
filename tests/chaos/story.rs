//! What each controller is given to do.

use batchguard_testbed::topology::Racks;

use super::release::Release;
use crate::scene::{objects::*, *};

#[derive(Clone, Copy, Debug)]
pub enum Story {
    PodGroups,
    Finalizers,
    Lifecycle,
    Reaping,
    Reassignment,
    Release(Release),
}

impl Story {
    pub const ALL: [Self; 5] = [Self::PodGroups, Self::Finalizers, Self::Lifecycle, Self::Reaping, Self::Reassignment];

    pub fn gates(self) -> &'static [&'static str] {
        match self {
            Self::PodGroups => &["PodGroupBinding"],
            Self::Finalizers => &["BatchSandboxFinalizer"],
            Self::Lifecycle => &["BatchSandboxFinalizer", "BatchSandboxLifecycle"],
            Self::Reaping => &["PodReaping"],
            Self::Reassignment => &["WorkloadReassignment", "FailedNodeReplacement"],
            Self::Release(release) => release.gates(),
        }
    }

    pub async fn scene(self, cluster: &Cluster) -> Result<Scene<'_>> {
        let values = if let Self::Release(_) = self { crate::releases::stage::impatient() } else { json!({}) };
        Scene::on(cluster, self.gates(), values).await
    }

    /// A clean run has not ended before it has sent this many.
    pub fn fewest_writes(self) -> usize {
        if let Self::Release(release) = self { release.writes() } else { 4 }
    }

    pub fn crd(self) -> &'static str {
        match self {
            Self::PodGroups => "podgroups.scheduling.volcano.sh",
            Self::Finalizers | Self::Lifecycle => "batchsandboxes.sandbox.opensandbox.io",
            Self::Reaping => "nodeclaims.nebula.inftyai.com",
            Self::Reassignment => "workloads.kueue.x-k8s.io",
            Self::Release(release) => release.crd(),
        }
    }

    /// Part of the end state of a clean run, which is reached last or nearly so.
    pub fn landmarks(self) -> &'static [&'static str] {
        match self {
            Self::PodGroups => &["pg train-<train>", "podgroup-<bare>"],
            Self::Finalizers => &["batchguard.io/invalid-spec", "example.com/stays"],
            Self::Lifecycle => &[r#""taskFailed":1"#, r#""taskSucceed":1"#, r#""replicas":0"#],
            Self::Reaping => &["Terminated"],
            Self::Reassignment => &[r#"["a2","a1"]"#, r#"["b0"]"#, "Requeued=False", "NodeReplaced"],
            Self::Release(_) => &[],
        }
    }

    pub async fn stage(self, scene: &Scene<'_>) -> Result<()> {
        let owner = scene.create("pool", pool("owner")).await?;
        match self {
            Self::Release(release) => release.stage(scene).await?,
            Self::PodGroups => {
                scene.create("pod", pod("bare", "volcano")).await?;
                scene.create("pod", pod("member", "volcano").owned_by(&owner)).await?;
                scene
                    .create(
                        "pod",
                        pod("stale", "volcano")
                            .owned_by(&owner)
                            .annotated(json!({GROUP_NAME: "podgroup-00000000-0000-4000-8000-000000000000"})),
                    )
                    .await?;
                scene.pending_vcjob(vcjob("train")).await?;
                let idle = scene.create("rs", replicated("idle", 0, template("volcano"))).await?;
                scene
                    .create("pg", named(&group_of(&idle)).owned_by(&idle).with(json!({"spec": {"minMember": 1}})))
                    .await?;
            }
            Self::Finalizers => {
                let held = json!({"metadata": {"finalizers": [TASK_CLEANUP, "example.com/stays"]}});
                scene.create("bsbx", invalid_sandbox("invalid")).await?;
                scene.create("bsbx", sandbox("valid", 1)).await?;
                scene.create("bsbx", invalid_sandbox("stuck").with(held.clone())).await?;
                let busy = scene
                    .create(
                        "bsbx",
                        sandbox("busy", 1)
                            .with(held)
                            .with(json!({"spec": {"poolRef": "owner"}}))
                            .annotated(json!({"sandbox.opensandbox.io/alloc-status": r#"{"pods":["worker"]}"#})),
                    )
                    .await?;
                scene.create("pod", executor_template().with(named("worker")).owned_by(&owner)).await?;
                let executor = scene.cluster.executor(&scene.pods_of(&owner, 1, "Running").await?[0])?;
                executor.set_tasks(&[json!({"name": "busy-0", "process": {"command": ["sleep", "600"]}})])?;
                for name in ["stuck", busy.name()] {
                    scene.delete("bsbx", name).await?;
                }
            }
            Self::Lifecycle => {
                let exits = ["true", "false"].map(|command| json!({"spec": {"process": {"command": [command]}}}));
                scene
                    .create(
                        "bsbx",
                        sandbox("box", 2).with(
                            json!({"spec": {"shardTaskPatches": exits, "taskResourcePolicyWhenCompleted": "Release"}}),
                        ),
                    )
                    .await?;
            }
            Self::Reaping => {
                let opted_in = |name| pod(name, "none").labelled(json!({NEBULA_ENABLED: "true"})).owned_by(&owner);
                scene.finished_pod(opted_in("failed"), "Failed").await?;
                scene.finished_pod(opted_in("succeeded"), "Succeeded").await?;
                scene.create("claim", claim(&scene.create("pod", opted_in("live")).await?)).await?;
                scene
                    .create(
                        "claim",
                        claim(
                            &scene
                                .finished_pod(
                                    opted_in("kept").annotated(json!({"batchguard.io/keep": "true"})),
                                    "Failed",
                                )
                                .await?,
                        ),
                    )
                    .await?;
            }
            Self::Reassignment => {
                let racks = Racks::new(scene, &[("a0", 1), ("a1", 1), ("a2", 1), ("b0", 2), ("b1", 1)]).await?;
                racks.job_workload("job", json!({"required": "rack"}), &["a0", "a1"]).await?;
                // The Job controller's one write would otherwise fall among the manager's.
                scene.wait("job", "job", |job| job.condition("Suspended")["status"] == "True").await?;
                scene.create("pod", racks.pinned_pod("stranded", "job", "a0")).await?;
                racks.pod_workload("drifted", "b0", "b1").await?;
                racks.pod_workload("evicted", "b0", "b0").await?;
                scene.delete("pod", "evicted").await?;
                racks.requeue("evicted", "Preempted").await?;
                racks.set_ready("a0", false).await?;
            }
        }
        Ok(())
    }
}
