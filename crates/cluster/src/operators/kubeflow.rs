//! Kubeflow's training operator, its MPI operator, and its trainer.

use std::collections::BTreeMap;

use batchguard_core::{Kind, Str};
use serde::{Deserialize, de::IgnoredAny};

use super::operator::{JobFields, Operator};
use crate::{
    shape::{PodSpec, Requirements, Template, TemplateMeta, or_default},
    store::Body,
    view::WorkState,
};

const fn training(kind: &'static str, plural: &'static str) -> Operator {
    let cleanup = "Set runPolicy.cleanPodPolicy to Running to prevent this.";
    Operator {
        cleanup,
        ..Operator::job(Kind::new("kubeflow.org", "v1", kind, plural), "training-operator", read, FIELDS)
    }
}

pub(super) static PYTORCH: Operator = training("PyTorchJob", "pytorchjobs");
pub(super) static TENSORFLOW: Operator = training("TFJob", "tfjobs");
pub(super) static XGBOOST: Operator = training("XGBoostJob", "xgboostjobs");
pub(super) static PADDLE: Operator = training("PaddleJob", "paddlejobs");
pub(super) static JAX: Operator = training("JAXJob", "jaxjobs");
pub(super) static MPI: Operator = Operator {
    kind: Kind {
        older: Some(&Kind::new("kubeflow.org", "v1", "MPIJob", "mpijobs")),
        ..Kind::new("kubeflow.org", "v2beta1", "MPIJob", "mpijobs")
    },
    deployment: "mpi-operator",
    older_deployment: Some("training-operator"),
    ..training("MPIJob", "mpijobs")
};
pub(super) static TRAIN_JOB: Operator = Operator::job(
    Kind::new("trainer.kubeflow.org", "v1alpha1", "TrainJob", "trainjobs"),
    "trainer-controller",
    read_train_job,
    TRAIN_JOB_FIELDS,
);

fn read(json: &str, job: &mut JobFields) -> serde_json::Result<()> {
    let Body::<Spec> { spec, .. } = serde_json::from_str(json)?;
    spec.roles.into_iter().for_each(|(name, role)| job.add(&name, role.replicas.unwrap_or(1), role.template));
    let RunPolicy { suspend, clean_pod_policy, scheduling_policy } = spec.run_policy;
    job.detail.cleans_up = matches!(&*clean_pod_policy, "Running" | "All");
    if suspend && !job.work.state.has_ended() {
        job.work.state = WorkState::Suspended;
    }
    (job.detail.min_available, job.detail.queue) = (scheduling_policy.min_available, scheduling_policy.queue);
    job.detail.is_elastic = spec.elastic_policy.is_some();
    let waits = spec.launcher_creation_policy == "WaitForWorkersReady";
    job.detail.late = waits.then_some(("Launcher", "launcherCreationPolicy: WaitForWorkersReady"));
    Ok(())
}

/// The rest of its template is in its runtime, and shows in the JobSet that it makes.
fn read_train_job(json: &str, job: &mut JobFields) -> serde_json::Result<()> {
    let Body::<TrainSpec> { spec: TrainSpec { trainer }, .. } = serde_json::from_str(json)?;
    if let Some(resources) = trainer.resources_per_node {
        let template = Template::sized(PodSpec::default(), TemplateMeta::default(), resources);
        job.add("node", trainer.num_nodes.unwrap_or(1), template);
    }
    Ok(())
}

const FIELDS: &str = r#"
  spec:
    { suspend, launcherCreationPolicy, elasticPolicy: {},
      runPolicy: { suspend, cleanPodPolicy, schedulingPolicy: { minAvailable, queue } },
      pytorchReplicaSpecs: &roles { "*": { replicas, template: *template } }, tfReplicaSpecs: *roles,
      mpiReplicaSpecs: *roles, xgbReplicaSpecs: *roles, paddleReplicaSpecs: *roles, jaxReplicaSpecs: *roles }
  status: { conditions: *conditions }"#;

const TRAIN_JOB_FIELDS: &str = "
  spec: { suspend, trainer: { numNodes, resourcesPerNode: *resources } }
  status: { conditions: *conditions }";

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Spec {
    #[serde(
        rename = "pytorchReplicaSpecs",
        alias = "tfReplicaSpecs",
        alias = "mpiReplicaSpecs",
        alias = "xgbReplicaSpecs"
    )]
    #[serde(alias = "paddleReplicaSpecs", alias = "jaxReplicaSpecs", deserialize_with = "or_default")]
    roles: BTreeMap<String, ReplicaSpec>,
    run_policy: RunPolicy,
    launcher_creation_policy: Str,
    elastic_policy: Option<IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ReplicaSpec {
    replicas: Option<u32>,
    template: Template,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct RunPolicy {
    suspend: bool,
    clean_pod_policy: Str,
    scheduling_policy: SchedulingPolicy,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct SchedulingPolicy {
    min_available: Option<u32>,
    queue: Option<Str>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct TrainSpec {
    trainer: Trainer,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Trainer {
    num_nodes: Option<u32>,
    resources_per_node: Option<Requirements>,
}
