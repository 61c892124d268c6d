//! A story for each release.

use crate::{releases::stage::*, scene::*};

#[derive(Clone, Copy, Debug)]
pub enum Release {
    PoolFinalizer,
    Group,
    Workload,
    KueueFinalizer,
    JobFinalizer,
    DeadNode,
}

impl Release {
    pub const ALL: [Self; 6] =
        [Self::PoolFinalizer, Self::Group, Self::Workload, Self::KueueFinalizer, Self::JobFinalizer, Self::DeadNode];

    pub fn gates(self) -> &'static [&'static str] {
        match self {
            Self::PoolFinalizer => &["BatchSandboxFinalizer"],
            Self::Group => &["PodGroupBinding", "OrphanedGroupRelease"],
            Self::Workload | Self::KueueFinalizer => &["WorkloadReassignment", "OrphanedWorkloadRelease"],
            Self::JobFinalizer | Self::DeadNode => &["PodReaping", "StuckPodRelease"],
        }
    }

    pub fn crd(self) -> &'static str {
        match self {
            Self::PoolFinalizer => "pools.sandbox.opensandbox.io",
            Self::Group => "podgroups.scheduling.volcano.sh",
            _ => "workloads.kueue.x-k8s.io",
        }
    }

    pub fn writes(self) -> usize {
        if let Self::Workload | Self::DeadNode = self { 2 } else { 1 }
    }

    pub async fn stage(self, kube: &Kube) -> Result<()> {
        match self {
            Self::PoolFinalizer => pooled_sandbox(kube).await?,
            Self::Group => group(kube).await?,
            Self::Workload => workload(kube).await?,
            Self::KueueFinalizer => kueue_pod(kube).await?,
            Self::JobFinalizer => job_pod(kube).await?,
            Self::DeadNode => {
                dead_node(kube).await?;
                doomed_pod(kube, "spared", json!({})).await?;
                doomed_pod(kube, "doomed", opted_in().with(json!({"metadata": {"finalizers": [STAYS]}}))).await?
            }
        };
        Ok(())
    }
}
