//! Which pods are a Workload's. Kueue writes that on a pod only while its topology gate is on, so this also
//! goes by ownership and by the pod group's label, and knows when it cannot tell.

use batchguard_core::{POD, Str, Uid};

use super::workload::{ADMITTED_BY_OWNER, PODS_BY_WORKLOAD, WORKLOADS_BY_NAME_IN_PODS, Workload};
use crate::{
    kubernetes::{JOB_UID, Pod},
    store::{Index, World},
};

/// On every pod of a JobSet. A TrainJob's JobSet has the TrainJob's name.
const JOB_SET_NAME: &str = "jobset.sigs.k8s.io/jobset-name";

pub static BY_POD_GROUP: Index<Pod> = Index(|pod| {
    pod.pod_group_workload().map(|name| (pod.meta.id.namespace.clone(), name.clone())).into_iter().collect()
});

/// The live pods that name no Workload, by the kind of their controller.
pub static UNATTRIBUTED: Index<Pod> = Index(|pod| {
    let is_unnamed = !pod.is_terminal() && pod.workload_name().or(pod.pod_group_workload()).is_none();
    let owner = pod.meta.controller().filter(|owner| is_unnamed && owner.kind != "DaemonSet");
    owner.map(|owner| (pod.meta.id.namespace.clone(), owner.kind.clone())).into_iter().collect()
});

/// The pods that have lost their Job, by that Job's UID.
pub static ORPHANED: Index<Pod> =
    Index(|pod| former_job(pod).map(|uid| (pod.meta.id.namespace.clone(), uid.clone())).into_iter().collect());

fn former_job(pod: &Pod) -> Option<&Str> {
    pod.meta.labels.get(JOB_UID).filter(|_| pod.meta.controller().is_none())
}

/// With concurrent admission, the job owns the parent and the quota is the variant's.
pub fn of_the_job<'a>(workload: &'a Workload, world: &'a World) -> &'a Workload {
    workload.parent().and_then(|parent| world.get(&parent.uid)).unwrap_or(workload)
}

/// A pod can be returned more than once.
pub fn of<'a>(workload: &'a Workload, world: &'a World) -> impl Iterator<Item = &'a Pod> {
    let (namespace, name) = (&workload.meta.id.namespace, workload.known_as());
    let named = world.lookup(&PODS_BY_WORKLOAD, namespace, name).chain(world.lookup(&BY_POD_GROUP, namespace, name));
    let owned = of_the_job(workload, world).meta.owners.iter().flat_map(move |owner| {
        let is_itself = world.get::<Pod>(&owner.uid).filter(|pod| pod.meta.id.namespace == *namespace);
        is_itself.into_iter().chain(Pod::controlled_by(namespace, &owner.uid, world))
    });
    let orphaned = workload.former_job().into_iter().flat_map(move |uid| {
        let is_itself = world.get::<Pod>(&Uid::new(uid)).filter(|pod| pod.meta.id.namespace == *namespace);
        is_itself.into_iter().chain(world.lookup(&ORPHANED, namespace, uid))
    });
    named.chain(owned).chain(orphaned)
}

/// The admitted Workloads of an owner, and their variants.
pub fn owned_by<'a>(namespace: &Str, owner: &Uid, world: &'a World) -> Vec<&'a Workload> {
    let owned = |uid: &Uid| world.lookup(&ADMITTED_BY_OWNER, namespace, &uid.clone().into());
    owned(owner).flat_map(|workload| owned(&workload.meta.id.uid).chain([workload])).collect()
}

pub fn workloads_of<'a>(pod: &Pod, world: &'a World) -> Vec<&'a Workload> {
    let namespace = &pod.meta.id.namespace;
    let names = pod.workload_name().into_iter().chain(pod.pod_group_workload());
    let named = names.flat_map(|name| world.lookup(&WORKLOADS_BY_NAME_IN_PODS, namespace, name));
    let job = pod.meta.controller().map(|owner| owner.uid.clone()).or(former_job(pod).map(|uid| Uid::new(uid)));
    let owners = job.into_iter().chain([pod.meta.id.uid.clone()]);
    named.chain(owners.flat_map(|uid| owned_by(namespace, &uid, world))).collect()
}

/// Whether a live pod may be the Workload's, though nothing says so. A JobSet's pods, for one, belong to its Jobs.
pub fn may_have_unattributed(workload: &Workload, world: &World) -> bool {
    // With a topology assignment, Kueue annotates every pod.
    if workload.hosts().next().is_some() {
        return false;
    }
    let (meta, job) = (&workload.meta, of_the_job(workload, world));
    // The kinds that can stand between the Workload's owner and its pods. The empty prefix is any kind.
    let between: &[&str] = match job.meta.owners.first() {
        Some(owner) if owner.is(&POD) => &[],
        Some(owner) => match owner.kind.as_str() {
            "Job" | "StatefulSet" | "RayCluster" | "PyTorchJob" | "TFJob" | "XGBoostJob" | "PaddleJob" | "JAXJob" => {
                &[]
            }
            "JobSet" | "TrainJob" | "MPIJob" => &["Job"],
            "RayJob" | "RayService" => &["Job", "RayCluster"],
            _ => &[""],
        },
        None => &[""],
    };
    let job_set = job.meta.owners.first().filter(|owner| matches!(&*owner.kind, "JobSet" | "TrainJob"));
    let mut candidates =
        between.iter().flat_map(|kind| world.lookup_prefix(&UNATTRIBUTED, &meta.id.namespace, &Str::from(*kind)));
    // An elastic job's pods can be older than its newest Workload, so the age of a pod rules nothing out.
    candidates.any(|pod| {
        job_set.is_none_or(|owner| pod.meta.labels.get(JOB_SET_NAME) == Some(&owner.name))
            && pod.meta.controller().is_some_and(|owner| owned_by(&meta.id.namespace, &owner.uid, world).is_empty())
    })
}
