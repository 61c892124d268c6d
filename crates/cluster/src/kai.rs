//! The KAI scheduler: enough to name a wrong queue.

use batchguard_core::{Kind, Meta, ObjectRef, POD, Str, some_of};
use serde::Deserialize;

use crate::{
    adapter::{Adapter, Reader},
    kubernetes::{Owner, Plain, Pod, ancestors},
    store::{Body, Change, Presence, World, record},
    view::{Admission, Ask, Books, Bound, Component, Load, Outline, Refusal, Way},
};

pub static KAI_QUEUE: Kind = Kind::new("scheduling.run.ai", "v2", "Queue", "queues").cluster_scoped();
static KAI_GROUP: Kind = Kind::new("scheduling.run.ai", "v2alpha2", "PodGroup", "podgroups");

const QUEUE: &str = "kai.scheduler/queue";
const GROUP: &str = "pod-group-name";
const GPU: &str = "nvidia.com/gpu";

pub struct KaiQueue {
    pub meta: Meta,
    pub spec: KaiQueueSpec,
}

record!(KaiQueue);

impl KaiQueue {
    fn new(meta: Meta, Body { spec, .. }: Body<KaiQueueSpec>) -> Self {
        Self { meta, spec }
    }
}

pub(crate) struct Kai;

impl Adapter for Kai {
    fn project(&self) -> &'static str {
        "KAI"
    }

    fn fields(&self, _: &Kind) -> &'static str {
        "{ spec: { parentQueue, resources: { gpu: { limit } } } }"
    }

    fn readers(&self) -> Vec<Reader> {
        vec![Reader::of::<KaiQueue>(&KAI_QUEUE), Reader::of::<Plain>(&KAI_GROUP)]
    }

    fn alters_limits(&self, change: Change<'_>) -> bool {
        change.alters(|queue: &KaiQueue| &queue.spec)
    }

    fn components(&self) -> Vec<Component> {
        vec![Component { deployment: "kai-scheduler", kind: &KAI_QUEUE, scheduler: Some("kai-scheduler") }]
    }

    fn reads_annotation(&self, kind: &Kind, key: &str) -> bool {
        *kind == POD && key == GROUP
    }

    fn kinds_outside_verdicts(&self) -> Vec<&'static Kind> {
        vec![&KAI_GROUP]
    }

    fn outline(&self, object: &ObjectRef, world: &World) -> Option<Outline> {
        if *object.kind == KAI_GROUP {
            let pods = world
                .all::<Pod>()
                .map(|pod| &pod.meta)
                .filter(|it| it.id.namespace == object.namespace && it.annotations.get(GROUP) == Some(&object.name));
            return Some(Outline { pods: pods.map(|meta| meta.id.clone()).collect(), ..Outline::default() });
        }
        (*object.kind == KAI_QUEUE).then(|| Outline { is_shared: true, ..Outline::default() })
    }

    fn asks(&self, object: &ObjectRef, world: &World) -> Option<Vec<Ask>> {
        let pod =
            world.get::<Pod>(&object.uid).filter(|pod| pod.is_unscheduled() && pod.shape.scheduler.contains("kai"))?;
        let queue = ancestors(&pod.meta, world).find_map(|meta| meta.labels.get(QUEUE))?;
        Some(vec![pod.ask().in_queue(&KAI_QUEUE, queue)])
    }

    fn claim(&self, ask: &mut Ask, job: &Meta, world: &World) {
        let of_template = || world.get::<Owner>(&job.id.uid)?.template()?.labels.get(QUEUE);
        let is_its_own = ask.request.pods.sets.iter().any(|set| set.shape.scheduler.contains("kai"));
        if let Some(queue) = job.labels.get(QUEUE).or_else(of_template).filter(|_| is_its_own) {
            ask.request.queue = Some((&KAI_QUEUE, queue.clone()));
        }
    }

    fn books<'w>(&self, world: &'w World, _: bool) -> Option<Box<dyn Books + 'w>> {
        Some(Box::new(KaiBooks(world)))
    }
}

struct KaiBooks<'w>(&'w World);

impl Books for KaiBooks<'_> {
    fn admission(&self, Ask { request, .. }: &Ask, _: &Load<'_>) -> Option<Admission> {
        let (world, (_, name)) = (self.0, request.queue.as_ref().filter(|(kind, _)| **kind == KAI_QUEUE)?);
        let names = |wanted: &dyn Fn(&KaiQueue) -> bool| {
            Vec::from_iter(world.all().filter(|it| wanted(it)).map(|it: &KaiQueue| &it.meta.id.name))
        };
        let queue: &KaiQueue = match world.find(&KAI_QUEUE, &Str::new(), name) {
            Presence::Found(queue) => queue,
            Presence::Absent => {
                return Some(Admission::Refused(
                    Refusal::no_queue(&KAI_QUEUE, name, names(&|_| true)).by(&world.reference(
                        &KAI_QUEUE,
                        &Str::new(),
                        name,
                    )),
                ));
            }
            Presence::NotSeen => return Some(Admission::NotSeen(&KAI_QUEUE)),
        };
        let mut children = names(&|other| other.spec.parent_queue == *name);
        children.sort();
        if !children.is_empty() {
            let why =
                format!("It names the KAI queue {name}, which is a parent, and KAI schedules only from leaf queues.");
            return Some(Admission::Refused(Refusal::never(
                why,
                format!("Set {QUEUE} to a queue below it: {}.", some_of(children)),
            )));
        }
        let needs = request.pods.least(|set| set.demand.requests.clone()).nanos(GPU);
        let levels = std::iter::successors(Some(queue), |it| world.named("", &it.spec.parent_queue)).take(8);
        let bounds = levels.filter_map(|it| {
            let most = it.spec.resources.gpu.limit.filter(|limit| *limit >= 0.0)?;
            Some(Bound::new(
                format!("the limit of the KAI queue {}", it.meta.id.name),
                &GPU.into(),
                needs,
                (most * 1e9) as i128,
                0,
            ))
        });
        let caveats = vec!["KAI's gangs, its fair share, and what its queues have in use"];
        Some(Admission::Ways(vec![Way { caveats, ..Way::new(request.pods.clone(), bounds.collect()) }]))
    }
}

#[derive(Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct KaiQueueSpec {
    parent_queue: Str,
    resources: KaiResources,
}

#[derive(Default, PartialEq, Deserialize)]
#[serde(default)]
struct KaiResources {
    gpu: KaiQuota,
}

#[derive(Default, PartialEq, Deserialize)]
#[serde(default)]
struct KaiQuota {
    limit: Option<f64>,
}
