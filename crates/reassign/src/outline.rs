//! What `explain` shows of Kueue's objects.

use std::collections::BTreeMap;

use batchguard_core::{
    ObjectRef, Record, Str, World,
    model::{Pod, Resources},
    plan::{Account, Outline, Wait},
};

use crate::{
    record::{ClusterQueue, LocalQueue, Node, Workload},
    stalled::pods,
};

pub fn of(object: &ObjectRef, world: &World) -> Option<Outline> {
    let mut outline = Outline::default();
    if let Some(workload) = world.get(&object.uid) {
        return Some(of_workload(workload, world));
    }
    if let Some(pod) = world.get::<Pod>(&object.uid) {
        outline.links.extend(pods::workloads_of(pod, world).iter().map(|workload| workload.meta.id.clone()));
        return Some(outline);
    }
    outline.is_shared = true;
    match world.get::<LocalQueue>(&object.uid) {
        Some(queue) => Some(outline.link(ClusterQueue::KIND, &Str::new(), &queue.cluster_queue, world)),
        None => world.get::<ClusterQueue>(&object.uid).map(|_| outline),
    }
}

fn of_workload(workload: &Workload, world: &World) -> Outline {
    let quota = workload.quota.as_deref().filter(|_| !workload.is("Finished"));
    let condition = ["Finished", "Evicted", "Admitted", "QuotaReserved"].into_iter().find(|name| workload.is(name));
    let held = quota.and_then(|quota| quota.usage.in_words()).map(|amounts| format!(", holds {amounts}"));
    let mut outline = Outline::new(format!("{}{}", condition.unwrap_or("Pending"), held.unwrap_or_default()));
    outline.has_ended = workload.is("Finished");
    outline.pods = own_pods(workload, world).map(|pod| pod.meta.id.clone()).collect();
    if outline.has_ended {
        return outline;
    }
    outline.wanted_pods = quota.map(|quota| quota.counts.iter().fold(0, |all, (_, count)| count.saturating_add(all)));
    outline.wait = wait(workload, world);
    let failed = workload.hosts().filter_map(|host| Node::at(host, world)).filter(|node| !node.is_ready());
    outline.links.extend(failed.map(|node| node.meta.id.clone()));
    match &workload.queue {
        Some(name) => outline.link(LocalQueue::KIND, &workload.meta.id.namespace, name, world),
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
        Some(name) => wait.in_queue(ClusterQueue::KIND, name, world),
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

pub fn account(queue: &ObjectRef, world: &World) -> Option<Account> {
    let is_local = world.get::<LocalQueue>(&queue.uid).is_some();
    if !is_local && world.get::<ClusterQueue>(&queue.uid).is_none() {
        return None;
    }
    let is_in_it = |workload: &&Workload| match is_local {
        true => workload.meta.id.namespace == queue.namespace && workload.queue.as_ref() == Some(&queue.name),
        false => cluster_queue(workload, world) == Some(&queue.name),
    };
    let mut account = Account::default();
    account.rests_on = vec![Workload::KIND, Pod::KIND];
    for workload in world.all::<Workload>().filter(is_in_it) {
        if let Some(quota) = workload.quota.as_ref().filter(|_| workload.holds_capacity()) {
            let running = own_pods(workload, world).filter(|pod| pod.is_running()).flat_map(Pod::requests);
            let is_known = !workload.remote && !pods::may_have_unattributed(workload, world);
            account.add_share(&workload.meta.id, quota.usage.clone(), is_known.then(|| Resources::sum(running)));
        }
        let waits = workload.waits_in().is_some() && workload.parent().is_none();
        account.waiting.extend(waits.then(|| workload.meta.id.clone()));
    }
    Some(account)
}
