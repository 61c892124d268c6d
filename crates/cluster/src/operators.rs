//! The operators of batch and AI jobs. Their objects are read as [`Owner`]s.

use batchguard_core::{Kind, Meta, Str};
use serde::Deserialize;

use crate::{
    adapter::{Adapter, Reader},
    kubernetes::{Conditions, Owner, Suspension, work_from},
    store::Body,
    view::WorkState,
};

pub struct Operator {
    pub kind: Kind,
    /// `None` for a kind that never ends, and only stands between a pod and a job.
    ending: Option<fn(&Status) -> Option<WorkState>>,
    /// The label by which it finds its pods, if no owner reference need lead to it.
    pub label: Option<&'static str>,
}

const fn job(kind: Kind, ending: fn(&Status) -> Option<WorkState>) -> Operator {
    Operator { kind, ending: Some(ending), label: None }
}

const fn by_conditions(kind: Kind) -> Operator {
    job(kind, |_| None)
}

const fn kubeflow(kind: &'static str, plural: &'static str) -> Operator {
    by_conditions(Kind::new("kubeflow.org", "v1", kind, plural))
}

fn ending(phase: &str) -> Option<WorkState> {
    match phase {
        "Complete" | "COMPLETED" | "Succeeded" => Some(WorkState::Succeeded),
        "Failed" | "FAILED" | "ValidationFailed" => Some(WorkState::Failed),
        _ => None,
    }
}

pub static OPERATORS: [Operator; 12] = [
    kubeflow("PyTorchJob", "pytorchjobs"),
    kubeflow("TFJob", "tfjobs"),
    kubeflow("XGBoostJob", "xgboostjobs"),
    kubeflow("PaddleJob", "paddlejobs"),
    kubeflow("JAXJob", "jaxjobs"),
    by_conditions(Kind {
        older: Some(&Kind::new("kubeflow.org", "v1", "MPIJob", "mpijobs")),
        ..Kind::new("kubeflow.org", "v2beta1", "MPIJob", "mpijobs")
    }),
    by_conditions(Kind::new("trainer.kubeflow.org", "v1alpha1", "TrainJob", "trainjobs")),
    by_conditions(Kind::new("jobset.x-k8s.io", "v1alpha2", "JobSet", "jobsets")),
    job(Kind::new("ray.io", "v1", "RayJob", "rayjobs"), |status| ending(&status.job_deployment_status)),
    Operator { kind: Kind::new("ray.io", "v1", "RayCluster", "rayclusters"), ending: None, label: None },
    Operator {
        kind: Kind::new("sparkoperator.k8s.io", "v1beta2", "SparkApplication", "sparkapplications"),
        ending: Some(|status| ending(&status.application_state.state)),
        label: Some("sparkoperator.k8s.io/app-name"),
    },
    Operator {
        kind: Kind::new("workload.codeflare.dev", "v1beta2", "AppWrapper", "appwrappers"),
        ending: Some(|status| ending(&status.phase)),
        label: Some("workload.codeflare.dev/appwrapper"),
    },
];

impl Operator {
    pub fn of(kind: &Kind) -> Option<&'static Self> {
        OPERATORS.iter().find(|operator| operator.kind == *kind)
    }

    pub fn can_end(&self) -> bool {
        self.ending.is_some()
    }
}

pub(crate) struct Operators;

impl Adapter for Operators {
    fn project(&self) -> &'static str {
        "an operator"
    }

    fn readers(&self) -> Vec<Reader> {
        let decode = |meta: Meta, json: &str, _| {
            let Body::<Suspension, Status> { spec, status } = serde_json::from_str(json)?;
            let mut work = work_from(spec.suspend, &status.conditions);
            work.state =
                Operator::of(meta.id.kind).and_then(|operator| operator.ending?(&status)).unwrap_or(work.state);
            Ok(Box::new(Owner::with_work(meta, work)) as _)
        };
        OPERATORS.iter().map(|operator| Reader { kind: &operator.kind, decode }).collect()
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Status {
    conditions: Conditions,
    phase: Str,
    job_deployment_status: Str,
    application_state: ApplicationState,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ApplicationState {
    state: Str,
}
