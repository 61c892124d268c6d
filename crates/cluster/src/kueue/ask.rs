//! What a Workload, or a job that has none yet, asks of Kueue.

use batchguard_core::{CRON_JOB, DEPLOYMENT, JOB, Meta, POD, REPLICA_SET, Resources, Str};

use super::{
    config::{KueueConfig, unmanaged_by},
    names::{LOCAL_QUEUE, PRIORITY_LABEL, QUEUE_LABEL, WORKLOAD_PRIORITY_CLASS},
    pod_set::WorkloadSet,
    queue::{LocalQueue, WorkloadPriorityClass},
    workload::Workload,
};
use crate::{
    kubernetes::{LimitRange, Owner},
    operators::Operator,
    store::{Presence, World},
    view::{Ask, PodSet, Pods},
};

pub(super) fn of_workload(workload: &Workload, world: &World) -> Option<Ask> {
    let queue = workload.waits_in().filter(|_| workload.parent().is_none())?;
    let defaults = LimitRange::defaults(&workload.meta.id.namespace, world);
    let set = |asked: &WorkloadSet| {
        let (count, name) = (asked.count.unwrap_or(1), if workload.asked.len() > 1 { &*asked.name } else { "" });
        let share = |all: &Resources| all.iter().map(|(name, total)| (name, total.share(count.max(1)))).collect();
        PodSet {
            min: asked.min_count.unwrap_or(count).min(count),
            charged: asked.charged.as_ref().map(share),
            within_one: asked.topology_request.required.clone().or(asked.topology_request.is_explicit().then(Str::new)),
            ..PodSet::new(name, count, &asked.template, &defaults)
        }
    };
    let sets = workload.asked.iter().map(set).filter(|set| set.count > 0).collect();
    let says = workload.conditions.failing("QuotaReserved").map(|it| it.message.clone()).unwrap_or_default();
    let ask = Ask { priority: workload.priority, says, ..Ask::new(&workload.meta, Pods { sets, together: None }) };
    Some(ask.in_queue(&LOCAL_QUEUE, queue))
}

pub(super) fn claim(ask: &mut Ask, job: &Meta, world: &World) {
    let (owner, namespace) = (world.get::<Owner>(&job.id.uid), &job.id.namespace);
    // Kueue has no integration for a Volcano Job, and queues a Workflow's pods one by one.
    let is_integrated =
        (owner.is_some() || *job.id.kind == POD) && Operator::of(job.id.kind).is_none_or(|it| !it.launches_others);
    if !is_integrated || KueueConfig::of(world).is_some_and(|settings| !settings.may_manage(job.id.kind)) {
        return;
    }
    let inherited = owner
        .into_iter()
        .flat_map(|it| it.template().map(|it| &it.labels).into_iter().chain([&it.detail().job_labels]));
    let named = [&job.labels].into_iter().chain(inherited).find_map(|labels| labels.get(QUEUE_LABEL));
    // Kueue's webhook gives a new job the LocalQueue `default`, where that exists.
    let is_new = !job.is_stored() && *job.id.kind != POD && unmanaged_by(namespace, world).is_none();
    let default = (is_new && named.is_none()).then(|| world.find::<LocalQueue>(&LOCAL_QUEUE, namespace, "default"));
    let default = if let Some(Presence::Found(queue)) = default { Some(&queue.meta.id.name) } else { None };
    let Some(queue) = named.or(default) else {
        let is_held = is_new
            && [&JOB, &CRON_JOB].contains(&job.id.kind)
            && KueueConfig::of(world).is_some_and(|settings| settings.manage_jobs_without_queue_name)
            && !matches!(&**namespace, "kube-system" | "kueue-system");
        if is_held {
            let why = "It names no queue, and with manageJobsWithoutQueueName Kueue keeps such a job suspended.";
            ask.request.flaw = Some((why.into(), format!("Give it the label {QUEUE_LABEL}.")));
        }
        return;
    };
    if let Some(class) = job.labels.get(PRIORITY_LABEL)
        && let Presence::Found(WorkloadPriorityClass { value, .. }) =
            world.find(&WORKLOAD_PRIORITY_CLASS, &Str::new(), class)
    {
        ask.priority = *value;
    }
    // Each pod of a Deployment is a Workload of its own.
    let is_queued_by_pod = [&DEPLOYMENT, &REPLICA_SET].contains(&job.id.kind);
    let least = job.annotations.get("kueue.x-k8s.io/job-min-parallelism").and_then(|text| text.parse::<u32>().ok());
    let templates = owner
        .into_iter()
        .flat_map(|owner| &owner.replicas)
        .filter(|it| it.count > 0)
        .map(|it| &it.template.annotations);
    for (set, annotations) in ask.request.pods.sets.iter_mut().zip(templates.chain([&job.annotations])) {
        set.min = if is_queued_by_pod { 1 } else { least.unwrap_or(set.count).min(set.count) };
        let asks_for = |what: &str| annotations.get(&format!("kueue.x-k8s.io/podset-{what}-topology"));
        set.within_one =
            asks_for("required").cloned().or(asks_for("preferred").or(asks_for("unconstrained")).map(|_| Str::new()));
    }
    ask.request.queue = Some((&LOCAL_QUEUE, queue.clone()));
}
