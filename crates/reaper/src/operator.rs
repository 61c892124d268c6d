//! Operators that make a finished pod again, or count their pods, until the whole job has ended.

use batchguard_core::{
    Body, Change, Check, Key, Kind, Meta, Need, OwnerRef, Record, Str, World,
    cache::{State, Summary},
    model::{Pod, kinds, status::Flag},
};
use serde::{Deserialize, de::IgnoredAny};

use crate::consent::Objection;

/// Bounds the walk up from a pod, since owner references can form a circle.
const MOST_LEVELS: usize = 8;

struct Operator {
    kind: Kind,
    /// `None` for a kind that never ends, and only stands between a pod and a job.
    has_ended: Option<fn(&Status) -> bool>,
    /// The label by which it finds its pods, if no owner reference need lead to it.
    label: Option<&'static str>,
}

const fn job(kind: Kind, has_ended: fn(&Status) -> bool) -> Operator {
    Operator { kind, has_ended: Some(has_ended), label: None }
}

const fn kubeflow(kind: &'static str, plural: &'static str) -> Operator {
    job(Kind::new("kubeflow.org", "v1", kind, plural), |status| status.holds(["Succeeded", "Failed"]))
}

static OPERATORS: [Operator; 12] = [
    kubeflow("PyTorchJob", "pytorchjobs"),
    kubeflow("TFJob", "tfjobs"),
    kubeflow("XGBoostJob", "xgboostjobs"),
    kubeflow("PaddleJob", "paddlejobs"),
    kubeflow("JAXJob", "jaxjobs"),
    job(
        Kind {
            older: Some(&Kind::new("kubeflow.org", "v1", "MPIJob", "mpijobs")),
            ..Kind::new("kubeflow.org", "v2beta1", "MPIJob", "mpijobs")
        },
        |status| status.holds(["Succeeded", "Failed"]),
    ),
    job(Kind::new("trainer.kubeflow.org", "v1alpha1", "TrainJob", "trainjobs"), |it| it.holds(["Complete", "Failed"])),
    job(Kind::new("jobset.x-k8s.io", "v1alpha2", "JobSet", "jobsets"), |it| it.holds(["Completed", "Failed"])),
    job(Kind::new("ray.io", "v1", "RayJob", "rayjobs"), |status| {
        matches!(&*status.job_deployment_status, "Complete" | "Failed" | "ValidationFailed")
    }),
    Operator { kind: Kind::new("ray.io", "v1", "RayCluster", "rayclusters"), has_ended: None, label: None },
    Operator {
        kind: Kind::new("sparkoperator.k8s.io", "v1beta2", "SparkApplication", "sparkapplications"),
        has_ended: Some(|status| matches!(&*status.application_state.state, "COMPLETED" | "FAILED")),
        label: Some("sparkoperator.k8s.io/app-name"),
    },
    Operator {
        kind: Kind::new("workload.codeflare.dev", "v1beta2", "AppWrapper", "appwrappers"),
        has_ended: Some(|status| matches!(&*status.phase, "Succeeded" | "Failed")),
        label: Some("workload.codeflare.dev/appwrapper"),
    },
];

pub fn needs() -> impl Iterator<Item = Need> {
    OPERATORS.iter().map(|operator| Need::occasional::<Work>().of_kind(&operator.kind).with_summary::<Changes>())
}

/// The checks which confirm that every such job above a pod has ended or is gone.
pub fn ask(pod: &Pod, world: &World) -> Result<Vec<Check>, Objection> {
    let (namespace, mut checks) = (&pod.meta.id.namespace, Vec::new());
    let mut lowest = vec![&pod.meta];
    for (kind, name) in OPERATORS.iter().filter_map(|it| Some((&it.kind, pod.meta.labels.get(it.label?)?))) {
        let mut named = world.by::<Work>(Key::Name(namespace.clone(), name.clone()));
        match (named.find(|work| work.meta.id.kind == kind), world.state(kind)) {
            (_, State::Absent) => {}
            (Some(work), _) => lowest.push(&work.meta),
            (None, State::Synced) => checks.push(Check::vacant(world.served(kind), namespace, name)),
            (None, _) => return Err(Objection::NotSeen(kind)),
        }
    }
    for mut meta in lowest {
        for _ in 0..MOST_LEVELS {
            match world.get::<Work>(&meta.id.uid).and_then(|work| work.has_ended) {
                Some(false) => return Err(Objection::Unfinished(meta.id.clone())),
                Some(true) => checks.push(Check::unchanged(meta)),
                None => {}
            }
            let Some(owner) = meta.controller().and_then(|owner| owner.resolve(kind_of(owner, world)?, namespace))
            else {
                break;
            };
            match (world.meta(owner.kind, &owner.uid), world.state(owner.kind)) {
                (Some(above), _) => meta = above,
                (None, State::Synced) => {
                    checks.push(Check::gone(&owner));
                    break;
                }
                // That includes a version which we do not know, where a check would find nothing.
                (None, _) => return Err(Objection::NotSeen(owner.kind)),
            }
        }
    }
    Ok(checks)
}

/// The kind of an owner that is such a job, or can belong to one.
fn kind_of(owner: &OwnerRef, world: &World) -> Option<&'static Kind> {
    let mut known = OPERATORS.iter().map(|operator| &operator.kind).chain([&kinds::JOB, &kinds::POD]);
    known.find(|kind| owner.is(kind)).map(|kind| world.served(kind))
}

pub struct Work {
    meta: Meta,
    has_ended: Option<bool>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Status {
    conditions: Option<Vec<Flag>>,
    phase: Str,
    job_deployment_status: Str,
    application_state: ApplicationState,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ApplicationState {
    state: Str,
}

impl Status {
    fn holds(&self, names: [&str; 2]) -> bool {
        self.conditions.iter().flatten().any(|condition| names.iter().any(|name| condition.holds(name)))
    }
}

impl Record for Work {
    const KIND: &'static Kind = &OPERATORS[0].kind;
    type Wire = Body<IgnoredAny, Status>;

    fn new(meta: Meta, Body { status, .. }: Self::Wire) -> Self {
        let operator = OPERATORS.iter().find(|operator| operator.kind == *meta.id.kind);
        Self { has_ended: operator.and_then(|operator| operator.has_ended).map(|test| test(&status)), meta }
    }

    fn meta(&self) -> &Meta {
        &self.meta
    }
}

/// Grows whenever such a job comes, ends, goes or changes its owner. No index leads from one to all pods below it.
#[derive(Default)]
pub struct Changes(pub u64);

impl Summary for Changes {
    fn update(&mut self, change: Change<'_>, _: &World) {
        self.0 += change.differing(|work: &Work| (work.has_ended, &work.meta.owners)).count() as u64;
    }
}
