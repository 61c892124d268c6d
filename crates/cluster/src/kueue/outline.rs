//! The views of Kueue's objects.

use std::collections::BTreeMap;

use batchguard_core::{CRON_JOB, Kind, ObjectRef, POD, Resources, Str, excerpt};

use super::{
    flavor::{Flavor, Topology},
    names::{CLUSTER_QUEUE, FLAVOR, LOCAL_QUEUE, QUEUE_LABEL, TOPOLOGY, WORKLOAD},
    pods,
    queue::{ClusterQueue, LocalQueue},
    workload::{Quota, Workload},
};
use crate::{
    adapter::{Adapter, Reader},
    kubernetes::{Node, Owner, Pod},
    store::World,
    view::{Limit, Outline, Wait, Work, WorkState},
};

pub(crate) struct Kueue;

impl Adapter for Kueue {
    fn project(&self) -> &'static str {
        "Kueue"
    }

    fn readers(&self) -> Vec<Reader> {
        vec![
            Reader::of::<Workload>(&WORKLOAD),
            Reader::of::<LocalQueue>(&LOCAL_QUEUE),
            Reader::of::<ClusterQueue>(&CLUSTER_QUEUE),
            Reader::of::<Flavor>(&FLAVOR),
            Reader::of::<Topology>(&TOPOLOGY),
        ]
    }

    fn reads_annotation(&self, _: &Kind, key: &str) -> bool {
        key.contains("kueue.x-k8s.io/")
    }

    fn outline(&self, ObjectRef { uid, .. }: &ObjectRef, world: &World) -> Option<Outline> {
        let shared = Outline { is_shared: true, ..Outline::default() };
        if let Some(pod) = world.get::<Pod>(uid) {
            let links = pods::workloads_of(pod, world).iter().map(|workload| workload.meta.id.clone()).collect();
            Some(Outline { links, ..Outline::default() })
        } else if let Some(LocalQueue { cluster_queue, inactive_because, .. }) = world.get(uid) {
            Some(Outline { faults: inactive(inactive_because), ..shared }.link(
                &CLUSTER_QUEUE,
                &Str::new(),
                cluster_queue,
                world,
            ))
        } else if let Some(ClusterQueue { inactive_because, .. }) = world.get(uid) {
            Some(Outline { faults: inactive(inactive_because), ..shared })
        } else {
            world.get(uid).map(|workload| of_workload(workload, world)).or_else(|| of_job(world.get(uid)?, world))
        }
    }

    fn work(&self, object: &ObjectRef, world: &World) -> Option<Work> {
        let workload = world.get::<Workload>(&object.uid)?;
        let state = if workload.is("Finished") { WorkState::Succeeded } else { WorkState::Active };
        let total = |quota: &Quota| quota.counts.iter().fold(0, |all, (_, count)| count.saturating_add(all));
        Some(Work { state, wanted_pods: workload.quota.as_deref().map(total), trouble: None })
    }

    fn limit(&self, queue: &ObjectRef, world: &World) -> Option<Limit> {
        account(queue, world)
    }
}

fn inactive(because: &Option<Str>) -> Vec<String> {
    because.iter().map(|says| format!("It is not active. The reason given is: {}", excerpt(says, 700))).collect()
}

/// A job that Kueue has suspended and not taken up.
fn of_job(Owner { meta, work, .. }: &Owner, world: &World) -> Option<Outline> {
    let is_queued =
        work.state == WorkState::Suspended && meta.labels.get(QUEUE_LABEL).is_some() && *meta.id.kind != CRON_JOB;
    let fault = match is_queued && Workload::owned_by(&meta.id.namespace, &meta.id.uid, world).next().is_none() {
        false => return None,
        true if world.has_read_in(&WORKLOAD, &meta.id.namespace) => {
            "It waits for Kueue, but no Workload of it was seen. Check that Kueue runs."
        }
        true => "It waits for Kueue, whose Workloads could not be seen.",
    };
    Some(Outline { faults: vec![fault.into()], ..Outline::default() })
}

fn of_workload(workload: &Workload, world: &World) -> Outline {
    let quota = workload.quota.as_deref().filter(|_| !workload.is("Finished"));
    let condition = ["Finished", "Evicted", "Admitted", "QuotaReserved"].into_iter().find(|name| workload.is(name));
    let held = quota.and_then(|quota| quota.usage.in_words()).map(|amounts| format!(", holds {amounts}"));
    let mut outline = Outline::new(format!("{}{}", condition.unwrap_or("Pending"), held.unwrap_or_default()));

    outline.pods = own_pods(workload, world).map(|pod| pod.meta.id.clone()).collect();
    if workload.is("Finished") {
        return outline;
    }
    outline.wait = wait(workload, world);
    let failed = workload.hosts().filter_map(|host| Node::at(host, world)).filter(|node| !node.is_ready());
    outline.links.extend(failed.map(|node| node.meta.id.clone()));
    match &workload.queue {
        Some(name) => outline.link(&LOCAL_QUEUE, &workload.meta.id.namespace, name, world),
        None => outline,
    }
}

/// Each pod once.
fn own_pods<'a>(workload: &'a Workload, world: &'a World) -> impl Iterator<Item = &'a Pod> {
    pods::of(workload, world).map(|pod| (&pod.meta.id.name, pod)).collect::<BTreeMap<_, _>>().into_values()
}

fn wait(workload: &Workload, world: &World) -> Option<Wait> {
    let message = |name| workload.condition(name).map_or("", |condition| condition.message.as_str());
    if workload.remote {
        return Some(Wait::new("It runs on another cluster, which has its pods.", "", Some(true)));
    }
    if workload.has_admission {
        let checking = "It has its quota, and waits for its admission checks.";
        return match workload.is("Evicted") {
            true => Some(Wait::new("It was evicted, and its pods are being stopped.", message("Evicted"), None)),
            false => (!workload.is("Admitted")).then(|| Wait::new(checking, "", Some(true))),
        };
    }
    let Some(name) = &workload.queue else {
        let advice = "Set spec.active to true on the Workload, or kueue.x-k8s.io/queue-name on its job.";
        return Some(
            Wait::new("It is deactivated, or names no queue.", message("Evicted"), Some(false)).advice(advice),
        );
    };
    let says = message("QuotaReserved");
    let wait = Wait::new(format!("It waits in the LocalQueue {name}."), says, is_ordinary(says));
    let advice = match says {
        _ if says.contains("inactive") => "The job keeps its place, and is considered again once that queue is active.",
        _ if says.contains("namespace doesn't match") => "Label its namespace, or change the ClusterQueue's selector.",
        _ => "Create its job again with requests and a node selector that fit, or change the ClusterQueue.",
    };
    let mut wait = if wait.is_ordinary == Some(false) { wait.advice(advice) } else { wait };
    let queue = cluster_queue(workload, world).and_then(|name| world.named::<ClusterQueue>(&Str::new(), name));
    if let Some(why) = queue.and_then(|queue| queue.inactive_because.as_ref()).filter(|_| says.contains("inactive")) {
        wait.says = format!("{says}. {why}");
    }
    Some(match cluster_queue(workload, world) {
        Some(name) => wait.in_queue(&CLUSTER_QUEUE, name, world),
        None => wait,
    })
}

/// Reads Kueue's reason for not admitting a Workload. One flavor that only lacks room is enough to wait for.
fn is_ordinary(says: &str) -> Option<bool> {
    let has = |phrases: &[&str]| phrases.iter().any(|phrase| says.contains(phrase));
    let ends = has(&["insufficient unused quota", "Pending the preemption", "resource \""]);
    let lasts =
        has(&["maximum capacity", "unavailable in", "doesn't match", "untolerated", "inactive", "nodeSelector"]);
    (ends || lasts).then_some(ends)
}

fn cluster_queue<'a>(workload: &'a Workload, world: &'a World) -> Option<&'a Str> {
    let local = || world.named::<LocalQueue>(&workload.meta.id.namespace, workload.queue.as_ref()?);
    workload.quota.as_ref().map(|quota| &quota.cluster_queue).or_else(|| Some(&local()?.cluster_queue))
}

fn account(queue: &ObjectRef, world: &World) -> Option<Limit> {
    let is_local = world.get::<LocalQueue>(&queue.uid).is_some();
    if !is_local && world.get::<ClusterQueue>(&queue.uid).is_none() {
        return None;
    }
    let is_in_it = |workload: &&Workload| match is_local {
        true => workload.meta.id.namespace == queue.namespace && workload.queue.as_ref() == Some(&queue.name),
        false => cluster_queue(workload, world) == Some(&queue.name),
    };
    let mut account = Limit::default();
    account.rests_on = vec![&WORKLOAD, &POD];
    for workload in world.all::<Workload>().filter(is_in_it) {
        if let Some(quota) = workload.quota.as_ref().filter(|_| workload.holds_capacity()) {
            let running = own_pods(workload, world).filter(|pod| pod.is_running()).flat_map(Pod::requests);
            let is_known = !workload.remote && !pods::may_have_unattributed(workload, world);
            account.reserve(&workload.meta.id, quota.usage.clone(), is_known.then(|| Resources::sum(running)));
        }
        let waits = workload.waits_in().is_some() && workload.parent().is_none();
        account.waiting.extend(waits.then(|| workload.meta.id.clone()));
    }
    Some(account)
}
