//! Whether a finished pod's owner is done with it. No rule can override this: an owner that loses a
//! pod before it has read it reports an error, or runs the work again.

use batchguard_cluster::{
    JOB_TRACKING, Owner, Phase, Pod, Record, World,
    nebula::{NEBULA_SANDBOX, NebulaSandbox},
    opensandbox::{BATCH_SANDBOX, Sandbox},
    volcano::{Gang, MIN_MEMBER, VOLCANO_JOB, VolcanoJob},
};
use batchguard_core::{Check, Finding, JOB, ObjectRef, OwnerRef};

use crate::{
    objection::{ARGO_COMPLETED, Objection},
    operator,
};

/// Kubernetes' own controllers that never read a finished pod's result.
const STATELESS_OWNERS: [(&str, &str); 4] =
    [("", "ReplicationController"), ("apps", "ReplicaSet"), ("apps", "StatefulSet"), ("apps", "DaemonSet")];

/// The owner is done with the pod, on these terms.
#[derive(Default)]
pub struct Consent {
    /// What the API server must confirm about the owner.
    checks: Vec<Check>,
    /// Set where nothing shows that the owner has read the pod, so it gets the settle time to do so.
    needs_time: bool,
}

impl Consent {
    /// Puts the terms on a finding that has no write yet.
    pub fn apply_to(self, finding: Finding) -> Finding {
        finding.settled_if(self.needs_time).then_all(self.checks)
    }
}

pub fn is_stateless(owner: &OwnerRef) -> bool {
    STATELESS_OWNERS.contains(&(owner.group(), &owner.kind))
}

/// Asks the owners at every level.
pub fn ask(pod: &Pod, world: &World) -> Result<Consent, Objection> {
    let mut consent = ask_controller(pod, world)?;
    for check in operator::ask(pod, world)? {
        if !consent.checks.contains(&check) {
            consent.checks.push(check);
        }
    }
    Ok(consent)
}

/// Whether the pod's own controller has read it. A job above that may still need the pod, but not its instance.
pub fn ask_controller(pod: &Pod, world: &World) -> Result<Consent, Objection> {
    if pod.meta.has_finalizer(JOB_TRACKING) {
        return Err(Objection::NotCounted);
    }
    if let Some(completed) = pod.meta.labels.get(ARGO_COMPLETED) {
        return if completed == "true" { Ok(Consent::default()) } else { Err(Objection::NotReadByArgo) };
    }
    // Whatever created a bare pod, such as Airflow, may read it too.
    let Some(owner) = pod.meta.controller() else { return Ok(Consent { checks: Vec::new(), needs_time: true }) };
    let namespace = &pod.meta.id.namespace;
    if let Some(id) = owner.resolve(&JOB, namespace) {
        return match world.get::<Owner>(&id.uid) {
            Some(job) if counts_towards_gang(pod, job) => Err(Objection::CountsTowardsGang(id)),
            Some(_) => Ok(Consent::default()),
            None => Ok(Consent {
                checks: pod.group_name().map(|_| Check::gone(&id)).into_iter().collect(),
                needs_time: false,
            }),
        };
    }
    if let Some(id) = owner.resolve(&VOLCANO_JOB, namespace) {
        return once_finished(id, world, VolcanoJob::has_finished);
    }
    if let Some(id) = owner.resolve(&BATCH_SANDBOX, namespace) {
        let consent = once_finished(id.clone(), world, Sandbox::has_finished)?;
        let replaced =
            world.get(&id.uid).is_some_and(|sandbox: &Sandbox| pod.sandbox_index().unwrap_or(0) < sandbox.own_pods());
        return if replaced { Err(Objection::WouldBeReplaced(id)) } else { Ok(consent) };
    }
    if let Some(id) = owner.resolve(&NEBULA_SANDBOX, namespace) {
        // Nebula decides from its cache, which can show the pod gone before it shows the Sandbox ended.
        return Ok(Consent { needs_time: true, ..once_finished(id, world, NebulaSandbox::has_ended)? });
    }
    if (owner.group(), owner.kind.as_str()) == ("apps", "DaemonSet") && pod.phase == Phase::Failed {
        return Err(Objection::DaemonSetBackOff);
    }
    Ok(Consent { checks: Vec::new(), needs_time: !is_stateless(owner) })
}

/// For an owner that makes a missing pod again until it has finished.
fn once_finished<R: Record>(id: ObjectRef, world: &World, finished: fn(&R) -> bool) -> Result<Consent, Objection> {
    let check = match world.get::<R>(&id.uid) {
        Some(owner) if finished(owner) => Check::unchanged(owner.meta()),
        Some(_) => return Err(Objection::Unfinished(id)),
        None if world.has_read_for(id.kind, &id.namespace) => Check::gone(&id),
        None => return Err(Objection::NotSeen(id.kind)),
    };
    Ok(Consent { checks: vec![check], needs_time: false })
}

/// Volcano counts succeeded pods towards `minMember`. Without them, a Job's last few pods, or a
/// retry, would be too few to be scheduled.
fn counts_towards_gang(pod: &Pod, job: &Owner) -> bool {
    let Some(group) = pod.group_name() else { return false };
    let generated = Gang::of(pod).is_named(group);
    let needs_one_pod = generated && job.meta.annotations.get(MIN_MEMBER).is_none_or(|size| size == "1");
    pod.phase == Phase::Succeeded && !job.work.state.has_ended() && !needs_one_pod
}
