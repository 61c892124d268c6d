//! What `explain` shows of Volcano's objects.

use batchguard_core::{
    ObjectRef, Record, Str, World,
    model::{Pod, Resources, pod::Phase as PodPhase},
    plan::{Account, Outline, Wait},
};

use crate::{
    group::{Group, POD_GROUP, Phase},
    queue::Queue,
    template,
    vcjob::VolcanoJob,
};

pub fn of(object: &ObjectRef, world: &World) -> Option<Outline> {
    let uid = &object.uid;
    let volcanos = world.get(uid).map(|group| of_group(group, world)).or_else(|| world.get(uid).map(of_queue));
    volcanos.or_else(|| Some(of_job(world.get(uid)?, world))).or_else(|| of_pod(world.get(uid)?, world))
}

fn of_pod(pod: &Pod, world: &World) -> Option<Outline> {
    let outline = Outline::default();
    match pod.group_name() {
        _ if pod.is_terminal() => None,
        Some(name) => Some(outline.link(&POD_GROUP, &pod.meta.id.namespace, name, world)),
        None => Some(outline.link(Queue::KIND, &Str::new(), template::queue(&pod.meta.annotations)?, world)),
    }
}

fn of_job(job: &VolcanoJob, world: &World) -> Outline {
    let mut outline = Outline::new(if job.phase.is_empty() { "no phase" } else { &job.phase });
    outline.has_ended = matches!(&*job.phase, "Completed" | "Failed" | "Terminated" | "Aborted");
    let succeeded = world.owned_by::<Pod>(&job.meta.id).filter(|pod| pod.phase == PodPhase::Succeeded).count();
    let replicas = job.spec.tasks.iter().fold(0, |total: u32, task| total.saturating_add(task.replicas));
    outline.wanted_pods = Some(replicas.saturating_sub(succeeded as u32));
    // Its group leads to the queue, unless there is none.
    let has_group = [job.group_name(), job.meta.id.name.clone()]
        .iter()
        .any(|name| world.named::<Group>(&job.meta.id.namespace, name).is_some());
    if has_group || outline.has_ended { outline } else { outline.link(Queue::KIND, &Str::new(), &job.queue(), world) }
}

fn of_queue(queue: &Queue) -> Outline {
    let mut outline = Outline::new(queue.state.as_str());
    outline.is_shared = true;
    outline.has_ended = queue.is_closed();
    outline
}

fn of_group(group: &Group, world: &World) -> Outline {
    let state = match (group.phase, group.holding()) {
        (Phase::Other, _) => "Completed".into(),
        (phase, Some(held)) => format!("{phase:?}, holds {}", held.amounts()),
        (phase, None) => format!("{phase:?}"),
    };
    let mut outline = Outline::new(state).link(Queue::KIND, &Str::new(), &group.queue(), world);
    outline.pods = group.pods(world).map(|pod| pod.meta.id.clone()).collect();
    outline.has_ended = group.phase == Phase::Other;
    outline.wait = (group.phase == Phase::Pending).then(|| wait_in_queue(group, world));
    outline
}

fn wait_in_queue(group: &Group, world: &World) -> Wait {
    let (name, says) = (group.queue(), group.pending_because.as_deref().unwrap_or_default());
    let limits = world.named::<Queue>(&Str::new(), &name).map(|queue| &queue.capability);
    let needs = group.needs();
    // A limit of zero, or none, leaves a resource unlimited.
    let exceeded = limits.into_iter().flat_map(Resources::iter).find(|(resource, limit)| {
        *limit != Default::default() && needs.get(resource).is_some_and(|amount| amount > *limit)
    });
    match exceeded {
        Some((resource, limit)) => {
            let (needs, limit) = (needs.in_words().unwrap_or_default(), limit.spelled_for(resource));
            let what = format!("It needs {needs}, but the capability of the queue {name} is {limit} {resource}.");
            Wait::new(what, says, Some(false)).advice("Ask for less, use another queue, or raise that capability.")
        }
        None => Wait::new(format!("It waits in the queue {name}."), says, None).in_queue(Queue::KIND, &name, world),
    }
}

pub fn account(queue: &ObjectRef, world: &World) -> Option<Account> {
    let mut account = world.get::<Queue>(&queue.uid).map(|_| Account::default())?;
    account.rests_on = vec![&POD_GROUP, Pod::KIND];
    for group in world.all::<Group>().filter(|group| group.queue() == queue.name) {
        let placed = || group.pods(world).filter(|pod| pod.node.is_some() && !pod.is_terminal());
        let allocated = Resources::sum(placed().flat_map(Pod::requests));
        let still_due = group.holding().map(|held| held.resources.beyond(&allocated)).unwrap_or_default();
        let running = Resources::sum(placed().filter(|pod| pod.is_running()).flat_map(Pod::requests));
        account.add_share(&group.meta.id, Resources::sum(allocated.iter().chain(still_due.iter())), Some(running));
        account.waiting.extend((group.phase == Phase::Pending).then(|| group.meta.id.clone()));
    }
    Some(account)
}
