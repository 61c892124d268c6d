//! The gangs of scheduler-plugins' coscheduling.

use batchguard_core::{Kind, Meta, ObjectRef};
use serde::Deserialize;

use crate::{
    adapter::{Adapter, Reader},
    kubernetes::{Owner, Pod, ancestors},
    store::{Body, Index, Presence, World, record},
    view::{Ask, Outline, Pods},
};

static GROUP: Kind = Kind::new("scheduling.x-k8s.io", "v1alpha1", "PodGroup", "podgroups").also(&["pg", "pgs"]);

const LABEL: &str = "scheduling.x-k8s.io/pod-group";

static MEMBERS: Index<Pod> = Index(|Pod { meta, .. }| {
    Vec::from_iter(meta.labels.get(LABEL).map(|name| (meta.id.namespace.clone(), name.clone())))
});

struct Cogroup {
    meta: Meta,
    min_member: u32,
}

record!(Cogroup);

impl Cogroup {
    fn new(meta: Meta, Body { spec, .. }: Body<CogroupSpec>) -> Self {
        Self { meta, min_member: spec.min_member }
    }
}

fn members<'a>(group: &ObjectRef, world: &'a World) -> impl Iterator<Item = &'a Pod> + use<'a> {
    world.lookup(&MEMBERS, &group.namespace, &group.name)
}

pub(crate) struct Coscheduling;

impl Adapter for Coscheduling {
    fn project(&self) -> &'static str {
        "coscheduling"
    }

    fn fields(&self, _: &Kind) -> &'static str {
        "{ spec: { minMember } }"
    }

    fn readers(&self) -> Vec<Reader> {
        vec![Reader::of::<Cogroup>(&GROUP)]
    }

    fn outline(&self, object: &ObjectRef, world: &World) -> Option<Outline> {
        if *object.kind == GROUP {
            return Some(Outline {
                pods: members(object, world).map(|pod| pod.meta.id.clone()).collect(),
                ..Outline::default()
            });
        }
        let name = world.get::<Pod>(&object.uid).filter(|pod| pod.is_active())?.meta.labels.get(LABEL)?;
        Some(Outline::default().link(&GROUP, &object.namespace, name, world))
    }

    fn asks(&self, object: &ObjectRef, world: &World) -> Option<Vec<Ask>> {
        let pod = world.get::<Pod>(&object.uid).filter(|pod| pod.is_unscheduled())?;
        let group = world.named::<Cogroup>(&object.namespace, pod.meta.labels.get(LABEL)?)?;
        let live: Vec<_> = members(&group.meta.id, world).filter(|pod| pod.is_active()).collect();
        if live.iter().filter(|pod| pod.is_placed()).count() >= group.min_member as usize {
            return None;
        }
        let mut ask = Ask::new(&group.meta, Pods::gang(Pod::as_sets(live.iter().copied(), |_| None), group.min_member));
        ask.own.extend(live.iter().map(|pod| pod.meta.id.uid.clone()));
        (ask.says, ask.request.is_partial) = (pod.status.message.clone(), live.len() < group.min_member as usize);
        let mut owners = ancestors(&pod.meta, world).filter_map(|meta| world.get::<Owner>(&meta.id.uid));
        ask.request.flaw = owners.find_map(|owner| owner.waits_for_itself(group.min_member));
        Some(vec![ask])
    }

    fn claim(&self, ask: &mut Ask, job: &Meta, world: &World) {
        let labels = world.get::<Owner>(&job.id.uid).and_then(Owner::template).map_or(&job.labels, |it| &it.labels);
        let group = labels.get(LABEL).map(|name| world.find::<Cogroup>(&GROUP, &job.id.namespace, name));
        if let Some(Presence::Found(group)) = group.filter(|_| ask.request.queue.is_none()) {
            // Other jobs may bring the rest of its members.
            let others = members(&group.meta.id, world).filter(|pod| pod.is_active() && pod.meta.id != job.id).count();
            let size = group.min_member.saturating_sub(others as u32).max(1);
            ask.request.pods = Pods::gang(std::mem::take(&mut ask.request.pods.sets), size);
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct CogroupSpec {
    min_member: u32,
}
