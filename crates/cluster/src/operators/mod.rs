//! The operators of batch and AI jobs, one file for each. Their objects are read as [`Owner`]s.

mod appwrapper;
mod argo;
mod jobset;
mod kubeflow;
mod lws;
mod operator;
mod ray;
mod spark;

use batchguard_core::{Kind, Meta, ObjectRef, Str};

use crate::{
    adapter::{Adapter, Reader},
    kubernetes::{Detail, Owner, Pod},
    store::{Index, Presence, World},
    view::{Component, Outline, Verdict, Wait, WorkState},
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

impl Cohesion {
    pub fn of(owner: &Owner) -> Self {
        let of_its_kind = Operator::of(owner.meta.id.kind).map_or(Self::None, |operator| operator.cohesion);
        if owner.detail().is_one_whole { Self::All } else { of_its_kind }
    }
}

static BY_HOST: Index<Owner> = Index(|owner| {
    let host = owner.detail().runs_on.as_ref().filter(|_| !owner.work.state.has_ended());
    Vec::from_iter(host.map(|(_, name)| (owner.meta.id.namespace.clone(), name.clone())))
});

impl Owner {
    /// Why a gang of this size cannot start, and what to change, if it needs a pod that is made only once the rest run.
    pub(crate) fn waits_for_itself(&self, size: u32) -> Option<(String, String)> {
        let (late, setting) = self.detail().late?;
        let early =
            self.replicas.iter().filter(|it| it.name != late).fold(0, |all: u32, it| all.saturating_add(it.count));
        (early < size).then(|| {
            let late = late.to_lowercase();
            let why = format!(
                "It needs a gang of {size} pods, but {setting} holds the {late} back until the {early} \
                 workers are ready, and they wait for the gang."
            );
            (why, format!("Set runPolicy.schedulingPolicy.minAvailable to {early}, or drop that setting."))
        })
    }

    /// Whether a job that has not ended runs its work on this one's pods.
    pub fn is_borrowed(&self, world: &World) -> bool {
        let mut guests = world.lookup(&BY_HOST, &self.meta.id.namespace, &self.meta.id.name);
        guests.any(|it| it.detail().runs_on.as_ref().is_some_and(|(kind, _)| *kind == self.meta.id.kind))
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
        let of = |it: &&'static Operator| {
            let older = it.older_deployment.zip(it.kind.older);
            [(it.deployment, &it.kind)].into_iter().chain(older)
        };
        OPERATORS
            .iter()
            .flat_map(of)
            .map(|(deployment, kind)| Component { deployment, kind, scheduler: None })
            .collect()
    }

    fn outline(&self, object: &ObjectRef, world: &World) -> Option<Outline> {
        let (operator, owner) = (Operator::of(object.kind)?, world.get::<Owner>(&object.uid)?);
        let key = operator.label.map(|label| Str::from(format!("{label}={}", object.name)));
        let labelled = key.iter().flat_map(|key| world.lookup(&BY_LABEL, &object.namespace, key));
        // A recreated job shares its name with its predecessor, whose pods are older.
        let own = labelled.filter(|pod| pod.meta.created() >= owner.meta.created());
        Some(Outline {
            pods: own.map(|pod| pod.meta.id.clone()).collect(),
            wait: wait(owner, world),
            ..Outline::default()
        })
    }
}

/// For a job that is due, and has no live pod.
fn wait(owner @ Owner { meta, work, .. }: &Owner, world: &World) -> Option<Wait> {
    let Detail { wait, runs_on, .. } = owner.detail();
    let is_due = work.state == WorkState::Active && (wait.is_some() || runs_on.is_some());
    is_due.then(|| Owner::pods_below(&meta.id, world)).filter(|pods| pods.iter().all(|pod| pod.is_terminal()))?;
    let own = wait.as_ref().map(|(verdict, what, says)| Wait::new(*verdict, *what).because(says));
    own.or_else(|| {
        let (kind, name) = runs_on.as_ref()?;
        Some(match world.find::<Owner>(kind, &meta.id.namespace, name) {
            Presence::Absent => {
                let what = format!("It is to run on the {} {name}, which does not exist.", kind.kind);
                Wait::new(Verdict::Blocked, what).advice("Create that, or name another.")
            }
            _ => Wait::new(Verdict::Unknown, format!("It has no pod of its own, and uses the {} {name}.", kind.kind)),
        })
    })
}
