//! KubeRay. A cluster serves with some of its workers, so they need only its head.

use std::time::Duration;

use batchguard_core::{Kind, Str, StringMap, Timestamp, after};
use serde::Deserialize;

use super::operator::{Cohesion, JobFields, Operator};
use crate::{
    shape::{Template, or_default},
    store::Body,
    view::WorkState,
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
    let spec = serde_json::from_str::<Body<ClusterSpec>>(json)?.spec;
    let has_a_fixed_size = !spec.enable_in_tree_autoscaling && spec.head_group_spec.is_some();
    add_groups(spec, cluster);
    let size = cluster.replicas.iter().fold(0, |all: u32, it| all.saturating_add(it.count));
    cluster.work.wanted_pods = has_a_fixed_size.then_some(size);
    Ok(())
}

fn add_groups(spec: ClusterSpec, cluster: &mut JobFields) {
    spec.head_group_spec.into_iter().for_each(|head| cluster.add("head", 1, head.template));
    for group in spec.worker_group_specs {
        let replicas = group.replicas.max(group.min_replicas).min(group.max_replicas.unwrap_or(u32::MAX));
        let replicas = if spec.enable_in_tree_autoscaling { group.min_replicas } else { replicas };
        let hosts = if group.suspend { 0 } else { group.num_of_hosts.unwrap_or(1) };
        cluster.add(&group.group_name, replicas.saturating_mul(hosts), group.template);
    }
}

fn read_job(json: &str, job: &mut JobFields) -> serde_json::Result<()> {
    let Body::<RayJobSpec, RayJobStatus> { spec, status } = serde_json::from_str(json)?;
    let has_failed = status.job_deployment_status == "Complete" && status.job_status == "FAILED";
    job.phase(if has_failed { "Failed" } else { &status.job_deployment_status }, status.message);
    let of_outcome =
        |it: DeletionStrategy| if job.work.state == WorkState::Failed { it.on_failure } else { it.on_success };
    let policy = spec.deletion_strategy.map(|strategy| of_outcome(strategy).policy);
    job.detail.cleans_up =
        spec.shutdown_after_job_finishes || matches!(policy.as_deref(), Some("DeleteCluster" | "DeleteSelf"));
    job.detail.ended = status.end_time.map(|end| match policy.as_deref() {
        _ if job.detail.cleans_up => after(end, Duration::from_secs(spec.ttl_seconds_after_finished)),
        None | Some("DeleteNone") => end,
        // Any other strategy says on purpose what stays, and for how long.
        Some(_) => Timestamp::MAX,
    });
    job.detail.runs_on = spec.cluster_selector.get("ray.io/cluster").map(|name| (&RAY_CLUSTER.kind, name.clone()));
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
    deletionStrategy: { onSuccess: { policy }, onFailure: { policy } }
    clusterSelector: *map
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
    deletion_strategy: Option<DeletionStrategy>,
    cluster_selector: StringMap,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct DeletionStrategy {
    on_success: DeletionPolicy,
    on_failure: DeletionPolicy,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct DeletionPolicy {
    policy: Str,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct RayJobStatus {
    job_deployment_status: Str,
    job_status: Str,
    message: Str,
    end_time: Option<Timestamp>,
}
