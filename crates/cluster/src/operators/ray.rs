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
    cluster.detail.scheduler = cluster.labels.get("ray.io/scheduler-name").cloned();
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
    let DeletionStrategy { on_success, on_failure, deletion_rules } = spec.deletion_strategy.unwrap_or_default();
    let applies = |it: &DeletionCondition| {
        it.job_status.as_ref() == Some(&status.job_status)
            || it.job_deployment_status.as_ref() == Some(&status.job_deployment_status)
    };
    let rules = deletion_rules.into_iter().filter(|rule| rule.condition.as_ref().is_some_and(applies));
    let policies =
        Vec::from_iter(rules.chain([if job.work.state == WorkState::Failed { on_failure } else { on_success }]));
    let ttl = |it: &DeletionPolicy| it.condition.as_ref().map_or(spec.ttl_seconds_after_finished, |it| it.ttl_seconds);
    let removals = policies.iter().filter(|it| matches!(&*it.policy, "DeleteCluster" | "DeleteSelf")).map(ttl);
    let kept = removals.chain(spec.shutdown_after_job_finishes.then_some(spec.ttl_seconds_after_finished)).min();
    job.detail.cleans_up = kept.is_some();
    job.detail.ended = status.end_time.map(|end| match kept {
        // That keeps the head on purpose.
        None if policies.iter().any(|it| it.policy == "DeleteWorkers") => Timestamp::MAX,
        _ => after(end, Duration::from_secs(kept.unwrap_or(0))),
    });
    // KubeRay submits the job only once its cluster has all of its pods.
    job.detail.is_one_whole = matches!(&*status.job_deployment_status, "" | "Initializing")
        && !spec.ray_cluster_spec.enable_in_tree_autoscaling;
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
    deletionStrategy:
      { onSuccess: { policy }, onFailure: { policy },
        deletionRules: { policy, condition: { jobStatus, jobDeploymentStatus, ttlSeconds } } }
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
    deletion_rules: Vec<DeletionPolicy>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct DeletionPolicy {
    policy: Str,
    condition: Option<DeletionCondition>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct DeletionCondition {
    job_status: Option<Str>,
    job_deployment_status: Option<Str>,
    ttl_seconds: u64,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct RayJobStatus {
    job_deployment_status: Str,
    job_status: Str,
    message: Str,
    end_time: Option<Timestamp>,
}
