//! KubeRay. A cluster serves with some of its workers, so they need only its head.

use std::time::Duration;

use batchguard_core::{Kind, Str, Timestamp, after};
use serde::{Deserialize, de::IgnoredAny};

use super::operator::{Cohesion, JobFields, Operator};
use crate::{
    shape::{Template, or_default},
    store::Body,
};

pub(super) static RAY_JOB: Operator = Operator {
    cohesion: Cohesion::None,
    cleanup: "Set shutdownAfterJobFinishes to prevent this.",
    ..Operator::job(Kind::new("ray.io", "v1", "RayJob", "rayjobs"), "kuberay-operator", read_job, FIELDS)
};

pub(super) static RAY_CLUSTER: Operator = Operator {
    can_end: false,
    cohesion: Cohesion::Head("ray.io/node-type", "head"),
    ..Operator::job(Kind::new("ray.io", "v1", "RayCluster", "rayclusters"), "kuberay-operator", read_cluster, FIELDS)
};

fn read_cluster(json: &str, cluster: &mut JobFields) -> serde_json::Result<()> {
    add_groups(serde_json::from_str::<Body<ClusterSpec>>(json)?.spec, cluster);
    Ok(())
}

fn add_groups(spec: ClusterSpec, cluster: &mut JobFields) {
    spec.head_group_spec.into_iter().for_each(|head| cluster.add("head", 1, head.template));
    for group in spec.worker_group_specs.into_iter().filter(|group| !group.suspend) {
        let replicas = group.replicas.max(group.min_replicas).min(group.max_replicas.unwrap_or(u32::MAX));
        let replicas = if spec.enable_in_tree_autoscaling { group.min_replicas } else { replicas };
        cluster.add(&group.group_name, replicas.saturating_mul(group.num_of_hosts.unwrap_or(1)), group.template);
    }
}

fn read_job(json: &str, job: &mut JobFields) -> serde_json::Result<()> {
    let Body::<RayJobSpec, RayJobStatus> { spec, status } = serde_json::from_str(json)?;
    let has_failed = status.job_deployment_status == "Complete" && status.job_status == "FAILED";
    job.phase(if has_failed { "Failed" } else { &status.job_deployment_status }, status.message);
    let kept = Duration::from_secs(if spec.shutdown_after_job_finishes { spec.ttl_seconds_after_finished } else { 0 });
    // A deletion strategy says on purpose what stays, and for how long.
    job.detail.ended =
        status.end_time.map(|end| if spec.deletion_strategy.is_some() { Timestamp::MAX } else { after(end, kept) });
    add_groups(spec.ray_cluster_spec, job);
    Ok(())
}

/// A RayJob has the spec of a RayCluster in its own.
const FIELDS: &str = "
  spec:
    rayClusterSpec: &cluster
      enableInTreeAutoscaling:
      headGroupSpec: &group { groupName, suspend, replicas, minReplicas, maxReplicas, numOfHosts, template: *template }
      workerGroupSpecs: *group
    <<: *cluster
    suspend:
    shutdownAfterJobFinishes:
    ttlSecondsAfterFinished:
    deletionStrategy: {}
  status: { conditions: *conditions, jobDeploymentStatus, jobStatus, message, endTime }";

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ClusterSpec {
    enable_in_tree_autoscaling: bool,
    #[serde(deserialize_with = "or_default")]
    head_group_spec: Option<RayGroup>,
    #[serde(deserialize_with = "or_default")]
    worker_group_specs: Vec<RayGroup>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct RayGroup {
    group_name: Str,
    suspend: bool,
    replicas: u32,
    min_replicas: u32,
    max_replicas: Option<u32>,
    num_of_hosts: Option<u32>,
    template: Template,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct RayJobSpec {
    ray_cluster_spec: ClusterSpec,
    shutdown_after_job_finishes: bool,
    ttl_seconds_after_finished: u64,
    deletion_strategy: Option<IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct RayJobStatus {
    job_deployment_status: Str,
    job_status: Str,
    message: Str,
    end_time: Option<Timestamp>,
}
