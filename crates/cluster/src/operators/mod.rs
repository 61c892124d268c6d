//! The operators of batch and AI jobs, one file for each. Their objects are read as [`Owner`]s.

mod appwrapper;
mod argo;
mod jobset;
mod kubeflow;
mod lws;
mod operator;
mod ray;
mod spark;

use batchguard_core::{Kind, Meta, ObjectRef};

use crate::{
    adapter::{Adapter, Reader},
    kubernetes::Pod,
    store::{Index, World},
    view::{Component, Outline},
};

pub use self::operator::{Cohesion, Operator};

pub static OPERATORS: [&Operator; 14] = [
    &kubeflow::PYTORCH,
    &kubeflow::TENSORFLOW,
    &kubeflow::XGBOOST,
    &kubeflow::PADDLE,
    &kubeflow::JAX,
    &kubeflow::MPI,
    &kubeflow::TRAIN_JOB,
    &jobset::JOB_SET,
    &ray::RAY_JOB,
    &ray::RAY_CLUSTER,
    &spark::SPARK,
    &appwrapper::APP_WRAPPER,
    &lws::LEADER_WORKER_SET,
    &argo::WORKFLOW,
];

static BY_LABEL: Index<Pod> = Index(|Pod { meta, .. }| {
    let labels = OPERATORS.iter().filter_map(|it| Some(format!("{}={}", it.label?, meta.labels.get(it.label?)?)));
    labels.map(|label| (meta.id.namespace.clone(), label.into())).collect()
});

impl Operator {
    pub fn of(kind: &Kind) -> Option<&'static Self> {
        OPERATORS.into_iter().find(|operator| operator.kind == *kind)
    }
}

pub(crate) struct Operators;

impl Adapter for Operators {
    fn project(&self) -> &'static str {
        "an operator"
    }

    fn fields(&self, kind: &Kind) -> &'static str {
        Operator::of(kind).map_or("{}", |operator| operator.fields)
    }

    fn readers(&self) -> Vec<Reader> {
        let decode = |meta: Meta, json: &str, _| {
            let operator =
                Operator::of(meta.id.kind).ok_or_else(|| serde::de::Error::custom("no operator has its kind"))?;
            Ok(Box::new(operator.decode(meta, json)?) as _)
        };
        OPERATORS.iter().map(|operator| Reader { kind: &operator.kind, decode }).collect()
    }

    fn components(&self) -> Vec<Component> {
        OPERATORS.iter().map(|it| Component { deployment: it.deployment, kind: &it.kind, scheduler: None }).collect()
    }

    fn outline(&self, object: &ObjectRef, world: &World) -> Option<Outline> {
        let (operator, created) = (Operator::of(object.kind)?, world.meta(object.kind, &object.uid)?.created());
        let key = format!("{}={}", operator.label?, object.name);
        // A recreated job shares its name with its predecessor, whose pods are older.
        let own = world.lookup(&BY_LABEL, &object.namespace, &key.into()).filter(|pod| pod.meta.created() >= created);
        Some(Outline { pods: own.map(|pod| pod.meta.id.clone()).collect(), ..Outline::default() })
    }
}
