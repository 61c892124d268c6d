//! The owners whose state decides when a finished pod may go.

use batchguard_cluster::{
    Change, Index, Owner, Pod, Record, World, nebula::NebulaSandbox, opensandbox::Sandbox, volcano::VolcanoJob,
};
use batchguard_core::{CRON_JOB, JOB, Meta, OwnerRef};

/// The owners whose change can alter the fate of their pods.
pub fn changed(change: Change<'_>) -> impl Iterator<Item = &Meta> {
    let owners = change.differing(|job: &Owner| (job.work.state.has_ended(), &job.meta.annotations, &job.meta.owners));
    let jobs = owners.map(Record::meta).filter(|meta| *meta.id.kind == JOB);
    let volcano_jobs = change.differing(VolcanoJob::has_finished).map(Record::meta);
    let sandboxes = change.differing(|it: &Sandbox| (it.has_finished(), it.own_pods())).map(Record::meta);
    jobs.chain(volcano_jobs).chain(sandboxes).chain(change.differing(NebulaSandbox::has_ended).map(Record::meta))
}

/// The CronJob that made a pod's Job.
pub fn cron_job_of<'a>(pod: &Pod, world: &'a World) -> Option<&'a OwnerRef> {
    cron_job_above(world.meta(&JOB, &pod.meta.controller()?.uid)?)
}

fn cron_job_above(job: &Meta) -> Option<&OwnerRef> {
    job.controller().filter(|owner| owner.is(&CRON_JOB))
}

pub static BY_CRON_JOB: Index<Owner> = Index(|Owner { meta, .. }| {
    Vec::from_iter(cron_job_above(meta).map(|owner| (meta.id.namespace.clone(), owner.uid.clone().into())))
});
