//! The views of Volcano's objects.

use batchguard_core::{Kind, ObjectRef, POD, Resources, Str};

use super::{
    group::{Group, GroupPhase, POD_GROUP},
    job::{VOLCANO_JOB, VolcanoJob},
    pod::queue_named_in,
    queue::{QUEUE, Queue},
};
use crate::{
    adapter::{Adapter, Reader},
    kubernetes::{Phase, Pod},
    store::World,
    view::{Limit, Outline, Wait, Work, WorkState},
};

pub(crate) struct Volcano;

impl Adapter for Volcano {
    fn project(&self) -> &'static str {
        "Volcano"
    }

    fn readers(&self) -> Vec<Reader> {
        vec![Reader::of::<Group>(&POD_GROUP), Reader::of::<Queue>(&QUEUE), Reader::of::<VolcanoJob>(&VOLCANO_JOB)]
    }

    /// A job's group gets all of its annotations. Elsewhere the short prefixes keep a mistyped key too.
    fn reads_annotation(&self, kind: &Kind, key: &str) -> bool {
        *kind == VOLCANO_JOB || key.starts_with("sched") || key.starts_with("volcano")
    }

    fn outline(&self, ObjectRef { uid, .. }: &ObjectRef, world: &World) -> Option<Outline> {
        let own = world.get(uid).map(|group| of_group(group, world)).or_else(|| world.get(uid).map(of_queue));
        own.or_else(|| Some(of_job(world.get(uid)?, world))).or_else(|| of_pod(world.get(uid)?, world))
    }

    fn work(&self, ObjectRef { uid, .. }: &ObjectRef, world: &World) -> Option<Work> {
        let has_ended = |group: &&Group| group.phase == GroupPhase::Other;
        let ended = world.get(uid).filter(has_ended).map(|_| Work { state: WorkState::Succeeded, ..Work::default() });
        ended.or_else(|| Some(work_of(world.get(uid)?, world)))
    }

    fn limit(&self, queue: &ObjectRef, world: &World) -> Option<Limit> {
        account(queue, world)
    }
}

fn work_of(job: &VolcanoJob, world: &World) -> Work {
    let state = match &*job.phase {
        "Completed" => WorkState::Succeeded,
        "Failed" | "Terminated" | "Aborted" => WorkState::Failed,
        _ => WorkState::Active,
    };
    let succeeded = Pod::of(&job.meta.id, world).filter(|pod| pod.phase == Phase::Succeeded).count();
    let replicas = job.spec.tasks.iter().fold(0, |total: u32, task| total.saturating_add(task.replicas));
    Work { state, wanted_pods: Some(replicas.saturating_sub(succeeded as u32)), trouble: None }
}

fn of_pod(pod: &Pod, world: &World) -> Option<Outline> {
    let outline = Outline::default();
    match pod.group_name() {
        _ if pod.is_terminal() => None,
        Some(name) => Some(outline.link(&POD_GROUP, &pod.meta.id.namespace, name, world)),
        None => Some(outline.link(&QUEUE, &Str::new(), queue_named_in(&pod.meta.annotations)?, world)),
    }
}

fn of_job(job: &VolcanoJob, world: &World) -> Outline {
    let outline = Outline::new(if job.phase.is_empty() { "no phase" } else { &job.phase });
    // Its group leads to the queue, unless there is none.
    let has_group = [job.group_name(), job.meta.id.name.clone()]
        .iter()
        .any(|name| world.named::<Group>(&job.meta.id.namespace, name).is_some());
    if has_group || work_of(job, world).state.has_ended() {
        outline
    } else {
        outline.link(&QUEUE, &Str::new(), &job.queue(), world)
    }
}

fn of_queue(queue: &Queue) -> Outline {
    let mut outline = Outline::new(queue.state.as_str());
    outline.is_shared = true;
    outline.faults.extend(queue.is_closed().then(|| format!("It is {}, and takes no new work.", queue.state)));
    outline
}

fn of_group(group: &Group, world: &World) -> Outline {
    let state = match (group.phase, group.holding()) {
        (GroupPhase::Other, _) => "Completed".into(),
        (phase, Some(held)) => format!("{phase:?}, holds {}", held.amounts()),
        (phase, None) => format!("{phase:?}"),
    };
    let mut outline = Outline::new(state).link(&QUEUE, &Str::new(), &group.queue(), world);
    outline.pods = group.pods(world).map(|pod| pod.meta.id.clone()).collect();

    outline.wait = (group.phase == GroupPhase::Pending).then(|| wait_in_queue(group, world));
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
        None => Wait::new(format!("It waits in the queue {name}."), says, None).in_queue(&QUEUE, &name, world),
    }
}

fn account(queue: &ObjectRef, world: &World) -> Option<Limit> {
    let mut account = world.get::<Queue>(&queue.uid).map(|_| Limit::default())?;
    account.rests_on = vec![&POD_GROUP, &POD];
    for group in world.all::<Group>().filter(|group| group.queue() == queue.name) {
        let placed = || group.pods(world).filter(|pod| pod.node.is_some() && !pod.is_terminal());
        let allocated = Resources::sum(placed().flat_map(Pod::requests));
        let still_due = group.holding().map(|held| held.resources.beyond(&allocated)).unwrap_or_default();
        let running = Resources::sum(placed().filter(|pod| pod.is_running()).flat_map(Pod::requests));
        account.reserve(&group.meta.id, Resources::sum(allocated.iter().chain(still_due.iter())), Some(running));
        account.waiting.extend((group.phase == GroupPhase::Pending).then(|| group.meta.id.clone()));
    }
    Some(account)
}
