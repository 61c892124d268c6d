//! The views of Volcano's objects.

use std::cmp::Reverse;

use batchguard_core::{Holding, Kind, Meta, ObjectRef, POD, Resources, Str};

use super::{
    ask,
    books::{VolcanoBooks, is_oversubscribed},
    config::{VOLCANO_CONFIG, VolcanoConfig},
    fields,
    group::{GROUPS_BY_QUEUE, Group, GroupPhase, POD_GROUP},
    job::{VOLCANO_JOB, VolcanoJob},
    pod::queue_named_in,
    queue::{QUEUE, Queue, QueueLimits},
};
use crate::{
    adapter::{Adapter, Reader},
    kubernetes::{Phase, Pod},
    store::{Change, World},
    view::{Ask, Books, Component, Limit, Outline, Work, WorkState},
};

pub(crate) struct Volcano;

impl Adapter for Volcano {
    fn project(&self) -> &'static str {
        "Volcano"
    }

    fn fields(&self, kind: &Kind) -> &'static str {
        fields::of(kind)
    }

    fn readers(&self) -> Vec<Reader> {
        vec![
            Reader::of::<Group>(&POD_GROUP),
            Reader::of::<Queue>(&QUEUE),
            Reader::of::<VolcanoJob>(&VOLCANO_JOB),
            Reader::of::<VolcanoConfig>(&VOLCANO_CONFIG),
        ]
    }

    /// A job's group gets all of its annotations. Elsewhere the short prefixes keep a mistyped key too.
    fn reads_annotation(&self, kind: &Kind, key: &str) -> bool {
        *kind == VOLCANO_JOB || key.starts_with("sched") || key.starts_with("volcano")
    }

    fn dumps_annotation(&self, _: &Kind, key: &str) -> bool {
        fields::is_read(key)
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

    fn asks(&self, ObjectRef { uid, .. }: &ObjectRef, world: &World) -> Option<Vec<Ask>> {
        let of_group = |group| Vec::from_iter(ask::of_group(group, world));
        world.get(uid).map(of_group).or_else(|| ask::of_pod(world.get(uid)?, world))
    }

    fn ask_as_written(&self, object: &ObjectRef, world: &World) -> Option<Ask> {
        world.get(&object.uid).map(|job| ask::of_job(job, world))
    }

    fn claim(&self, ask: &mut Ask, job: &Meta, world: &World) {
        ask::claim(ask, job, world);
    }

    fn books<'w>(&self, world: &'w World, with_usage: bool) -> Option<Box<dyn Books + 'w>> {
        Some(Box::new(VolcanoBooks::new(world, with_usage)))
    }

    fn reservations(&self, object: &ObjectRef, world: &World) -> Vec<ObjectRef> {
        let named =
            world.get::<Pod>(&object.uid).and_then(|pod| world.named::<Group>(&object.namespace, pod.group_name()?));
        named.into_iter().chain(Group::of(object, world)).map(|group| group.meta.id.clone()).collect()
    }

    fn priority(&self, reservation: &ObjectRef, world: &World) -> Option<i32> {
        world
            .get::<Group>(&reservation.uid)
            .filter(|it| it.spec.priority_class_name.is_some())
            .map(|group| group.priority(world))
    }

    fn holding(&self, reservation: &ObjectRef, world: &World) -> Option<Holding> {
        let group = world.get::<Group>(&reservation.uid)?;
        Some(group.holding().unwrap_or(Holding {
            queue_kind: "queue",
            queue: group.queue(),
            resources: Resources::default(),
        }))
    }

    fn waiting(&self, world: &World) -> Vec<ObjectRef> {
        world.all::<Group>().filter(|group| group.is_in_line(world)).map(|group| group.meta.id.clone()).collect()
    }

    fn alters_limits(&self, change: Change<'_>) -> bool {
        change.alters(is_oversubscribed)
            || change.alters(|queue: &Queue| (&queue.state, &queue.limits))
            || change.alters(|it: &VolcanoConfig| it.policy)
    }

    fn components(&self) -> Vec<Component> {
        vec![
            Component { deployment: "volcano-scheduler", kind: &POD_GROUP, scheduler: Some("volcano") },
            Component { deployment: "volcano-controllers", kind: &VOLCANO_JOB, scheduler: None },
        ]
    }

    fn queue_kinds(&self) -> Vec<&'static Kind> {
        vec![&QUEUE]
    }

    fn limit(&self, queue: &ObjectRef, world: &World) -> Option<Limit> {
        account(queue, world)
    }
}

fn work_of(job: &VolcanoJob, world: &World) -> Work {
    let state = match &*job.phase {
        "Completed" => WorkState::Succeeded,
        "Failed" | "Terminated" => WorkState::Failed,
        // `vcctl job suspend` aborts a job, and it can be resumed.
        "Aborted" | "Aborting" => WorkState::Suspended,
        _ => WorkState::Active,
    };
    let succeeded = Pod::of(&job.meta.id, world).filter(|pod| pod.phase == Phase::Succeeded).count();
    let replicas = job.spec.tasks.iter().fold(0, |total: u32, task| total.saturating_add(task.replicas));
    Work {
        state,
        wanted_pods: Some(replicas.saturating_sub(succeeded as u32)),
        trouble: Some(job.message.clone()).filter(|it| !it.is_empty()),
    }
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

    outline
}

fn account(queue: &ObjectRef, world: &World) -> Option<Limit> {
    let QueueLimits { capability, deserved, parent, priority, .. } = &world.get::<Queue>(&queue.uid)?.limits;
    let mut account = Limit {
        rests_on: vec![&POD_GROUP, &POD],
        quota: capability.iter().chain(deserved.iter()).collect(),
        parent: parent.as_ref().map(|name| world.reference(&QUEUE, &Str::new(), name)),
        priority: *priority,
        order_caveat: Some("Volcano also goes by each job's share, and passes over one that does not fit"),
        ..Limit::default()
    };
    let mut waiting = Vec::new();
    for group in world.lookup(&GROUPS_BY_QUEUE, &Str::new(), &queue.name) {
        let placed = || group.pods(world).filter(|pod| pod.node.is_some() && !pod.is_terminal());
        let allocated = Resources::sum(placed().flat_map(Pod::requests));
        let is_charged = matches!(group.phase, GroupPhase::Inqueue | GroupPhase::Running);
        let still_due = if is_charged { group.needs().beyond(&allocated) } else { Resources::default() };
        let running = Resources::sum(placed().filter(|pod| pod.is_running()).flat_map(Pod::requests));
        account.reserve(&group.meta.id, Resources::sum(allocated.iter().chain(still_due.iter())), Some(running));
        waiting.extend(group.is_in_line(world).then_some(group));
    }
    // A group that is already Inqueue gets the next free node.
    waiting.sort_by_key(|it| {
        (it.phase == GroupPhase::Pending, Reverse(it.priority(world)), it.meta.created(), &it.meta.id.name)
    });
    account.waiting = waiting.into_iter().map(|group| group.meta.id.clone()).collect();
    Some(account)
}
